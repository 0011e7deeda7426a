"""Choosing between a record's two forms: by the name to save, and by the content to load."""

import os
import re
from typing import Any

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.game import Game
from dnup._records import files, limits
from dnup._records.course import Course
from dnup._records.json import reader as json_reader
from dnup._records.json import syntax
from dnup._records.json.writer import to_data
from dnup._records.places import fault
from dnup._records.replay import game_asked_for
from dnup._records.text import reader as text_reader
from dnup._records.text.writer import record_text

_TERMINAL_COLORS = re.compile(r"\x1b\[[0-9;]*+m")


def save(course: Course[Any], path: str | os.PathLike[str]) -> None:
    """Write a record, once its text has been read back."""
    target = files.checked_path(path)
    is_json = target.name.lower().endswith(".json")
    text = syntax.dumps(to_data(course)) if is_json else record_text(course)
    content = text.encode()
    try:
        limits.check_size(len(content))
        if _read(text, None) != course:
            raise ParseError("it would load as a different record")
    except ParseError as error:
        raise InvalidValueError(f"nothing was saved, as it could not be loaded: {error}") from error
    files.write_whole(target, content)


def load(path: str | os.PathLike[str], kind: object) -> Course[Any]:
    """Return the record in a file."""
    game = None if kind is None else game_asked_for(kind)
    return _read(files.read_text(files.checked_path(path)), game)


def parse(text: str, kind: object) -> Course[Any]:
    """Return the record in some text."""
    game = None if kind is None else game_asked_for(kind)
    limits.check_size(len(checks.instance(text, str, "the text of a record")))
    return _read(text, game)


def _read(text: str, game: Game | None) -> Course[Any]:
    text = text.lstrip("\ufeff").rstrip("\0\x1a\r\n")
    # A CRLF file that has been converted once more has two CRs to a line end.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise fault(f"line {line}", "there is a NUL character here: is this a binary file?")
    text = _TERMINAL_COLORS.sub("", text)
    if not syntax.is_json(text):
        return text_reader.read_record(text, game)
    return json_reader.read_record(syntax.loads(text), game)
