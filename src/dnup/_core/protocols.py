"""The shapes that both games have, so that code written once for both is well typed."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Protocol, Self, SupportsIndex, TypeVar, runtime_checkable

from dnup._core.values import GameEvent

MoveT = TypeVar("MoveT")


@runtime_checkable
class GameProgress(Protocol):
    """What every state and view of either game has, a spectator's view too."""

    @property
    def players(self) -> int:
        """The number of seats, which count from 0."""

    @property
    def round(self) -> int:
        """The round being played, from 1."""

    @property
    def to_move(self) -> int:
        """The seat to act, or once the game is over the seat that acted last."""

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by seat."""

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""

    @property
    def winner(self) -> int | None:
        """The winning seat, or ``None`` while the game goes on."""

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand."""

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return the table that ``print`` shows, with ``names`` by seat."""


@runtime_checkable
class GameView(GameProgress, Protocol[MoveT]):
    """One seat's view of either game, generic in the game's moves."""

    @property
    def seat(self) -> int:
        """Whose view this is."""

    def public_view(self) -> GameProgress:
        """Return the part of this view that every seat may know."""

    def legal_moves(self) -> Sequence[MoveT]:
        """Return the state's legal moves when this seat is to move, and otherwise none."""

    def is_legal(self, move: MoveT) -> bool:
        """Say whether this seat may make the move now."""

    def check(self, move: MoveT) -> None:
        """Raise what ``apply`` would."""

    def sample(self, rng: Random) -> "GameState[MoveT]":
        """Return a whole state with this very view."""


@runtime_checkable
class GameState(GameProgress, Protocol[MoveT]):
    """A state of either game, generic in the game's moves."""

    @property
    def hands(self) -> tuple[tuple[object, ...], ...]:
        """Every hand's cards, sorted, by seat."""

    @property
    def seed(self) -> int:
        """The secret that future deals come from."""

    @property
    def key(self) -> bytes:
        """The position without its future deals, the same in every process."""

    def legal_moves(self) -> Sequence[MoveT]:
        """Return each distinct legal move once."""

    def is_legal(self, move: MoveT) -> bool:
        """Say whether ``apply`` would take the move."""

    def apply(self, move: MoveT) -> Self:
        """Return the state after a move and all that follows from it."""

    def step(self, move: MoveT) -> tuple[Self, Sequence[GameEvent]]:
        """Return what ``apply`` does, and what happened, in order."""

    def view(self, seat: SupportsIndex) -> GameView[MoveT]:
        """Return all that a seat may know."""

    def public_view(self) -> GameProgress:
        """Return all that every seat may know."""

    def with_deal(self, hands: Iterable[Iterable[Any]]) -> Self:
        """Return this state with the round dealt anew, in the game's own cards."""


# Shapes by which a type checker works out a record's moves, events, cards and views.

MoveT_contra = TypeVar("MoveT_contra", contravariant=True)
EventT_co = TypeVar("EventT_co", bound=GameEvent, covariant=True)
CardT_contra = TypeVar("CardT_contra", contravariant=True)
StateT_co = TypeVar("StateT_co", bound=GameState[Any], covariant=True)
ViewT_co = TypeVar("ViewT_co", bound=GameView[Any], covariant=True)


class _RecordOf(Protocol[MoveT, StateT_co]):
    @property
    def start(self) -> GameState[MoveT]: ...
    @property
    def state(self) -> StateT_co: ...


class _SeatRecordOf(Protocol[MoveT, ViewT_co]):
    @property
    def start(self) -> GameView[MoveT]: ...
    @property
    def view(self) -> ViewT_co: ...


class _Stepping(Protocol[MoveT_contra, EventT_co]):
    def step(self, move: MoveT_contra) -> tuple[object, Sequence[EventT_co]]: ...


class _SteppingRecord(Protocol[MoveT_contra, EventT_co, StateT_co]):
    @property
    def start(self) -> _Stepping[MoveT_contra, EventT_co]: ...
    @property
    def state(self) -> StateT_co: ...


class _Dealt(Protocol[CardT_contra]):
    def with_deal(self, hands: Iterable[Iterable[CardT_contra]]) -> object: ...


class _DealtRecord(Protocol[CardT_contra, StateT_co]):
    @property
    def start(self) -> _Dealt[CardT_contra]: ...
    @property
    def state(self) -> StateT_co: ...


class _Seen(Protocol[ViewT_co]):
    def view(self, seat: SupportsIndex) -> ViewT_co: ...


class _SeenRecord(Protocol[ViewT_co]):
    @property
    def start(self) -> _Seen[ViewT_co]: ...
