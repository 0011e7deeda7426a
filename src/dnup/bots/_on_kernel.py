"""Playouts from a view on the compiled kernel."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

import numpy as np

from dnup import luz
from dnup._core.protocols import GameView
from dnup._games.dnup.view import View
from dnup._kernel import dnup as dnup_kernel
from dnup._kernel import luz as luz_kernel
from dnup._kernel.dnup import policy as dnup_policy
from dnup._kernel.luz import policy as luz_policy
from dnup._kernel.luz import styles
from dnup._kernel.weights import SCALE, learned
from dnup.bots._chances import LUZ_SPREADS, dnup_outcomes

#: A move that the policy likes e times as much starts this many playouts ahead.
_HEAD_START = 0.15


class OnKernel:
    """Compiled playouts. Building one compiles or loads the code, so that no budget pays for it."""

    default_budget = 5000

    def __init__(self, view: GameView[Any], rng: Random) -> None:
        given: object = view
        if isinstance(given, View):
            self._set_up_dnup(given, rng)
        else:
            self._set_up_luz(cast("luz.View", given), rng)
        count = len(view.legal_moves())
        self.moves, scores = np.empty((2, count), np.int64)
        self._score(self.slots[0], self.weights, self.moves, scores)
        self.priors: Sequence[float] = (scores * (_HEAD_START / SCALE)).tolist()
        self.scratch = np.empty(32, np.int64)  # More than a playout policy ever considers.
        self.run([], 0)

    def _set_up_dnup(self, view: View, rng: Random) -> None:
        self.slots = dnup_kernel.load(view.sample(rng)).repeat(2)
        self.slots[0].rng = rng.getrandbits(63)
        self.weights = learned("dnup for two" if view.players == 2 else "dnup")
        self.worths = np.zeros((view.players, view.players + 1))
        for (first, second), chance in dnup_outcomes(view).items():
            self.worths[first, dnup_kernel.NOBODY if second is None else second] = chance
        self._score: Any = dnup_policy.priors
        self._playouts: Any = dnup_policy.playouts

    def _set_up_luz(self, view: luz.View, rng: Random) -> None:
        self.slots = luz_kernel.load(view.sample(rng)).repeat(2)
        self.slots[0].rng = rng.getrandbits(63)
        self.weights = learned("luz")
        self.worths = np.array(LUZ_SPREADS)
        styles.read_styles(self.slots, self.weights)
        self._score, self._playouts = luz_policy.priors, styles.playouts

    def run(self, moves: Sequence[int], worlds: int) -> list[float]:
        """Return each move's winning chances, added up over the same freshly sampled worlds."""
        tried, totals = self.moves[list(moves)], np.zeros(len(moves))
        self._playouts(self.slots, tried, worlds, self.weights, self.worths, self.scratch, totals)
        return list(totals.tolist())
