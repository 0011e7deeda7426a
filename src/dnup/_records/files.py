"""Reading a file's text, and writing that a crash cannot leave half done."""

import errno
import io
import json
import os
import stat
from collections.abc import Iterable, Iterator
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


def read_text(path: Path) -> tuple[str, int]:
    """Return a file's text and its size, reading only a byte more than the limit allows."""
    with path.open("rb") as file:
        raw = file.read(MOST_BYTES + 1)
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding, "strict" if len(raw) <= MOST_BYTES else "ignore"), len(raw)
    except UnicodeDecodeError as error:
        raise _undecoded(error, 1) from None


def read_lines(path: Path) -> Iterator[str]:
    """Yield a file's lines. A byte that is not UTF-8 is left for :func:`size_of` to refuse."""
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        with io.TextIOWrapper(file, encoding, "surrogateescape") as text:
            try:
                yield from iter(partial(text.readline, MOST_BYTES + 1), "")
            except UnicodeDecodeError:
                yield "\udcff"


def size_of(text: str, first_line: int) -> int:
    """Return the bytes that some of :func:`read_lines` take, if they were all text."""
    try:
        return len(text.encode())
    except UnicodeEncodeError as error:
        raise _undecoded(error, first_line) from None


def _undecoded(error: UnicodeDecodeError | UnicodeEncodeError, first_line: int) -> ParseError:
    before = error.object[: error.start]
    text = before if isinstance(before, str) else before.decode(error.encoding, "replace")
    return fault(
        first_line + text.count("\n"),
        f"this is not {error.encoding} text: unless it is a binary file, save it as UTF-8, "
        "which a spreadsheet calls 'CSV UTF-8'",
    )


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    """Give a file its new content all at once, or else leave it as it was."""
    parts = [content] if isinstance(content, bytes) else content
    if path.exists() and not path.is_file():
        # A pipe or a device has nothing to keep whole, and must not be replaced by a file.
        with path.open("wb") as file:
            file.writelines(parts)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".dnup-{os.urandom(8).hex()}.tmp")
    try:
        _replace(target, draft, parts)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft)):
            raise  # It comes from making the content.
        raise OSError(error.errno, error.strerror, str(path)) from error
    # This makes the new name outlast a power cut, on the systems that can open a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace(target: Path, draft: Path, parts: Iterable[bytes]) -> None:
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if mode is not None and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    try:
        # The draft of a private file is private from its first moment.
        with open(
            draft, "xb", opener=partial(os.open, mode=0o666 if mode is None else mode)
        ) as file:
            if mode is not None:
                with suppress(OSError):  # Some file systems have no modes.
                    draft.chmod(mode)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
