"""Playouts and the network's choice, from a view, on the compiled kernel."""

import threading
from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import Any

import numpy as np

from dnup._core.protocols import GameState, GameView
from dnup._kernel import playouts
from dnup._kernel.common import MOST_MOVES, Records
from dnup._kernel.games import KERNELS
from dnup._kernel.learned import DRAWS
from dnup._kernel.playouts import Judge, Playouts
from dnup.bots._base import Knowledge, game_seen

#: The network's own opinion of a move counts as so many playouts.
_OPINION = 128
#: A move's chance takes one playout among networks for so many of the search's, whose own estimate
#: counts as a batch of them.
_AMONG_NETWORKS, _BATCH = 20, 16
#: A network learned partly against weaker players, and among networks has this share of its odds.
_HARDER = 0.88


def new_mind(game: str) -> Records:
    """Return scratch space for a game's network, for one thread."""
    return np.zeros(1, KERNELS[game].network.MIND)


class _Minds(threading.local):
    """Each thread's scratch space by game, since making it would add a fifth to a decision."""

    def __init__(self) -> None:
        self.of = {game: new_mind(game) for game in KERNELS}


_MINDS = _Minds()


def valued(game: str, view: GameView[Any], networks: Records) -> list[float]:
    """Return the network's value of each legal move."""
    kernel, minds = KERNELS[game], _MINDS.of[game]
    count = kernel.network.value_moves(kernel.arrays.load(view)[0], networks[0], minds[0])
    return list(minds["values"][0, :count].clip(0, 1).tolist())


def neural_choice(game: str, view: GameView[Any], networks: Records, rng: Random) -> int:
    """Return the place of the network's move among the legal ones. It draws as the kernel does."""
    slots = KERNELS[game].arrays.load(view)
    return playouts.neural_place(slots, networks, _MINDS.of[game], rng.choice(range(DRAWS)))


class OnKernel:
    """Compiled playouts. Building one compiles or loads the code, so that no budget pays for it."""

    default_budget = 5000

    def __init__(
        self,
        view: GameView[Any],
        knowledge: Knowledge,
        rng: Random,
        world: GameState[Any] | None,
        networks: Records | None,
    ) -> None:
        name, self._knowledge = game_seen(view).name, knowledge
        kernel, count = KERNELS[name], len(view.legal_moves())
        self.slots = kernel.arrays.load(world or view.sample(rng)).repeat(2)
        self.slots[0].rng = rng.getrandbits(63)
        weights, moves = kernel.policy.prepare_search(self.slots), np.empty(MOST_MOVES, np.int64)
        worths = np.array(knowledge.worths(view), np.float64)
        self._playouts = Playouts(self.slots, world is not None, weights, worths, moves)
        self._worlds, self._view, self._kernel = 0, view, kernel
        self._judge: Judge | None = None
        self.priors: Sequence[float] = [0.0] * count
        if networks is not None:
            minds = new_mind(name)
            kernel.network.value_moves(self.slots[0], networks[0], minds[0])
            moves, self.priors = minds[0].moves, (minds[0].values[:count] * _OPINION).tolist()
            self._judge = (networks, minds), knowledge.farthest_judged(view)
        else:
            kernel.rules.legal_moves(self.slots[0], moves)
        self.moves = moves[:count].copy()
        if world is None:
            self.run([], 0)

    def run(self, moves: Sequence[int], worlds: int) -> list[list[float]]:
        """Return each move's winning chances and its points, added up over the same worlds."""
        tried, totals = self.moves[list(moves)], np.zeros((2, len(moves)))
        start, self._worlds = self._worlds, self._worlds + worlds
        playouts.try_moves(self._playouts, tried, (start, self._worlds), self._judge, totals)
        return list(totals.tolist())

    def chance(self, move: int, estimate: float, spent: int, deadline: float) -> float:
        """Return a move's chance among networks, given what a search of so many playouts found."""
        if self._judge is None:
            return estimate
        first, brain = self.moves[move], self._judge[0]
        if worths := self._knowledge.worths_to_judge(self._view):
            table, appraise = np.array(worths, np.float64), self._kernel.network.appraise
            chance, _ = appraise(self.slots[0], first, brain[0][0], brain[1][0], table)
            odds = 1.0 if brain[1]["outlook"].max() == 1 else _HARDER  # An ended round is exact.
            return min(1.0, float(odds * chance / (odds * chance + 1 - chance)))
        # Its dice never change, so a hint and a review get the same figure from the same worlds.
        self.slots[:1] = self._kernel.arrays.load(self._view)
        total, done, wanted = estimate * _BATCH, 0, spent // _AMONG_NETWORKS
        while (worlds := min(_BATCH, wanted - done)) and perf_counter() < deadline:
            total += playouts.try_among_networks(self._playouts, first, worlds, brain)
            done += worlds
        return min(1.0, total / (_BATCH + done))

    def run_seats(self, views: Sequence[GameView[Any]], times: int) -> list[float]:
        """Return the winning chances of every seat in the given world, added up over playouts."""
        totals = np.zeros(len(views))
        worths = np.array([self._knowledge.worths(view) for view in views], np.float64)
        playouts.try_position(self._playouts._replace(worths=worths), times, totals)
        return list(totals.tolist())
