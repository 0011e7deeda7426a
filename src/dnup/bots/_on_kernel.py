"""Playouts and the network's choice, from a view, on the compiled kernel."""

import threading
from collections.abc import Sequence
from functools import partial
from math import isclose
from random import Random
from statistics import fmean
from time import perf_counter
from typing import Any

import numpy as np

from dnup._core.protocols import GameState, GameView
from dnup._kernel import playouts
from dnup._kernel.common import MOST_MOVES, Records
from dnup._kernel.games import KERNELS
from dnup._kernel.learned import DRAWS, Brain
from dnup._kernel.playouts import Judge, Playouts
from dnup.bots._base import Judging, Knowledge, game_seen

#: The network's own opinion of a move counts as so many playouts.
_OPINION = 128
#: Chances take one playout among networks for so many of the search's, and run in such batches.
_AMONG_NETWORKS, _BATCH = 9, 8
#: To check a network's opinion, a batch runs for so many of the search's, and at least so many.
_FOR_A_BATCH, _FEWEST_BATCHES = 600, 4
#: Where those playouts have this weight, each move gets its own, and they can show it forced.
_TRUSTED = 0.4
#: Until a move has so many of those playouts, a guess makes up for some of the rest.
_ENOUGH = 64
#: A move's share of those playouts goes by the cube of this plus its chance or opinion, if higher.
_DOUBT = 0.15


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

    @property
    def measures_each(self) -> bool:
        """Whether ``chances`` gives every move a figure of its own."""
        judging = self._knowledge.judging(self._view)
        return self._judge is not None and (judging is None or judging.trust >= _TRUSTED)

    def run(self, moves: Sequence[int], worlds: int) -> list[list[float]]:
        """Return each move's winning chances and its points, added up over the same worlds."""
        tried, totals = self.moves[list(moves)], np.zeros((2, len(moves)))
        start, self._worlds = self._worlds, self._worlds + worlds
        playouts.try_moves(self._playouts, tried, (start, self._worlds), self._judge, totals)
        return list(totals.tolist())

    def chances(self, found: dict[int, float], spent: int, deadline: float) -> dict[int, float]:
        """Return each move's chance among networks, given what a search found, best first."""
        if self._judge is None:
            return found
        if (judging := self._knowledge.judging(self._view)) is None:
            if spent < _BATCH * _AMONG_NETWORKS and set(found.values()) in ({0}, {1}):
                return found  # An opinion is never sure, even of a game that is settled.
            return self._measure(self._judge[0], found, spent, deadline)
        appraise = partial(self._appraise, self._judge[0], judging, spent, deadline)
        if self.measures_each:
            return {move: appraise(self.moves[move]) for move in found}
        best, top = next(iter(found.items()))
        chance = appraise(self.moves[best])
        return {move: chance * (found[move] / top if top else move == best) for move in found}

    def _appraise(
        self, brain: Brain, judging: Judging, spent: int, deadline: float, move: int
    ) -> float:
        """Return a move's chance by the network's opinion, checked by playouts among networks."""
        (networks, minds), table = brain, np.array(judging.worths, np.float64)
        chance, _ = self._kernel.network.appraise(self.slots[0], move, networks[0], minds[0], table)
        if minds["outlook"].max() == 1:  # An ended round is exact.
            return min(1.0, float(chance))
        chance = float(judging.odds * chance / (judging.odds * chance + 1 - chance))
        self.slots[0] = self._kernel.arrays.load(self._view)[0]
        among, totals = self._playouts._replace(worths=table), list[float]()
        while len(totals) < max(_FEWEST_BATCHES, spent // _FOR_A_BATCH):
            if perf_counter() >= deadline:
                break
            totals.append(playouts.try_among_networks(among, move, _BATCH, brain))
        if len(totals) < _FEWEST_BATCHES:
            return chance
        played = min(1.0, fmean(totals) / _BATCH)
        is_forced = judging.trust >= _TRUSTED and (played == 0 or isclose(played, table.max()))
        return played if is_forced else chance + judging.trust * (played - chance)

    def _measure(
        self, brain: Brain, found: dict[int, float], spent: int, deadline: float
    ) -> dict[int, float]:
        """Return each move's chance by its own playouts among networks.

        All moves meet the same worlds, drawn by dice that never change, and the search has no say
        in how many each gets. So a hint and a review get the same figures.
        """
        opinions = np.divide(self.priors, _OPINION).clip(0, 1)
        roots = self._kernel.arrays.load(self._view).repeat(len(opinions))
        chances, (totals, counts) = opinions.copy(), np.zeros((2, len(opinions)))
        batches = spent // _AMONG_NETWORKS // _BATCH
        for _ in range(batches):
            if perf_counter() >= deadline:
                break
            i = np.argmax((np.maximum(chances, opinions) + _DOUBT) ** 3 / (counts + _BATCH / 2))
            if 4 * len(counts) <= batches and not counts.all():  # An opinion can be far too low.
                i = np.argmin(counts)
            self.slots[0] = roots[i]
            totals[i] += playouts.try_among_networks(self._playouts, self.moves[i], _BATCH, brain)
            roots[i] = self.slots[0]
            counts[i] += _BATCH
            chances[i] = totals[i] / counts[i]
        # The network and the search both flatter a leader, so the lower of the two is the guess.
        # It is the search's, if the networks have ended just as that did.
        searched = np.array([found[move] for move in sorted(found)])
        is_settled = (counts > 0) & (chances == searched)
        guesses = np.where(is_settled, searched, np.minimum(opinions, searched))
        weights = _BATCH * np.maximum(0, 1 - counts / _ENOUGH)
        chances = (totals + weights * guesses) / (counts + weights)
        return dict(enumerate(chances.clip(0, 1).tolist()))

    def run_seats(self, views: Sequence[GameView[Any]], times: int) -> list[float]:
        """Return the winning chances of every seat in the given world, added up over playouts."""
        totals = np.zeros(len(views))
        worths = np.array([self._knowledge.worths(view) for view in views], np.float64)
        playouts.try_position(self._playouts._replace(worths=worths), times, totals)
        return list(totals.tolist())
