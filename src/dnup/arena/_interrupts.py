"""Keeping Ctrl-C out of a process pool's own code, where it can leave a lock held for good."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

import attrs

_Handler = Callable[[int, FrameType | None], object]


def _usual_handler() -> _Handler | None:
    """Return what Ctrl-C calls now, if it calls anything and this thread may replace that."""
    usual = signal.getsignal(signal.SIGINT)
    is_main = threading.current_thread() is threading.main_thread()
    return usual if is_main and callable(usual) else None


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """Let a first Ctrl-C take effect at the end of the block, and a second at once."""
    usual = _usual_handler()
    if usual is None:
        yield
        return
    owner, is_due = os.getpid(), False

    def remember(number: int, frame: FrameType | None) -> None:
        nonlocal is_due
        # A worker that is forked inside the block inherits this handler for good.
        is_due = not is_due and os.getpid() == owner
        if not is_due:
            usual(number, frame)

    try:
        signal.signal(signal.SIGINT, remember)
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
        if is_due:
            usual(signal.SIGINT, None)


def shield_queues(instead: Callable[[], object]) -> None:
    """From now on, call ``instead`` for a Ctrl-C that finds this worker in its pool's queues.

    A terminal sends Ctrl-C to the workers too. It still stops any task, ours or the user's.
    """
    usual = _usual_handler()
    if usual is not None:
        usual = usual.usual if isinstance(usual, _Shield) else usual
        signal.signal(signal.SIGINT, _Shield(usual, instead))


@attrs.frozen
class _Shield:
    usual: _Handler
    instead: Callable[[], object]

    def __call__(self, number: int, frame: FrameType | None) -> None:
        called, caller = None, frame
        while caller and _module(caller) != "concurrent.futures.process":
            called, caller = caller, caller.f_back
        if caller and called and _module(called) == "multiprocessing.queues":
            self.instead()
        else:
            self.usual(number, frame)


def _module(frame: FrameType) -> object:
    return frame.f_globals.get("__name__")
