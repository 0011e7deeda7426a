"""The progress bar, which is tqdm's."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeAlias

from dnup._core import checks
from dnup._core.errors import MissingExtraError
from dnup._core.extras import needs

Bar: TypeAlias = AbstractContextManager[Callable[[], object]]
"""Shown while it is entered, and gives the function to call after each game."""


def progress_bar(progress: bool | None, games: int) -> Bar:
    """Return the bar that ``progress`` asks for. ``None`` shows one if it can, on a terminal."""
    if not (_on_a_terminal() if progress is None else checks.flag(progress, "progress")):
        return nullcontext(lambda: None)
    try:
        with needs("arena"):
            from tqdm import tqdm
    except MissingExtraError:
        if progress is None:
            return nullcontext(lambda: None)
        raise

    class Unwatched(tqdm):  # type: ignore[type-arg]
        # A process pool forks its workers, which is not safe beside tqdm's monitor thread.
        monitor_interval = 0

    @contextmanager
    def shown() -> Iterator[Callable[[], object]]:
        # Games come back in bursts, so the rate is the mean of the whole run.
        with Unwatched(total=games, unit="game", smoothing=0, miniters=1, leave=False) as bar:
            yield bar.update

    return shown()


def _on_a_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # There is no stream, or it is closed.
        return False
