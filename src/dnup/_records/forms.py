"""Saving and loading one game or many. The name picks the form to save, and the content to load."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from json import dumps
from pathlib import Path
from typing import Any

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError
from dnup._records import files, json
from dnup._records.document import Wanted, fault
from dnup._records.history import History
from dnup._records.json import syntax
from dnup._records.splitting import pieces
from dnup._records.text import read as read_text
from dnup._records.text.writer import text_of as text_of

_TERMINAL_COLORS = re.compile(r"\x1b\[[0-9;]*+m")


def save(value: object, path: str | os.PathLike[str]) -> None:
    """Write a record's history or a score sheet."""
    target = files.checked_path(path)
    files.write_whole(target, _content(value, target, "it"))


def save_all(values: Iterable[object], path: str | os.PathLike[str]) -> None:
    """Write histories and score sheets, each as it comes."""
    target = files.checked_path(path)
    if target.name.lower().endswith(".json"):
        raise InvalidValueError("a .json file holds one game: for many, end the name in .jsonl")
    gap = b"" if target.name.lower().endswith(".jsonl") else b"\n"
    contents = (
        gap * (number > 1) + _content(value, target, f"game {number}")
        for number, value in enumerate(values, 1)
    )
    files.write_whole(target, contents)


def _content(value: object, target: Path, name: str) -> bytes:
    """Return what a file has of one game, once that has been read back."""
    if target.name.lower().endswith(".json"):
        text = syntax.dumps(json.to_data(value))
    elif target.name.lower().endswith(".jsonl"):
        text = dumps(json.to_data(value), separators=(",", ":")) + "\n"
    else:
        text = text_of(value)
    content = text.encode()
    try:
        files.check_size(len(content))
        if _all_of(_read(text, Wanted())) != _all_of(value):
            raise ParseError("it would load as a different record")
    except ParseError as error:
        raise InvalidValueError(
            f"nothing was saved, as {name} could not be loaded: {error}"
        ) from error
    return content


def _all_of(value: Any) -> tuple[object, ...]:
    """Return a history or a score sheet with what ``==`` passes over."""
    if isinstance(value, History):
        return value, value.frame.remarks, value.lacks_deal()
    return value, value._remarks


def load(path: str | os.PathLike[str], wanted: Wanted) -> Any:
    """Return the history or the score sheet in a file."""
    return _read_only_game(*files.read_text(files.checked_path(path)), wanted)


def parse(text: str, wanted: Wanted) -> Any:
    """Return the history or the score sheet in some text."""
    return _read_only_game(text, len(checks.instance(text, str, "the text of a record")), wanted)


def load_all(path: Path) -> Iterator[Any]:
    """Yield each history or score sheet in a file."""
    for number, (line, text) in enumerate(pieces(files.read_lines(path)), 1):
        try:
            files.check_size(files.size_of(text, line))
            value = _read(text, Wanted(), line)
        except ParseError as error:
            start = "" if str(error).startswith("line ") else f"from line {line}: "
            error.args = (f"game {number}, {start}{error}",)
            raise
        yield value


def _read_only_game(text: str, size: int, wanted: Wanted) -> object:
    try:
        files.check_size(size)
        return _read(text, wanted)
    except ParseError as error:
        for second in islice(pieces(io.StringIO(text[: files.MOST_BYTES], newline=None)), 1, 2):
            raise ParseError(
                f"a second game starts on line {second.line}, and dnup.load_all reads a file of "
                f"several (as one game: {error})"
            ) from error
        raise


def _read(text: str, wanted: Wanted, first_line: int = 1) -> object:
    text = text.lstrip("\ufeff").rstrip("\0\x1a\r\n")
    # A CRLF file that has been converted once more has two CRs to a line end.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (zero := text.find("\0")) >= 0:
        line = first_line + text.count("\n", 0, zero)
        raise fault(line, "there is a NUL character here: is this a binary file?")
    text = _TERMINAL_COLORS.sub("", text)
    return (json.read if syntax.is_json(text) else read_text)(text, wanted, first_line)
