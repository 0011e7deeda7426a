"""Playouts from a view on the compiled kernel."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from dnup._core.protocols import GameView
from dnup._kernel.games import KERNELS
from dnup._kernel.weights import SCALE
from dnup.bots._base import game_seen
from dnup.bots._knowledge import knowledge_of

#: A move that the policy likes e times as much starts this many playouts ahead.
_HEAD_START = 0.15


def is_compiled(view: GameView[Any]) -> bool:
    """Say whether the kernel has a view's game."""
    return game_seen(view).name in KERNELS


class OnKernel:
    """Compiled playouts. Building one compiles or loads the code, so that no budget pays for it."""

    default_budget = 5000

    def __init__(self, view: GameView[Any], rng: Random) -> None:
        kernel = KERNELS[game_seen(view).name]
        self.slots = kernel.load(view.sample(rng)).repeat(2)
        self.slots[0].rng = rng.getrandbits(63)
        self.weights = kernel.prepare_search(self.slots)
        self.worths = np.array(knowledge_of(view).worths(view), np.float64)
        count = len(view.legal_moves())
        self.moves, scores = np.empty((2, count), np.int64)
        kernel.priors(self.slots[0], self.weights, self.moves, scores)
        self.priors: Sequence[float] = (scores * (_HEAD_START / SCALE)).tolist()
        self.scratch = np.empty(32, np.int64)  # More than a playout policy ever considers.
        self._playouts = kernel.playouts
        self.run([], 0)

    def run(self, moves: Sequence[int], worlds: int) -> list[float]:
        """Return each move's winning chances, added up over the same freshly sampled worlds."""
        tried, totals = self.moves[list(moves)], np.zeros(len(moves))
        self._playouts(self.slots, tried, worlds, self.weights, self.worths, self.scratch, totals)
        return list(totals.tolist())
