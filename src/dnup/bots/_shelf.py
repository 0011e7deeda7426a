"""Where the copies of one bot keep their programs between games."""

import os
import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dnup.bots._pipes import Pipes

LINGER = 10.0
"""The seconds that a worker keeps a shelf after a game. Its bots come and go with each task."""

_SHELVES: "weakref.WeakValueDictionary[tuple[int, bytes], Shelf]" = weakref.WeakValueDictionary()


class Shelf:
    """Idle programs. All copies of a shelf in one process are one, and its programs end with it."""

    def __init__(self, key: bytes | None = None) -> None:
        self._key, self._is_in_worker = key or os.urandom(16), key is not None
        self._idle: list[Pipes] = []
        self._holder: threading.Timer | None = None
        weakref.finalize(self, _finish, self._idle)
        _SHELVES[os.getpid(), self._key] = self

    def __reduce__(self) -> tuple[Callable[[bytes], "Shelf"], tuple[bytes]]:
        return _shelf, (self._key,)

    def take(self) -> "Pipes | None":
        """Return an idle program, if there is one."""
        try:
            while not (pipes := self._idle.pop()).is_ours:
                pass
        except IndexError:
            return None
        return pipes

    def put(self, pipes: "Pipes") -> None:
        """Keep a program for a later game."""
        self._idle.append(pipes)
        if self._is_in_worker:
            holder = threading.Timer(LINGER, self._let_go)
            holder.daemon = True
            earlier, self._holder = self._holder, holder
            holder.start()
            if earlier:
                earlier.cancel()

    def _let_go(self) -> None:
        self._holder = None


def _shelf(key: bytes) -> Shelf:
    return _SHELVES.get((os.getpid(), key)) or Shelf(key)


def _finish(idle: "list[Pipes]") -> None:
    while idle:
        idle.pop().finish()
