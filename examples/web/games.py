"""The games and the bots on offer. The rest of the server treats them all alike."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Any

import attrs

import dnup
from dnup import bots, luz

from . import limits


@attrs.frozen
class Game:
    title: str
    players: range
    state: type
    new_game: Callable[[int], dnup.GameState[Any]]
    move: Any
    """The type to read a move as."""
    prizes: Callable[[Any], list[int]] = lambda view: []
    """Given a seat's view, what each of its legal bets pays if it is made."""


def _luz_prizes(view: luz.View) -> list[int]:
    bets = [move for move in view.legal_moves() if isinstance(move, luz.Bet)]
    return [luz.score_bet(bet, bet.tricks, view.round) for bet in bets]


GAMES = {
    "dnup": Game("dnup", range(2, 6), dnup.State, dnup.new_game, dnup.Move),
    "luz": Game("LUZ", range(3, 6), luz.State, luz.new_game, luz.Move, _luz_prizes),
}

ADVISER = bots.SearchBot(playouts=5_000, seconds=limits.THINKING_SECONDS)

BOTS: dict[str, bots.Bot] = {
    "random": bots.RandomBot(),
    "heuristic": bots.HeuristicBot(),
    "search": ADVISER,
}
if find_spec("numba"):  # The extra `fast` is installed.
    BOTS["neural"] = bots.NeuralBot()

UNFIT: set[tuple[str, str]] = set()
"""Each pair of a bot and a game that it does not play."""


def bots_for(game: str) -> list[str]:
    return [name for name in BOTS if (name, game) not in UNFIT]


def game_of(state: dnup.GameState[Any]) -> str:
    """Return the key in ``GAMES`` of a state's game."""
    return next(key for key, game in GAMES.items() if isinstance(state, game.state))
