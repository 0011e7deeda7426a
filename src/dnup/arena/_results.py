"""What the arena finds: how one game went, and the answers to its three questions."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, final

import attrs

from dnup import GameState, Record
from dnup._core.values import Immutable
from dnup._core.words import counted, tagged
from dnup.arena._table import Table, Tabular, duration


@final
@attrs.frozen(kw_only=True)
class Outcome(Immutable):
    """One game of :func:`outcomes`. Every tuple is by seat. Times do not count in ``==``."""

    number: int
    """Which game this is, from 0."""
    deal: int
    """Games with the same number here were dealt the same cards, so they are not independent."""
    seating: tuple[int, ...]
    """The index in ``bots`` of each seat's bot."""
    starter: int
    """The seat that had the first move."""
    winner: int | None
    """The seat that gets the win. ``None`` if the game was cut short, or every bot forfeited."""
    scores: tuple[int, ...]
    """The final scores. That of a seat that was forfeited is the stand-in's."""
    moves: tuple[int, ...]
    """How many moves each seat made."""
    seconds: tuple[float, ...] = attrs.field(eq=False)
    """The time on the clock that each bot took."""
    failures: tuple[str | None, ...]
    """Why each bot forfeited, or ``None`` if it did not."""
    record: Record[GameState[Any]] | None = None
    """The game itself, if it was asked for."""


@final
@attrs.frozen(kw_only=True, repr=False)
class Result(Tabular):
    """What :func:`compare` found. Every tuple is in the order of ``bots``.

    It prints as a table and shows itself in a notebook. Two results are equal if all but their
    times and ``resumed`` are. With no games, rates, scores and times are 0 and each interval
    is from 0 to 1.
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
    """The mean final scores. A game cut short counts as it stood, and a forfeit not at all."""
    seconds_per_move: tuple[float, ...] = attrs.field(eq=False)
    """The mean time on the clock that each bot took for a move, its ``observe`` included."""
    failures: tuple[int, ...] = attrs.Factory(lambda self: (0,) * len(self.names), takes_self=True)
    """How often each bot forfeited. The exports have this only if one did."""
    copies: tuple[int, ...] = attrs.Factory(lambda self: (1,) * len(self.names), takes_self=True)
    """How many seats each row stands for. The exports have this only if a row is pooled."""
    by_position: "Result | None" = None
    """From :func:`compare`, the same games with a row for each position, whichever bot had it:
    the seat with the game's first move, the seat after that, and so on."""
    resumed: int = attrs.field(default=0, eq=False)
    """How many of the games came from the journal. The exports have this only if some did."""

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

    def _table(self) -> Table:
        rows: list[dict[str, object]] = []
        cells: list[tuple[str, ...]] = [
            ("bot", "win rate", "95% interval", "mean score", "time a move")
        ]
        for bot, name in enumerate(self.names):
            rate, (low, high) = self.win_rates[bot], self.intervals[bot]
            score, seconds = self.mean_scores[bot], self.seconds_per_move[bot]
            copies, failures = self.copies[bot], self.failures[bot]
            rows.append(
                {"name": name, "wins": self.wins[bot], "win_rate": rate, "low": low, "high": high}
                | {"mean_score": score, "seconds_per_move": seconds}
                | ({"copies": copies} if max(self.copies) > 1 else {})
                | ({"failures": failures} if any(self.failures) else {})
            )
            won = (f"{rate:.1%}", f"{low:.1%} to {high:5.1%}") if self.games else "--"
            means = (f"{score:z.2f}", duration(seconds)) if failures < self.games * copies else "--"
            cells.append((name if copies == 1 else f"{name} (each of {copies})", *won, *means))
        notes = _notes(self, sum(self.copies), zip(self.names, self.failures, strict=True))
        return Table(self.seed, _totals(self), rows, cells, notes)

    def __repr__(self) -> str:
        rates = tuple(round(rate, 3) for rate in self.win_rates)
        return tagged("Result", {"games": self.games, "names": self.names, "win_rates": rates})


