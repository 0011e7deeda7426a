"""A batch of games on the kernel, each with one learner's seat."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dnup._core.protocols import GameView
from dnup._kernel.bits import Ints
from dnup._kernel.dnup import GAME_OVER, MAX_MOVES
from dnup.bots import Bot, HeuristicBot
from dnup.rl._encoding import codec_of
from dnup.rl._fields import Mask, Observation
from dnup.rl._native import dnup, loops, luz
from dnup.rl._native.layout import layout_of
from dnup.rl._native.shared import Draws
from dnup.rl._terms import Terms

Flags = NDArray[np.bool_]

_NO_DRAWS = np.empty((0, 0), np.uint64)


class Batch:
    """Games that take the same deals from a seed as the engine's, and the same bots' moves."""

    def __init__(self, size: int, terms: Terms, opponents: Sequence[Bot]) -> None:
        self._terms, self._layout = terms, layout_of(terms.encoding)
        self._plans = self._layout.plans
        self._is_heuristic = np.array([isinstance(bot, HeuristicBot) for bot in opponents])
        self._positions = np.repeat(self._layout.blank, size)
        self._episodes = np.zeros(size, loops.EPISODE)
        self._seeds = [0] * size
        self._moves = np.zeros(MAX_MOVES, np.int64)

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
        self._episodes["moves_left"][slots] = self._terms.max_moves
        self._episodes["choice"][slots] = loops.NO_MOVE
        self._advance(slots, self._draws_for(slots))

    def choose(self, slots: Ints, actions: Ints) -> Flags:
        """Note the actions of some slots, and return for every slot whether its own is illegal."""
        self._episodes["choice"] = loops.NO_MOVE
        loops.choose(self._positions, self._episodes, self._plans, slots, actions, self._moves)
        return np.equal(self._episodes["choice"], loops.ILLEGAL)  # type: ignore[no-any-return]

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
        rows = np.zeros((len(slots), self._terms.encoding.observation_size), np.float32)
        loops.observe(self._positions, self._episodes, self._plans, slots, rows)
        return rows

    def masks(self, slots: Ints) -> Mask:
        """Return a new row for every slot, filled in for those given."""
        rows = np.zeros((len(self._seeds), self._terms.encoding.action_count), np.int8)
        loops.mask(self._positions, self._episodes, self._plans, slots, rows, self._moves)
        return rows

    def view(self, slot: int) -> GameView[Any]:
        """Return an engine view in which the learner has the legal moves that it has in a slot."""
        game = dnup if self._terms.encoding.game == "dnup" else luz
        codec: Any = codec_of(self._terms.encoding)
        return game.mover_view(self._positions[slot], codec, self._seeds[slot])  # type: ignore[no-any-return]

    def is_over(self) -> Flags:
        """Return whether someone has won, by slot."""
        return np.equal(self._positions["phase"], GAME_OVER)  # type: ignore[no-any-return]

    def is_won(self) -> Flags:
        """Return whether the learner has won, by slot."""
        return np.equal(self._positions["winner"], self._episodes["seat"])  # type: ignore[no-any-return]

    def is_at_limit(self) -> Flags:
        """Return whether no more moves may be made, by slot."""
        return np.equal(self._episodes["moves_left"], 0)  # type: ignore[no-any-return]

    def earned(self) -> NDArray[np.float64]:
        """Return the learner's total reward so far, by slot."""
        seats = self._episodes["seat"]
        scores = self._positions["scores"][np.arange(len(seats)), seats]
        return self._terms.earned(
            scores.astype(np.float64),
            self.is_won().astype(np.float64),
            self.is_over().astype(np.float64),
        )
