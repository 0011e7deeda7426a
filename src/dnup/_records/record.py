"""A game so far: where it started, and its moves."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, final

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.protocols import GameState
from dnup._core.values import Immutable
from dnup._game.state import State
from dnup._records.history import History

MoveT = TypeVar("MoveT")
StateT = TypeVar("StateT", bound=GameState[Any])
StateT_co = TypeVar("StateT_co", bound=GameState[Any], covariant=True)

LONGEST_NAME = 200

_Landmarks: TypeAlias = tuple[StateT, "_Landmarks[StateT] | None"]
"""The state before each block of the history, the latest first."""


class _RecordOf(Protocol[MoveT, StateT_co]):
    """Lets a type checker work out a record's moves from its states."""

    @property
    def start(self) -> GameState[MoveT]: ...
    @property
    def state(self) -> StateT_co: ...


@final
@attrs.frozen(init=False, eq=False, repr=False, match_args=False)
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

    _start: StateT_co
    _names: tuple[str, ...]
    _state: StateT_co
    _moves: History[Any]
    _landmarks: _Landmarks[StateT_co]

    def __init__(self, start: StateT_co, *, names: Iterable[str] | None = None) -> None:
        _check_state(start)
        self._fill(start, checked_names(names, start.players), start, _NO_MOVES, (start, None))

    def _fill(self, *fields: object) -> None:
        self.__attrs_init__(*fields)  # type: ignore[attr-defined]

    def _with(self, state: object, moves: History[Any], landmarks: object) -> "Record[StateT_co]":
        record: Record[StateT_co] = object.__new__(Record)
        record._fill(self._start, self._names, state, moves, landmarks)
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
        state, moves, landmarks = self._state.apply(move), self._moves.pushed(move), self._landmarks
        if len(moves.recent) == 1 and self._moves:
            landmarks = (self._state, landmarks)
        return self._with(state, moves, landmarks)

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

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return _replayed, (self._start, self._names, tuple(self._moves))


_NO_MOVES: History[Any] = History(None, ())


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
    return tuple(map(str.__str__, given)) if any(given) else ()
