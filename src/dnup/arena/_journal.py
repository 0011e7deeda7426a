"""Finished games on disk, from which a run that was killed goes on.

The file is JSON Lines: the call, and then a game a line, each with a checksum. It only grows, so
a kill can do no more than tear its last line.
"""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias
from zlib import crc32

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup.arena._outcome import Outcome

FilePath: TypeAlias = str | os.PathLike[str]

_HEAD = {"type": "journal", "version": 1}
_OPENING = json.dumps(_HEAD)[:-1].encode()
_LONGEST_LINE = 2**24
_OPEN: dict[Path, "Journal"] = {}
"""This process's journals. A lock on the file keeps out only other processes."""


class Journal:
    """One file. Nothing in it changes unless it is a journal of this very call, or has no games."""

    def __init__(self, path: FilePath) -> None:
        if not isinstance(path, str | os.PathLike):
            raise InvalidTypeError(f"journal must be a file's path, not {checks.quote(path)}")
        self._path = Path(path)
        if self._path.exists() and not self._path.is_file():
            raise self._refusal("is not a file")

    def seed(self) -> int | None:
        """Return the seed of the run that was begun here, if one was."""
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            if call := self._call_in(file):
                return int(call["seed"])
        return None

    @contextmanager
    def opened(self, call: Mapping[str, object]) -> Iterator[Iterator[Outcome]]:
        """Give the games that are kept. Once they have all been read, ``add`` keeps more."""
        with self._claimed(), self._path.open("a+b") as self._file:
            self._lock()
            self._file.seek(0)
            if (kept := self._call_in(self._file)) and self._file.peek():
                self._check(kept, json.loads(json.dumps(call)))
            else:
                self._file.truncate(0)
                self._write({**_HEAD, **call})
            yield self._games()

    def add(self, outcome: Outcome) -> None:
        """Keep the next game."""
        self._write(attrs.asdict(outcome, filter=lambda field, _: field.name != "record"))

    def _call_in(self, file: BinaryIO) -> dict[str, Any] | None:
        line = file.readline(_LONGEST_LINE)
        if not _OPENING.startswith(line[: len(_OPENING)]):
            raise self._refusal("is not a journal that this version reads: name a new file")
        return self._read(line, 1) if line.endswith(b"\n") else None

    def _check(self, kept: Mapping[str, object], call: Mapping[str, object]) -> None:
        for key, value in call.items():
            if (old := kept.get(key)) != value:
                change = f"has changed from {checks.quote(old)} to {checks.quote(value)}"
                raise self._refusal(
                    f"is of a different call: {key} {change}. Repeat that call, or name a new file"
                )

    def _games(self) -> Iterator[Outcome]:
        number = 0
        while (line := self._file.readline(_LONGEST_LINE)).endswith(b"\n"):
            data = self._read(line, number + 2)
            if data.get("number") != number:
                raise self._damage(number + 2)
            data |= {key: tuple(value) for key, value in data.items() if isinstance(value, list)}
            yield Outcome(**data)
            number += 1
        self._file.truncate(self._file.seek(-len(line), os.SEEK_CUR))

    def _read(self, line: bytes, number: int) -> Any:
        with suppress(ValueError, RecursionError):
            data = json.loads(line)
            if isinstance(data, dict) and data.pop("check", None) == _checksum(data):
                return data
        raise self._damage(number)

    def _write(self, data: Mapping[str, object]) -> None:
        self._file.write(f"{json.dumps({**data, 'check': _checksum(data)})}\n".encode())
        self._file.flush()

    @contextmanager
    def _claimed(self) -> Iterator[None]:
        if _OPEN.setdefault(path := self._path.resolve(), self) is not self:
            raise self._refusal("is in use by another run")
        try:
            yield
        finally:
            del _OPEN[path]

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            # Forked workers, which may outlive a kill, do not inherit this kind of lock.
            try:
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise self._refusal("is in use by another run") from None
            except OSError:  # The file system has no locks.
                pass

    def _damage(self, line: int) -> InvalidValueError:
        return self._refusal(f"is damaged at line {line}: delete that line and those after it")

    def _refusal(self, why: str) -> InvalidValueError:
        return InvalidValueError(f"the journal {str(self._path)!r} {why}")


def _checksum(data: Mapping[str, object]) -> int:
    return crc32(json.dumps(data).encode())
