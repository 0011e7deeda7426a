"""Reading a file's text, and writing that a crash cannot leave half done."""

import errno
import json
import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError, InvalidValueError, ParseError
from dnup._records.document import fault

MOST_BYTES = 16_000_000


def check_size(size: int) -> None:
    """Refuse a record of so many bytes, if that is over the limit."""
    if size > MOST_BYTES:
        raise ParseError(f"the record is over the limit of {MOST_BYTES // 10**6} MB")


def checked_path(path: str | os.PathLike[str]) -> Path:
    """Return a user's path."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidTypeError(f"a path is a string or a Path, not {quote(path)}")
    name = os.fsdecode(path)
    if not name or "\0" in name:
        raise InvalidValueError(f"{quote(name)} is not the name of a file")
    return Path(name)


def read_text(path: Path) -> str:
    """Return a file's text, reading no more than the limit allows."""
    with path.open("rb") as file:
        raw = file.read(MOST_BYTES + 1)
    check_size(len(raw))
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        raise fault(
            f"line {line}",
            f"this is not {error.encoding} text: unless it is a binary file, save it as UTF-8, "
            "which a spreadsheet calls 'CSV UTF-8'",
        ) from None


def write_whole(path: Path, content: bytes) -> None:
    """Give a file its new content all at once, or else leave it as it was."""
    if path.exists() and not path.is_file():
        # A pipe or a device has nothing to keep whole, and must not be replaced by a file.
        path.write_bytes(content)
        return
    target = Path(os.path.realpath(path))
    try:
        _replace(target, content)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    # This makes the new name outlast a power cut, on the systems that can open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace(target: Path, content: bytes) -> None:
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if mode is not None and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".dnup-{os.urandom(8).hex()}.tmp")
    try:
        # The draft of a private file is private from its first moment.
        with open(
            draft, "xb", opener=partial(os.open, mode=0o666 if mode is None else mode)
        ) as file:
            if mode is not None:
                with suppress(OSError):  # Some file systems have no modes.
                    draft.chmod(mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
