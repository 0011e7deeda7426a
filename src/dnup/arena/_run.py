"""A run: the one stream of outcomes, and the three judges that each make a result of it."""

import os
import sys
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, suppress
from itertools import islice
from types import MappingProxyType
from typing import Any, Generic, SupportsIndex, TypeVar

import attrs

from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import MissingExtraError, needs
from dnup._core.values import digest
from dnup.arena._errors import ArenaError, BotError
from dnup.arena._identity import code_files, digest_of
from dnup.arena._journal import FilePath, Journal
from dnup.arena._referee import Lineup, warn
from dnup.arena._results import Outcome, Rated, Ratings, Result, Verdict
from dnup.arena._schedule import Circle, Schedule
from dnup.arena._statistics import NOBODY, Z_FIXED, Z_SEQUENTIAL, SequentialTest, Tally, fit
from dnup.arena._table import in_ascii
from dnup.arena._workers import Dispatcher, ctrl_c_put_off
from dnup.bots import ProcessBot

FoundT = TypeVar("FoundT", Result, Verdict, Ratings)


class Judge(Generic[FoundT]):
    """Makes a result of the stream."""

    question: Mapping[str, object]
    """What a journal must also agree on."""

    def __init__(self, run: "Run") -> None:
        self._run: Run = run
        self._tally = Tally(len(run.names))

    def add(self, outcome: Outcome) -> bool:
        """Count a game, and say whether that settles the question."""
        self._tally.add(outcome, outcome.seating)
        return False

    def status(self) -> str:
        """Say how things stand, for the progress bar."""
        return ""

    @abstractmethod
    def found(self) -> FoundT:
        """Return what the games so far show."""


