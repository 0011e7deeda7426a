"""The commands that play a game in the terminal."""

from argparse import ArgumentParser
from pathlib import Path

from dnup._cli.arguments.base import BOTS, Command, number
from dnup._cli.games import GAMES
from dnup._cli.language import add_language


def _demo(command: ArgumentParser) -> None:
    add = command.add_argument
    add("game", nargs="?", type=str.lower, choices=GAMES, help="the game (default: dnup)")
    add("--seed", type=number(int, 0), metavar="N", help="fix the deals and the bots' choices")
    add(
        "--delay",
        type=number(float, 0, 60),
        metavar="SECONDS",
        help="the wait before a bot's move (default: 0.7 in a terminal)",
    )
    add_language(command)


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


COMMANDS = [
    Command(
        "demo",
        "learn a game, then play or watch it",
        _demo,
        runner="dnup._cli.demo:run",
        examples="""
  dnup demo                       choose a game, then play or watch it
  dnup demo luz --seed 1 | less   read a whole game between bots
""",
        has_json=False,
    ),
    Command(
        "play",
        "play against bots, or share a keyboard",
        _play,
        runner="dnup._cli.play:run",
        examples="""
  dnup play                               dnup, against three bots
  dnup play --bots search                 two players, against the best bot
  dnup play luz --people Ada Bo           share a keyboard, with two bots
  dnup play luz --people --players 5      watch five bots
  dnup play --language fr                 play in French, whatever the locale
  dnup play --resume dnup-game.txt        go on with a saved game

In a game, type a move or its number, or hint, undo, save, rules, help or quit.
Quitting, Ctrl-C and the end of input all save the game.
"""
        + BOTS,
    ),
]
