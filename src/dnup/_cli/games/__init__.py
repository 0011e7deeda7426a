"""The one table of the games that the command plays. It needs no extra."""

from dnup._cli.errors import CommandError
from dnup._cli.games.base import AnyGame, Record, State
from dnup._cli.games.dnup import Dnup
from dnup._cli.games.luz import Luz

DEFAULT_GAME = "dnup"
GAMES: dict[str, AnyGame] = {game.key: game for game in (Dnup(), Luz())}


def game_of(state: State) -> AnyGame:
    """Return the game that a state is from."""
    for game in GAMES.values():
        if isinstance(state, game.state):
            return game
    raise CommandError(f"the command plays only {' and '.join(GAMES)}")


def outcome(record: Record) -> dict[str, object]:
    """Return how a game stands, as JSON data."""
    state = record.state
    return {
        "game": game_of(state).key,
        "names": list(record.names),
        "moves": len(record.moves),
        "scores": list(state.scores),
        "winner": state.winner,
    }
