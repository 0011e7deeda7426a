"""Opening a saved game, and keeping one in a file without ever writing over anything else."""

import json
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import UnionType
from typing import Any

import dnup
from dnup._cli import signals
from dnup._cli.games.base import Saved, Sheet
from dnup._cli.subcommand import CommandError

_KINDS: dict[type | UnionType, tuple[str, str]] = {
    dnup.Record: ("a whole game", "play"),
    dnup.SeatRecord: ("one seat's record", "follow"),
    Sheet: ("a score sheet", "score"),
}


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


def text_of(saved: Saved) -> str:
    """Return what a text file of a game holds. A sheet's ``str`` is a table instead."""
    from dnup._records import forms  # Here, so that the command starts sooner.

    return forms.text_of(saved) if isinstance(saved, Sheet) else str(saved)


class SaveFile:
    """The file that one game is kept in, once it has one."""

    def __init__(self, stem: str) -> None:
        """``stem`` is what to call a new file."""
        self.path: Path | None = None
        self.wanted: Path | None = None
        """A new file for the next save to try first."""
        self._stem, self._written = stem, b""

    def resume(self, saved: Saved, path: Path) -> None:
        """Keep to the file that a game came from, unless saving would lose a person's typing."""
        if not path.is_file():  # A pipe, say.
            return
        content = path.read_bytes()
        with suppress(ValueError, RecursionError):
            text = content.decode()
            if text.strip() == text_of(saved).strip() or json.loads(text) == dnup.to_data(saved):
                self.path, self._written = path, content

    @signals.deferred()
    def save_as(self, saved: Saved, path: Path, *, is_private: bool = False) -> Path:
        """Save to a file that is new or already this game's, and keep to it from now on."""
        if self.path and self._is_ours() and path.exists() and path.samefile(self.path):
            return self._write(saved, path)
        try:
            # A game's file has its secrets. Every later write keeps the mode that it starts with.
            path.touch(0o600 if is_private or _is_shared(path.parent) else 0o666, exist_ok=False)
        except FileExistsError:
            raise CommandError(f"{path} already exists: choose another name") from None
        try:
            return self._write(saved, path)
        except BaseException:
            path.unlink()
            raise

    @signals.deferred()
    def save(self, saved: Saved) -> Path:
        """Save to the game's file, or else to a new one here or among the temporary files."""
        wanted, self.wanted = self.wanted, None
        with suppress(CommandError, OSError):  # Any file is better than none.
            if wanted:
                return self.save_as(saved, wanted)
        with suppress(OSError):
            if self.path and self._is_ours():
                return self._write(saved, self.path)
        try:
            return self._save_in(saved, Path(), is_private=False)
        except OSError:
            with suppress(OSError):  # The first failure is the one that a user can mend.
                return self._save_in(saved, Path(tempfile.gettempdir()), is_private=True)
            raise

    def _save_in(self, saved: Saved, folder: Path, *, is_private: bool) -> Path:
        names = (f"{self._stem}.txt" if n == 1 else f"{self._stem}-{n}.txt" for n in count(1))
        while True:
            with suppress(CommandError):
                return self.save_as(saved, folder / next(names), is_private=is_private)

    def _write(self, saved: Saved, path: Path) -> Path:
        if isinstance(saved, Sheet):
            dnup.save_sheet(saved, path)
        else:
            saved.save(path)
        self.path, self._written = path, path.read_bytes()
        return path

    def _is_ours(self) -> bool:
        """Say whether the file is still as this game left it."""
        try:
            return self.path is not None and self.path.read_bytes() == self._written
        except OSError:
            return False


def _is_shared(folder: Path) -> bool:
    """Say whether every user may put files in a folder, as in ``/tmp``."""
    return folder.is_dir() and bool(folder.stat().st_mode & stat.S_IWOTH)
