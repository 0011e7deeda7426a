"""Choosing between a record's two forms: by the name to save, and by the content to load."""

import os
import re
from typing import Any, cast

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError
from dnup._records import data, files, json_text, limits, text_reader, text_writer
from dnup._records.games import Game, game_of
from dnup._records.places import fault
from dnup._records.record import Record

_TERMINAL_COLORS = re.compile(r"\x1b\[[0-9;]*+m")


def save(record: Record[Any], path: str | os.PathLike[str]) -> None:
    """Write a record, once its text has been read back."""
    target = files.checked_path(path)
    is_json = target.name.lower().endswith(".json")
    text = json_text.dumps(data.to_data(record)) if is_json else text_writer.record_text(record)
    content = text.encode()
    try:
        limits.check_size(len(content))
        if _read(text, None) != record:
            raise ParseError("it would load as a different record")
    except ParseError as error:
        raise InvalidValueError(f"nothing was saved, as it could not be loaded: {error}") from error
    files.write_whole(target, content)


def load(path: str | os.PathLike[str], kind: object) -> Record[Any]:
    """Return the record in a file."""
    game = None if kind is None else game_of(kind)
    return _read(files.read_text(files.checked_path(path)), game)


def parse(text: str, kind: object) -> Record[Any]:
    """Return the record in some text."""
    game = None if kind is None else game_of(kind)
    limits.check_size(len(checks.instance(text, str, "the text of a record")))
    return _read(text, game)


def _read(text: str, game: Game | None) -> Record[Any]:
    text = text.lstrip("\ufeff").rstrip("\0\x1a\r\n")
    # A CRLF file that has been converted once more has two CRs to a line end.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise fault(f"line {line}", "there is a NUL character here: is this a binary file?")
    text = _TERMINAL_COLORS.sub("", text)
    if not json_text.is_json(text):
        return text_reader.read_record(text, game)
    state: Any = game.state if game else Any
    return cast(Record[Any], data.from_data(json_text.loads(text), Record[state]))
