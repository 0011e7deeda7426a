"""What the encodings of all games have in common. Views are taken on trust here."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NoReturn, TypeAlias, TypeVar

import numpy as np

from dnup._core import checks
from dnup._core.errors import IllegalMoveError
from dnup._core.game import Description
from dnup._core.protocols import GameState, MoveT
from dnup._encoding.fields import Field, Mask, Observation

T = TypeVar("T")
ViewT = TypeVar("ViewT")
Extent: TypeAlias = tuple[tuple[int, ...], float, float]
"""A field's shape, and the least and the most that its entries can be."""

_MOST_REMEMBERED = 20_000
_INT8, _FLOAT32 = np.dtype(np.int8), np.dtype(np.float32)


def from_seat(by_seat: Sequence[T], seat: int) -> tuple[T, ...]:
    """Return a seat's item, and then the others' in turn order."""
    items = tuple(by_seat)
    return items[seat:] + items[:seat]


def one_hots(size: int) -> list[bytes]:
    """Return, for each index, so many bytes with a 1 there."""
    return [bytes(place == index for place in range(size)) for index in range(size)]


class Actions(Generic[MoveT]):
    """One seat's moves, numbered."""

    def __init__(self, moves: Iterable[MoveT]) -> None:
        self.moves = tuple(moves)
        # Hashing a move is slow, and the engines hand out the same objects again and again.
        # An entry holds on to its move, so no other object can come to have that id.
        self._by_id: dict[int, tuple[int, MoveT]] = {}

    def move(self, action: object) -> MoveT:
        """Return the move of an action, and refuse what is no action."""
        return self.moves[checks.integer(action, "an action", 0, len(self.moves) - 1)]

    @cached_property
    def numbers(self) -> dict[MoveT, int]:
        """The action of each move."""
        return {move: action for action, move in enumerate(self.moves)}

    def mask(self, moves: Sequence[MoveT]) -> Mask:
        """Return 1 for the action of each of some moves, and 0 for the rest."""
        cells, by_id = bytearray(len(self.moves)), self._by_id
        for move in moves:
            cells[(by_id.get(id(move)) or self._remember(move))[0]] = 1
        return np.frombuffer(cells, _INT8)

    def _remember(self, move: MoveT) -> tuple[int, MoveT]:
        if len(self._by_id) >= _MOST_REMEMBERED:
            self._by_id.clear()
        entry = self._by_id[id(move)] = self.numbers[move], move
        return entry


class Codec(ABC, Generic[ViewT, MoveT]):
    """The encoding of one game for one number of players and set of rules."""

    game: ClassVar[Description]
    rules_type: ClassVar[type[Any]]
    """The attrs class that the game takes as ``rules=``. Every adapter goes by this."""
    cards: tuple[Any, ...]
    """The distinct cards, sorted."""
    deck: tuple[Any, ...]
    dealt: int
    """The size of a hand as it is dealt."""
    actions: Sequence[Actions[MoveT]]
    """By seat."""
    score_range: tuple[int, int]
    """The least and the most that a seat's total can be."""

    def __init__(self, players: int, rules: Any) -> None:
        self.players, self.rules = players, rules

    def _lay_out(self, extents: Mapping[str, Extent], score_unit: int) -> None:
        """Place the fields end to end, in the order given."""
        players = self.players
        self.fields: dict[str, Field] = {}
        self.size = 0
        for name, (shape, low, high) in extents.items():
            field = Field(start=self.size, shape=shape, low=float(low), high=float(high))
            self.fields[name], self.size = field, field.stop
        self.starts = {name: field.start for name, field in self.fields.items()}
        seats = one_hots(players)
        self._seat_of: list[dict[int | None, bytes]] = [
            {None: bytes(players)} | {other: seats[other - seat] for other in range(players)}
            for seat in range(players)
        ]
        """By viewer, the one-hot of each seat, and of nobody."""
        self._no_scores = bytes(players)
        self._score_unit = score_unit

    def _assembled(self, scores: Sequence[int], parts: Iterable[bytes | bytearray]) -> Observation:
        """Return the array of every field's counts, in order.

        Counting is far quicker in bytes. Scores do not fit in one, so they come apart.
        A score of dnup that was set up beyond what play reaches counts as the most that it does.
        """
        observation = np.frombuffer(b"".join(parts), _INT8).astype(_FLOAT32)
        index = self.starts["scores"]
        for score in scores:
            if score:
                observation[index] = min(score, self.score_range[1]) / self._score_unit
            index += 1
        return observation

    def new_game(self, seed: int) -> GameState[MoveT]:
        """Deal a game that this encodes."""
        return self.game.new_game(self.players, seed=seed, rules=self.rules)

    def refuse(self, state: GameState[MoveT], action: object, slot: int | None = None) -> NoReturn:
        """Raise the engine's error for an illegal action, with the slot that it was for."""
        move = self.actions[state.to_move].move(action)
        try:
            state.view(state.to_move).check(move)
        except IllegalMoveError as error:
            if slot is not None:
                error.args = (f"slot {slot}: {error}",)
            raise
        raise AssertionError(f"{move} was refused, though the engine allows it")

    @abstractmethod
    def observe(self, view: ViewT) -> Observation:
        """Return a new array of what the view holds."""
