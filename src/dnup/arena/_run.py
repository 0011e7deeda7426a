"""The one stream of outcomes: from a journal as far as it goes, and then from games played."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from typing import Protocol, SupportsIndex, TypeVar

from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.values import digest
from dnup.arena._errors import ArenaError, BotError
from dnup.arena._fixtures import Schedule
from dnup.arena._forfeits import OnFailure, warn
from dnup.arena._journal import FilePath, Journal
from dnup.arena._lineup import Lineup, fingerprint
from dnup.arena._outcome import Outcome
from dnup.arena._progress import Bar, progress_bar
from dnup.arena._ratings import Ratings
from dnup.arena._referee import Terms
from dnup.arena._result import Result
from dnup.arena._seating import Table
from dnup.arena._verdict import Verdict
from dnup.arena._workers.dispatch import Dispatcher
from dnup.arena._workers.interrupts import ctrl_c_put_off

FoundT_co = TypeVar("FoundT_co", bound=Result | Verdict | Ratings, covariant=True)


class Judge(Protocol[FoundT_co]):
    """What makes a result of the stream."""

    @property
    def question(self) -> Mapping[str, object]:
        """What a journal must also agree on."""

    def add(self, outcome: Outcome) -> bool:
        """Count a game, and say whether that settles the question."""

    def status(self) -> str:
        """Say how things stand, for the progress bar."""

    def found(self) -> FoundT_co:
        """Return what the games so far show."""


class Run:
    """The games of one call, whose arguments are checked at once. It can be played once."""

    def __init__(
        self,
        new_game: Callable[..., object],
        lineup: Lineup,
        tables: Iterable[Table],
        *,
        games: SupportsIndex,
        seed: SupportsIndex | None,
        executor: Executor | None,
        progress: bool | None,
        max_moves: SupportsIndex,
        on_failure: OnFailure,
        journal: FilePath | None,
        share_deals: bool = True,
        keeps_records: bool = False,
        is_open_ended: bool = False,
    ) -> None:
        self.names = tuple(entrant.name for entrant in lineup.entrants)
        self.planned = checks.integer(games, "games", 1)
        self._journal = None if journal is None else Journal(journal)
        self.seed = checked_seed(self._journal.seed() if self._journal and seed is None else seed)
        self._schedule = Schedule(new_game, tables, self.planned, self.seed, share_deals)
        self._lineup = lineup
        self._terms = Terms.of(max_moves, on_failure, keeps_records)
        self._dispatcher = Dispatcher(lineup, executor, self._terms)
        self._bar = progress_bar(progress, None if is_open_ended else self.planned)
        self._warned: set[int] = set()

    def stream(self, judge: Judge[FoundT_co] | None = None) -> Generator[Outcome, None, None]:
        """Yield the games in order. Closing the generator withdraws those not yet started."""
        with ExitStack() as stack:
            kept: Iterator[Outcome] = iter(())
            if self._journal:
                call = {**(judge.question if judge else {"call": "outcomes"}), **self._call()}
                kept = stack.enter_context(self._journal.opened(call))
            stack.callback(self._dispatcher.cancel)
            bar, status = stack.enter_context(self._bar), judge.status if judge else str
            done = 0
            for outcome in kept:
                done += 1
                bar.advance(status, is_new=False)
                yield outcome
            for outcome in self._dispatcher.play(self._schedule.fixtures(done)):
                if self._journal:
                    self._journal.add(outcome)
                self._warn(outcome, bar)
                bar.advance(status, is_new=True)
                yield outcome

    def judged(self, judge: Judge[FoundT_co]) -> FoundT_co:
        """Return what a judge makes of the games. Neither Ctrl-C nor a failure loses any."""
        last, failure = -1, None  # ``last`` is the number of the last game that needs no counting.

        def count(outcomes: Iterable[Outcome]) -> None:
            nonlocal last
            for outcome in outcomes:
                with ctrl_c_put_off():  # No game is ever half counted.
                    if outcome.number > last:
                        last = outcome.number
                        if judge.add(outcome):
                            last = self.planned
                            return

        try:
            with closing(self.stream(judge)) as stream:
                count(stream)
        except KeyboardInterrupt:
            pass
        except ArenaError as error:
            failure = error
        # After a bot's failure, later games are left out, so that the result is the same anywhere.
        if last < self.planned - 1 and not isinstance(failure, BotError):
            with suppress(KeyboardInterrupt):  # An impatient second Ctrl-C loses nothing either.
                count(self._dispatcher.salvage())
        found = judge.found()
        if failure is None:
            return found
        failure.partial = found
        failure.result = found if isinstance(found, Result) else None
        name = "result" if failure.result else "partial"
        failure.add_note(f"error.{name} has the games that were finished:\n{found}")
        raise failure

    def _call(self) -> dict[str, object]:
        """Return all that fixes the games."""
        start = self._schedule.first_start
        bots = enumerate(self._lineup.entrants)
        return {
            "seed": str(self.seed),
            "games": self.planned,
            "players": start.players,
            "share_deals": self._schedule.share_deals,
            "max_moves": self._terms.max_moves,
            "on_failure": "forfeit" if self._terms.forfeits else "raise",
            "names": self.names,
            **{f"the bot {each.name!r} (bots[{n}])": fingerprint(each.bot) for n, each in bots},
            "new_game": digest(start.key, start.seed).hex()[:8],
        }

    def _warn(self, outcome: Outcome, bar: Bar) -> None:
        for bot, reason in zip(outcome.seating, outcome.failures, strict=True):
            if reason and bot not in self._warned:
                self._warned.add(bot)
                bar.clear()
                warn(self.names[bot], outcome.number, reason)
