"""A game as one seat saw it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, Generic, Protocol, SupportsIndex, TypeVar, final, overload

from dnup._core.errors import InvalidValueError
from dnup._core.protocols import GameView
from dnup._core.values import GameEvent, Immutable, Printer, RoundStarted
from dnup._games.dnup.cards import Card as DnupCard
from dnup._games.dnup.moves import Move as DnupMove
from dnup._games.dnup.reports import Event as DnupEvent
from dnup._games.dnup.state import View as DnupView
from dnup._games.luz.cards import Card as LuzCard
from dnup._games.luz.cards import Color
from dnup._games.luz.moves import Move as LuzMove
from dnup._games.luz.reports import Event as LuzEvent
from dnup._games.luz.state import View as LuzView
from dnup._records.course import Course
from dnup._records.history import History
from dnup._records.turns import Turn, taken

MoveT = TypeVar("MoveT")
ViewT = TypeVar("ViewT", bound=GameView[Any])
ViewT_co = TypeVar("ViewT_co", bound=GameView[Any], covariant=True)


class _SeatRecordOf(Protocol[MoveT, ViewT_co]):
    """Lets a type checker work out a record's moves from its views."""

    @property
    def start(self) -> GameView[MoveT]: ...
    @property
    def view(self) -> ViewT_co: ...


