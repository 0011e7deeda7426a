"""What a comparison found, and its forms for people and for programs."""

import csv
import io
import json
from typing import final

import attrs

from dnup._core.values import Immutable
from dnup._core.words import counted, tagged
from dnup.arena._tables import as_html, as_text

_HEADINGS = ("bot", "win rate", "95% interval", "mean score", "time a move")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")


@final
@attrs.frozen(kw_only=True, repr=False)
class Result(Immutable):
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

    @property
    def win_rates(self) -> tuple[float, ...]:
        """Each bot's share of all the games, from 0 to 1."""
        return tuple(wins / max(self.games, 1) for wins in self.wins)

    @property
    def cut_short(self) -> int:
        """The games that reached ``max_moves``. Nobody won them."""
        return self.games - sum(self.wins)

    @property
    def stopped_early(self) -> bool:
        """Whether Ctrl-C or a failure stopped the run before all its games were played."""
        return self.games < self.planned

    def to_json(self) -> str:
        """Return a JSON object. The seed is a string, as JavaScript would round the number."""
        return json.dumps(
            {**self._totals(), "seed": str(self.seed), "bots": self._rows()}, indent=2
        )

    def to_csv(self) -> str:
        """Return CSV with a header and a row for each bot.

        A name that a spreadsheet would run as a formula gets an apostrophe in front.
        """
        rows = [{**row, **self._totals()} for row in self._rows()]
        for row, name in zip(rows, self.names, strict=True):
            if name.startswith(_FORMULA_SIGNS) or name.lstrip().startswith(_FORMULA_SIGNS):
                row["name"] = f"'{name}"
        return "".join(map(_csv_line, [list[object](rows[0]), *(list(r.values()) for r in rows)]))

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
                _duration(self.seconds_per_move[bot]),
            )
            rows.append((name, *(figures if self.games else "----")))
        return rows

    def _notes(self) -> list[str]:
        games = counted(self.games, "game")
        if self.stopped_early:
            games = f"Stopped early: {self.games} of {counted(self.planned, 'game')}"
        return [
            f"{games}, {self.cut_short} cut short. An even match is {1 / len(self.names):.1%}.",
            f"Seed {self.seed}.",
        ]

    def __str__(self) -> str:
        return as_text(self._cells(), self._notes())

    def __repr__(self) -> str:
        rates = tuple(round(rate, 3) for rate in self.win_rates)
        return tagged("Result", {"games": self.games, "names": self.names, "win_rates": rates})

    def _repr_html_(self) -> str:
        return as_html(self._cells(), self._notes())


def _duration(seconds: float) -> str:
    for unit, size in (("us", 1e-6), ("ms", 1e-3)):
        if seconds / size < 999.95:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds:.1f} s"


def _csv_line(cells: list[object]) -> str:
    # The writer quotes only the line ends that it uses itself, so it is left to use both.
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"
