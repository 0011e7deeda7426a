"""The one table of the games that the command plays."""

from dnup._cli.games.base import AnyGame, AnyRecord, Saved, Sheet, latest
from dnup._cli.games.dnup import Dnup
from dnup._cli.games.luz import Luz

GAMES: dict[str, AnyGame] = {game.engine.name: game for game in (Dnup(), Luz())}


def game_of(saved: Saved) -> AnyGame:
    """Return the game that a record or a score sheet is from."""
    if isinstance(saved, Sheet):
        return next(game for game in GAMES.values() if type(saved) is game.engine.sheet)
    return GAMES[saved._history.game.name]


def outcome(record: AnyRecord) -> dict[str, object]:
    """Return how a game stands, as JSON data."""
    last = latest(record)
    return {
        "game": game_of(record).engine.name,
        "names": list(record.names),
        "moves": len(record.moves),
        "scores": list(last.scores),
        "winner": last.winner,
    }
