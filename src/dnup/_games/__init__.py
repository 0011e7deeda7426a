"""The games side by side, with the same file names for the same jobs, and the one list of them."""

from dnup._core.game import Description
from dnup._games.dnup import DNUP
from dnup._games.luz import LUZ

DESCRIPTIONS: dict[str, Description] = {game.name: game for game in (DNUP, LUZ)}


def description_of(value: object) -> Description | None:
    """Return the game that a card, state, view or move belongs to, if any."""
    return next((game for game in DESCRIPTIONS.values() if type(value) in game.types), None)
