"""The one table of the games that the command plays."""

import attrs

from dnup import _apps
from dnup._cli.games.base import AnyGame, AnyRecord, latest
from dnup._cli.games.dnup import Dnup
from dnup._cli.games.luz import Luz

GAMES: dict[str, AnyGame] = {game.engine.name: game for game in (Dnup(), Luz())}


def game_of(value: object) -> AnyGame:
    """Return the game that a record, a score sheet or a position is from."""
    return GAMES[_apps.game_of(value).name]


def outcome(record: AnyRecord) -> dict[str, object]:
    """Return how a game stands, as JSON data."""
    return {
        "game": game_of(record).engine.name,
        "names": list(record.names),
        "moves": len(record.moves),
        "scores": list(latest(record).scores),
        "winner": record.winner,
        "ranking": list(record.ranking) if record.is_over else None,
        "ending": record.ending and attrs.asdict(record.ending),
    }
