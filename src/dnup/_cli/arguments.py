"""The command line and its help. This needs no extra."""

import math
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import dnup
from dnup._cli.games import GAMES

NumberT = TypeVar("NumberT", int, float)

_BOTS = """
A BOT is random, heuristic, search, search:PLAYOUTS, or my_module:my_bot for a
callable or class of your own, from the current folder or an installed package.
"""
_EXAMPLES = {
    "dnup": """
  dnup demo                       learn a game, then play or watch it
  dnup play luz --save game.txt   play LUZ against three bots
  dnup analyze game.txt           find the moves that cost the most
  dnup arena dnup search random   measure bots against each other

"dnup COMMAND --help" has more. Exit codes: 0 done, 1 failed, 2 bad arguments,
130 interrupted, 141 output closed.
""",
    "demo": """
  dnup demo                       choose a game, then play or watch it
  dnup demo luz --seed 1 | less   read a whole game between bots
""",
    "play": """
  dnup play                               dnup, against three bots
  dnup play --bots search                 two players, against the best bot
  dnup play luz --people Ada Bo           share a keyboard, with two bots
  dnup play luz --people --players 5      watch five bots
  dnup play --resume dnup-game.txt        go on with a saved game

In a game, type a move or its number, or hint, undo, save, rules, help or quit.
Quitting, Ctrl-C and the end of input all save the game.
"""
    + _BOTS,
    "replay": """
  dnup replay game.txt                    read the whole game
  dnup replay game.txt --step --seat 0    go move by move, as seat 0 saw it
""",
    "analyze": """
  dnup analyze game.txt --seat 0          look at one seat's moves
  dnup analyze game.txt --playouts 50000  look harder, with the fast extra
""",
    "arena": """
  dnup arena dnup heuristic random
  dnup arena luz my_module:my_bot heuristic heuristic --games 600 --json
"""
    + _BOTS,
}


def parser() -> ArgumentParser:
    """Return the parser of the whole command line."""
    top = ArgumentParser(
        prog="dnup",
        description="Play and study the card games dnup and LUZ.",
        epilog=f"examples:{_EXAMPLES['dnup']}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"dnup {dnup.__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, summary, add_arguments in [
        ("demo", "learn a game, then play or watch it", _demo),
        ("play", "play against bots, or share a keyboard", _play),
        ("replay", "show a saved game", _replay),
        ("analyze", "mark the moves where the search bot does much better", _analyze),
        ("arena", "measure bots against each other", _arena),
    ]:
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary.capitalize()}.",
            epilog=f"examples:{_EXAMPLES[name]}",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        add_arguments(command)
        if name != "demo":
            command.add_argument("--json", action="store_true", help="print the result as JSON")
    return top


def _demo(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", nargs="?", type=str.lower, choices=GAMES, help="the game (default: dnup)")
    add("--seed", type=_number(int, 0), metavar="N", help="fix the deals and the bots' choices")
    add(
        "--delay",
        type=_number(float, 0, 60),
        metavar="SECONDS",
        help="the wait before a bot's move (default: 0.7 in a terminal)",
    )


def _play(command: ArgumentParser) -> None:
    _demo(command)
    add = command.add_argument
    add("--people", nargs="*", metavar="NAME", help="who sits at the keyboard (default: you)")
    add("--bots", nargs="+", metavar="BOT", help="who has the other seats (default: heuristic)")
    add(
        "--players",
        type=int,
        metavar="N",
        help="the number of seats; the bots repeat to fill them "
        "(default: one for each person and bot, or 4 with no --bots)",
    )
    add("--save", type=Path, metavar="FILE", help="save to this new file after every move")
    add("--resume", type=Path, metavar="FILE", help="go on with this game, and save to it")


def _replay(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", type=Path, metavar="FILE", help="a saved game, as text or JSON")
    add("--seat", metavar="SEAT", help="show only what this seat knew, by number or name")
    add("--step", action="store_true", help="show the table at every move, and wait for Enter")


def _analyze(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", type=Path, metavar="FILE", help="a saved game, as text or JSON")
    add("--seat", metavar="SEAT", help="look at this seat's moves alone, by number or name")
    add(
        "--playouts",
        type=_number(int, 1, 10**9),
        metavar="N",
        help="the search for each move (default: the bot's own, or 50 without the fast extra)",
    )
    add(
        "--threshold",
        type=_number(float, 0, 100),
        default=5.0,
        metavar="POINTS",
        help="the least loss to mark, in percentage points of winning chance (default: 5)",
    )
    add("--seed", type=_number(int, 0), default=0, metavar="N", help="seed the search (default: 0)")


def _arena(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", type=str.lower, choices=GAMES, help="the game")
    add("bots", nargs="+", metavar="BOT", help="one bot for each seat")
    add("--games", type=_number(int, 1), default=120, metavar="N", help="how many (default: 120)")
    add("--seed", type=_number(int, 0), metavar="N", help="fix the deals and the bots' choices")
    add(
        "--workers",
        type=_number(int, 1, 60),
        default=1,
        metavar="N",
        help="processes to play in (default: 1)",
    )


def _number(
    kind: Callable[[str], NumberT], low: int, high: float = math.inf
) -> Callable[[str], NumberT]:
    def read(text: str) -> NumberT:
        try:
            if low <= (number := kind(text)) <= high:
                return number
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        limits = f"of {low} or more" if high == math.inf else f"from {low} to {high:,}"
        raise ArgumentTypeError(f"{text[:40]!r} is not {noun} {limits}")

    return read
