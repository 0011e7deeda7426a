"""Getting games played, here or by an executor, and handing them back in order."""

import os
import pickle
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from time import perf_counter

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup.arena._errors import ArenaError
from dnup.arena._fixtures import Fixture
from dnup.arena._lineup import Entrant, Lineup
from dnup.arena._outcome import Outcome
from dnup.arena._referee import Terms
from dnup.arena._workers.batches import Batch, Report, play_batch
from dnup.arena._workers.interrupts import ctrl_c_put_off
from dnup.arena._workers.parcels import Parcel
from dnup.arena._workers.window import Window
from dnup.bots._host import described

BATCH_SECONDS = 0.2
"""Long enough to hide the cost of sending a batch, short enough for Ctrl-C and the bar."""
MOST_GAMES_A_BATCH = 128
MOST_RECORDS_A_BATCH = 32
POLL_SECONDS = 0.1
GRACE_SECONDS = 0.5
"""How long running batches get to come back after Ctrl-C."""


@attrs.frozen
class _Sent:
    future: "Future[Report]"
    at: float


class Dispatcher:
    """Yields games in order. Only a few batches are out at a time, so memory stays flat."""

    def __init__(self, lineup: Lineup, executor: Executor | None, terms: Terms) -> None:
        if executor is not None:
            _check_executor(executor)
        bots: tuple[Entrant | Parcel, ...] = lineup.entrants
        if isinstance(executor, ProcessPoolExecutor):
            bots = tuple(map(Parcel.of, lineup.entrants))
        self._lineup = lineup
        self._blank = Batch(bots, lineup.is_named, terms)
        self._fixtures: Iterator[Fixture] = iter(())
        self._executor = executor
        self._out: deque[_Sent] = deque()
        self._window = Window(os.cpu_count() or 1)
        self._games = 0
        self._work = 0.0

    def play(self, fixtures: Iterator[Fixture]) -> Iterator[Outcome]:
        """Yield the outcomes of some games, up to the first failure."""
        self._fixtures = fixtures
        reports = self._here() if self._executor is None else self._there(self._executor)
        for report in reports:
            yield from report.games
            if report.stop is not None:
                raise report.stop

    def cancel(self) -> None:
        """Withdraw the batches that have not started. The executor stays the user's to close."""
        with ctrl_c_put_off():
            # Python 3.11 hangs at exit if a pool breaks, as Ctrl-C can make it, after a cancel.
            if isinstance(self._executor, ProcessPoolExecutor):
                self._wait()
            for sent in reversed(self._out):
                sent.future.cancel()

    def salvage(self) -> Iterator[Outcome]:
        """After ``cancel``, yield in order the games that came back. Some may have been seen."""
        with suppress(KeyboardInterrupt), ctrl_c_put_off():
            self._wait()
        for sent in self._out:
            future = sent.future
            if future.done() and not future.cancelled() and future.exception() is None:
                yield from future.result().games

    def _wait(self) -> None:
        wait([sent.future for sent in self._out if not sent.future.done()], GRACE_SECONDS)

    def _here(self) -> Iterator[Report]:
        for fixture in self._fixtures:
            yield play_batch(attrs.evolve(self._blank, fixtures=(fixture,)))

    def _there(self, executor: Executor) -> Iterator[Report]:
        while True:
            with ctrl_c_put_off():
                self._send(executor)
                if not self._out:
                    return
                report = self._receive(self._out[0])
            if report is not None:
                yield report
                self._out.popleft()

    def _send(self, executor: Executor) -> None:
        while len(self._out) < self._window.size and (games := self._next_games()):
            at = perf_counter()  # An executor may do the work before submit returns.
            with self._explained():
                future = executor.submit(play_batch, attrs.evolve(self._blank, fixtures=games))
            self._out.append(_Sent(future, at))

    def _receive(self, sent: _Sent) -> Report | None:
        """Return a batch's report if it comes soon: Ctrl-C must not be kept waiting."""
        wait([sent.future], POLL_SECONDS)
        if not sent.future.done():
            return None
        with self._explained():
            report = sent.future.result()
        self._games += len(report.games)
        self._work += report.seconds
        self._window.learn(sent.at, report.seconds, perf_counter())
        return report

    def _next_games(self) -> tuple[Fixture, ...]:
        """Return about ``BATCH_SECONDS`` of games, going by those played so far."""
        most = MOST_RECORDS_A_BATCH if self._blank.terms.keeps_records else MOST_GAMES_A_BATCH
        fitting = int(BATCH_SECONDS * self._games / self._work) if self._work else 1
        # The first few games say little about how long the others take.
        return tuple(islice(self._fixtures, max(1, min(fitting, 4 * self._games, most))))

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
                dumps = sys.modules.get("cloudpickle", pickle).dumps
                for entrant in self._lineup.entrants:
                    Parcel.of(entrant, dumps)
            raise ArenaError(f"the executor failed with {described(error)}") from error


def _check_executor(executor: object) -> None:
    if hasattr(executor, "get_executor"):
        raise InvalidTypeError("executor is a Dask client: pass client.get_executor()")
    if isinstance(executor, type) or not callable(getattr(executor, "submit", None)):
        raise InvalidTypeError(
            "executor must be a concurrent.futures.Executor, such as ProcessPoolExecutor(), "
            f"not {checks.quote(executor)}"
        )