@final
class SeatRecord(Immutable, Generic[ViewT_co]):
    """A game so far as one seat saw it, from any view. Nothing changes it.

    It holds nothing that the seat may not know, so it is safe to hand to that player.

    >>> import dnup
    >>> record = dnup.SeatRecord(dnup.new_game(players=3, seed=1).view(2))
    >>> longer = record.apply(dnup.parse_move("play 4/2"))
    >>> longer.view.hand_sizes, longer.undo() == record
    ((9, 10, 10), True)

    :param names: A name for each seat, as for :class:`Record`.
    """

    __slots__ = ("_course", "_moves")

    def __init__(self, view: ViewT_co, *, names: Iterable[str] | None = None) -> None:
        self._course: Course[ViewT_co] = Course.following(view, names)
        self._moves: History[Any] = History(None, ())

    @property
    def start(self) -> ViewT_co:
        """The view before the first move."""
        return self._course.start

    @property
    def view(self) -> ViewT_co:
        """The view after the last move, and after the deal that follows it, once that is given."""
        return self._course.state

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat, or ``()`` if nobody is named."""
        return self._course.names

    @property
    def moves(self: _SeatRecordOf[MoveT, GameView[Any]]) -> Sequence[MoveT]:
        """Every seat's moves in order, equal to the tuple of them."""
        assert isinstance(self, SeatRecord)
        return self._moves

    @overload
    def apply(
        self: "SeatRecord[LuzView]", move: LuzMove, *, shown: LuzCard | None = None
    ) -> "SeatRecord[LuzView]": ...
    @overload
    def apply(
        self: _SeatRecordOf[MoveT, ViewT], move: MoveT, *, shown: None = None
    ) -> "SeatRecord[ViewT]": ...
    def apply(self: Any, move: Any, *, shown: Any = None) -> "SeatRecord[Any]":
        """Return this record with one more move, by whichever seat is to move.

        :param shown: In LUZ, the card that a play turned out to be. The seat's own plays need it.
        :raises IllegalMoveError: with the reason, if the move cannot have happened.
        """
        record: SeatRecord[Any] = self.step(move, shown=shown)[0]
        return record

    @overload
    def step(
        self: "SeatRecord[LuzView]", move: LuzMove, *, shown: LuzCard | None = None
    ) -> "tuple[SeatRecord[LuzView], Sequence[LuzEvent]]": ...
    @overload
    def step(
        self: "SeatRecord[DnupView]", move: DnupMove, *, shown: None = None
    ) -> "tuple[SeatRecord[DnupView], Sequence[DnupEvent]]": ...
    @overload
    def step(
        self: _SeatRecordOf[MoveT, ViewT], move: MoveT, *, shown: None = None
    ) -> "tuple[SeatRecord[ViewT], Sequence[GameEvent]]": ...
    def step(self: Any, move: Any, *, shown: Any = None) -> "tuple[SeatRecord[Any], Sequence[Any]]":
        """Return what :meth:`apply` does, and what happened, in order."""
        turn, view, events = taken(self._course.game, self.view, move, shown)
        return _made(self._course.after(turn, view), self._moves.pushed(move)), events

    @overload
    def parse_move(self: "SeatRecord[LuzView]", text: str) -> tuple[LuzMove, LuzCard | None]: ...
    @overload
    def parse_move(self: _SeatRecordOf[MoveT, GameView[Any]], text: str) -> tuple[MoveT, None]: ...
    def parse_move(self: Any, text: str) -> tuple[Any, Any]:
        """Read the next move as it is typed in a file, and return it with the card ``shown``.

        Names may stand for seats, and a play of LUZ may be given by its card.

        >>> from dnup import luz
        >>> record = SeatRecord(luz.new_game(players=3, seed=1).view(2))
        >>> for text in ["bet 1", "bet 2", "bet 3", "play Y7"]:
        ...     move, shown = record.parse_move(text)
        ...     record = record.apply(move, shown=shown)
        >>> print(move, shown)
        play yellow[4] Y7

        :raises InvalidValueError: with the cause, if the text names no one move.
        """
        from dnup._records.text.seen import read_move

        return read_move(self._course, text)

    @overload
    def with_deal(
        self: "SeatRecord[DnupView]", *, hand: Iterable[DnupCard], starter: SupportsIndex
    ) -> "SeatRecord[DnupView]": ...
    @overload
    def with_deal(
        self: "SeatRecord[LuzView]",
        *,
        colors: Iterable[Color],
        others: Mapping[int, Iterable[LuzCard]],
    ) -> "SeatRecord[LuzView]": ...
    def with_deal(self, **deal: Any) -> "SeatRecord[Any]":
        """Return this record with the next round dealt. The keywords are ``view.with_deal``'s.

        Calling this again corrects a deal that follows one of the record's moves, until the new
        round has a move. To correct the deal that it starts with, start a new record.

        :raises InvalidValueError: if no deal is due, or this one cannot be.
        """
        return _made(self._course.dealt(deal), self._moves)

    def undo(self) -> "SeatRecord[ViewT_co]":
        """Return this record without its last move, and without any deal that followed it.

        :raises InvalidValueError: if it has no moves.
        """
        if not self._moves:
            raise InvalidValueError("there is no move to undo: the record is at its start")
        return _made(self._course.undone(), self._moves.popped())

    def views(self) -> Iterator[ViewT_co]:
        """Replay the game: yield the start, and then the view after each move and its deal."""
        return self._course.states()

    @overload
    def events(self: "SeatRecord[DnupView]") -> Iterator[Sequence[DnupEvent]]: ...
    @overload
    def events(self: "SeatRecord[LuzView]") -> Iterator[Sequence[LuzEvent]]: ...
    @overload
    def events(self) -> Iterator[Sequence[GameEvent]]: ...
    def events(self) -> Iterator[Sequence[GameEvent]]:
        """Replay the game: yield each move's events, with ``RoundStarted`` once a deal follows."""
        view = self.start
        for turn in self._course.moves:
            view, events = turn.step(view)
            if turn.dealt:
                view = turn.dealt
                events = (*events, RoundStarted(round=view.round, starter=view.to_move))
            yield events

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file for :func:`load_seat`, as :meth:`Record.save` does for :func:`load`."""
        from dnup._records import forms

        forms.save(self._course, path)

    def __str__(self) -> str:
        from dnup._records.text import writer

        return writer.text_of(self._course)

    def __eq__(self, other: object) -> bool:
        return self._course == other._course if isinstance(other, SeatRecord) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.start, self.names, len(self._moves), self.view))

    def __repr__(self) -> str:
        names = f" names={self.names!r}" if self.names else ""
        return f"<SeatRecord moves={len(self._moves)}{names} view={self.view!r}>"

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(repr(self))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _replayed, (self.start, self.names, tuple(self._course.moves))


def seat_record_of(course: Course[Any]) -> SeatRecord[Any]:
    """Return the record of a followed course, without replaying it."""
    moves: History[Any] = History(None, ())
    return _made(course, reduce(History.pushed, (turn.move for turn in course.moves), moves))


def _made(course: Course[Any], moves: History[Any]) -> SeatRecord[Any]:
    record: SeatRecord[Any] = object.__new__(SeatRecord)
    record._course, record._moves = course, moves
    return record


def _replayed(start: ViewT, names: tuple[str, ...], turns: Iterable[Turn]) -> SeatRecord[ViewT]:
    return seat_record_of(reduce(Course.apply, turns, Course.following(start, names)))
