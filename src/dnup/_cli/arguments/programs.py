"""The commands for bots that are programs."""

from argparse import REMAINDER, ArgumentParser

from dnup._cli.arguments.base import BOTS, Command, number
from dnup._cli.games import GAMES


def time_limits(command: ArgumentParser) -> None:
    """Add the options that :func:`dnup._cli.bots.limits_in` reads."""
    for option, meaning in [
        ("--seconds", "a program's time for a move (default: 5)"),
        ("--start-seconds", "a program's time to start (default: 10)"),
    ]:
        command.add_argument(option, type=number(float, 0.001, 3600), metavar="S", help=meaning)


def _bot(command: ArgumentParser) -> None:
    command.add_argument("bot", metavar="BOT", help="the bot to serve")


def _check_bot(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--game", type=str.lower, choices=GAMES, help="try this game alone (default: both)")
    time_limits(command)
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
