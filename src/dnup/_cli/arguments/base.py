"""What every family of commands declares itself with."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import NamedTuple, TypeVar

NumberT = TypeVar("NumberT", int, float)

BOTS = """
A BOT is random, heuristic, neural, search, search:PLAYOUTS, my_module:my_bot
for a callable or class of your own, from the current folder or an installed
package, or "exec:node bot.js" for a program in any language.
"""


class Command(NamedTuple):
    """One command: its help, its arguments and what runs it."""

    name: str
    summary: str
    add_arguments: Callable[[ArgumentParser], None]
    runner: str
    """The ``module:function`` that takes the options. It is imported only to be run."""
    examples: str
    has_json: bool = True
    needs_cli: bool = True
    """Whether the runner needs the extra ``cli``."""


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
