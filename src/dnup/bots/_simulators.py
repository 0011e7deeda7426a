"""Playouts from a view: on the kernel where it is installed, and otherwise on the engine."""

import logging
from collections.abc import Sequence
from functools import cache
from math import fsum
from random import Random
from typing import Any, Protocol

from dnup import _kernel
from dnup._core.errors import MissingExtraError, install_hint
from dnup._core.protocols import GameState, GameView
from dnup.bots._heuristic import HeuristicBot
from dnup.bots._knowledge import knowledge_of

#: A playout that takes longer than this is cut short, and is worth nothing (D17).
_MOVE_LIMIT = 200


class Simulator(Protocol):
    """Plays a view's legal moves out, in one given world or else in freshly sampled ones.

    A move is its index in ``legal_moves()``.
    """

    #: How good each move looks before any playout, as a head start in playouts won.
    priors: Sequence[float]
    #: The number of playouts that take a fraction of a second.
    default_budget: int

    def run(self, moves: Sequence[int], worlds: int) -> Sequence[float]:
        """Return each move's winning chances, added up over the same worlds."""

    def run_seats(self, views: Sequence[GameView[Any]], playouts: int) -> Sequence[float]:
        """Return the winning chances of every seat in the given world, added up over playouts."""


@cache
def has_kernel() -> bool:
    """Say whether the kernel can run. If not, say once how to get it."""
    try:
        _kernel.require()
    except ImportError as error:
        remedy = (
            install_hint("fast")
            if isinstance(error, MissingExtraError)
            else f"see to this: {error}"
        )
        logging.getLogger("dnup").warning(
            "Searching without the compiled kernel. To search far faster, %s.", remedy
        )
        return False
    return True


def simulator_for(
    view: GameView[Any], rng: Random, world: GameState[Any] | None = None, *, judged: bool = False
) -> Simulator:
    """Return the fastest simulator there is, ready to run.

    :param judged: Whether the kernel's network gives the priors, and cuts some playouts short.
    """
    if has_kernel():
        from dnup.bots._on_kernel import OnKernel, is_compiled  # It loads Numba.

        if is_compiled(view):
            return OnKernel(view, rng, world, judged)
    return OnEngine(view, rng, world)


class OnEngine:
    """Playouts in plain Python, by simpler players than the kernel's."""

    default_budget = 200

    def __init__(self, view: GameView[Any], rng: Random, world: GameState[Any] | None) -> None:
        self._view, self._rng, self._knowledge = view, rng, knowledge_of(view)
        self._world = world
        self.priors: Sequence[float] = [-cost / 100 for cost in self._knowledge.costs(view)]

    def run(self, moves: Sequence[int], worlds: int) -> list[float]:
        """Return each move's winning chances, added up over the same worlds."""
        legal, totals = self._view.legal_moves(), [0.0] * len(moves)
        for _ in range(worlds):
            world = self._draw()
            for i, move in enumerate(moves):
                totals[i] += self._worth(self._play_out(world.apply(legal[move])), self._view.seat)
        return totals

    def run_seats(self, views: Sequence[GameView[Any]], playouts: int) -> list[float]:
        """Return the winning chances of every seat in the given world, added up over playouts."""
        ends = [self._play_out(self._draw()) for _ in range(playouts)]
        return [fsum(self._worth(end, view.seat) for end in ends) for view in views]

    def _draw(self) -> GameState[Any]:
        return self._world or self._view.sample(self._rng)

    def _play_out(self, state: GameState[Any]) -> GameState[Any]:
        for _ in range(_MOVE_LIMIT):
            if state.is_over or state.round > self._view.round:
                break
            move = self._knowledge.quick_move(state, self._rng)
            state = state.apply(move or HeuristicBot()(state.view(state.to_move), self._rng))
        return state

    def _worth(self, end: GameState[Any], seat: int) -> float:
        if end.is_over:
            return float(end.winner == seat)
        return self._knowledge.chance(end, seat) if end.round > self._view.round else 0.0
