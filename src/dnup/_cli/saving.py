"""Opening a saved game, and keeping one in a file without ever writing over anything else."""

import errno
import stat
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import Any

import dnup
from dnup._cli import signals
from dnup._cli.arguments import CommandError, cause_of
from dnup._cli.games.base import Saved, Sheet
from dnup._cli.words import tr

SEAT = "followed from seat"
"""The tag of the empty score sheet that stands in for a seat's record until its first deal."""
_READERS: dict[str, Any] = {"play": dnup.load, "follow": dnup.load_seat, "score": dnup.load_sheet}


def load_resumed(path: Path, command: str) -> Any:
    """Return the game that a command is to go on with."""
    try:
        saved = _READERS[command](path)
    except dnup.DnupError as error:
        games = []
        with suppress(dnup.DnupError):  # It may be of another kind. A pipe is read only once.
            games = [*islice(dnup.load_all(path), 2)] if path.is_file() else []
        if len(games) != 1:
            cause = "it holds several games, and only one can be resumed" if games else error
            raise CommandError(f"{path}: {cause}") from error
        (saved,) = games
    if _kind_of(saved)[1] != command:
        raise misfit(path, saved)
    return saved


def misfit(path: Path, saved: Saved) -> CommandError:
    """Return the error for a game of the wrong kind, which names the command that opens it."""
    title, command = _kind_of(saved)
    return CommandError(f"{path} is {title}: 'dnup {command} --resume' opens it")


def _kind_of(saved: Saved) -> tuple[str, str]:
    if isinstance(saved, dnup.Record):
        return "a whole game", "play"
    if isinstance(saved, dnup.SeatRecord):
        return "one seat's record", "follow"
    return ("a half-typed deal", "follow") if is_stand_in(saved) else ("a score sheet", "score")


def is_stand_in(saved: Saved) -> bool:
    """Say whether this only holds the answers towards a seat's first deal."""
    return isinstance(saved, Sheet) and SEAT in saved.tags and not saved.points


def answers_tag(saved: Saved) -> str:
    """Name the tag for answers towards a game's next step, so that they answer no later one."""
    return f"answers for step {_steps(saved) + 1}"


def _steps(saved: Saved) -> int:
    return len(saved.points if isinstance(saved, Sheet) else saved.moves)


def keeps_its_form(path: Path) -> bool:
    """Say whether a save leaves a file what it is: no pipe, spreadsheet or JSON by another name."""
    if not path.is_file() or (suffix := path.suffix.lower()) in (".csv", ".tsv"):
        return False
    with path.open("rb") as file:
        start = file.read(1000).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    return start.startswith(b"{") == (suffix in (".json", ".jsonl"))


def with_notes(saved: Any, notes: Mapping[int, dnup.Note[Any]]) -> Any:
    """Give a game back the notes that it had. Those of steps that it lacks join its own note."""
    for n, note in sorted(notes.items()):
        varied = (f"variation: {'; '.join(map(str, moves))}" for moves in note.variations)
        words = "\n".join([note.text, *varied]).strip()
        if n > _steps(saved):
            own = saved.notes.get(0, dnup.Note("")).text
            saved = saved.annotate(0, f"{own}\nOn step {n}, taken back: {words}".lstrip("\n"))
        elif saved.notes.get(n) != note:
            try:
                more = {"variations": note.variations} if note.variations else {}
                saved = saved.annotate(n, note.text, **more)
            except dnup.InvalidValueError:  # Moves that can no longer be played stay as words.
                saved = saved.annotate(n, words)
    return saved


def taken(path: Path) -> CommandError:
    return CommandError(tr("{path} already exists: choose another name", path=path))


def why_unsaved(error: Exception) -> str:
    """Say why a game could not be saved. The system's own words are in English."""
    if tr.language == "en" or isinstance(error, CommandError):
        return cause_of(error)
    if not isinstance(error, OSError):
        return tr("no such file can be written")
    causes = {errno.ENOENT: tr("there is no such folder"), errno.ENOSPC: tr("the disk is full")}
    cause = causes.get(error.errno or 0, tr("the system does not allow it"))
    return f"{error.filename}: {cause} ({errno.errorcode.get(error.errno or 0)})"


class SaveFile:
    """The file that one game is kept in, once it has one."""

    def __init__(self, stem: str) -> None:
        """``stem`` is what to call a new file."""
        self.path: Path | None = None
        self.wanted: Path | None = None
        """A new file for the next save to try first."""
        self._stem, self._written = stem, b""
        self._holds: object = None

    def resume(self, saved: Saved, path: Path) -> None:
        """Keep to the file that a game came from, if it can be saved there."""
        if keeps_its_form(path):
            self._keep_to(saved, path)

    @signals.deferred()
    def save_as(self, saved: Saved, path: Path, *, is_private: bool = False) -> Path:
        """Save to a file that is new or already this game's, and keep to it from now on."""
        if self.path and self._is_ours() and path.exists() and path.samefile(self.path):
            return self._write(saved, path)
        try:
            # A game's file has its secrets. Every later write keeps the mode that it starts with.
            path.touch(0o600 if is_private or _is_shared(path.parent) else 0o666, exist_ok=False)
        except FileExistsError:
            raise taken(path) from None
        self._holds = None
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
        if path == self.path and (saved, saved.tags) == self._holds:
            return path  # So a typed file keeps its layout until its game goes on.
        if isinstance(saved, Sheet):
            dnup.save_sheet(saved, path)
        else:
            saved.save(path)
        self._keep_to(saved, path)
        return path

    def _keep_to(self, saved: Saved, path: Path) -> None:
        self.path, self._written, self._holds = path, path.read_bytes(), (saved, saved.tags)

    def _is_ours(self) -> bool:
        """Say whether the file is still as this game left it."""
        try:
            return self.path is not None and self.path.read_bytes() == self._written
        except OSError:
            return False


def _is_shared(folder: Path) -> bool:
    """Say whether every user may put files in a folder, as in ``/tmp``."""
    return folder.is_dir() and bool(folder.stat().st_mode & stat.S_IWOTH)
