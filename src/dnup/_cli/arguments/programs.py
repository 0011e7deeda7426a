"""The commands for bots that are programs."""

from argparse import REMAINDER, ArgumentParser

from dnup._cli.arguments.base import BOTS, Command, number
from dnup._cli.games import GAMES


def _bot(command: ArgumentParser) -> None:
    command.add_argument("bot", metavar="BOT", help="the bot to serve")


def _check_bot(command: ArgumentParser) -> None:
    add = command.add_argument
    seconds = number(float, 0, 3600)
    add("--game", type=str.lower, choices=GAMES, help="try this game alone (default: both)")
    add("--seconds", type=seconds, default=5.0, metavar="S", help="for a move (default: 5)")
    add("--start-seconds", type=seconds, default=10.0, metavar="S", help="to start (default: 10)")
    add("program", metavar="PROGRAM", help="the program, or its whole command line in quotes")
    add("arguments", nargs=REMAINDER, metavar="ARGUMENT", help="its arguments").required = False


COMMANDS = [
    Command(
        "bot",
        "serve a Python bot as a program, on standard input and output",
        _bot,
        runner="dnup._cli.serve:run",
        examples="""
  dnup bot heuristic
  dnup arena luz "exec:old-venv/bin/dnup bot my_module:my_bot" random random
"""
        + BOTS,
        has_json=False,
        needs_cli=False,
    ),
    Command(
        "check-bot",
        "try a program as a bot, and say what is wrong",
        _check_bot,
        runner="dnup._cli.check_bot:run",
        examples="""
  dnup check-bot node bot.js
  dnup check-bot --game luz --seconds 1 ./my-bot --fast

Options go before the program. The exit code is 1 if a check fails.
""",
        needs_cli=False,
    ),
]
