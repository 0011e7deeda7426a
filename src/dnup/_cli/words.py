"""Making text that came from a user safe to show."""

import json


def printable(text: str) -> str:
    """Write out the characters that a terminal would obey, such as ESC, as ``\\x1b``."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def cause_of(error: Exception) -> str:
    """Return an error's message. One about a file names it, with no error number."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def print_json(result: object) -> None:
    """Print a command's result, in ASCII."""
    print(json.dumps(result, indent=2))
