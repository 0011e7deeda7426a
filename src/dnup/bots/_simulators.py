"""Playouts from a view: on the kernel where it is installed, and otherwise on the engine."""

import logging
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, Protocol

from dnup import _kernel
from dnup._core.errors import MissingExtraError
from dnup._core.extras import install_hint
from dnup._core.protocols import GameState, GameView
from dnup.bots._heuristic import HeuristicBot
from dnup.bots._knowledge import knowledge_of

#: A playout that takes longer than this is cut short, and is worth nothing (D17).
_MOVE_LIMIT = 200


class Simulator(Protocol):
    """Plays a view's legal moves out. A move is its index in ``legal_moves()``."""

    #: How good each move looks before any playout, as a head start in playouts won.
    priors: Sequence[float]
    #: The number of playouts that take a fraction of a second.
    default_budget: int

    def run(self, moves: Sequence[int], worlds: int) -> Sequence[float]:
        """Return each move's winning chances, added up over the same freshly sampled worlds."""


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


def simulator_for(view: GameView[Any], rng: Random) -> Simulator:
    """Return the fastest simulator there is, ready to run."""
    if not has_kernel():
        return OnEngine(view, rng)
    from dnup.bots._on_kernel import OnKernel, is_compiled  # It loads Numba.

    return OnKernel(view, rng) if is_compiled(view) else OnEngine(view, rng)


class OnEngine:
    """Playouts in plain Python, by simpler players than the kernel's."""

    default_budget = 200

    def __init__(self, view: GameView[Any], rng: Random) -> None:
        self._view, self._rng, self._knowledge = view, rng, knowledge_of(view)
        self.priors: Sequence[float] = [-cost / 100 for cost in self._knowledge.costs(view)]

    def run(self, moves: Sequence[int], worlds: int) -> list[float]:
        """Return each move's winning chances, added up over the same freshly sampled worlds."""
        legal, totals = self._view.legal_moves(), [0.0] * len(moves)
        for _ in range(worlds):
            world = self._view.sample(self._rng)
            for i, move in enumerate(moves):
                totals[i] += self._play_out(world.apply(legal[move]))
        return totals

    def _play_out(self, state: GameState[Any]) -> float:
        seat, round = self._view.seat, self._view.round
        for _ in range(_MOVE_LIMIT):
            if state.is_over:
                return float(state.winner == seat)
            if state.round > round:
                return self._knowledge.chance(state, seat)
            move = self._knowledge.quick_move(state, self._rng)
            state = state.apply(move or HeuristicBot()(state.view(state.to_move), self._rng))
        return 0.0
