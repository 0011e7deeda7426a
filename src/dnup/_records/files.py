"""Files as editors save them, and writing that a crash cannot leave half done."""

import codecs
import errno
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._records import limits
from dnup._records.places import fault

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(128, 256)}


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
        raw = file.read(limits.MOST_BYTES + 1)
    limits.check_size(len(raw))
    encoding = _wide_encoding(raw)
    if encoding is None:
        # A byte that is not UTF-8 comes from an editor that saved in the Windows code page.
        text = raw.decode("utf-8", "surrogateescape")
        if re.search("[\udc80-\udcff]", text):
            text = text.translate(_WINDOWS)
    else:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError as error:
            line = raw[: error.start].decode(encoding).count("\n") + 1
            raise fault(f"line {line}", f"this is not {encoding} text: {error.reason}") from None
    return text


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero beside each ASCII character.
    head = raw[:1000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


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
        with draft.open("xb") as file:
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
