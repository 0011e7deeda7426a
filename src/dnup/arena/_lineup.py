"""The bots that take part: their names, their copies, and their trip to another process."""

import copy
import functools
import pickle
from collections.abc import Callable, Iterable
from multiprocessing.reduction import ForkingPickler
from typing import Any

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._records.record import checked_names
from dnup.arena._errors import described
from dnup.bots import Bot
from dnup.bots._base import check_is_bot

_LONGEST_MADE_NAME = 60

_HOW_TO_SEND = (
    "Define it at the top level of a module that the workers can import, not as a lambda or "
    "inside a function, and keep open files and locks out of it; or leave out the executor."
)


@attrs.frozen
class Entrant:
    """A bot as it was handed in. Only its copies ever play."""

    name: str
    bot: Bot[Any, Any]

    def fresh(self) -> Bot[Any, Any]:
        """Return a copy of the bot that remembers no game."""
        try:
            return copy.deepcopy(self.bot)
        except Exception as error:
            raise InvalidValueError(
                f"the bot {self.name!r} cannot be copied ({described(error)}). Each game gets "
                "its own deep copy: give the bot a __deepcopy__ that shares what cannot be copied."
            ) from error


@attrs.frozen
class Parcel:
    """A pickled bot. The worker unpacks it, so that a failure there does not kill the worker."""

    name: str
    data: bytes

    @classmethod
    def of(
        cls, entrant: Entrant, dumps: Callable[[object], bytes | memoryview] = ForkingPickler.dumps
    ) -> "Parcel":
        """Pack a bot as a process pool would, or say why that cannot be done."""
        try:
            return cls(entrant.name, bytes(dumps(entrant.bot)))
        except Exception as error:
            raise InvalidValueError(
                f"the bot {entrant.name!r} cannot be pickled, so it cannot go to a worker "
                f"({described(error)}). {_HOW_TO_SEND}"
            ) from error

    def opened(self) -> Entrant:
        """Return the bot that was packed."""
        try:
            return Entrant(self.name, pickle.loads(self.data))
        except Exception as error:
            raise InvalidValueError(
                f"a worker cannot unpickle the bot {self.name!r} ({described(error)}). "
                f"{_HOW_TO_SEND}"
            ) from error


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
            entrants.append(Entrant(name, Entrant(name, bot).fresh()))
        return cls(tuple(entrants), bool(chosen))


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
    return full.removesuffix("()") if is_readable else plain[:_LONGEST_MADE_NAME]
