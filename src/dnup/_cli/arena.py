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
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias
from zlib import crc32

from dnup._cli import signals
from dnup._cli.games import GAMES
from dnup._cli.players import BOTS_HELP, PROGRAM, add_time_limits, limits_in, load_bot, place_of
from dnup._cli.subcommand import CommandError, NewSubcommand, UsageError, add_json, add_seed, number
from dnup.bots import Bot

if TYPE_CHECKING:
    from concurrent.futures import Executor
    from multiprocessing.connection import Connection

    from dnup.arena import Ratings, Result, Verdict

_Found: TypeAlias = "Result | Verdict | Ratings"

_GRACE_SECONDS = 0.5
_ARENA_EXAMPLES = f"""
  dnup arena dnup heuristic random
  dnup arena luz my_module:my_bot heuristic heuristic --games 600 --json
{BOTS_HELP}"""
_DUEL_EXAMPLES = f"""
  dnup duel luz heuristic random
  dnup duel dnup my_module:new my_module:old --workers 4 --journal duel.jsonl
{BOTS_HELP}"""
_TOURNAMENT_EXAMPLES = f"""
  dnup tournament luz random heuristic search:10
  dnup tournament dnup heuristic "exec:node bot.js" --on-failure forfeit --json
{BOTS_HELP}"""


def declare(new: NewSubcommand) -> None:
    """Add ``arena``, ``duel`` and ``tournament`` to the command line."""
    arena = new("arena", _arena, "measure bots against each other", _ARENA_EXAMPLES)
    duel = new("duel", _duel, "decide whether a new bot is better than an old one", _DUEL_EXAMPLES)
    tournament = new("tournament", _tournament, "rate any number of bots", _TOURNAMENT_EXAMPLES)
    for command in arena, duel, tournament:
        command.add_argument("game", type=str.lower, choices=GAMES, help="the game")

    add = arena.add_argument
    add("bots", nargs="+", metavar="BOT", help="one bot for each seat")
    add("--games", type=number(int, 1), default=120, metavar="N", help="how many (default: 120)")
    add("--pooled", action="store_true", help="show the copies of a bot as one row")
    add("--by-position", action="store_true", help="show positions from the starter, not bots")

    add = duel.add_argument
    add("new", metavar="NEW", help="the BOT to test, which has one seat")
    add("old", metavar="OLD", help="the BOT that has the other seats")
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
    add("bots", nargs="+", metavar="BOT", help="two different bots or more")
    add("--players", type=int, default=4, metavar="N", help="the number of seats (default: 4)")
    add("--games", type=number(int, 1), default=600, metavar="N", help="how many (default: 600)")

    for command in arena, duel, tournament:
        add = command.add_argument
        add_seed(command)
        meaning = "processes to play in (default: 1)"
        add("--workers", type=number(int, 1, 60), default=1, metavar="N", help=meaning)
        meaning = "whether a bot that fails stops the run, or loses that game (default: raise)"
        add("--on-failure", choices=["raise", "forfeit"], default="raise", help=meaning)
        add("--journal", type=Path, metavar="FILE", help="keep the games here, and go on from them")
        add_time_limits(command)
        add_json(command)


def _arena(options: Namespace) -> None:
    """Give each bot one seat, and report how often it won."""
    from dnup.arena import compare

    def play(bots: list[Bot], **shared: Any) -> "Result":
        names = map(_label, options.bots)
        result = compare(bots=bots, names=names, **_given(options, "games", "pooled"), **shared)
        return (result.by_position or result) if options.by_position else result

    _run(play, options.bots, len(options.bots), options)


def _duel(options: Namespace) -> None:
    """Decide whether a new bot is better than an old one."""
    from dnup.arena import duel

    names = [options.new, options.old]
    terms = _given(options, "players", "margin", "alpha", "beta", "max_games")

    def play(bots: list[Bot], **shared: Any) -> "Verdict":
        return duel(new=bots[0], old=bots[1], names=map(_label, names), **terms, **shared)

    _run(play, names, options.players, options)


def _tournament(options: Namespace) -> None:
    """Rate any number of bots."""
    from dnup.arena import tournament

    def play(bots: list[Bot], **shared: Any) -> "Ratings":
        named = dict(zip(map(_label, options.bots), bots, strict=True))
        return tournament(bots=named, **_given(options, "players", "games"), **shared)

    if len(set(options.bots)) < max(len(options.bots), 2):
        raise UsageError("name two bots or more, and each of them once")
    _run(play, options.bots, options.players, options)


def _run(play: Callable[..., _Found], names: list[str], players: int, options: Namespace) -> None:
    """Call ``play`` with the bots and what all runs share. However it ends, report its games."""
    from dnup.arena import ArenaError

    game, limits = GAMES[options.game], limits_in(options)
    game.check_players(players)
    if limits and not any(name.startswith(PROGRAM) for name in names):
        raise UsageError(
            "only a program has a time limit: name a Python bot as 'exec:dnup bot my_module:my_bot'"
        )
    shared = {"new_game": game.engine.new_game, **_given(options, "seed", "on_failure", "journal")}
    with signals.interrupting(), _workers(options.workers) as pool:
        try:
            with redirect_stdout(sys.stderr):  # What a bot prints is no part of the result.
                found = play([load_bot(name, **limits) for name in names], executor=pool, **shared)
        except ArenaError as error:
            if error.partial and error.partial.games:
                _report(error.partial, options)
            raise CommandError(f"{error}{place_of(error.__cause__)}") from error
        _report(found, options)
        if found.stopped_early:
            if options.journal:
                print("Run the same command to go on from the journal.", file=sys.stderr)
            raise KeyboardInterrupt


def _report(found: _Found, options: Namespace) -> None:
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
