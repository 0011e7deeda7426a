"""The one table of the games that the command plays."""

from argparse import ArgumentParser
from collections.abc import Iterable

from dnup._cli.games.base import AnyGame, AnyRecord, Saved, Sheet, latest
from dnup._cli.games.dnup import Dnup
from dnup._cli.games.luz import Luz
from dnup._cli.subcommand import UsageError

DEFAULT_GAME = "dnup"
GAMES: dict[str, AnyGame] = {game.engine.name: game for game in (Dnup(), Luz())}


def add_game(command: ArgumentParser) -> None:
    """Add the game's name as an argument that may be left out."""
    meaning = f"the game (default: {DEFAULT_GAME})"
    command.add_argument("game", nargs="?", type=str.lower, choices=GAMES, help=meaning)


def chosen_game(name: str | None, players: Iterable[str]) -> AnyGame:
    """Return the game for a new table. Named last, it would have been taken for a player."""
    if name is None and (misplaced := GAMES.keys() & players):
        raise UsageError(f"name the game before the players: put {min(misplaced)} first")
    return GAMES[name or DEFAULT_GAME]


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
