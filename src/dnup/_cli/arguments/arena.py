"""The commands that measure bots against each other."""

from argparse import ArgumentParser
from pathlib import Path

from dnup._cli.arguments.base import BOTS, Command, number
from dnup._cli.arguments.programs import time_limits
from dnup._cli.games import GAMES


def _arena(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", type=str.lower, choices=GAMES, help="the game")
    add("bots", nargs="+", metavar="BOT", help="one bot for each seat")
    add("--games", type=number(int, 1), default=120, metavar="N", help="how many (default: 120)")
    add("--pooled", action="store_true", help="show the copies of a bot as one row")
    add("--by-position", action="store_true", help="show positions from the starter, not bots")
    _running(command)


def _duel(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", type=str.lower, choices=GAMES, help="the game")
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
    add(
        "--max-games",
        type=number(int, 1),
        default=100_000,
        metavar="N",
        help="end undecided after so many (default: 100,000)",
    )
    _running(command)


def _tournament(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", type=str.lower, choices=GAMES, help="the game")
    add("bots", nargs="+", metavar="BOT", help="two different bots or more")
    add("--players", type=int, default=4, metavar="N", help="the number of seats (default: 4)")
    add("--games", type=number(int, 1), default=600, metavar="N", help="how many (default: 600)")
    _running(command)


def _running(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--seed", type=number(int, 0), metavar="N", help="fix the deals and the bots' choices")
    add(
        "--workers",
        type=number(int, 1, 60),
        default=1,
        metavar="N",
        help="processes to play in (default: 1)",
    )
    add(
        "--on-failure",
        choices=["raise", "forfeit"],
        default="raise",
        help="whether a bot that fails stops the run, or loses that game (default: raise)",
    )
    add("--journal", type=Path, metavar="FILE", help="keep the games here, and go on from them")
    time_limits(command)


COMMANDS = [
    Command(
        "arena",
        "measure bots against each other",
        _arena,
        runner="dnup._cli.arena:compare",
        examples="""
  dnup arena dnup heuristic random
  dnup arena luz my_module:my_bot heuristic heuristic --games 600 --json
"""
        + BOTS,
    ),
    Command(
        "duel",
        "decide whether a new bot is better than an old one",
        _duel,
        runner="dnup._cli.arena:duel",
        examples="""
  dnup duel luz heuristic random
  dnup duel dnup my_module:new my_module:old --workers 4 --journal duel.jsonl
"""
        + BOTS,
    ),
    Command(
        "tournament",
        "rate any number of bots",
        _tournament,
        runner="dnup._cli.arena:tournament",
        examples="""
  dnup tournament luz random heuristic search:10
  dnup tournament dnup heuristic "exec:node bot.js" --on-failure forfeit --json
"""
        + BOTS,
    ),
]
