"""A game so far: all of it, or as one seat saw it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, Self, SupportsIndex, TypeVar, cast, final, overload

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.names import checked_names
from dnup._core.notes import Ending, EndReason, Note, checked_note
from dnup._core.protocols import (
    GameState,
    GameView,
    MoveT,
    StateT_co,
    ViewT_co,
    _DealtRecord,
    _RecordOf,
    _SeatRecordOf,
    _SeenRecord,
    _SteppingRecord,
)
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
from dnup._records.history import History

CardT = TypeVar("CardT")
EventT = TypeVar("EventT", bound=GameEvent)
StateT = TypeVar("StateT", bound=GameState[Any])
ViewT = TypeVar("ViewT", bound=GameView[Any])


class AnyRecord(Immutable):
    """What both kinds of record have."""

    __slots__ = ("_history",)
    _history: History[Any]

    @classmethod
    def _of(cls, history: History[Any]) -> Self:
        record = object.__new__(cls)
        record._history = history
        return record

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat, or ``()`` if nobody is named."""
        return self._history.frame.names

    @property
    def tags(self) -> Mapping[str, str]:
        """Facts about the game: its ``title``, ``date``, ``event``, ``place`` or any other.

        Tags and notes take no part in ``==``.
        """
        return MappingProxyType(self._history.frame.remarks.tags)

    @property
    def ending(self) -> Ending | None:
        """Why the game stopped early, if it did."""
        return self._history.frame.ending

    @property
    def is_over(self) -> bool:
        """Whether the game has been won by the rules, or has an :attr:`ending`."""
        return self.ending is not None or self._history.state.is_over

    @property
    def winner(self) -> int | None:
        """The winning seat. An early end has one if a seat is first alone, unless abandoned."""
        return self._history.winner()

    @property
    def ranking(self) -> tuple[int, ...]:
        """Each seat's place from 1, by the rules' tie-breaks. Seats that stay tied share a place.

        Who resigned or ran out of time is last.
        """
        return self._history.ranking()

    @property
    def awaits_deal(self) -> bool:
        """Whether a round is over and ``with_deal`` has yet to say how the next was dealt.

        A whole record waits only if it was typed with no seed. Its ``state`` then has a stand-in
        for the deal, which is neither saved nor shown by ``seen_by`` until a move is made in it.
        """
        return self.ending is None and self._history.lacks_deal()

    def with_tags(self, tags: Mapping[str, str]) -> Self:
        """Return this record with these tags in place of all that it has."""
        return self._of(self._history.framed(remarks=self._history.frame.remarks.with_tags(tags)))

    def end(self, reason: EndReason, *, seat: SupportsIndex | None = None) -> Self:
        """Return this game ended early. No move may follow, and ``undo`` takes the ending back.

        >>> import dnup
        >>> record = dnup.Record(dnup.new_game(players=2)).end("resigned", seat=0)
        >>> record.winner, record.ranking
        (1, (2, 1))

        :param reason: ``"resigned"`` or ``"timeout"``, with the ``seat``, or ``"abandoned"``.
        :raises InvalidValueError: if the game is over already.
        """
        return self._of(self._history.ended(reason, seat))

    def _renamed(self, names: Iterable[str]) -> Self:
        return self._of(
            self._history.framed(names=checked_names(names, self._history.state.players))
        )

    def _annotated(self, number: SupportsIndex, text: str, variations: Any) -> "History[Any]":
        history, note = self._history, checked_note(text, variations)
        number = checks.integer(number, "the number of the move", 0, history.length)
        for moves in note.variations:
            if not number:
                raise InvalidValueError("note 0 is on the whole game, so it has no variations")
            history.variation(history.state_before(number), moves)
        return history.framed(remarks=history.frame.remarks.with_note(number, note))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file that loads as an equal record, or else leave the old one whole.

        It is JSON if the name ends in ``.json`` or ``.jsonl``, and otherwise ``str(record)``.

        :raises InvalidValueError: if the file would be over a limit of :func:`load`.
        :raises OSError: if it cannot be written.
        """
        from dnup._records import forms

        forms.save(self._history, path)

    def __str__(self) -> str:
        from dnup._records import forms

        return forms.text_of(self._history)

    def __eq__(self, other: object) -> bool:
        return self._history == other._history if isinstance(other, AnyRecord) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._history)

    def __repr__(self) -> str:
        history, names = self._history, f" names={self.names!r}" if self.names else ""
        ending = f" ending={self.ending!r}" if self.ending else ""
        last = f"{'view' if history.frame.is_followed else 'state'}={history.state!r}"
        return f"<{type(self).__name__} moves={history.length}{names}{ending} {last}>"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object]]:
        return self._of, (self._history,)

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(repr(self))


@final
class Record(AnyRecord, Generic[StateT_co]):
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

    __slots__ = ()

    def __init__(self, start: StateT_co, *, names: Iterable[str] | None = None) -> None:
        self._history: History[StateT_co] = History.starting(start, names, is_followed=False)

    @property
    def start(self) -> StateT_co:
        """The state before the first move."""
        return cast(StateT_co, self._history.frame.start)

    @property
    def state(self) -> StateT_co:
        """The state after the last move."""
        return self._history.state

    @property
    def moves(self: _RecordOf[MoveT, GameState[Any]]) -> Sequence[MoveT]:
        """The moves in order, equal to the tuple of them. Its length and last move cost nothing."""
        assert isinstance(self, Record)
        return self._history.moves

    @property
    def notes(self: _RecordOf[MoveT, GameState[Any]]) -> Mapping[int, Note[MoveT]]:
        """The notes by the number of their move, from 1. Note 0 is on the whole game."""
        assert isinstance(self, Record)
        return MappingProxyType(self._history.frame.remarks.notes)

    def annotate(
        self: _RecordOf[MoveT, StateT],
        number: SupportsIndex,
        text: str,
        *,
        variations: Iterable[Iterable[MoveT]] = (),
    ) -> "Record[StateT]":
        """Return this record with a note in place of any that the move has. ``""`` leaves none.

        >>> import dnup
        >>> record = dnup.Record(dnup.new_game(players=3, seed=1)).apply(dnup.Rotate())
        >>> record = record.annotate(1, "too timid", variations=[[dnup.parse_move("play 4/2")]])
        >>> print(record.notes[1].text, *record.notes[1].variations[0], sep=": ")
        too timid: play 4/2

        :param number: The move's number from 1, or 0 for the whole game.
        :param variations: Each is a sequence of moves played in place of that move.
        :raises IllegalMoveError: if the rules forbid a move of a variation.
        """
        assert isinstance(self, Record)
        return Record._of(self._annotated(number, text, variations))

    def parse_move(self: _RecordOf[MoveT, GameState[Any]], text: str) -> MoveT:
        """Read the next move as it is typed in a file, like ``Ada takes from Bo`` or ``play Y7``.

        :raises InvalidValueError: with the cause, if the text names no one move.
        """
        from dnup._records.text import parse_move

        assert isinstance(self, Record)
        return cast(MoveT, parse_move(self._history, text)[0])

    def apply(self: _RecordOf[MoveT, StateT], move: MoveT) -> "Record[StateT]":
        """Return this record with one more move.

        :raises IllegalMoveError: with the reason, if the rules forbid the move.
        """
        assert isinstance(self, Record)
        history = self._history
        if history.frame.ending:  # Asking here spares every other move a call.
            history.check_not_ended()
        return Record._of(history.after(history.state.apply(move), move))

    def step(
        self: _SteppingRecord[MoveT, EventT, StateT], move: MoveT
    ) -> "tuple[Record[StateT], Sequence[EventT]]":
        """Return what :meth:`apply` does, and what happened, in order, for every seat to see."""
        assert isinstance(self, Record)
        self._history.check_not_ended()
        state, events = self._history.state.step(move)
        return Record._of(self._history.after(state, move)), events

    def with_deal(
        self: _DealtRecord[CardT, StateT], hands: Iterable[Iterable[CardT]]
    ) -> "Record[StateT]":
        """Return this record with the round just begun dealt as ``hands``: for a real table.

        The deal becomes one of the start's, so it outlasts an undo. This replays the game.

        :raises InvalidValueError: if the round has had a move, or the hands are no deal.
        """
        assert isinstance(self, Record)
        return Record._of(self._history.with_hands(hands))

    def undo(self) -> "Record[StateT_co]":
        """Return this record without its ending, or else without its last move and that one's note.

        :raises InvalidValueError: if it has no moves.
        """
        return Record._of(self._history.undone())

    def states(self) -> Iterator[StateT_co]:
        """Replay the game: yield the start, and then the state after each move."""
        return self._history.states()

    def events(self: _SteppingRecord[Any, EventT, GameState[Any]]) -> Iterator[Sequence[EventT]]:
        """Replay the game: yield each move's events, to rebuild a log or a bot's memory."""
        assert isinstance(self, Record)
        history = self._history
        state, undealt = history.frame.start, history.lacks_deal() and history.length
        for number, move in enumerate(history.moves, 1):
            state, events = state.step(move)
            yield events[:-1] if number == undealt else events  # The last tells of the deal.

    def seen_by(self: _SeenRecord[ViewT], seat: SupportsIndex) -> "SeatRecord[ViewT]":
        """Return this game as one seat saw it, which is safe to hand to that player in mid-game.

        It has no tags and no notes, since those can tell secrets.
        """
        assert isinstance(self, Record)
        return SeatRecord._of(self._history.seen_by(seat))


@final
class SeatRecord(AnyRecord, Generic[ViewT_co]):
    """A game so far as one seat saw it, from any view. Nothing changes it.

    It holds nothing that the seat may not know, so it is safe to hand to that player.

    >>> import dnup
    >>> record = dnup.SeatRecord(dnup.new_game(players=3, seed=1).view(2))
    >>> longer = record.apply(dnup.parse_move("play 4/2"))
    >>> longer.view.hand_sizes, longer.undo() == record
    ((9, 10, 10), True)

    :param names: A name for each seat, as for :class:`Record`.
    """

    __slots__ = ()

    def __init__(self, view: ViewT_co, *, names: Iterable[str] | None = None) -> None:
        self._history: History[ViewT_co] = History.starting(view, names, is_followed=True)

    @property
    def start(self) -> ViewT_co:
        """The view before the first move."""
        return cast(ViewT_co, self._history.frame.start)

    @property
    def view(self) -> ViewT_co:
        """The view after the last move, and after the deal that follows it, once that is given."""
        return self._history.state

    @property
    def moves(self: _SeatRecordOf[MoveT, GameView[Any]]) -> Sequence[MoveT]:
        """Every seat's moves in order, equal to the tuple of them."""
        assert isinstance(self, SeatRecord)
        return self._history.moves

    @property
    def notes(self: _SeatRecordOf[MoveT, GameView[Any]]) -> Mapping[int, Note[MoveT]]:
        """The notes by the number of their move, from 1. Note 0 is on the whole game."""
        assert isinstance(self, SeatRecord)
        return MappingProxyType(self._history.frame.remarks.notes)

    def annotate(
        self: _SeatRecordOf[MoveT, ViewT],
        number: SupportsIndex,
        text: str,
        *,
        variations: Iterable[Iterable[MoveT]] = (),
    ) -> "SeatRecord[ViewT]":
        """Return this record with a note, as :meth:`Record.annotate` does.

        A variation must be possible for all that the seat knows, and ends with the round, or with
        a play of the seat's own in LUZ.
        """
        assert isinstance(self, SeatRecord)
        return SeatRecord._of(self._annotated(number, text, variations))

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
        return SeatRecord._of(self._history.follow(move, shown)[0])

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
        history, events = self._history.follow(move, shown)
        return SeatRecord._of(history), events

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
        from dnup._records.text import parse_move

        return parse_move(self._history, text)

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
        return SeatRecord._of(self._history.with_sight(deal))

    def undo(self) -> "SeatRecord[ViewT_co]":
        """Return this record without its ending, or else its last move and any deal after it.

        :raises InvalidValueError: if it has no moves.
        """
        return SeatRecord._of(self._history.undone())

    def views(self) -> Iterator[ViewT_co]:
        """Replay the game: yield the start, and then the view after each move and its deal."""
        return self._history.states()

    @overload
    def events(self: "SeatRecord[DnupView]") -> Iterator[Sequence[DnupEvent]]: ...
    @overload
    def events(self: "SeatRecord[LuzView]") -> Iterator[Sequence[LuzEvent]]: ...
    @overload
    def events(self) -> Iterator[Sequence[GameEvent]]: ...
    def events(self) -> Iterator[Sequence[GameEvent]]:
        """Replay the game: yield each move's events, with ``RoundStarted`` once a deal follows."""
        view = self.start
        for entry in self._history.entries():
            view, events = entry.step(view)
            if entry.dealt:
                view = entry.dealt
                events = (*events, RoundStarted(round=view.round, starter=view.to_move))
            yield events
