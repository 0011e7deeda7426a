"""A game so far: where it started, and its moves."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar, final

from dnup._core.errors import InvalidValueError
from dnup._core.protocols import GameState
from dnup._core.values import GameEvent, Immutable, Printer
from dnup._records.course import Course
from dnup._records.seat import SeatRecord, ViewT, ViewT_co, seat_record_of

MoveT = TypeVar("MoveT")
MoveT_contra = TypeVar("MoveT_contra", contravariant=True)
EventT = TypeVar("EventT", bound=GameEvent)
EventT_co = TypeVar("EventT_co", bound=GameEvent, covariant=True)
CardT = TypeVar("CardT")
CardT_contra = TypeVar("CardT_contra", contravariant=True)
StateT = TypeVar("StateT", bound=GameState[Any])
StateT_co = TypeVar("StateT_co", bound=GameState[Any], covariant=True)


class _RecordOf(Protocol[MoveT, StateT_co]):
    """Lets a type checker work out a record's moves from its states."""

    @property
    def start(self) -> GameState[MoveT]: ...
    @property
    def state(self) -> StateT_co: ...


class _Stepping(Protocol[MoveT_contra, EventT_co]):
    def step(self, move: MoveT_contra) -> tuple[object, Sequence[EventT_co]]: ...


class _SteppingRecord(Protocol[MoveT_contra, EventT_co, StateT_co]):
    """Lets a type checker work out a record's events from its states."""

    @property
    def start(self) -> _Stepping[MoveT_contra, EventT_co]: ...
    @property
    def state(self) -> StateT_co: ...


class _Dealt(Protocol[CardT_contra]):
    def with_deal(self, hands: Iterable[Iterable[CardT_contra]]) -> object: ...


class _DealtRecord(Protocol[CardT_contra, StateT_co]):
    """Lets a type checker work out a record's cards from its states."""

    @property
    def start(self) -> _Dealt[CardT_contra]: ...
    @property
    def state(self) -> StateT_co: ...


class _Seen(Protocol[ViewT_co]):
    def view(self, seat: SupportsIndex) -> ViewT_co: ...


class _SeenRecord(Protocol[ViewT_co]):
    """Lets a type checker work out a record's views from its states."""

    @property
    def start(self) -> _Seen[ViewT_co]: ...


@final
class Record(Immutable, Generic[StateT_co]):
    """A game of dnup or LUZ so far, from a new game or any position. Nothing changes it.

    It holds every hand and the future deals, so it is not for players in mid-game.
    Adding or undoing a move takes the same time however long the game is.

    >>> import dnup
    >>> record = dnup.Record(dnup.new_game(players=2, seed=1), names=["Ada", "Bo"])
    >>> longer = record.apply(dnup.Rotate())
    >>> longer.moves, longer.undo() == record
    ((Rotate(),), True)

    :param names: A name for each seat, of at most 200 characters; ``""`` leaves a seat unnamed.
    """

    __slots__ = ("_course",)

    def __init__(self, start: StateT_co, *, names: Iterable[str] | None = None) -> None:
        self._course: Course[StateT_co] = Course.starting(start, names)

    @property
    def start(self) -> StateT_co:
        """The state before the first move."""
        return self._course.start

    @property
    def state(self) -> StateT_co:
        """The state after the last move."""
        return self._course.state

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat, or ``()`` if nobody is named."""
        return self._course.names

    @property
    def moves(self: _RecordOf[MoveT, GameState[Any]]) -> Sequence[MoveT]:
        """The moves in order, equal to the tuple of them. Its length and last move cost nothing."""
        assert isinstance(self, Record)
        return self._course.moves

    def apply(self: _RecordOf[MoveT, StateT], move: MoveT) -> "Record[StateT]":
        """Return this record with one more move.

        :raises IllegalMoveError: with the reason, if the rules forbid the move.
        """
        assert isinstance(self, Record)
        return record_of(self._course.apply(move))

    def step(
        self: _SteppingRecord[MoveT, EventT, StateT], move: MoveT
    ) -> "tuple[Record[StateT], Sequence[EventT]]":
        """Return what :meth:`apply` does, and what happened, in order, for every seat to see."""
        assert isinstance(self, Record)
        state, events = self._course.state.step(move)
        return record_of(self._course.after(move, state)), events

    def with_deal(
        self: _DealtRecord[CardT, StateT], hands: Iterable[Iterable[CardT]]
    ) -> "Record[StateT]":
        """Return this record with the round just begun dealt as ``hands``: for a real table.

        The deal becomes one of the start's, so it outlasts an undo. This replays the game.

        :raises InvalidValueError: if the round has had a move, or the hands are no deal.
        """
        assert isinstance(self, Record)
        course = self._course
        start = dealt = course.state.with_deal(hands)
        if course.moves:
            start, game = course.start, course.game
            deals = {**game.fixed_deals(start), dealt.round: dealt.hands}
            stored = {n: game.stored_deal(start, deal, f"deal {n}") for n, deal in deals.items()}
            start = game.with_future(start, start.seed, stored)
        return _replayed(start, course.names, course.moves)

    def undo(self) -> "Record[StateT_co]":
        """Return this record without its last move.

        :raises InvalidValueError: if it has no moves.
        """
        if not self._course.moves:
            raise InvalidValueError("there is no move to undo: the record is at its start")
        return record_of(self._course.undone())

    def states(self) -> Iterator[StateT_co]:
        """Replay the game: yield the start, and then the state after each move."""
        return self._course.states()

    def events(self: _SteppingRecord[Any, EventT, GameState[Any]]) -> Iterator[Sequence[EventT]]:
        """Replay the game: yield each move's events, to rebuild a log or a bot's memory."""
        assert isinstance(self, Record)
        state = self._course.start
        for move in self._course.moves:
            state, events = state.step(move)
            yield events

    def seen_by(self: _SeenRecord[ViewT], seat: SupportsIndex) -> SeatRecord[ViewT]:
        """Return this game as one seat saw it, which is safe to hand to that player in mid-game."""
        assert isinstance(self, Record)
        return seat_record_of(self._course.seen_by(seat))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file from which :func:`load` gives an equal record, or leave the old one whole.

        It is JSON if the name ends in ``.json``, and otherwise the text of ``str(record)``.

        :raises InvalidValueError: if the file would be over a limit of :func:`load`.
        :raises OSError: if it cannot be written.
        """
        from dnup._records import forms

        forms.save(self._course, path)

    def __str__(self) -> str:
        from dnup._records.text import writer

        return writer.text_of(self._course)

    def __eq__(self, other: object) -> bool:
        return self._course == other._course if isinstance(other, Record) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.start, self.names, len(self._course.moves), self.state))

    def __repr__(self) -> str:
        names = f" names={self.names!r}" if self.names else ""
        return f"<Record moves={len(self._course.moves)}{names} state={self.state!r}>"

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(repr(self))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _replayed, (self.start, self.names, tuple(self._course.moves))


def record_of(course: Course[Any]) -> Record[Any]:
    """Return the record of a course, without replaying it."""
    record: Record[Any] = object.__new__(Record)
    record._course = course
    return record


def _replayed(start: StateT, names: tuple[str, ...], moves: Iterable[Any]) -> Record[StateT]:
    return record_of(reduce(Course.apply, moves, Course.starting(start, names)))
