"""Getting games played, here or by an executor: in batches, in order, and safely under Ctrl-C."""

import glob
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.reduction import ForkingPickler
from time import perf_counter, sleep
from types import FrameType, FunctionType
from weakref import WeakKeyDictionary

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup.arena._errors import ArenaError
from dnup.arena._identity import code_of
from dnup.arena._referee import Lineup, play_game
from dnup.arena._results import Outcome
from dnup.arena._schedule import Fixture
from dnup.bots import Bot
from dnup.bots._host import described

BATCH_SECONDS = 0.2
"""Long enough to hide the cost of sending a batch, short enough for Ctrl-C and the bar."""
MOST_GAMES_A_BATCH, MOST_RECORDS_A_BATCH = 128, 32
BATCHES_A_WORKER, MOST_BATCHES_OUT = 4, 4096
POLL_SECONDS = 0.1
GRACE_SECONDS = 1.0
"""How long running batches get to come back after Ctrl-C."""

_Handler = Callable[[int, FrameType | None], object]
_STOPS = [stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_SENT: WeakKeyDictionary[Executor, dict[str, object]] = WeakKeyDictionary()
"""The functions and classes of the bots that each process pool has had, by their full names."""
_HOW_TO_SEND = (
    "Define it at the top level of a module that the workers can import, not as a lambda or "
    "inside a function, and keep open files and locks out of it; or leave out the executor."
)


@attrs.frozen
class Job:
    """A batch of games in a row, and all that it takes to play them."""

    lineup: Lineup
    flag: str = ""
    """A path that is made to stop the run, since no executor stops what it began. Its folder is
    there as long as the run goes on."""
    parcels: tuple[bytes, ...] = ()
    """For a process pool, the bots pickled. One that a pool cannot unpickle would kill a worker."""
    fixtures: tuple[Fixture, ...] = ()


@attrs.frozen
class Report:
    """The games of a batch that ended, and what stopped the rest, if anything did."""

    games: tuple[Outcome, ...]
    seconds: float
    stop: ArenaError | KeyboardInterrupt | None


def play_job(job: Job) -> Report:
    """Play a batch. A failure, Ctrl-C or the flag ends it early, and the games before are kept."""
    began = due = perf_counter()

    def heed() -> None:
        nonlocal due
        if (now := perf_counter()) >= due:
            due = now + POLL_SECONDS
            if os.path.exists(job.flag):
                raise KeyboardInterrupt

    games: list[Outcome] = []
    stop: ArenaError | KeyboardInterrupt | None = None
    try:
        lineup = job.lineup
        if job.parcels:
            _shield("")
            lineup = attrs.evolve(lineup, bots=tuple(map(_unpacked, lineup.names, job.parcels)))
        for fixture in job.fixtures:
            games.append(play_game(lineup, fixture, heed if job.flag else None))
    except ArenaError as error:
        error.add_note(f"This was game {job.fixtures[len(games)].number}, counting from 0.")
        stop = error
    except KeyboardInterrupt as interrupt:
        _raise_flag(job.flag)
        stop = interrupt
    finally:
        if job.parcels:
            _shield(job.flag)
    return Report(tuple(games), perf_counter() - began, stop)


class Dispatcher:
    """Yields games in order. Only a few batches are out at a time, so memory stays flat."""

    def __init__(self, lineup: Lineup, executor: Executor | None) -> None:
        self._lineup, self._executor = lineup, executor
        self._job = Job(lineup)
        if executor is not None:
            _check_executor(executor)
        if isinstance(executor, ProcessPoolExecutor):
            parcels = _packed(lineup, ForkingPickler.dumps)
            _check_not_redefined(lineup, executor)
            self._job = Job(attrs.evolve(lineup, bots=()), parcels=parcels)
        self._out: deque[Future[Report]] = deque()
        self._latest: tuple[Outcome, ...] = ()
        self._games, self._work = 0, 0.0

    def play(self, fixtures: Iterator[Fixture]) -> Iterator[Outcome]:
        """Yield the outcomes of some games, up to the first failure."""
        jobs = (attrs.evolve(self._job, fixtures=batch) for batch in self._batches(fixtures))
        executor = self._executor
        for report in map(play_job, jobs) if executor is None else self._reports(executor, jobs):
            self._latest = report.games
            yield from report.games
            if report.stop is not None:
                raise report.stop

    def cancel(self) -> None:
        """Withdraw the batches that are out. The executor stays the user's to close."""

        def clear_up(_: object = None) -> None:
            if self._job.flag and all(future.done() for future in self._out):
                shutil.rmtree(os.path.dirname(self._job.flag), ignore_errors=True)

        with ctrl_c_put_off():
            _raise_flag(self._job.flag)
            # Python 3.11 hangs at exit if a pool breaks, as Ctrl-C can make it, after a cancel.
            if not isinstance(self._executor, ProcessPoolExecutor):
                for future in reversed(self._out):
                    future.cancel()
            elif isinstance(sys.exception(), KeyboardInterrupt):
                sleep(POLL_SECONDS)  # An idle worker must hear it while the folder is there.
            for future in self._out:
                future.add_done_callback(clear_up)
            clear_up()

    def salvage(self) -> Iterator[Outcome]:
        """After ``cancel``, yield in order the games that came back. Some may have been seen."""
        yield from self._latest
        with suppress(KeyboardInterrupt), ctrl_c_put_off():
            wait([future for future in self._out if not future.done()], GRACE_SECONDS)
        for future in self._out:
            if future.done() and not future.cancelled() and future.exception() is None:
                yield from future.result().games

    def _batches(self, fixtures: Iterator[Fixture]) -> Iterator[tuple[Fixture, ...]]:
        """Yield about ``BATCH_SECONDS`` of games at a time, going by those that workers played."""
        for first in fixtures:
            most = MOST_RECORDS_A_BATCH if first.is_recorded else MOST_GAMES_A_BATCH
            fitting = int(BATCH_SECONDS * self._games / self._work) if self._work else 1
            # The first few games say little about how long the others take.
            yield first, *islice(fixtures, max(0, min(fitting, 4 * self._games, most) - 1))

    def _reports(self, executor: Executor, jobs: Iterator[Job]) -> Iterator[Report]:
        with suppress(OSError):  # With no folder for a flag, batches are played to their end.
            flag = os.path.join(tempfile.mkdtemp(prefix=f"dnup-run-{os.getpid()}-"), "stop")
            self._job = attrs.evolve(self._job, flag=flag)
        began, cores = perf_counter(), os.cpu_count() or 1
        first_tries: dict[Future[Report], Job] = {}
        while True:
            wanted = window(cores, self._work, perf_counter() - began)
            with ctrl_c_put_off():
                for job in islice(jobs, max(0, wanted - len(self._out))):
                    with self._explained():
                        self._out.append(executor.submit(play_job, job))
                    first_tries[self._out[-1]] = job
                if not self._out:
                    return
                future = self._out[0]
                wait([future], POLL_SECONDS)  # Ctrl-C must not be kept waiting.
                if not future.done():
                    continue
                with self._explained():
                    # A lost batch goes out once more: Dask can lose one when its worker dies.
                    again = first_tries.pop(future, None)
                    if again and isinstance(future.exception(), Exception):
                        self._out[0] = executor.submit(play_job, again)
                        continue
                    report = future.result()
            self._games += len(report.games)
            self._work += report.seconds
            yield report
            self._out.popleft()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn an executor's failure into an error of ours that names the cause."""
        try:
            yield
        except InvalidValueError:
            raise
        except BrokenExecutor as error:
            raise ArenaError(
                "a worker died, and its pool cannot go on: it may have been killed or run out of "
                "memory, or a script may start the pool outside `if __name__ == '__main__':` "
                f"({described(error)})"
            ) from error
        except Exception as error:
            if isinstance(error, pickle.PickleError | TypeError | AttributeError):
                # Dask and its like send lambdas too, with cloudpickle.
                _packed(self._lineup, sys.modules.get("cloudpickle", pickle).dumps)
            raise ArenaError(f"the executor failed with {described(error)}") from error


def window(cores: int, work: float, seconds: float) -> int:
    """Return how many batches to have out, after so much work came back in so many seconds.

    Executors do not count their workers, so this goes by how many were busy. That mean lags behind
    while it grows, and so counts double.
    """
    busy = work / max(seconds, BATCH_SECONDS)
    return min(int(BATCHES_A_WORKER * max(cores, 2 * busy)), MOST_BATCHES_OUT)


def _raise_flag(flag: str) -> None:
    with suppress(OSError):
        os.mkdir(flag)


def _check_executor(executor: object) -> None:
    if hasattr(executor, "get_executor"):
        raise InvalidTypeError("executor is a Dask client: pass client.get_executor()")
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise InvalidTypeError(
            "executor must be a concurrent.futures.Executor, such as ProcessPoolExecutor(), "
            f"not {checks.quote(executor)}"
        )


def _check_not_redefined(lineup: Lineup, pool: Executor) -> None:
    """Code travels by its name alone, so workers would go on with what they knew by that name."""
    sent = _SENT.setdefault(pool, {})
    for name, code in zip(lineup.names, map(code_of, lineup.bots), strict=True):
        code = getattr(code, "__func__", code)
        if not isinstance(code, FunctionType | type):
            continue
        known_as = f"{code.__module__}.{code.__qualname__}"
        if "<" not in known_as and sent.setdefault(known_as, code) is not code:
            raise InvalidValueError(
                f"the bot {name!r} has been defined anew, and this pool's workers still have the "
                "old one: make a new pool"
            )


def _packed(lineup: Lineup, dumps: Callable[[object], bytes | memoryview]) -> tuple[bytes, ...]:
    parcels = []
    for name, bot in zip(lineup.names, lineup.bots, strict=True):
        try:
            parcels.append(bytes(dumps(bot)))
        except Exception as error:
            raise InvalidValueError(
                f"the bot {name!r} cannot be pickled, so it cannot go to a worker "
                f"({described(error)}). {_HOW_TO_SEND}"
            ) from error
    return tuple(parcels)


def _unpacked(name: str, parcel: bytes) -> Bot:
    try:
        bot: Bot = pickle.loads(parcel)
    except Exception as error:
        raise InvalidValueError(
            f"a worker cannot unpickle the bot {name!r} ({described(error)}). {_HOW_TO_SEND}"
        ) from error
    return bot


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """Let a first Ctrl-C take effect at the end of the block, and a second at once.

    In a process pool's own code, it could leave a lock held for good.
    """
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


def _interrupting() -> dict[int, _Handler]:
    """Return the handlers of Ctrl-C and of any request to stop that a program treats as one."""
    handlers: dict[int, _Handler] = {}
    for number in _STOPS if threading.current_thread() is threading.main_thread() else ():
        usual = signal.getsignal(number)
        if callable(usual) and (number == signal.SIGINT or usual is signal.default_int_handler):
            handlers[number] = usual
    return handlers


@attrs.frozen
class _Shield:
    """A worker's handler of Ctrl-C. While a run goes on, it stops that and spares the pool."""

    usual: _Handler
    flag: str

    def __call__(self, number: int, frame: FrameType | None) -> None:
        # A later run of the same caller counts too, though this worker has had none of its games.
        if self.flag and glob.glob(glob.escape(self.flag.rpartition("-")[0]) + "-*"):
            _raise_flag(self.flag)
        else:
            self.usual(number, frame)


def _shield(flag: str) -> None:
    if usual := _interrupting().get(signal.SIGINT):
        usual = usual.usual if isinstance(usual, _Shield) else usual
        signal.signal(signal.SIGINT, _Shield(usual, flag))
