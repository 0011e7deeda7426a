"""The table of what the bots know of each game, beyond its legal moves."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

import attrs

from dnup._core.errors import InvalidTypeError
from dnup.bots import _chances, _dnup_costs, _luz_costs
from dnup.bots._base import game_seen


@attrs.frozen(kw_only=True)
class Knowledge:
    """How to judge one game's moves and positions."""

    costs: Callable[[Any], list[int]]
    """Given a view, return how bad each legal move looks."""
    chance: Callable[[Any, int], float]
    """Given a state whose round has just begun, return a seat's chance of winning the game."""
    worths: Callable[[Any], Sequence[object]]
    """Given a view, return the numbers by which the kernel judges how its round ended."""
    quick_move: Callable[[Any, Random], object | None] = lambda state, rng: None
    """Given a state, return a move for a playout, or ``None`` to go by the costs."""
    farthest_judged: Callable[[Any], int] = lambda view: 1
    """Given a view, return the most turns ahead at which a search lets the network judge."""


KNOWLEDGE = {
    "dnup": Knowledge(
        costs=_dnup_costs.costs,
        chance=lambda state, seat: _chances.dnup_chance(state.scores, seat, state.rules),
        worths=_chances.dnup_worths,
    ),
    "luz": Knowledge(
        costs=_luz_costs.costs,
        chance=lambda state, seat: _chances.luz_chance(state.scores, seat, state.round - 1),
        worths=lambda view: _chances.LUZ_SPREADS,
        quick_move=_luz_costs.quick_move,
        # The last tricks leave so little choice that a playout is the better judge.
        farthest_judged=lambda view: len(view.colors[view.seat]) - 3,
    ),
}


def knowledge_of(view: object) -> Knowledge:
    """Return what is known of a view's game, or say that nothing is."""
    game = game_seen(view)
    if game.name not in KNOWLEDGE:
        raise InvalidTypeError(f"this bot cannot play {game.title}: RandomBot plays any game")
    return KNOWLEDGE[game.name]
