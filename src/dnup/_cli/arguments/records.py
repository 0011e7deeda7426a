"""The commands that read a saved game."""

from argparse import ArgumentParser
from pathlib import Path

from dnup._cli.arguments.base import Command, number
from dnup._cli.language import add_language


def _replay(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", type=Path, metavar="FILE", help="a saved game, as text or JSON")
    add("--seat", metavar="SEAT", help="show only what this seat knew, by number or name")
    add("--step", action="store_true", help="show the table at every move, and wait for Enter")
    add_language(command)


def _analyze(command: ArgumentParser) -> None:
    add = command.add_argument
    add("file", type=Path, metavar="FILE", help="a saved game, as text or JSON")
    add("--seat", metavar="SEAT", help="look at this seat's moves alone, by number or name")
    add(
        "--playouts",
        type=number(int, 1, 10**9),
        metavar="N",
        help="the search for each move (default: the bot's own, or 50 without the fast extra)",
    )
    add(
        "--threshold",
        type=number(float, 0, 100),
        default=5.0,
        metavar="POINTS",
        help="the least loss to mark, in percentage points of winning chance (default: 5)",
    )
    add("--seed", type=number(int, 0), default=0, metavar="N", help="seed the search (default: 0)")


COMMANDS = [
    Command(
        "replay",
        "show a saved game",
        _replay,
        runner="dnup._cli.replay:run",
        examples="""
  dnup replay game.txt                    read the whole game
  dnup replay game.txt --step --seat 0    go move by move, as seat 0 saw it
""",
    ),
    Command(
        "analyze",
        "mark the moves where the search bot does much better",
        _analyze,
        runner="dnup._cli.analyze:run",
        examples="""
  dnup analyze game.txt --seat 0          look at one seat's moves
  dnup analyze game.txt --playouts 50000  look harder, with the fast extra
""",
    ),
]
