"""What a comparison found."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, final

import attrs

from dnup._core.words import tagged
from dnup.arena._stats.intervals import interval
from dnup.arena._stats.tally import Tally
from dnup.arena._tabular import Tabular, duration, run_notes

_HEADINGS = ("bot", "win rate", "95% interval", "mean score", "time a move")


@final
@attrs.frozen(kw_only=True, repr=False)
class Result(Tabular):
    """What :func:`compare` found. Every tuple is in the order of ``bots``.

    It prints as a table and shows itself in a notebook. Two results are equal if all but their
    times are. With no games, rates, scores and times are 0 and each interval is from 0 to 1.
    """

    names: tuple[str, ...]
    """The bots' names."""
    games: int
    """The games played, those cut short included."""
    planned: int
    """The games asked for. If Ctrl-C or a failure stopped the run, this is more than ``games``."""
    seed: int
    """The seed that plays these games again, whether it was given or drawn."""
    wins: tuple[int, ...]
    """The games that each bot won."""
    intervals: tuple[tuple[float, float], ...]
    """A 95% interval ``(low, high)`` for each win rate, which allows for the shared deals."""
    mean_scores: tuple[float, ...]
    """The mean final scores. A game cut short counts as it stood."""
    seconds_per_move: tuple[float, ...] = attrs.field(eq=False)
    """The mean time on the clock that each bot took for a move, its ``observe`` included."""
    failures: tuple[int, ...] = attrs.Factory(lambda self: (0,) * len(self.names), takes_self=True)
    """How often each bot forfeited. The exports have this only if one did."""
    copies: tuple[int, ...] = attrs.Factory(lambda self: (1,) * len(self.names), takes_self=True)
    """How many seats each row stands for. The exports have this only if a row is pooled."""
    by_position: "Result | None" = None
    """From :func:`compare`, the same games with a row for each position, whichever bot had it:
    the seat with the game's first move, the seat after that, and so on."""

    @property
    def win_rates(self) -> tuple[float, ...]:
        """Each bot's share of all the games, from 0 to 1. In a pooled row, that of one copy."""
        rows = zip(self.wins, self.copies, strict=True)
        return tuple(wins / max(self.games * copies, 1) for wins, copies in rows)

    @property
    def cut_short(self) -> int:
        """The games that nobody won: they reached ``max_moves``, or every bot forfeited."""
        return self.games - sum(self.wins)

    @property
    def stopped_early(self) -> bool:
        """Whether Ctrl-C or a failure stopped the run before all its games were played."""
        return self.games < self.planned

    def _seed(self) -> int:
        return self.seed

    def _totals(self) -> dict[str, object]:
        return {"games": self.games, "planned": self.planned, "cut_short": self.cut_short}

    def _rows(self) -> list[dict[str, object]]:
        return [
            {
                "name": name,
                "wins": self.wins[bot],
                "win_rate": self.win_rates[bot],
                "low": self.intervals[bot][0],
                "high": self.intervals[bot][1],
                "mean_score": self.mean_scores[bot],
                "seconds_per_move": self.seconds_per_move[bot],
                **({"copies": self.copies[bot]} if max(self.copies) > 1 else {}),
                **({"failures": self.failures[bot]} if any(self.failures) else {}),
            }
            for bot, name in enumerate(self.names)
        ]

    def _cells(self) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = [_HEADINGS]
        for bot, name in enumerate(self.names):
            low, high = self.intervals[bot]
            figures = (
                f"{self.win_rates[bot]:.1%}",
                f"{low:.1%} to {high:5.1%}",
                f"{self.mean_scores[bot]:z.2f}",
                duration(self.seconds_per_move[bot]),
            )
            label = name if self.copies[bot] == 1 else f"{name} (each of {self.copies[bot]})"
            rows.append((label, *(figures if self.games else "----")))
        return rows

    def _notes(self) -> list[str]:
        return run_notes(self, sum(self.copies), zip(self.names, self.failures, strict=True))

    def __repr__(self) -> str:
        rates = tuple(round(rate, 3) for rate in self.win_rates)
        return tagged("Result", {"games": self.games, "names": self.names, "win_rates": rates})

    def __getstate__(self) -> dict[str, object]:
        return attrs.asdict(self, recurse=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An older pickle lacks the fields that have defaults.
        Result.__init__(self, **state)


def result_of(
    tally: Tally, names: Sequence[str], copies: Sequence[int], planned: int, seed: int
) -> Result:
    """Return what the games counted so far show."""
    intervals = []
    for row, seats in enumerate(copies):
        deals: Counter[tuple[int, int]] = Counter()
        for (_, winners), times in tally.deals().items():
            deals[len(winners), winners.count(row)] += times
        low, high = interval(deals)
        intervals.append((low / seats, high / seats))
    return Result(
        names=tuple(names),
        games=tally.games,
        planned=planned,
        seed=seed,
        wins=tuple(tally.wins),
        intervals=tuple(intervals),
        mean_scores=_means(tally.scores, tally.seats),
        seconds_per_move=_means(tally.seconds, tally.moves),
        failures=tuple(tally.failures),
        copies=tuple(copies),
    )


def _means(totals: Sequence[float], counts: Sequence[int]) -> tuple[float, ...]:
    return tuple(total / max(count, 1) for total, count in zip(totals, counts, strict=True))
