"""``dnup play``."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout

from dnup._cli.errors import UsageError
from dnup._cli.games import DEFAULT_GAME, GAMES, game_of, outcome
from dnup._cli.match import Match
from dnup._cli.saving import SaveFile, load
from dnup._cli.screen import Screen
from dnup._cli.seats import YOU, new_seats, resumed_seats
from dnup._cli.session import Session
from dnup._cli.words import print_json


def run(options: Namespace) -> None:
    """Play a new game or a saved one."""
    with redirect_stdout(sys.stderr if options.json else sys.stdout):
        file = SaveFile()
        with _resumed(options, file) if options.resume else _new(options) as match:
            if options.save:
                file.save_as(match.record, options.save)
            Session(Screen(), match, file, options.delay).run()
    if options.json:
        print_json({**outcome(match.record, match.state), "file": file.path and str(file.path)})


def _new(options: Namespace) -> Match:
    for word in *(options.people or ()), *(options.bots or ()):
        if word in GAMES and options.game is None:
            raise UsageError(f"name the game before the players: dnup play {word} ...")
    game = GAMES[options.game or DEFAULT_GAME]
    people = [YOU] if options.people is None else options.people
    seats = new_seats(game, people, options.bots, options.players)
    return Match(game.new_game(len(seats), seed=options.seed), (), seats, options.seed)


def _resumed(options: Namespace, file: SaveFile) -> Match:
    for option in "people", "players", "seed":
        if getattr(options, option) is not None:
            raise UsageError(f"--{option} is for a new game, so it cannot go with --resume")
    record = load(options.resume)
    file.resume(record, options.resume)
    game = game_of(record.state)
    if options.game not in (None, game.key):
        raise UsageError(f"{options.resume} is a game of {game.title}")
    return Match(record.start, record.moves, resumed_seats(record, options.bots), None)
