"""The errors that dnup raises."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from typing import Self

from dnup._core.words import sentence


class DnupError(Exception):
    """The base of every error that this library raises."""


class InvalidValueError(DnupError, ValueError):
    """An argument is not what the call takes: a bad seat, deal, deck or position, say."""


class InvalidTypeError(InvalidValueError, TypeError):
    """A bad value that is not even of the right type."""


class ParseError(InvalidValueError):
    """Text or data could not be read. A move that reads well may still be illegal."""


class IllegalMoveError(InvalidValueError):
    """The rules forbid a move. The message tells a player why."""

    reason: Enum
    """A member of the game's ``Reason``, for a UI to switch on or translate."""

    def __init__(self, reason: Enum, message: str) -> None:
        super().__init__(message)
        self.reason = reason

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return the message as a sentence for a player, with ``names`` by seat."""
        check_names(names)
        return sentence(
            lambda name: re.sub(r"\bseat (\d+)", lambda at: name(int(at[1])), f"{self}."), names
        )

    def __reduce__(self) -> tuple[type[Self], tuple[Enum, str], dict[str, object]]:
        return type(self), (self.reason, str(self)), self.__dict__


class MissingExtraError(DnupError, ImportError):
    """A feature needs an extra that is not installed. The message has the command."""


def passes(check: Callable[..., object], *arguments: object) -> bool:
    """Say whether a check of a move lets it through, so that asking and doing cannot differ."""
    try:
        check(*arguments)
    except IllegalMoveError:
        return False
    return True


def check_names(names: Sequence[str]) -> None:
    """Refuse what is not the players' names by seat: one string would name each by a letter."""
    given: object = names
    is_list = isinstance(given, Sequence) and not isinstance(given, str)
    if not is_list or not all(isinstance(name, str) for name in names):
        raise InvalidTypeError("names must be a sequence of strings, one a seat")
