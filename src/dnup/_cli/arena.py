"""``dnup arena``, ``dnup duel`` and ``dnup tournament``."""

import multiprocessing
import os
import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any
from zlib import crc32

from dnup import arena
from dnup._cli import signals
from dnup._cli.bots import PROGRAM, limits_in, load_bot, place_of
from dnup._cli.errors import CommandError, UsageError
from dnup._cli.games import GAMES
from dnup.bots import Bot


def compare(options: Namespace) -> None:
    """Give each bot one seat, and report how often it won."""
    with _running(options, len(options.bots)) as shared:
        bots = _loaded(options.bots, options)
        result = arena.compare(
            bots=bots,
            names=map(_label, options.bots),
            games=options.games,
            pooled=options.pooled,
            **shared,
        )
    _finish((result.by_position or result) if options.by_position else result, options)


def duel(options: Namespace) -> None:
    """Decide whether a new bot is better than an old one."""
    with _running(options, options.players) as shared:
        names = [options.new, options.old]
        new, old = _loaded(names, options)
        verdict = arena.duel(
            new=new,
            old=old,
            names=map(_label, names),
            players=options.players,
            margin=options.margin,
            alpha=options.alpha,
            beta=options.beta,
            max_games=options.max_games,
            **shared,
        )
    _finish(verdict, options)


def tournament(options: Namespace) -> None:
    """Rate any number of bots."""
    if len(set(options.bots)) < max(len(options.bots), 2):
        raise UsageError("name two bots or more, and each of them once")
    with _running(options, options.players) as shared:
        bots = dict(zip(map(_label, options.bots), _loaded(options.bots, options), strict=True))
        ratings = arena.tournament(
            bots=bots, players=options.players, games=options.games, **shared
        )
    _finish(ratings, options)


def _label(name: str) -> str:
    """Return a bot's name in the results, which have no room for a very long command."""
    return name if len(name) <= 200 else f"{name[:60]}... ({crc32(os.fsencode(name)):08x})"


def _loaded(names: list[str], options: Namespace) -> list[Bot]:
    limits = limits_in(options)
    if limits and not any(name.startswith(PROGRAM) for name in names):
        raise UsageError(
            "only a program has a time limit: name a Python bot as 'exec:dnup bot my_module:my_bot'"
        )
    return [load_bot(name, **limits) for name in names]


@contextmanager
def _running(options: Namespace, players: int) -> Iterator[dict[str, Any]]:
    """Give the arguments that all the calls share. If one fails, report the finished games."""
    game = GAMES[options.game]
    game.check_players(players)
    try:
        # What a bot prints is no part of the result.
        with redirect_stdout(sys.stderr), signals.interrupting(), ExitStack() as stack:
            pool = None
            if options.workers > 1:
                pool = ProcessPoolExecutor(options.workers, initializer=_set_up_worker)
                stack.callback(pool.shutdown, cancel_futures=True)
            given = {key: getattr(options, key) for key in ("seed", "on_failure", "journal")}
            yield {"new_game": game.new_game, "executor": pool, **given}
    except arena.ArenaError as error:
        if error.partial and error.partial.games:
            print(error.partial.to_json() if options.json else error.partial)
        raise CommandError(f"{error}{place_of(error.__cause__)}") from error


def _finish(found: arena.Result | arena.Verdict | arena.Ratings, options: Namespace) -> None:
    print(found.to_json() if options.json else found)
    if found.stopped_early:
        if options.journal:
            print("Run the same command to go on from the journal.", file=sys.stderr)
        raise KeyboardInterrupt


def _set_up_worker() -> None:
    signals.end_at_once()
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker if the command is killed. It would otherwise wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
