"""``dnup arena``, ``dnup duel`` and ``dnup tournament``.

The arena and process pools are imported as they are used, so that other subcommands start sooner.
"""

import os
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zlib import crc32

from dnup._cli import arguments, signals
from dnup._cli.arguments import CommandError, NewSubcommand, UsageError, number
from dnup._cli.games import GAMES
from dnup._cli.players import BOTS_HELP, PROGRAM, limits_in, load_bot, place_of
from dnup.bots import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection

_GRACE_SECONDS = 0.5


def declare(new: NewSubcommand) -> None:
    arena = new("arena", _arena, "measure bots against each other", "dnup heuristic random")
    summary = "decide whether a new bot is better than an old one"
    duel = new("duel", _duel, summary, "luz my_module:new my_module:old --journal duel.jsonl")
    tournament = new("tournament", _tournament, "rate any number of bots", "luz random search:10")
    for command in arena, duel, tournament:
        arguments.add_game(command, is_required=True)
        add = command.add_argument
        meaning = "processes to play in (default: 1)"
        add("--workers", type=number(int, 1, 60), default=1, metavar="N", help=meaning)
        meaning = "whether a bot that fails stops the run, or loses that game (default: raise)"
        add("--on-failure", choices=["raise", "forfeit"], default="raise", help=meaning)
        add("--journal", type=Path, metavar="FILE", help="keep the games here, and go on from them")
        arguments.add_shared(command, "--seed", "--seconds", "--start-seconds", "--json")

    add = arena.add_argument
    add("bots", nargs="+", metavar="BOT", help=f"one for each seat. {BOTS_HELP}")
    add("--games", type=number(int, 1), default=120, metavar="N", help="how many (default: 120)")
    add("--pooled", action="store_true", help="show the copies of a bot as one row")
    add("--by-position", action="store_true", help="show positions from the starter, not bots")

    add = duel.add_argument
    add("new", metavar="NEW", help="the BOT to test, which has one seat")
    add("old", metavar="OLD", help=f"the BOT that has the other seats. {BOTS_HELP}")
    add("--players", type=int, default=4, metavar="N", help="the number of seats (default: 4)")
    for option, default, meaning in [
        ("--margin", 0.03, "the gain in win rate that is worth finding"),
        ("--alpha", 0.05, "the chance of accepting a bot that is no better"),
        ("--beta", 0.05, "the chance of rejecting a bot that is better by the margin"),
    ]:
        said = f"{meaning} (default: {default})"
        add(option, type=float, default=default, metavar="SHARE", help=said)
    meaning = "end undecided after so many (default: 100,000)"
    add("--max-games", type=number(int, 1), default=100_000, metavar="N", help=meaning)

    add = tournament.add_argument
    add("bots", nargs="+", metavar="BOT", help=f"two different ones or more. {BOTS_HELP}")
    add("--players", type=int, default=4, metavar="N", help="the number of seats (default: 4)")
    add("--games", type=number(int, 1), default=600, metavar="N", help="how many (default: 600)")


def _arena(options: Namespace) -> None:
    from dnup.arena import compare

    bots, names = _load(options.bots, options)
    terms = _given(options, "games", "pooled")
    _run(partial(compare, bots=bots, names=names, **terms), len(bots), options)


def _duel(options: Namespace) -> None:
    from dnup.arena import duel

    (new, old), names = _load([options.new, options.old], options)
    terms = _given(options, "players", "margin", "alpha", "beta", "max_games")
    _run(partial(duel, new=new, old=old, names=names, **terms), options.players, options)


def _tournament(options: Namespace) -> None:
    from dnup.arena import tournament

    if len(set(options.bots)) < max(len(options.bots), 2):
        raise UsageError("name two bots or more, and each of them once")
    bots, names = _load(options.bots, options)
    named, terms = dict(zip(names, bots, strict=True)), _given(options, "players", "games")
    _run(partial(tournament, bots=named, **terms), options.players, options)


def _load(names: list[str], options: Namespace) -> tuple[list[Bot], list[str]]:
    """Return some bots, and their names in the results."""
    if (limits := limits_in(options)) and not any(name.startswith(PROGRAM) for name in names):
        raise UsageError(
            "only a program has a time limit: name a Python bot as 'exec:dnup bot my_module:my_bot'"
        )
    with redirect_stdout(sys.stderr):  # What a bot prints is no part of the result.
        bots = [load_bot(name, options.game, **limits) for name in names]
    return bots, [*map(_label, names)]


def _run(play: Callable[..., Any], players: int, options: Namespace) -> None:
    """Call ``play`` with what all runs share. However it ends, report its games."""
    from dnup.arena import ArenaError

    game = GAMES[options.game]
    rules, deal = arguments.rules_in(game, options, players), game.engine.new_game
    if rules != game.rules():
        deal = partial(deal, rules=rules)
    shared = _given(options, "seed", "on_failure", "journal")
    with signals.interrupting(), _workers(options.workers) as pool:
        try:
            with redirect_stdout(sys.stderr):
                found = play(deal, executor=pool, **shared)
        except ArenaError as error:
            if error.partial and error.partial.games:
                _report(error.partial, options)
            raise CommandError(f"{error}{place_of(error.__cause__)}") from error
        _report(found, options)
        if found.stopped_early:
            if options.journal:
                print("Run the same command to go on from the journal.", file=sys.stderr)
            raise KeyboardInterrupt


def _report(found: Any, options: Namespace) -> None:
    if getattr(options, "by_position", False):
        found = found.by_position or found
    print(found.to_json() if options.json else found, flush=True)


def _given(options: Namespace, *keys: str) -> dict[str, Any]:
    """Return some options as the arguments of the same names."""
    return {key: getattr(options, key) for key in keys}


def _label(name: str) -> str:
    """Return a bot's name in the results, which have no room for a very long command."""
    return name if len(name) <= 200 else f"{name[:60]}... ({crc32(os.fsencode(name)):08x})"


@contextmanager
def _workers(count: int) -> Iterator["Executor | None"]:
    """Yield a pool, unless one process will do. If the block raises, its games are dropped."""
    if count == 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import Pipe

    heard, stop = Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, initializer=_set_up_worker, initargs=(heard,))
    try:
        yield pool
    except BaseException:
        stop.send(None)
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _set_up_worker(stop: "Connection") -> None:
    signals.end_at_once()
    sys.stdout = sys.stderr
    threading.Thread(target=_end_when_told, args=[stop], daemon=True).start()


def _end_when_told(stop: "Connection") -> None:
    """End this worker in mid-game if the command says so, or has been killed."""
    from multiprocessing import connection, parent_process

    if parent := parent_process():
        connection.wait([stop, parent.sentinel])
        # Python 3.11's pool fails if a worker dies before the cancelled games are cleared away.
        time.sleep(_GRACE_SECONDS)
        os._exit(1)
