"""The progress bar, which is tqdm's."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeAlias

from dnup._core import checks
from dnup._core.errors import MissingExtraError
from dnup._core.extras import needs

Advance: TypeAlias = Callable[[Callable[[], str], bool], None]
"""Called for each game, with what gives the bar's text and whether the game was played just now."""


def progress_bar(progress: bool | None, games: int | None) -> AbstractContextManager[Advance]:
    """Return the bar that ``progress`` asks for. ``None`` shows one if it can, on a terminal."""
    if not (_on_a_terminal() if progress is None else checks.flag(progress, "progress")):
        return nullcontext(lambda status, is_new: None)
    try:
        with needs("arena"):
            from tqdm import tqdm
    except MissingExtraError:
        if progress is None:
            return nullcontext(lambda status, is_new: None)
        raise

    class Unwatched(tqdm):  # type: ignore[type-arg]
        # A process pool forks its workers, which is not safe beside tqdm's monitor thread.
        monitor_interval = 0

    @contextmanager
    def shown() -> Iterator[Advance]:
        # Games come back in bursts, so the rate is the mean of the whole run.
        with Unwatched(total=games, unit="game", smoothing=0, miniters=1, leave=False) as bar:

            def advance(status: Callable[[], str], is_new: bool) -> None:
                bar.initial += not is_new  # A journal's games are no part of the rate.
                bar.set_postfix_str(status(), refresh=False)
                bar.update()

            yield advance

    return shown()


def _on_a_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # There is no stream, or it is closed.
        return False
