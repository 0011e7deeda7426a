"""The games and the bots on offer. The rest of the server treats them all alike."""

from collections.abc import Callable
from typing import Any

import attrs

import dnup
from dnup import bots, luz

from . import limits


@attrs.frozen
class Game:
    title: str
    players: range
    new_game: Callable[[int], dnup.GameState[Any]]
    read_move: Callable[[object], object]


GAMES = {
    "dnup": Game("dnup", range(2, 6), dnup.new_game, lambda data: dnup.from_data(data, dnup.Move)),
    "luz": Game("LUZ", range(3, 6), luz.new_game, lambda data: dnup.from_data(data, luz.Move)),
}

ADVISER = bots.SearchBot(playouts=5_000, seconds=limits.THINKING_SECONDS)

BOTS: dict[str, bots.Bot] = {
    "random": bots.RandomBot(),
    "heuristic": bots.HeuristicBot(),
    "search": ADVISER,
}


def game_of(state: dnup.GameState[Any]) -> str:
    """Return the key in ``GAMES`` of a state's game."""
    return "luz" if isinstance(state, luz.State) else "dnup"
