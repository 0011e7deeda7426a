"""The one table of what these tests know about each game."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, NamedTuple, SupportsIndex

import dnup
from dnup import GameEvent, GameState, Rules, luz
from dnup.testing import _dnup, _luz


class Tested(NamedTuple):
    """How to check one game, and how to reach its rare moments."""

    invariants: ModuleType
    start: Callable[[SupportsIndex, Rules | None, int], GameState[Any]]
    """Given a number of players, any rules and a seed, return a new game."""
    weights: Sequence[Callable[[Any], int]]
    """For each style of play, how much it likes a move."""
    rarity: Callable[[Sequence[GameEvent]], int] = lambda events: 0
    """How many extra times to draw a move with these events, for a reason of the game's own."""


def _dnup_start(players: SupportsIndex, rules: Rules | None, seed: int) -> dnup.State:
    return dnup.new_game(players, seed=seed, rules=Rules() if rules is None else rules)


def _dnup_rarity(events: Sequence[GameEvent]) -> int:
    match events:
        case [_, dnup.Discarded(beaten=True), *_]:
            return 60
        case [dnup.Added(), dnup.Returned(), *_]:
            return 20
        case [_, dnup.WentOut(), *_]:
            return 10
    return 0


def _luz_start(players: SupportsIndex, rules: Rules | None, seed: int) -> luz.State:
    """The seed also picks the first player."""
    if rules is not None:
        raise dnup.InvalidValueError("rules are for dnup: LUZ has no options")
    count = luz.new_game(players, seed=seed).players
    return luz.new_game(count, seed=seed, first=seed % count)


def _shedding(move: dnup.Move) -> int:
    return 20 * len(move.cards) ** 3 if isinstance(move, dnup.Play) else 1


def _adding(move: dnup.Move) -> int:
    return 50 if isinstance(move, dnup.Add) else 1


def _hoarding(move: dnup.Move) -> int:
    return 8 if isinstance(move, dnup.Take) else 1


def _modest(move: luz.Move) -> int:
    return 50 if isinstance(move, luz.Bet) and 1 <= move.tricks <= 3 else 1


def _uniform(move: luz.Move) -> int:
    return 500 if move == luz.Bet(2) else 1


def _any(move: object) -> int:
    return 1


# Shedding ends games, hoarding grows hands, and equal bets make ties.
GAMES: Mapping[type, Tested] = {
    dnup.State: Tested(_dnup, _dnup_start, [_shedding, _any, _adding, _hoarding], _dnup_rarity),
    luz.State: Tested(_luz, _luz_start, [_any, _modest, _uniform]),
}
"""By the class of the game's states, which is how a user names a game."""
