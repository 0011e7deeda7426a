"""Keeping a game in a file, without ever writing over anything else."""

import json
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import UnionType
from typing import Any, TypeAlias

import dnup
from dnup import luz
from dnup._cli import signals
from dnup._cli.errors import CommandError
from dnup._cli.games.base import Record

Sheet: TypeAlias = dnup.ScoreSheet | luz.ScoreSheet
Saved: TypeAlias = Record | dnup.SeatRecord[Any] | Sheet

_KINDS: dict[type | UnionType, tuple[str, str]] = {
    dnup.Record: ("a whole game", "play"),
    dnup.SeatRecord: ("one seat's record", "follow"),
    Sheet: ("a score sheet", "score"),
}


def load(path: Path) -> Record:
    """Read a whole game, naming the file if it is not one."""
    record: Record = load_as(path, dnup.Record, dnup.load)
    return record


def load_as(path: Path, kind: type | UnionType, read: Callable[[Path], object]) -> Any:
    """Read a file of some kind. For one of another kind, name the command that opens it."""
    try:
        if isinstance(value := read(path), kind):
            return value
    except dnup.DnupError as error:
        value = None
        with suppress(dnup.DnupError):
            value = dnup.load_any(path) if path.is_file() else None  # A pipe is read only once.
        if value is None or isinstance(value, kind):
            raise CommandError(f"{path}: {error}") from error
    title, command = next(words for known, words in _KINDS.items() if isinstance(value, known))
    raise CommandError(f"{path} is {title}: 'dnup {command} --resume' opens it")


def _text_of(value: Saved) -> str:
    """Return what a text file of a value holds."""
    if not isinstance(value, Sheet):
        return str(value)
    with tempfile.TemporaryDirectory() as folder:  # A sheet prints as a table.
        dnup.save_sheet(value, path := Path(folder, "sheet.txt"))
        return path.read_text("utf-8")


def program() -> str:
    """Return this command as it was run: a virtual environment's may not be on the PATH."""
    script = Path(sys.argv[0])
    if script.name == "__main__.py":
        return "python -m dnup"
    return (
        shlex.quote(sys.argv[0]) if script.stem == "dnup" and not shutil.which("dnup") else "dnup"
    )


class SaveFile:
    """The file that one game is kept in, once it has one."""

    def __init__(self, stem: str | None = None) -> None:
        """``stem`` is what to call a new file. A whole game needs none."""
        self.path: Path | None = None
        self._stem, self._written = stem, b""

    def resume(self, record: Saved, path: Path) -> None:
        """Keep to the file that a record came from, unless saving would lose a person's typing."""
        if not path.is_file():  # A pipe, say.
            return
        content = path.read_bytes()
        with suppress(OSError, ValueError, RecursionError):
            text = content.decode()
            if text.strip() == _text_of(record).strip() or json.loads(text) == dnup.to_data(record):
                self.path, self._written = path, content

    @signals.deferred()
    def save_as(self, record: Saved, path: Path) -> None:
        """Save to a file that is new or already this game's, and keep to it from now on."""
        if self.path and self._is_ours() and path.exists() and path.samefile(self.path):
            self._write(record, path)
            return
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            raise CommandError(f"{path} already exists: choose another name") from None
        try:
            self._write(record, path)
        except OSError:
            path.unlink()
            raise

    @signals.deferred()
    def save(self, record: Saved) -> Path:
        """Save to the game's file, or else to a new one here or among the temporary files."""
        if self.path and self._is_ours():
            try:
                return self._write(record, self.path)
            except OSError:
                pass
        try:
            return self._save_in(record, Path())
        except OSError:
            return self._save_in(record, Path(tempfile.gettempdir()))

    def _save_in(self, record: Saved, folder: Path) -> Path:
        stem = self._stem or f"{dnup.to_data(record)['game']}-game"
        names = (f"{stem}.txt" if n == 1 else f"{stem}-{n}.txt" for n in count(1))
        while True:
            try:
                self.save_as(record, path := folder / next(names))
            except CommandError:
                continue
            return path

    def _write(self, record: Saved, path: Path) -> Path:
        if isinstance(record, Sheet):
            dnup.save_sheet(record, path)
        else:
            record.save(path)
        self.path, self._written = path, path.read_bytes()
        return path

    def _is_ours(self) -> bool:
        """Say whether the file is still as this game left it."""
        try:
            return self.path is not None and self.path.read_bytes() == self._written
        except OSError:
            return False
