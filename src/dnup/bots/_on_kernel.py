"""Playouts and the network's choice, from a view, on the compiled kernel."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from dnup._core.protocols import GameState, GameView
from dnup._kernel.games import KERNELS
from dnup._kernel.learned import DRAWS, shipped
from dnup._kernel.playouts import try_moves, try_position
from dnup.bots._base import Knowledge, game_seen

#: The network's own opinion of a move counts as so many playouts.
_OPINION = 128


def neural_choice(view: GameView[Any], rng: Random) -> int:
    """Return the place of the network's move among the legal ones. It draws as the kernel does."""
    name = game_seen(view).name
    kernel = KERNELS[name]
    pos = kernel.load(view.sample(Random(0)))[0]  # The network looks at no hidden card.
    mind = np.zeros(1, kernel.MIND)[0]
    kernel.neural_move(pos, shipped(name)[0], mind, rng.choice(range(DRAWS)))
    return int(mind.best)


class OnKernel:
    """Compiled playouts. Building one compiles or loads the code, so that no budget pays for it."""

    default_budget = 5000

    def __init__(
        self,
        view: GameView[Any],
        knowledge: Knowledge,
        rng: Random,
        world: GameState[Any] | None,
        judged: bool,
    ) -> None:
        name, self._knowledge = game_seen(view).name, knowledge
        kernel, count = KERNELS[name], len(view.legal_moves())
        self.slots = kernel.load(world or view.sample(rng)).repeat(2)
        self.slots[0].rng = rng.getrandbits(63)
        self.weights = kernel.prepare_search(self.slots)
        self.worths = np.array(knowledge.worths(view), np.float64)
        self.scratch = np.empty(32, np.int64)  # More than a playout policy ever considers.
        network, mind = shipped(name)[0], np.zeros(1, kernel.MIND)[0]
        if judged:
            kernel.value_moves(self.slots[0], network, mind)
        else:
            kernel.legal_moves(self.slots[0], mind.moves)
        self.moves = mind.moves[:count].copy()
        self.priors: Sequence[float] = (mind.values[:count] * _OPINION).tolist()
        farthest = knowledge.farthest_judged(view) if judged else 0
        self._manner, self._worlds = (world is not None, farthest, network, mind), 0
        if world is None:
            self.run([], 0)

    def run(self, moves: Sequence[int], worlds: int) -> list[float]:
        """Return each move's winning chances, added up over the same worlds."""
        tried, totals = self.moves[list(moves)], np.zeros(len(moves))
        start, self._worlds = self._worlds, self._worlds + worlds
        given = self.weights, self.worths, self.scratch
        try_moves(self.slots, tried, (start, self._worlds), *self._manner, *given, totals)
        return list(totals.tolist())

    def run_seats(self, views: Sequence[GameView[Any]], playouts: int) -> list[float]:
        """Return the winning chances of every seat in the given world, added up over playouts."""
        totals = np.zeros(len(views))
        worths = np.array([self._knowledge.worths(view) for view in views], np.float64)
        try_position(self.slots, playouts, self.weights, worths, self.scratch, totals)
        return list(totals.tolist())
