"""The one table of the games that the command plays. It needs no extra."""

from dnup import GameProgress
from dnup._cli.errors import CommandError
from dnup._cli.games.base import AnyGame, AnyRecord
from dnup._cli.games.dnup import Dnup
from dnup._cli.games.luz import Luz

DEFAULT_GAME = "dnup"
GAMES: dict[str, AnyGame] = {game.key: game for game in (Dnup(), Luz())}


def game_of(value: object) -> AnyGame:
    """Return the game that a state, a view or a score sheet is from."""
    for game in GAMES.values():
        if isinstance(value, (game.state, game.view, game.sheet)):
            return game
    raise CommandError(f"the command plays only {' and '.join(GAMES)}")


def outcome(record: AnyRecord, last: GameProgress) -> dict[str, object]:
    """Return how a game stands in its last state or view, as JSON data."""
    return {
        "game": game_of(last).key,
        "names": list(record.names),
        "moves": len(record.moves),
        "scores": list(last.scores),
        "winner": last.winner,
    }