class Run:
    """The games of one call, whose arguments are checked at once. It can be played once."""

    def __init__(
        self,
        new_game: Callable[..., object],
        lineup: Lineup,
        circles: Iterable[Circle],
        games: SupportsIndex,
        seed: SupportsIndex | None,
        executor: Executor | None,
        progress: bool | None,
        journal: FilePath | None,
        share_deals: bool = True,
    ) -> None:
        self._lineup, self.names = lineup, lineup.names
        self.planned = checks.integer(games, "games", 1)
        self._journal = None if journal is None else Journal(journal, lineup)
        self.seed = checked_seed(self._journal.seed() if self._journal and seed is None else seed)
        self._schedule = Schedule(new_game, circles, self.seed, share_deals)
        self.players = self._schedule.first_start.players
        self._dispatcher, self._new_bar = Dispatcher(lineup, executor), _progress_bar(progress)
        self.resumed = self._kept = 0
        programs = (bot for bot in lineup.bots if isinstance(bot, ProcessBot))
        paths = {path for program in programs for path in code_files(program)}
        self._programs = {path: (_modified(path), digest_of(path)) for path in paths}

    def stream(
        self, judge: Judge[Any] | None = None, keeps_records: bool = False
    ) -> Generator[Outcome, None, None]:
        """Yield the games in order, the journal's first. Closing it withdraws the rest."""
        journal, schedule, status = self._journal, self._schedule, judge.status if judge else str
        schedule.recorded = journal.samples if journal else keeps_records * self.planned
        warned: set[int] = set()
        with ExitStack() as stack:
            if journal:
                call = {**(judge.question if judge else {"call": "outcomes"}), **self._call()}
                stack.enter_context(journal.opened(call, schedule))
            stack.callback(self._dispatcher.cancel)
            total = None if isinstance(judge, Duel) else self.planned
            bar = self._new_bar and stack.enter_context(self._new_bar(total))
            for outcome in islice(journal.games() if journal else (), self.planned):
                self._kept += 1
                if bar is not None:
                    bar.advance(status(), is_new=False)
                yield outcome
            for outcome in self._dispatcher.play(schedule.fixtures(self._kept, self.planned)):
                if path := self._edited():
                    raise ArenaError(
                        f"the file {path!r} was changed during the run, so that later games would "
                        "be another program's"
                    )
                if journal:
                    journal.add(outcome)
                for bot, reason in zip(outcome.seating, outcome.failures, strict=True):
                    if reason and bot not in warned:
                        warned.add(bot)
                        if bar is not None:
                            bar.clear()
                        warn(self.names[bot], outcome.number, reason)
                if bar is not None:
                    bar.advance(status(), is_new=True)
                is_sample = outcome.record is not None
                yield attrs.evolve(outcome, record=None) if journal and is_sample else outcome

    def judged(self, judge: Judge[FoundT]) -> FoundT:
        """Return what a judge makes of the games. Neither Ctrl-C nor a failure loses any."""
        last, failure = -1, None  # ``last`` is the number of the last game that needs no counting.

        def count(outcomes: Iterable[Outcome]) -> None:
            nonlocal last
            for outcome in outcomes:
                with ctrl_c_put_off():  # No game is ever half counted.
                    if outcome.number > last:
                        last = outcome.number
                        self.resumed += last < self._kept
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
        if last < self.planned - 1 and not (isinstance(failure, BotError) or self._edited()):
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

    def result(
        self, tally: Tally, names: Sequence[str], copies: Sequence[int], z: float = Z_FIXED
    ) -> Result:
        """Return the win rates in some totals, whose rows stand for so many seats each."""
        ends = ((tally.interval(row, z), seats) for row, seats in enumerate(copies))
        return Result(
            names=tuple(names),
            games=tally.games,
            planned=self.planned,
            seed=self.seed,
            wins=tuple(tally.wins),
            intervals=tuple((low / seats, high / seats) for (low, high), seats in ends),
            mean_scores=tally.mean_scores(),
            seconds_per_move=tally.seconds_per_move(),
            failures=tuple(tally.failures),
            copies=tuple(copies),
            resumed=self.resumed,
        )

    def _edited(self) -> str:
        """Name a file of a program's code that has changed. Each start of it reads that anew."""
        for path, (time, content) in self._programs.items():
            if _modified(path) != time and digest_of(path) != content:
                return path
        return ""

    def _call(self) -> dict[str, object]:
        """Return all that fixes the games, but for what the bots hold."""
        start = self._schedule.first_start
        rules: Any = getattr(start, "rules", None)
        options = {}
        if attrs.has(type(rules)):
            # Defaults are left out, so that a new option shuts no journal.
            usual, given = (attrs.asdict(each, recurse=False) for each in (type(rules)(), rules))
            options = {name: repr(value) for name, value in given.items() if value != usual[name]}
        return {
            "seed": str(self.seed),
            "players": start.players,
            "share_deals": self._schedule.share_deals,
            "max_moves": self._lineup.max_moves,
            "on_failure": self._lineup.on_failure,
            "names": self.names,
            "new_game's rules": options,
            "new_game": digest(start.key, start.seed).hex()[:8],
        }


class Comparison(Judge[Result]):
    """Counts the wins by bot, and by position from the starter."""

    def __init__(self, run: Run, pooled: bool) -> None:
        self._run, self.question = run, {"call": "compare"}
        self._names = tuple(dict.fromkeys(run.names)) if pooled else run.names
        self._rows = [self._names.index(n) if pooled else bot for bot, n in enumerate(run.names)]
        self._tally, self._positions = Tally(len(self._names)), Tally(run.players)

    def add(self, outcome: Outcome) -> bool:
        seats = range(len(outcome.seating))
        self._tally.add(outcome, [self._rows[bot] for bot in outcome.seating])
        self._positions.add(outcome, [(seat - outcome.starter) % len(seats) for seat in seats])
        return False

    def found(self) -> Result:
        players, copies = len(self._rows), list(Counter(self._rows).values())
        positions = ["starter", *(f"starter + {after}" for after in range(1, players))]
        by_position = self._run.result(self._positions, positions, [1] * players)
        by_bot = self._run.result(self._tally, self._names, copies)
        return attrs.evolve(by_bot, by_position=by_position)


