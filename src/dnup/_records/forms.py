"""Choosing between a file's two forms: by the name to save, and by the content to load."""

import os
import re
from typing import Any

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError
from dnup._records import files, limits
from dnup._records.contents import Content, OtherContent, Wanted
from dnup._records.json import reader as json_reader
from dnup._records.json import syntax
from dnup._records.json.writer import to_data
from dnup._records.places import fault
from dnup._records.text import reader as text_reader
from dnup._records.text.writer import text_of

_TERMINAL_COLORS = re.compile(r"\x1b\[[0-9;]*+m")


def save(value: object, path: str | os.PathLike[str]) -> None:
    """Write a record's course or a score sheet, once its text has been read back."""
    target = files.checked_path(path)
    is_json = target.name.lower().endswith(".json")
    text = syntax.dumps(to_data(value)) if is_json else text_of(value)
    content = text.encode()
    try:
        limits.check_size(len(content))
        if _read(text, Content.in_value(value).of(None)) != value:
            raise ParseError("it would load as a different record")
    except ParseError as error:
        raise InvalidValueError(f"nothing was saved, as it could not be loaded: {error}") from error
    files.write_whole(target, content)


def load(path: str | os.PathLike[str], wanted: Wanted) -> Any:
    """Return the course or the score sheet in a file."""
    return _read(files.read_text(files.checked_path(path)), wanted)


def load_any(path: str | os.PathLike[str]) -> Any:
    """Return whichever a file holds, having read it once, since it may be a pipe."""
    text = files.read_text(files.checked_path(path))
    try:
        return _read(text, Wanted(Content.RECORD, None, takes_any=True))
    except OtherContent as other:
        found: Content = other.args[0]
    return _read(text, found.of(None))


def parse(text: str, wanted: Wanted) -> Any:
    """Return the course or the score sheet in some text."""
    limits.check_size(len(checks.instance(text, str, "the text of a record")))
    return _read(text, wanted)


def _read(text: str, wanted: Wanted) -> object:
    text = text.lstrip("\ufeff").rstrip("\0\x1a\r\n")
    # A CRLF file that has been converted once more has two CRs to a line end.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise fault(f"line {line}", "there is a NUL character here: is this a binary file?")
    text = _TERMINAL_COLORS.sub("", text)
    if not syntax.is_json(text):
        return text_reader.read(text, wanted)
    return json_reader.read(syntax.loads(text), wanted)
