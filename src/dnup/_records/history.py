"""The history that either kind of record wraps. It grows and shrinks in constant time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, islice
from typing import Any, Generic, TypeVar

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.game import Game
from dnup._core.names import checked_names
from dnup._core.protocols import GameProgress
from dnup._core.values import Immutable
from dnup._games.registry import GAMES

StateT = TypeVar("StateT", bound=GameProgress)

_STRIDE = 16
"""One state in so many is kept, which keeps a long game small and an undo quick."""


@attrs.define(eq=False, repr=False, weakref_slot=False)  # A frozen class would slow every move.
class Entry:
    """A move, and what a seat that follows the game learns with it. Nothing changes one."""

    earlier: "Entry | None"
    landmark: Any
    """The state before the move, if that is one of those kept."""
    seat: int
    move: Any
    shown: Any
    """The card that the move turned out to be, in a game that is played blind."""
    dealt: Any
    """If the move ended a round and the next has been dealt, the view of that deal."""

    def step(self, state: Any) -> tuple[Any, Sequence[Any]]:
        """Return the state or the view after the move, before any deal, and the events."""
        return _step(state, self.move, self.shown)


def _step(state: Any, move: object, shown: object) -> tuple[Any, Sequence[Any]]:
    after, events = state.step(move) if shown is None else state.step(move, shown=shown)
    return after, events


def _backwards(entry: Entry | None) -> Iterator[Entry]:
    while entry:
        yield entry
        entry = entry.earlier


class Moves(Immutable, Sequence[Any]):
    """A history's moves. They compare, hash, print and pickle as the tuple of them does."""

    __slots__ = ("_flat", "_last", "_length")

    def __init__(self, last: Entry | None, length: int) -> None:
        self._last, self._length = last, length
        self._flat: tuple[Any, ...] | None = None

    def _tuple(self) -> tuple[Any, ...]:
        if self._flat is None:
            self._flat = tuple(reversed(self))[::-1]
        return self._flat

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, int) and -min(self._length, _STRIDE) <= index < 0:
            return next(islice(reversed(self), -1 - index, None))
        return self._tuple()[index]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tuple())

    def __reversed__(self) -> Iterator[Any]:
        return (entry.move for entry in _backwards(self._last))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Moves | tuple):
            return len(other) == self._length and self._tuple() == tuple(other)
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._tuple())

    def __repr__(self) -> str:
        return repr(self._tuple())

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object]]:
        return tuple, (self._tuple(),)


@attrs.define(eq=False, repr=False)
class History(Generic[StateT]):
    """A start, the moves since, and the state that they lead to. Nothing changes one."""

    game: Game
    is_followed: bool
    """Whether one seat follows the game, so that the states are its views."""
    start: StateT
    names: tuple[str, ...]
    state: StateT
    last: Entry | None = None
    length: int = 0
    _moves: Moves | None = None

    @staticmethod
    def starting(start: Any, names: Iterable[str] | None, *, is_followed: bool) -> "History[Any]":
        """Return a history with no moves yet."""
        kind = type(start)
        for game in GAMES.values():
            if kind is (game.view if is_followed else game.state):
                return History(game, is_followed, start, checked_names(names, start.players), start)
        need = "seat's record starts from a view" if is_followed else "record starts from a state"
        titles = " or ".join(game.title for game in GAMES.values())
        raise InvalidTypeError(f"a {need} of {titles}, not {checks.quote(start)}")

    @property
    def moves(self) -> Moves:
        """The moves in order."""
        if self._moves is None:
            self._moves = Moves(self.last, self.length)
        return self._moves

    def entries(self) -> list[Entry]:
        """Return the entries in order."""
        return [*_backwards(self.last)][::-1]

    def facts(self) -> list[tuple[Any, Any, Any]]:
        """Return what tells this history from another with the same start."""
        return [(entry.move, entry.shown, entry.dealt) for entry in self.entries()]

    def states(self) -> Iterator[StateT]:
        """Yield the start, and then the state after each move."""
        return accumulate(self.entries(), self._advanced, initial=self.start)

    def _advanced(self, state: Any, entry: Entry) -> Any:
        if self.is_followed:
            return entry.dealt or entry.step(state)[0]
        return state.apply(entry.move)

    def after(
        self, state: Any, move: object, shown: Any = None, dealt: Any = None
    ) -> "History[Any]":
        """Return this history with one more move, which is known to lead to ``state``."""
        landmark = None if self.length % _STRIDE else self.state
        last = Entry(self.last, landmark, self.state.to_move, move, shown, dealt)
        length = self.length + 1
        return History(self.game, self.is_followed, self.start, self.names, state, last, length)

    def follow(self, move: object, shown: object) -> tuple["History[Any]", Sequence[Any]]:
        """Return one seat's history with one more move, if it can have happened, and its events."""
        game = self.game
        if shown is not None and game.shown is None:
            raise InvalidValueError(
                f"a move of {game.title} names its own cards, so leave out shown"
            )
        view, events = _step(self.state, move, shown)
        return self.after(view, move, game.shown and game.shown(events)), events

    def undone(self) -> "History[Any]":
        """Return this history without its last move, having replayed from the latest landmark."""
        if self.last is None:
            raise InvalidValueError("there is no move to undo: the record is at its start")
        length = self.length - 1
        recent = [*islice(_backwards(self.last), length % _STRIDE + 1)][::-1]
        state = recent[0].landmark
        for entry in recent[:-1]:
            state = self._advanced(state, entry)
        last = self.last.earlier
        return History(self.game, self.is_followed, self.start, self.names, state, last, length)

    def with_deal(self: "History[Any]", cards: Mapping[str, Any]) -> "History[Any]":
        """Return one seat's history with the round after its last move dealt, or dealt anew."""
        if (last := self.last) is None:
            return History.starting(self.state.with_deal(**cards), self.names, is_followed=True)
        waiting = last.step(self.undone().state)[0] if last.dealt else self.state
        view = waiting.with_deal(**cards)
        return attrs.evolve(self, state=view, last=attrs.evolve(last, dealt=view))

    def seen_by(self: "History[Any]", seat: object) -> "History[Any]":
        """Return the history of a whole game as one seat saw it."""
        state, shown = self.start, self.game.shown
        seen = History.starting(state.view(seat), self.names, is_followed=True)
        for move in self.moves:
            state, events = state.step(move)
            view = state.view(seat)
            dealt = view if view.round != seen.state.round else None
            seen = seen.after(view, move, shown and shown(events), dealt)
        return seen

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, History):
            return NotImplemented
        if (self.length, self.start, self.names) != (other.length, other.start, other.names):
            return False
        one, two = self.last, other.last
        while one and two and one is not two:
            if (one.move, one.shown, one.dealt) != (two.move, two.shown, two.dealt):
                return False
            one, two = one.earlier, two.earlier
        return True

    def __hash__(self) -> int:
        return hash((self.start, self.names, self.length, self.state))
