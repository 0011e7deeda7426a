"""The one list of games. Each layer looks a game up here, and then in its own table by name."""

from dnup._core.game import Game
from dnup._games.dnup import DNUP
from dnup._games.luz import LUZ

GAMES: dict[str, Game] = {game.name: game for game in (DNUP, LUZ)}


def game_for(kind: object) -> Game | None:
    """Return the game that a class of card, state, view or move belongs to, if any."""
    for game in GAMES.values():
        if any(kind is own for own in game.types):
            return game
    return None


def game_of(value: object) -> Game | None:
    """Return the game that a card, state, view or move belongs to, if any."""
    return game_for(type(value))
