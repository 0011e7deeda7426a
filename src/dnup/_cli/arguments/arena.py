"""The commands that measure bots against each other."""

from argparse import ArgumentParser

from dnup._cli.arguments.base import BOTS, Command, number
from dnup._cli.games import GAMES


def _arena(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", type=str.lower, choices=GAMES, help="the game")
    add("bots", nargs="+", metavar="BOT", help="one bot for each seat")
    add("--games", type=number(int, 1), default=120, metavar="N", help="how many (default: 120)")
    add("--seed", type=number(int, 0), metavar="N", help="fix the deals and the bots' choices")
    add(
        "--workers",
        type=number(int, 1, 60),
        default=1,
        metavar="N",
        help="processes to play in (default: 1)",
    )


COMMANDS = [
    Command(
        "arena",
        "measure bots against each other",
        _arena,
        runner="dnup._cli.arena:run",
        examples="""
  dnup arena dnup heuristic random
  dnup arena luz my_module:my_bot heuristic heuristic --games 600 --json
"""
        + BOTS,
    ),
]
