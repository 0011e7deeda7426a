"""The commands for a game at a real table."""

from argparse import ArgumentParser
from pathlib import Path

from dnup._cli.arguments.base import Command, number
from dnup._cli.games import GAMES
from dnup._cli.language import add_language


def _score(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", nargs="?", type=str.lower, choices=GAMES, help="the game (default: dnup)")
    add("--names", nargs="+", metavar="NAME", help="the players, in turn order")
    add("--players", type=int, metavar="N", help="their number, if you give no names")
    add("--save", type=Path, metavar="FILE", help="save to this new file (default: a free name)")
    add("--resume", type=Path, metavar="FILE", help="go on with this game, and save to it")
    add("--typed", nargs="+", metavar="ANSWER", help="answers to the first questions")
    add_language(command)


def _follow(command: ArgumentParser) -> None:
    _score(command)
    add = command.add_argument
    add("--seat", metavar="SEAT", help="your own, by number or name (default: the first)")
    add("--no-advice", action="store_true", help="show odds and advice only when asked")
    add(
        "--playouts",
        type=number(int, 1, 10**9),
        metavar="N",
        help="the search for each piece of advice (default: the bot's own)",
    )


COMMANDS = [
    Command(
        "follow",
        "follow a real game from your seat, with odds and advice",
        _follow,
        runner="dnup._cli.real.follow:run",
        examples="""
  dnup follow --names Ada Bo Cy --seat Bo   follow dnup as Bo
  dnup follow luz --players 4               follow LUZ from seat 0
  dnup follow --resume luz-seat.txt         go on with a saved game

Type the deal, and then each move as you see it. The game is saved after every
entry. In a game, type help to see the keys.
""",
        has_json=False,
    ),
    Command(
        "score",
        "keep the score of a real game",
        _score,
        runner="dnup._cli.real.score:run",
        examples="""
  dnup score luz --names Ada Bo Cy      type each round's bets and tricks
  dnup score --resume dnup-scores.txt   go on with a saved sheet
""",
        has_json=False,
    ),
]
