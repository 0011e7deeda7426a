"""The progress bar, which is tqdm's."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from dnup._core import checks
from dnup._core.errors import MissingExtraError, needs


class Bar:
    """A progress bar that shows nothing."""

    def advance(self, status: Callable[[], str], *, is_new: bool) -> None:
        """Count a game that was played just now, or read from a journal."""

    def clear(self) -> None:
        """Make room for a message."""


def progress_bar(progress: bool | None, games: int | None) -> AbstractContextManager[Bar]:
    """Return the bar that ``progress`` asks for. ``None`` shows one if it can, on a terminal."""
    if not (_on_a_terminal() if progress is None else checks.flag(progress, "progress")):
        return nullcontext(Bar())
    try:
        with needs("arena"):
            from tqdm import tqdm
    except MissingExtraError:
        if progress is None:
            return nullcontext(Bar())
        raise

    class Shown(tqdm, Bar):  # type: ignore[type-arg]
        # A process pool forks its workers, which is not safe beside tqdm's monitor thread.
        monitor_interval = 0

        def advance(self, status: Callable[[], str], *, is_new: bool) -> None:
            self.initial += not is_new  # A journal's games are no part of the rate.
            self.set_postfix_str(status(), refresh=False)
            if not self.update() and self.n == 1:  # The first game shows at once.
                self.refresh()

    @contextmanager
    def shown() -> Iterator[Bar]:
        # Games come back in bursts, so the rate is the mean of the whole run.
        with Shown(total=games, unit=" games", smoothing=0, miniters=1, leave=False) as bar:
            yield bar

    return shown()


def _on_a_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):  # There is no stream, or it is closed.
        return False
