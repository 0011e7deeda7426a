"""Keeping Ctrl-C out of a process pool's own code, where it can leave a lock held for good."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

import attrs

_Handler = Callable[[int, FrameType | None], object]
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def _usual_handler(number: int) -> _Handler | None:
    """Return what a signal calls now, if it calls anything and this thread may replace that."""
    usual = signal.getsignal(number)
    is_main = threading.current_thread() is threading.main_thread()
    return usual if is_main and callable(usual) else None


def _interrupting() -> dict[int, _Handler]:
    """Return the handlers of Ctrl-C and of any request to stop that a program treats as one."""
    handlers: dict[int, _Handler] = {}
    for number in _STOPS:
        usual = _usual_handler(number)
        if usual and (number == signal.SIGINT or usual is signal.default_int_handler):
            handlers[number] = usual
    return handlers


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """Let a first Ctrl-C take effect at the end of the block, and a second at once."""
    usual, owner = _interrupting(), os.getpid()
    due: list[int] = []
    is_over = False

    def remember(number: int, frame: FrameType | None) -> None:
        # A worker that is forked inside the block inherits this handler for good.
        if due or is_over or os.getpid() != owner:
            due.clear()
            usual[number](number, frame)
        else:
            due.append(number)

    try:
        for number in usual:
            signal.signal(number, remember)
        yield
    finally:
        is_over = True  # Ctrl-C can cut this loop short too, and so leave a handler behind.
        for number, handler in usual.items():
            signal.signal(number, handler)
        for number in due:
            usual[number](number, None)


def shield_queues(instead: Callable[[], object]) -> None:
    """From now on, call ``instead`` for a Ctrl-C that finds this worker in its pool's queues.

    A terminal sends Ctrl-C to the workers too. It still stops any task, ours or the user's.
    """
    usual = _usual_handler(signal.SIGINT)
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
