"""A game so far: where it started, and its moves."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, final

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.events import GameEvent
from dnup._core.protocols import GameState
from dnup._core.values import Immutable, Printer
from dnup._games.dnup.state import State
from dnup._records.history import History

MoveT = TypeVar("MoveT")
MoveT_contra = TypeVar("MoveT_contra", contravariant=True)
EventT = TypeVar("EventT", bound=GameEvent)
EventT_co = TypeVar("EventT_co", bound=GameEvent, covariant=True)
CardT = TypeVar("CardT")
CardT_contra = TypeVar("CardT_contra", contravariant=True)
StateT = TypeVar("StateT", bound=GameState[Any])
StateT_co = TypeVar("StateT_co", bound=GameState[Any], covariant=True)

LONGEST_NAME = 200

_Landmarks: TypeAlias = tuple[GameState[Any], "_Landmarks | None"]
"""The state before each block of the history, the latest first."""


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

    __slots__ = ("_landmarks", "_moves", "_names", "_start", "_state")

    def __init__(self, start: StateT_co, *, names: Iterable[str] | None = None) -> None:
        _check_state(start)
        self._start = self._state = start
        self._names = checked_names(names, start.players)
        self._moves: History[Any] = History(None, ())
        self._landmarks: _Landmarks = (start, None)

    def _with(self, state: Any, moves: History[Any], landmarks: _Landmarks) -> "Record[StateT_co]":
        record: Record[StateT_co] = object.__new__(Record)
        record._start, record._names = self._start, self._names
        record._state, record._moves, record._landmarks = state, moves, landmarks
        return record

    @property
    def start(self) -> StateT_co:
        """The state before the first move."""
        return self._start

    @property
    def state(self) -> StateT_co:
        """The state after the last move."""
        return self._state

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat, or ``()`` if nobody is named."""
        return self._names

    @property
    def moves(self: _RecordOf[MoveT, GameState[Any]]) -> Sequence[MoveT]:
        """The moves in order, equal to the tuple of them. Its length and last move cost nothing."""
        assert isinstance(self, Record)
        return self._moves

    def apply(self: _RecordOf[MoveT, StateT], move: MoveT) -> "Record[StateT]":
        """Return this record with one more move.

        :raises IllegalMoveError: with the reason, if the rules forbid the move.
        """
        assert isinstance(self, Record)
        return self._after(move, self._state.apply(move))

    def step(
        self: _SteppingRecord[MoveT, EventT, StateT], move: MoveT
    ) -> "tuple[Record[StateT], Sequence[EventT]]":
        """Return what :meth:`apply` does, and what happened, in order, for every seat to see."""
        assert isinstance(self, Record)
        state, events = self._state.step(move)
        return self._after(move, state), events

    def _after(self, move: object, state: object) -> "Record[StateT_co]":
        moves, landmarks = self._moves.pushed(move), self._landmarks
        if len(moves.recent) == 1 and self._moves:
            landmarks = (self._state, landmarks)
        return self._with(state, moves, landmarks)

    def with_deal(
        self: _DealtRecord[CardT, StateT], hands: Iterable[Iterable[CardT]]
    ) -> "Record[StateT]":
        """Return this record with the round just begun dealt as ``hands``: for a real table.

        The deal becomes one of the start's, so it outlasts an undo. This replays the game.

        :raises InvalidValueError: if the round has had a move, or the hands are no deal.
        """
        from dnup._records.deals import Deal
        from dnup._records.games import game_of

        assert isinstance(self, Record)
        start, dealt = self._start, self._state.with_deal(hands)
        if not self._moves:
            return Record(dealt, names=self._names)
        game = game_of(type(start))
        others = [deal for deal in game.fixed_deals(start) if deal.round != dealt.round]
        start = game.with_future(start, start.seed, [*others, Deal(dealt.round, dealt.hands)])
        return _replayed(start, self._names, self._moves)

    def undo(self) -> "Record[StateT_co]":
        """Return this record without its last move.

        :raises InvalidValueError: if it has no moves.
        """
        if not self._moves:
            raise InvalidValueError("there is no move to undo: the record is at its start")
        state, earlier = self._landmarks
        kept = self._moves.recent[:-1]
        for move in kept:
            state = state.apply(move)
        landmarks = self._landmarks if kept or earlier is None else earlier
        return self._with(state, self._moves.popped(), landmarks)

    def states(self) -> Iterator[StateT_co]:
        """Replay the game: yield the start, and then the state after each move."""
        state = self._start
        yield state
        for move in self._moves:
            state = state.apply(move)
            yield state

    def events(self: _SteppingRecord[Any, EventT, GameState[Any]]) -> Iterator[Sequence[EventT]]:
        """Replay the game: yield each move's events, to rebuild a log or a bot's memory."""
        assert isinstance(self, Record)
        state = self._start
        for move in self._moves:
            state, events = state.step(move)
            yield events

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file from which :func:`load` gives an equal record, or leave the old one whole.

        It is JSON if the name ends in ``.json``, and otherwise the text of ``str(record)``.

        :raises InvalidValueError: if the file would be over a limit of :func:`load`.
        :raises OSError: if it cannot be written.
        """
        from dnup._records import forms

        forms.save(self, path)

    def __str__(self) -> str:
        from dnup._records import text_writer

        return text_writer.record_text(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        same_setting = self._start == other._start and self._names == other._names
        return bool(same_setting and self._moves == other._moves)

    def __hash__(self) -> int:
        return hash((self._start, self._names, len(self._moves), self._state))

    def __repr__(self) -> str:
        names = f" names={self._names!r}" if self._names else ""
        return f"<Record moves={len(self._moves)}{names} state={self._state!r}>"

    def _repr_pretty_(self, printer: Printer, cycle: bool) -> None:
        printer.text(repr(self))

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _replayed, (self._start, self._names, tuple(self._moves))


def _replayed(start: StateT, names: tuple[str, ...], moves: Iterable[Any]) -> Record[StateT]:
    record = Record(start, names=names)
    for move in moves:
        record = record.apply(move)
    return record


def _check_state(start: object) -> None:
    if isinstance(start, State):
        return
    from dnup import luz  # Whoever has one of its states has loaded it already.

    if not isinstance(start, luz.State):
        raise InvalidTypeError(
            f"a record starts from a state of dnup or LUZ, not {checks.quote(start)}"
        )


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """Return a name for each seat, or none at all."""
    given = () if names is None else checks.items(names, "names", "names")
    if not given:
        return ()
    for name in checks.by_seat(given, players, "names", "names"):
        if len(checks.instance(name, str, "a name")) > LONGEST_NAME:
            raise InvalidValueError(
                f"a name has at most {LONGEST_NAME} characters, not {len(name):,}"
            )
    return tuple(map(_joined, given)) if any(given) else ()


def _joined(name: str) -> str:
    # JSON cannot tell a character from its two surrogate halves, so a name must not either.
    return name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
