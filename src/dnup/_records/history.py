"""A list of moves that grows and shrinks at its end in constant time, sharing the rest."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

from dnup._core.values import Immutable

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

BLOCK = 16
"""Moves are linked in blocks of so many, which keeps a long game small."""


class History(Immutable, Sequence[T_co]):
    """Moves in order. It compares, hashes, prints and pickles as the tuple of them does."""

    __slots__ = ("_earlier", "_flat", "_length", "recent")

    def __init__(self, earlier: "History[T_co] | None", recent: tuple[T_co, ...]) -> None:
        self._earlier = earlier
        self.recent = recent
        self._length: int = len(recent) + (0 if earlier is None else earlier._length)
        self._flat: tuple[T_co, ...] | None = None

    def pushed(self: "History[T]", move: T) -> "History[T]":
        """Return these moves and one more."""
        if len(self.recent) == BLOCK:
            # Not self: its flat copy would stay alive for as long as any later history does.
            return History(History(self._earlier, self.recent), (move,))
        return History(self._earlier, (*self.recent, move))

    def popped(self) -> "History[T_co]":
        """Return these moves without the last."""
        if len(self.recent) == 1 and self._earlier is not None:
            return History(self._earlier._earlier, self._earlier.recent)
        return History(self._earlier, self.recent[:-1])

    def _blocks(self) -> Iterator[tuple[T_co, ...]]:
        history: History[T_co] | None = self
        while history is not None:
            yield history.recent
            history = history._earlier

    def _tuple(self) -> tuple[T_co, ...]:
        if self._flat is None:
            self._flat = tuple(chain.from_iterable(reversed([*self._blocks()])))
        return self._flat

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T_co: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T_co, ...]: ...
    def __getitem__(self, index: int | slice) -> T_co | tuple[T_co, ...]:
        if isinstance(index, int) and -len(self.recent) <= index < 0:
            return self.recent[index]
        return self._tuple()[index]

    def __iter__(self) -> Iterator[T_co]:
        return iter(self._tuple())

    def __reversed__(self) -> Iterator[T_co]:
        return chain.from_iterable(map(reversed, self._blocks()))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, History | tuple):
            return len(other) == self._length and self._tuple() == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._tuple())

    def __repr__(self) -> str:
        return repr(self._tuple())

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object]]:
        return tuple, (self._tuple(),)
