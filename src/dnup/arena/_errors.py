"""Why a run of games stopped, with what it had found by then."""

import pickle
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from dnup import DnupError, GameState, Record
from dnup.arena._results import Ratings, Result, Verdict


class ArenaError(DnupError):
    """The games could not go on: a bot failed, or the executor, the journal or the machine."""

    result: Result | None = None
    """From :func:`compare`, the games finished before the failure. Otherwise ``None``."""
    partial: Result | Verdict | Ratings | None = None
    """The same from :func:`compare`, :func:`duel` or :func:`tournament`, in that call's form."""


class BotError(ArenaError):
    """A bot raised, chose an illegal move or never started. What it raised is the ``__cause__``.

    ``play(error.record.start, [bots[i] for i in error.seating], seed=error.seed)`` fails in
    the same way, in this process, where a debugger can follow it.
    """

    name: str
    """The name of the bot that failed."""
    seat: int
    """Where it sat."""
    record: Record[GameState[Any]]
    """The game up to the failure. An illegal move is not in it."""
    seating: tuple[int, ...]
    """By seat, the index in ``bots`` of the bot that sat there. In a duel, 0 is the new bot."""
    seed: int
    """The seed that makes :func:`play` give each seat the same ``rng`` again."""

    def __reduce__(self) -> tuple[Callable[..., "BotError"], tuple[object, ...]]:
        # Pickle drops causes and tracebacks, and a user's exception may not pickle at all.
        cause, packed, trace = self.__cause__, None, None
        with suppress(Exception):
            packed = pickle.dumps(cause)
        if cause is not None and cause.__traceback__ is not None:
            trace = "".join(traceback.format_exception(cause)).rstrip()
        return _arrived, (str(self), self.__dict__, packed, trace)


def _arrived(
    message: str, fields: dict[str, object], cause: bytes | None, trace: str | None
) -> BotError:
    error = BotError(message)
    error.__dict__.update(fields)
    if cause is not None:
        with suppress(Exception):
            error.__cause__ = pickle.loads(cause)
    if trace is not None:
        error.__notes__ = [f"Where the game ran:\n{trace}", *getattr(error, "__notes__", ())]
    return error
