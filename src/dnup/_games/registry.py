"""The one list of games. Each layer looks a game up here, and then in its own table by name."""

from dnup._core.game import Game
from dnup._games.dnup import DNUP
from dnup._games.luz import LUZ

GAMES: dict[str, Game] = {game.name: game for game in (DNUP, LUZ)}


def game_of(value: object) -> Game | None:
    """Return the game that a card, state, view or move belongs to, if any."""
    return next((game for game in GAMES.values() if type(value) in game.types), None)
