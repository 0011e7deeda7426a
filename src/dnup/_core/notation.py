"""What both games' notations share: how text is tidied before it is read."""

from dnup._core import checks
from dnup._core.errors import ParseError

_LONGEST_TEXT = 10_000


def tidied(text: str) -> str:
    """Return text in lower case, with commas and runs of white space as single spaces."""
    checks.instance(text, str, "the text to read")
    if len(text) > _LONGEST_TEXT:
        raise ParseError(f"{checks.quote(text)} is too long to be cards or a move")
    return " ".join(text.replace(",", " ").lower().split())
