"""``dnup arena``."""

import sys
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, redirect_stdout

from dnup import arena
from dnup._cli import signals
from dnup._cli.bots import load_bot, place_of
from dnup._cli.errors import CommandError
from dnup._cli.games import GAMES


def run(options: Namespace) -> None:
    """Compare bots. The games that were finished are reported however the run ends."""
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints is no part of the result.
            result = _compare(options)
    except arena.ArenaError as error:
        if error.result and error.result.games:
            _report(error.result, options.json)
        raise CommandError(f"{error}{place_of(error.__cause__)}") from error
    _report(result, options.json)
    if result.stopped_early:
        raise KeyboardInterrupt


def _compare(options: Namespace) -> arena.Result:
    game = GAMES[options.game]
    game.check_players(len(options.bots))
    bots = list(map(load_bot, options.bots))
    with signals.interrupting(), ExitStack() as stack:
        pool = None
        if options.workers > 1:
            pool = ProcessPoolExecutor(options.workers, initializer=_set_up_worker)
            stack.callback(pool.shutdown, cancel_futures=True)
        return arena.compare(
            game.new_game,
            bots,
            games=options.games,
            seed=options.seed,
            executor=pool,
            names=options.bots,
        )


def _set_up_worker() -> None:
    signals.end_at_once()
    sys.stdout = sys.stderr


def _report(result: arena.Result, as_json: bool) -> None:
    print(result.to_json() if as_json else result)
