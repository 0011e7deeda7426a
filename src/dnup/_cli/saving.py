"""Keeping a game in a file, without ever writing over anything else."""

import json
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import dnup
from dnup._cli import signals
from dnup._cli.errors import CommandError
from dnup._cli.games import game_of
from dnup._cli.games.base import Record


def load(path: Path) -> Record:
    """Read a saved game, naming the file if it is not one."""
    try:
        return dnup.load(path)
    except dnup.DnupError as error:
        raise CommandError(f"{path}: {error}") from error


class SaveFile:
    """The file that one game is kept in, once it has one."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self._written = b""

    def resume(self, record: Record, path: Path) -> None:
        """Keep to the file that a record came from, unless saving would lose a person's typing."""
        if not path.is_file():  # A pipe, say.
            return
        content = path.read_bytes()
        with suppress(ValueError, RecursionError):
            text = content.decode()
            if text.strip() == str(record).strip() or json.loads(text) == dnup.to_data(record):
                self.path, self._written = path, content

    @signals.deferred()
    def save_as(self, record: Record, path: Path) -> None:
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
    def save(self, record: Record) -> Path:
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

    def _save_in(self, record: Record, folder: Path) -> Path:
        stem = f"{game_of(record.state).key}-game"
        names = (f"{stem}.txt" if n == 1 else f"{stem}-{n}.txt" for n in count(1))
        while True:
            try:
                self.save_as(record, path := folder / next(names))
            except CommandError:
                continue
            return path

    def _write(self, record: Record, path: Path) -> Path:
        record.save(path)
        self.path, self._written = path, path.read_bytes()
        return path

    def _is_ours(self) -> bool:
        """Say whether the file is still as this game left it."""
        try:
            return self.path is not None and self.path.read_bytes() == self._written
        except OSError:
            return False
