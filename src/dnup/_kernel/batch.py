"""A batch of games on the kernel, each with one learner's seat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dnup._core.protocols import GameView
from dnup._encoding.encoding import Encoding
from dnup._encoding.fields import Mask, Observation
from dnup._kernel import loops
from dnup._kernel.bits import Ints
from dnup._kernel.common import GAME_OVER, Draws
from dnup._kernel.games import layout_of

Flags = NDArray[np.bool_]

_NO_DRAWS = np.empty((0, 0), np.uint64)


class Batch:
    """Games that take the same deals from a seed as the engine's, and the same bots' moves."""

    def __init__(
        self, size: int, encoding: Encoding, max_moves: int, is_heuristic: Sequence[bool]
    ) -> None:
        """The seats after the learner's play as ``HeuristicBot`` does, or else at random."""
        self._encoding, self._max_moves, self._layout = encoding, max_moves, layout_of(encoding)
        self._plans, self._is_heuristic = self._layout.plans, np.array(is_heuristic)
        self._positions = np.repeat(self._layout.blank, size)
        self._episodes = np.zeros(size, loops.EPISODE)
        self._seeds = [0] * size
        self._moves = self._layout.scratch()

    def start(self, slots: Ints, episodes: Sequence[tuple[int, int, int]]) -> None:
        """Start a game in each slot, from its deals' seed, its bots' seed and a seat."""
        seeds, dice, seats = zip(*episodes, strict=True)
        for slot, seed in zip(slots.tolist(), seeds, strict=True):
            self._seeds[slot] = seed
        # As bytes, because NumPy would copy a record field by field.
        rows = self._positions.view(np.uint8).reshape(len(self._seeds), -1)
        rows[slots] = self._layout.blank.view(np.uint8)
        self._positions["rng"][slots] = np.array(dice, np.uint64).view(np.int64)
        self._episodes["seat"][slots] = seats
        self._episodes["moves_left"][slots] = self._max_moves
        self._episodes["choice"][slots] = loops.NO_MOVE
        self._advance(slots, self._draws_for(slots))

    def choose(self, slots: Ints, actions: Ints) -> Flags:
        """Note the actions of some slots, and return for every slot whether its own is illegal."""
        self._episodes["choice"] = loops.NO_MOVE
        loops.choose(self._positions, self._episodes, self._plans, slots, actions, self._moves)
        return np.asarray(self._episodes["choice"] == loops.ILLEGAL)

    def play(self, slots: Ints) -> None:
        """Make the legal moves that were noted, and the bots' moves after them."""
        self._advance(slots, _NO_DRAWS)

    def _advance(self, slots: Ints, draws: Draws) -> None:
        slots = slots.copy()
        while waiting := loops.advance(
            self._positions, self._episodes, slots, draws, self._is_heuristic, self._moves
        ):
            slots = slots[:waiting]
            draws = self._draws_for(slots)

    def _draws_for(self, slots: Ints) -> Draws:
        seeds = [self._seeds[slot] for slot in slots.tolist()]
        rounds = self._positions["round_number"][slots] + 1
        return self._layout.draws(zip(seeds, rounds.tolist(), strict=True))

    def observations(self, slots: Ints) -> Observation:
        """Return a new row for each slot."""
        rows = np.zeros((len(slots), self._encoding.observation_size), np.float32)
        loops.observe(self._positions, self._episodes, self._plans, slots, rows)
        return rows

    def masks(self, slots: Ints) -> Mask:
        """Return a new row for every slot, filled in for those given."""
        rows = np.zeros((len(self._seeds), self._encoding.action_count), np.int8)
        loops.mask(self._positions, self._episodes, self._plans, slots, rows, self._moves)
        return rows

    def view(self, slot: int) -> GameView[Any]:
        """Return an engine view in which the learner has the legal moves that it has in a slot."""
        mover_view = self._layout.kernel.mover_view
        return mover_view(self._positions[slot], self._encoding.rules)  # type: ignore[no-any-return]

    def is_over(self) -> Flags:
        """Return whether someone has won, by slot."""
        return np.asarray(self._positions["phase"] == GAME_OVER)

    def is_won(self) -> Flags:
        """Return whether the learner has won, by slot."""
        return np.asarray(self._positions["winner"] == self._episodes["seat"])

    def is_at_limit(self) -> Flags:
        """Return whether no more moves may be made, by slot."""
        return np.asarray(self._episodes["moves_left"] == 0)

    def scores(self) -> Ints:
        """Return the learner's score, by slot."""
        seats = self._episodes["seat"]
        return np.asarray(self._positions["scores"][np.arange(len(seats)), seats])
