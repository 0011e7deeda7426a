"""What every subcommand is made of: its declaration, the arguments that recur, and its errors."""

import json
import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TypeAlias, TypeVar

import dnup

NumberT = TypeVar("NumberT", int, float)
Runner: TypeAlias = Callable[[Namespace], None]
NewSubcommand: TypeAlias = Callable[[str, Runner, str, str], ArgumentParser]
"""Takes a name, a runner, a summary and an example's arguments, and returns a new parser."""


class CommandError(dnup.DnupError):
    """The command cannot go on. The message tells its user why."""


class UsageError(CommandError):
    """The arguments do not make sense together."""


def cause_of(error: Exception) -> str:
    """Return an error's message. One about a file names it, with no error number."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def flag(name: str) -> str:
    """Return the option for an argument's name."""
    return f"--{name.replace('_', '-')}"


def number(
    kind: Callable[[str], NumberT], low: float, high: float = math.inf
) -> Callable[[str], NumberT]:
    """Return a reader of a number within limits."""

    def read(text: str) -> NumberT:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        noun = "a whole number" if kind is int else "a number"
        limits = f"of {low} or more" if high == math.inf else f"from {low} to {high:,}"
        raise ArgumentTypeError(f"{text[:40]!r} is not {noun} {limits}")

    return read


def add_seed(command: ArgumentParser) -> None:
    """Add the option ``--seed``, for games that the command deals."""
    meaning = "fix the deals and the bots' choices"
    command.add_argument("--seed", type=number(int, 0), metavar="N", help=meaning)


def add_json(command: ArgumentParser) -> None:
    """Add the option ``--json``."""
    command.add_argument("--json", action="store_true", help="print the result as JSON")


def print_json(result: object) -> None:
    """Print a command's result, in ASCII."""
    print(json.dumps(result, indent=2))
