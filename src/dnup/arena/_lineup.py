"""The bots that take part: checked, named, and copied as they were handed in."""

import copy
import functools
import inspect
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.names import checked_names
from dnup._core.values import digest
from dnup.bots import Bot
from dnup.bots._base import check_is_bot
from dnup.bots._host import described

_LONGEST_MADE_NAME = 60
_MEMBERS = re.compile(r"(?<={)(?:<[^<>{}]*>|[^<{}:])*(?=})")
"""The inside of a set. A colon marks a dict, except in an enum member's ``<Color.RED: 1>``."""


@attrs.frozen
class Entrant:
    """A bot as it was handed in. Only its copies ever play."""

    name: str
    bot: Bot[Any, Any]


@attrs.frozen
class Lineup:
    """Checked bots, in the order given."""

    entrants: tuple[Entrant, ...]
    is_named: bool
    """Whether the user gave names. Only then do records carry them."""

    @classmethod
    def of(cls, bots: Iterable[Bot[Any, Any]], names: Iterable[str] | None) -> "Lineup":
        """Check a user's bots and names, and copy the bots as they are now."""
        given = checks.items(bots, "bots", "bots, one a seat")
        chosen = checked_names(names, len(given))
        entrants = []
        for index, bot in enumerate(given):
            check_is_bot(bot, f"bots[{index}]")
            name = chosen[index] if chosen and chosen[index] else name_of(bot)
            try:
                entrants.append(Entrant(name, copy.deepcopy(bot)))
            except Exception as error:
                raise uncopyable(name, error) from error
        return cls(tuple(entrants), bool(chosen))


def uncopyable(name: str, cause: BaseException) -> InvalidValueError:
    """Return the error for a bot that cannot be copied."""
    return InvalidValueError(
        f"the bot {name!r} cannot be copied ({described(cause)}). Each game gets "
        "its own deep copy: give the bot a __deepcopy__ that shares what cannot be copied."
    )


def fingerprint(bot: object) -> str:
    """Return text that changes with a bot's ``repr``, its plain attributes or its own source."""
    parts: list[object] = [name_of(bot)]
    with suppress(Exception):
        parts.append(_sets_sorted(re.sub(r" at 0x\w+", "", repr(bot))))
    with suppress(TypeError):
        parts += [item for item in vars(bot).items() if isinstance(item[1], int | float | str)]
    code = bot.func if isinstance(bot, functools.partial) else bot
    code = code if inspect.isroutine(code) else type(code)
    with suppress(OSError, TypeError, AttributeError):
        if not code.__module__.startswith("dnup."):  # An upgrade does not shut a journal.
            parts.append(inspect.getsource(code))
    return digest(*parts).hex()[:8]


def name_of(bot: object) -> str:
    """Return a function's name, or else a short ``repr``, or else the name of the class."""
    if isinstance(bot, functools.partial):
        settings = [*map(checks.quote, bot.args)]
        settings += [f"{key}={checks.quote(value)}" for key, value in bot.keywords.items()]
        plain = name_of(bot.func)
        full = f"{plain}({', '.join(settings)})"
    elif isinstance(name := getattr(bot, "__name__", None), str):
        return name[:_LONGEST_MADE_NAME]
    else:
        plain = type(bot).__name__
        try:
            full = repr(bot)
        except Exception:
            full = plain
    # An address would differ from run to run.
    is_readable = len(full) <= _LONGEST_MADE_NAME and " at 0x" not in full and "\n" not in full
    return _sets_sorted(full).removesuffix("()") if is_readable else plain[:_LONGEST_MADE_NAME]


def _sets_sorted(text: str) -> str:
    """Put the members of each set in a ``repr`` in order, which Python varies from run to run."""

    def ordered(found: re.Match[str]) -> str:
        return ", ".join(sorted(found[0].split(", "), key=lambda member: (len(member), member)))

    return _MEMBERS.sub(ordered, text)