class Duel(Judge[Verdict]):
    """Weighs the evidence after each whole deal. Bot 0 is the new one."""

    def __init__(self, run: Run, test: SequentialTest) -> None:
        super().__init__(run)
        self._settings = {"margin": test.margin, "alpha": test.alpha, "beta": test.beta}
        self.question = {"call": "duel", **self._settings}
        self._test, self._evidence = test, 0.0

    def add(self, outcome: Outcome) -> bool:
        super().add(outcome)
        players = self._run.players
        # Once a game is missing, as after Ctrl-C, the test would depend on the executor.
        if self._tally.games == outcome.number + 1 and self._tally.games % players == 0:
            shares: Counter[float] = Counter()
            for (_, winners), times in self._tally.deals().items():
                # A game that nobody won is shared evenly, so that it favours neither bot.
                shares[(winners.count(0) + winners.count(NOBODY) / players) / players] += times
            self._evidence = self._test.evidence(shares)
        return self._test.answer(self._evidence) is not None

    def status(self) -> str:
        no, yes = self._test.bounds
        rate = self._tally.wins[0] / max(self._tally.games, 1)
        return f"won {rate:.1%}, evidence {self._evidence:+.1f} ({no:+.1f} to {yes:+.1f})"

    def found(self) -> Verdict:
        run, is_better = self._run, self._test.answer(self._evidence)
        result = run.result(self._tally, run.names, [1, run.players - 1], Z_SEQUENTIAL)
        if is_better is not None:
            result = attrs.evolve(result, planned=result.games)
        return Verdict(is_better=is_better, result=result, **self._settings)


class Tournament(Judge[Ratings]):
    """Counts who won at which tables."""

    question = MappingProxyType({"call": "tournament"})

    def status(self) -> str:
        tally = self._tally
        rates = [wins / max(seats, 1) for wins, seats in zip(tally.wins, tally.seats, strict=True)]
        return f"{in_ascii(self._run.names[rates.index(max(rates))])[:20]} leads"

    def found(self) -> Ratings:
        run, tally = self._run, self._tally
        rows = []
        for bot, (rating, reach) in enumerate(fit(tally.deals(), len(run.names))):
            counts = tally.seats[bot], tally.wins[bot], tally.failures[bot]
            rows.append(Rated(run.names[bot], rating, rating - reach, rating + reach, *counts))
        order = sorted(range(len(rows)), key=lambda bot: -round(rows[bot].rating, 6))
        return Ratings(
            players=run.players,
            games=tally.games,
            planned=run.planned,
            seed=run.seed,
            resumed=run.resumed,
            list=tuple(rows[bot] for bot in order),
            seconds_per_move=tuple(tally.seconds_per_move()[bot] for bot in order),
        )


def _modified(path: str) -> float | None:
    return os.path.getmtime(path) if os.path.exists(path) else None


def _progress_bar(progress: bool | None) -> Callable[[int | None], Any] | None:
    """Return what makes a bar for so many games, if ``progress`` or a terminal asks for one."""
    is_terminal = False
    with suppress(AttributeError, ValueError):  # There is no stream, or it is closed.
        is_terminal = sys.stderr.isatty()
    if not (is_terminal if progress is None else checks.flag(progress, "progress")):
        return None
    try:
        with needs("arena"):
            from tqdm import tqdm
    except MissingExtraError:
        if progress is None:
            return None
        raise

    class Bar(tqdm):  # type: ignore[type-arg]
        # A process pool forks its workers, which is not safe beside tqdm's monitor thread.
        monitor_interval = 0

        def advance(self, status: str, *, is_new: bool) -> None:
            self.initial += not is_new  # A journal's games are no part of the rate.
            self.set_postfix_str(status, refresh=False)
            if not self.update() and self.n == 1:  # The first game shows at once.
                self.refresh()

    # Games come back in bursts, so the rate is the mean of the whole run.
    return lambda games: Bar(total=games, unit=" games", smoothing=0, miniters=1, leave=False)
