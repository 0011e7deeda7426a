"""Finished games on disk, from which the same bots go on after a run was stopped or killed.

The file is JSON Lines, each with a checksum: the call, what is known of the bots, and then a game a
line. The bots' line comes again when more is known. The file only grows, so a kill can do no more
than tear its last line.
"""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from io import FileIO
from pathlib import Path
from typing import Any, TypeAlias
from weakref import WeakSet
from zlib import crc32

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup.arena._errors import ArenaError
from dnup.arena._identity import Recognizer, first_fingerprint
from dnup.arena._referee import Lineup
from dnup.arena._results import Outcome
from dnup.arena._schedule import Schedule

FilePath: TypeAlias = str | os.PathLike[str]

_VERSION = 2
_LONGEST_LINE = 2**26
_LOCKED: WeakSet[FileIO] = WeakSet()


class Journal:
    """One file. Nothing in it changes unless it is a journal of this very call, or has no games."""

    def __init__(self, path: FilePath, lineup: Lineup) -> None:
        if not isinstance(path, str | os.PathLike):
            raise checks.wrong_type(path, "journal", "a file's path")
        self._path, self._lineup = Path(path), lineup
        self.samples = 4 * len(lineup.bots)
        """So many games, from the first, are kept move by move to be played again."""
        self._noted: list[dict[str, Any]] = []
        self._size = self._added = 0
        if os.path.exists(path) and not os.path.isfile(path):
            raise self._refusal("is not a file")

    def seed(self) -> int | None:
        """Return the seed of the run that was begun here, if one was."""
        entries = self._entries() if os.path.exists(self._path) else ()
        return next((int(head["seed"]) for head, _ in entries), None)

    @contextmanager
    def opened(self, call: Mapping[str, object], schedule: Schedule) -> Iterator[None]:
        """Keep other runs out, and make sure that any games kept are of this call and its bots."""
        with self._locked():
            head, samples = self._scan()
            self._bots = Recognizer(self._lineup, schedule, self._noted)
            if samples:
                self._check_call(head, call)
                games = [(_outcome(data), data.get("line")) for data in samples]
                if change := self._bots.change(games, self.games()):
                    raise self._other_call(change)
            with self._explained("write"):
                self._file.truncate(self._size)
            if not samples:
                self._write({"type": "journal", "version": _VERSION, **call})
            elif self._noted:
                self._note()
            try:
                yield
            finally:
                # A file that changes only later may have been edited, and is then another program.
                if self._added and not self._file.closed:
                    with suppress(ArenaError):
                        self._note(files=False)

    def games(self) -> Iterator[Outcome]:
        """Yield the games that are kept."""
        return (_outcome(data) for data, _ in self._entries() if "number" in data)

    def add(self, outcome: Outcome) -> None:
        """Keep the next game, and its moves if it has a record."""
        if not self._added:
            self._note()
        self._added += 1
        data = attrs.asdict(outcome, filter=lambda field, _: field.name != "record")
        if (record := outcome.record) is not None:
            turns = zip(record.states(), record.moves, strict=False)
            data["line"] = [state.legal_moves().index(move) for state, move in turns]
        self._write(data)

    def _check_call(self, head: Mapping[str, object], call: Mapping[str, object]) -> None:
        call = json.loads(json.dumps(call))
        if head["version"] == 1:
            call = {key: value for key, value in call.items() if key != "new_game's rules"}
            bots = zip(self._lineup.names, self._lineup.bots, strict=True)
            for n, (name, bot) in enumerate(bots if not self._noted else ()):
                call[f"the bot {name!r} (bots[{n}])"] = first_fingerprint(bot)
        for key, value in call.items():
            if (old := head.get(key)) != value:
                change = f"from {checks.quote(old)} to {checks.quote(value)}"
                raise self._other_call(f"{key} has changed {change}")

    def _note(self, files: bool = True) -> None:
        """Write what is known of the bots, if the file does not have it yet."""
        if (known := self._bots.known(files)) != self._noted:
            self._write({"bots": known})
            self._noted = known

    def _scan(self) -> tuple[dict[str, Any], list[dict[str, Any]]]:
        """Return the call and the first games, and find the last word on the bots and the end."""
        noted: list[dict[str, Any]] = []
        head: dict[str, Any] = {}
        samples = []
        for data, end in self._entries():
            head, noted = head or data, data.get("bots", noted)
            if data.get("number", self.samples) < self.samples:
                samples.append(data)
            if samples:
                self._noted, self._size = noted, end
        if samples and not noted and head["version"] > 1:
            raise self._damage(2)
        return head, samples

    def _entries(self) -> Iterator[tuple[dict[str, Any], int]]:
        """Yield what each whole line holds, and where in the file it ends."""
        games = 0
        with self._explained("read"), self._path.open("rb") as file:
            for number, line in enumerate(iter(partial(file.readline, _LONGEST_LINE), b""), 1):
                if number == 1 and not _may_open_a_journal(line):
                    raise self._refusal("is not a journal that this version reads: name a new file")
                if line.endswith(b"\n"):
                    data = _checked(line)
                    is_due = number == 1 or "bots" in data or data.get("number") == games
                    if not (data and is_due):
                        raise self._damage(number)
                    games += "number" in data
                    yield data, file.tell()

    def _write(self, data: Mapping[str, object]) -> None:
        line = f"{json.dumps({**data, 'check': _checksum(data)})}\n".encode()
        with self._explained("write"):
            if self._file.seek(0, os.SEEK_END) != self._size:  # Where locks do not work.
                raise OSError("something else has written to it")
            written = 0
            while written < len(line):
                written += self._file.write(line[written:])
        self._size += len(line)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._explained("write"):
            self._file = FileIO(self._path, "a+")
        with self._file:
            _LOCKED.add(self._file)
            try:
                _lock(self._file, True)
            except (BlockingIOError, PermissionError):
                raise self._refusal("is in use by another run") from None
            except OSError:  # The file system has no locks.
                pass
            try:
                yield
            finally:
                with suppress(OSError, ValueError):  # A fork may not have closed its copy yet.
                    _lock(self._file, False)

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            why = error.strerror or error
            raise ArenaError(f"cannot {verb} the journal {str(self._path)!r}: {why}") from error

    def _other_call(self, how: str) -> InvalidValueError:
        return self._refusal(f"is of a different call: {how}. Repeat that call, or name a new file")

    def _damage(self, line: int) -> InvalidValueError:
        return self._refusal(f"is damaged at line {line}: delete that line and those after it")

    def _refusal(self, why: str) -> InvalidValueError:
        return InvalidValueError(f"the journal {str(self._path)!r} {why}")


