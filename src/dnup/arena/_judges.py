"""What ``compare``, ``duel`` and ``tournament`` each make of the stream of outcomes."""

from collections import Counter

import attrs

from dnup.arena._outcome import Outcome
from dnup.arena._ratings import Ratings, ratings_of
from dnup.arena._result import Result, result_of
from dnup.arena._run import Run
from dnup.arena._stats.sequential import SequentialTest
from dnup.arena._stats.tally import NOBODY, Tally
from dnup.arena._tabular import printable
from dnup.arena._verdict import Verdict


class Comparison:
    """Counts the wins by bot, and by position from the starter."""

    def __init__(self, run: Run, pooled: bool) -> None:
        self.question = {"call": "compare"}
        self._run = run
        self._names = tuple(dict.fromkeys(run.names)) if pooled else run.names
        self._rows = [self._names.index(n) if pooled else bot for bot, n in enumerate(run.names)]
        self._bots, self._positions = Tally(len(self._names)), Tally(len(run.names))

    def add(self, outcome: Outcome) -> bool:
        """Count a game."""
        seats = range(len(outcome.seating))
        self._bots.add(outcome, [self._rows[bot] for bot in outcome.seating])
        self._positions.add(outcome, [(seat - outcome.starter) % len(seats) for seat in seats])
        return False

    def status(self) -> str:
        """Leave the bar plain."""
        return ""

    def found(self) -> Result:
        """Return the win rates."""
        run, players = self._run, len(self._rows)
        copies = list(Counter(self._rows).values())
        positions = ["starter", *(f"starter + {after}" for after in range(1, players))]
        return attrs.evolve(
            result_of(self._bots, self._names, copies, run.planned, run.seed),
            by_position=result_of(self._positions, positions, [1] * players, run.planned, run.seed),
        )


class Duel:
    """Weighs the evidence after each whole deal. Bot 0 is the new one."""

    def __init__(self, run: Run, players: int, test: SequentialTest) -> None:
        self._settings = {"margin": test.margin, "alpha": test.alpha, "beta": test.beta}
        self.question = {"call": "duel", **self._settings}
        self._run, self._players, self._test = run, players, test
        self._tally = Tally(2)
        self._evidence = 0.0

    def add(self, outcome: Outcome) -> bool:
        """Count a game, and say whether the test is sure."""
        players = self._players
        self._tally.add(outcome, outcome.seating)
        # Once a game is missing, as after Ctrl-C, the test would depend on the executor.
        if self._tally.games == outcome.number + 1 and self._tally.games % players == 0:
            shares: Counter[float] = Counter()
            for (_, winners), times in self._tally.deals().items():
                # A game that nobody won is shared evenly, so that it favours neither bot.
                shares[(winners.count(0) + winners.count(NOBODY) / players) / players] += times
            self._evidence = self._test.evidence(shares)
        return self._test.answer(self._evidence) is not None

    def status(self) -> str:
        """Say how near the test is to an answer."""
        no, yes = self._test.bounds
        rate = self._tally.wins[0] / max(self._tally.games, 1)
        return f"won {rate:.1%}, evidence {self._evidence:+.1f} ({no:+.1f} to {yes:+.1f})"

    def found(self) -> Verdict:
        """Return the verdict."""
        run, is_better = self._run, self._test.answer(self._evidence)
        planned = run.planned if is_better is None else self._tally.games
        result = result_of(self._tally, run.names, [1, self._players - 1], planned, run.seed)
        return Verdict(is_better=is_better, result=result, **self._settings)


class Tournament:
    """Counts who won at which tables."""

    def __init__(self, run: Run, players: int) -> None:
        self.question = {"call": "tournament"}
        self._run, self._players = run, players
        self._tally = Tally(len(run.names))

    def add(self, outcome: Outcome) -> bool:
        """Count a game."""
        self._tally.add(outcome, outcome.seating)
        return False

    def status(self) -> str:
        """Name the bot with the best win rate."""
        tally = self._tally
        rates = [wins / max(seats, 1) for wins, seats in zip(tally.wins, tally.seats, strict=True)]
        return f"{printable(self._run.names[rates.index(max(rates))])[:20]} leads"

    def found(self) -> Ratings:
        """Return the ratings."""
        run = self._run
        return ratings_of(self._tally, run.names, self._players, run.planned, run.seed)
