"""Choosing between a file's two forms: by the name to save, and by the content to load."""

import os
import re
from typing import Any

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError
from dnup._records import files, json
from dnup._records.document import Wanted, fault
from dnup._records.json import syntax
from dnup._records.text import read as read_text
from dnup._records.text.writer import text_of as text_of

_TERMINAL_COLORS = re.compile(r"\x1b\[[0-9;]*+m")


def save(value: object, path: str | os.PathLike[str]) -> None:
    """Write a record's history or a score sheet, once its text has been read back."""
    target = files.checked_path(path)
    is_json = target.name.lower().endswith(".json")
    text = syntax.dumps(json.to_data(value)) if is_json else text_of(value)
    content = text.encode()
    try:
        files.check_size(len(content))
        if _read(text, Wanted()) != value:
            raise ParseError("it would load as a different record")
    except ParseError as error:
        raise InvalidValueError(f"nothing was saved, as it could not be loaded: {error}") from error
    files.write_whole(target, content)


def load(path: str | os.PathLike[str], wanted: Wanted) -> Any:
    """Return the history or the score sheet in a file."""
    return _read(files.read_text(files.checked_path(path)), wanted)


def parse(text: str, wanted: Wanted) -> Any:
    """Return the history or the score sheet in some text."""
    files.check_size(len(checks.instance(text, str, "the text of a record")))
    return _read(text, wanted)


def _read(text: str, wanted: Wanted) -> object:
    text = text.lstrip("\ufeff").rstrip("\0\x1a\r\n")
    # A CRLF file that has been converted once more has two CRs to a line end.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise fault(f"line {line}", "there is a NUL character here: is this a binary file?")
    text = _TERMINAL_COLORS.sub("", text)
    return json.read(text, wanted) if syntax.is_json(text) else read_text(text, wanted)