def _outcome(data: Mapping[str, Any]) -> Outcome:
    fields: dict[str, Any] = {key: tuple(v) if type(v) is list else v for key, v in data.items()}
    fields.pop("line", None)
    return Outcome(**fields)


def _checked(line: bytes) -> dict[str, Any]:
    """Return what a line holds, or nothing if it is damaged."""
    with suppress(ValueError, RecursionError):
        data = json.loads(line)
        if isinstance(data, dict) and data.pop("check", None) == _checksum(data):
            return data
    return {}


def _may_open_a_journal(line: bytes) -> bool:
    """Say whether a first line, which may be torn anywhere, is that of a version that we read."""
    openings = (b'{"type": "journal", "version": %d,' % version for version in (1, _VERSION))
    return any(opening.startswith(line[: len(opening)]) for opening in openings)


def _checksum(data: Mapping[str, object]) -> int:
    return crc32(json.dumps(data).encode())


def _lock(file: FileIO, is_taken: bool) -> None:
    """Take or release a lock that belongs to this very opening of the file, not to the process."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(2**40)  # A locked byte cannot be read, so it lies beyond all others.
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK if is_taken else msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB if is_taken else fcntl.LOCK_UN)


def _let_go() -> None:
    """Close a forked worker's copies of the journals, as it may outlive a run that is killed."""
    for file in _LOCKED:
        file.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_let_go)
