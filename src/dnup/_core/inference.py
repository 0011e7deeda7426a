"""Shapes by which a type checker works out a record's moves, events, cards and views."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, SupportsIndex, TypeVar

from dnup._core.protocols import GameState, GameView, MoveT
from dnup._core.values import GameEvent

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
