"""Treating every request to stop as Ctrl-C, and letting none cut a save short."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import FrameType

_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def interrupting() -> AbstractContextManager[None]:
    """Raise ``KeyboardInterrupt`` at every request to stop."""
    return _handled_by(signal.default_int_handler)


def end_at_once() -> None:
    """Let any request to stop end this process, with no traceback."""
    for stop in _heeded():
        signal.signal(stop, signal.SIG_DFL)


@contextmanager
def interrupting_once() -> Iterator[None]:
    """Raise ``KeyboardInterrupt`` at the first request to stop, and let the block tidy up."""
    received: list[int] = []

    def interrupt(number: int, _: FrameType | None) -> None:
        received.append(number)
        if len(received) == 1:
            raise KeyboardInterrupt

    with _handled_by(interrupt):
        yield


@contextmanager
def deferred() -> Iterator[None]:
    """Hold back any interruption until the block has run."""
    received: list[int] = []
    with _handled_by(lambda number, _: received.append(number)):
        yield
    if received:
        raise KeyboardInterrupt


def _heeded() -> list[int]:
    is_main = threading.current_thread() is threading.main_thread()
    # One that is ignored stays so, as under nohup.
    return [stop for stop in _STOPS if is_main and signal.getsignal(stop) != signal.SIG_IGN]


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    before = {stop: signal.signal(stop, handler) for stop in _heeded()}
    try:
        yield
    finally:
        for stop, old in before.items():
            signal.signal(stop, old)
