"""What a program is held to, and the error for one that falls short."""

import os
from collections.abc import Iterable
from numbers import Real

import attrs

from dnup._core import checks
from dnup._core.errors import DnupError, InvalidTypeError, InvalidValueError

_MOST_SECONDS = 10**6


class ProgramError(DnupError):
    """A :class:`ProcessBot`'s program failed. The message has the cause and the end of its log."""


@attrs.frozen
class Terms:
    """A :class:`ProcessBot`'s arguments, once checked."""

    command: tuple[str, ...]
    seconds: float
    start_seconds: float
    reuse: bool
    strict: bool


def checked_command(given: Iterable[str | os.PathLike[str]]) -> tuple[str, ...]:
    """Return a program and its arguments as strings."""
    parts = checks.items(given, "command", "strings, such as ['node', 'bot.js']")
    words = tuple(os.fspath(part) if isinstance(part, os.PathLike) else part for part in parts)
    for word in words:
        if "\0" in checks.instance(word, str, "each word of command"):
            raise InvalidValueError(f"a command cannot hold a null character: {checks.quote(word)}")
    if not words or not words[0]:
        raise InvalidValueError("command must start with the program to run")
    return words


def checked_seconds(given: float, name: str) -> float:
    """Return a time limit."""
    number: object = given
    if isinstance(number, bool) or not isinstance(number, Real):
        raise InvalidTypeError(f"{name} must be a number, not {checks.quote(given)}")
    if not 0 < given <= _MOST_SECONDS:
        raise InvalidValueError(
            f"{name} must be above 0 and at most {_MOST_SECONDS:,}, not {checks.quote(given)}"
        )
    return float(given)