@final
@attrs.frozen(kw_only=True, repr=False)
class Verdict(Tabular):
    """What :func:`duel` decided. It prints, shows itself and exports as a :class:`Result` does."""

    is_better: bool | None
    """``True`` if the new bot wins more than an even share, ``False`` if it does not win
    ``margin`` more, and ``None`` if the games ended before either was sure."""
    margin: float
    """The gain in win rate that was looked for."""
    alpha: float
    """The chance of ``True`` for a bot that is no better."""
    beta: float
    """The chance of ``False`` for a bot that is better by the margin."""
    result: Result
    """The games, with a row for the new bot and a row for the copies of the old."""

    @property
    def games(self) -> int:
        """The games played."""
        return self.result.games

    @property
    def win_rate(self) -> float:
        """The new bot's share of the games."""
        return self.result.win_rates[0]

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for ``win_rate``. It allows for the duel's stopping on a run of luck."""
        return self.result.intervals[0]

    @property
    def failures(self) -> tuple[int, ...]:
        """How often the new bot forfeited, and how often a copy of the old one did."""
        return self.result.failures

    @property
    def seed(self) -> int:
        """The seed that plays this duel again."""
        return self.result.seed

    @property
    def stopped_early(self) -> bool:
        """Whether Ctrl-C or a failure stopped the duel."""
        return self.result.stopped_early

    @property
    def resumed(self) -> int:
        """How many of the games came from the journal."""
        return self.result.resumed

    def _table(self) -> Table:
        table, (new, old) = self.result._table(), self.result.names
        for row, copies, failures in zip(
            table.rows, self.result.copies, self.failures, strict=True
        ):
            row.update(copies=copies, failures=failures)
        gain = f"{100 * self.margin:g} points"
        answer = {
            True: f"Accepted: {new} is better than {old}.",
            False: f"Rejected: {new} is not better than {old} by {gain}.",
            None: f"Undecided after {counted(self.games, 'game')}.",
        }[self.is_better]
        risks = f"Margin {gain}, alpha {self.alpha:g}, beta {self.beta:g}."
        test = {"margin": self.margin, "alpha": self.alpha, "beta": self.beta}
        totals = {"is_better": self.is_better, **test, **table.totals}
        return table._replace(totals=totals, notes=[answer, risks, *table.notes])

    def __repr__(self) -> str:
        rate = round(self.win_rate, 3)
        return tagged(
            "Verdict", {"is_better": self.is_better, "games": self.games, "win_rate": rate}
        )


class Rated(NamedTuple):
    """One bot of a tournament."""

    name: str
    rating: float
    low: float
    high: float
    seats: int
    wins: int
    failures: int


@final
@attrs.frozen(kw_only=True, repr=False)
class Ratings(Tabular):
    """What :func:`tournament` found. Every mapping is by name, with the best bot first.

    It prints, shows itself and exports as a :class:`Result` does.
    """

    players: int
    """The seats in each game."""
    games: int
    """The games played, those cut short included."""
    planned: int
    """The games asked for."""
    seed: int
    """The seed that plays these games again."""
    resumed: int = attrs.field(default=0, eq=False)
    """How many of the games came from the journal. The exports have this only if some did."""
    _list: tuple[Rated, ...]
    _seconds_per_move: tuple[float, ...] = attrs.field(eq=False)

    @property
    def ratings(self) -> Mapping[str, float]:
        """Elo ratings with a mean of 0. A seat's chance of winning goes as 10^(rating/400)."""
        return {row.name: row.rating for row in self._list}

    @property
    def intervals(self) -> Mapping[str, tuple[float, float]]:
        """A 95% interval ``(low, high)`` for each rating, which allows for the shared deals."""
        return {row.name: (row.low, row.high) for row in self._list}

    @property
    def seats(self) -> Mapping[str, int]:
        """How many seats each bot had in all. With few bots, one has several in a game."""
        return {row.name: row.seats for row in self._list}

    @property
    def wins(self) -> Mapping[str, int]:
        """The games that each bot won."""
        return {row.name: row.wins for row in self._list}

    @property
    def failures(self) -> Mapping[str, int]:
        """How many of its seats each bot forfeited."""
        return {row.name: row.failures for row in self._list}

    @property
    def cut_short(self) -> int:
        """The games that nobody won. They do not count in the ratings."""
        return self.games - sum(self.wins.values())

    @property
    def stopped_early(self) -> bool:
        """Whether Ctrl-C or a failure stopped the run before all its games were played."""
        return self.games < self.planned

    def _table(self) -> Table:
        rows: list[dict[str, object]] = []
        cells: list[tuple[str, ...]] = [
            ("bot", "rating", "95% interval", "seats", "win rate", "time a move")
        ]
        for row, seconds in zip(self._list, self._seconds_per_move, strict=True):
            rows.append({**row._asdict(), "seconds_per_move": seconds})
            interval = f"{row.low:+z.0f} to {row.high:+z4.0f}"
            played = str(row.seats), f"{row.wins / max(row.seats, 1):.1%}", duration(seconds)
            cells.append((row.name, f"{row.rating:+z.0f}", interval, *played))
        notes = _notes(self, self.players, self.failures.items())
        return Table(self.seed, {"players": self.players, **_totals(self)}, rows, cells, notes)

    def __repr__(self) -> str:
        rounded = {name: round(rating) for name, rating in self.ratings.items()}
        return tagged("Ratings", {"games": self.games, "ratings": rounded})


def _totals(run: Result | Ratings) -> dict[str, object]:
    resumed = {"resumed": run.resumed} if run.resumed else {}
    return {"games": run.games, "planned": run.planned, "cut_short": run.cut_short, **resumed}


def _notes(run: Result | Ratings, players: int, failures: Iterable[tuple[str, int]]) -> list[str]:
    games = counted(run.games, "game")
    if run.stopped_early:
        games = f"Stopped early: {run.games} of {counted(run.planned, 'game')}"
    forfeits = ", ".join(f"{count} by {name}" for name, count in failures if count)
    return [
        f"{games}, {run.cut_short} cut short. An even match is {1 / players:.1%}.",
        *([f"{counted(run.resumed, 'game')} came from the journal."] if run.resumed else []),
        *([f"Forfeits: {forfeits}."] if forfeits else []),
        f"Seed {run.seed}.",
    ]
