"""What a tournament found."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, final

import attrs

from dnup._core.words import tagged
from dnup.arena._stats.elo import fit
from dnup.arena._stats.tally import Tally
from dnup.arena._tabular import Tabular, duration, run_notes


class _Row(NamedTuple):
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
    _list: tuple[_Row, ...]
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

    def _seed(self) -> int:
        return self.seed

    def _totals(self) -> dict[str, object]:
        names = "players", "games", "planned", "cut_short"
        return {name: getattr(self, name) for name in names}

    def _rows(self) -> list[dict[str, object]]:
        timed = zip(self._list, self._seconds_per_move, strict=True)
        return [{**row._asdict(), "seconds_per_move": seconds} for row, seconds in timed]

    def _cells(self) -> list[tuple[str, ...]]:
        cells: list[tuple[str, ...]] = [
            ("bot", "rating", "95% interval", "seats", "win rate", "time a move")
        ]
        for row, seconds in zip(self._list, self._seconds_per_move, strict=True):
            interval = f"{row.low:+z.0f} to {row.high:+z4.0f}"
            played = str(row.seats), f"{row.wins / max(row.seats, 1):.1%}", duration(seconds)
            cells.append((row.name, f"{row.rating:+z.0f}", interval, *played))
        return cells

    def _notes(self) -> list[str]:
        return run_notes(self, self.players, self.failures.items())

    def __repr__(self) -> str:
        rounded = {name: round(rating) for name, rating in self.ratings.items()}
        return tagged("Ratings", {"games": self.games, "ratings": rounded})


def ratings_of(
    tally: Tally, names: Sequence[str], players: int, planned: int, seed: int
) -> Ratings:
    """Return what the games counted so far show."""
    rows = [
        _Row(name, rating, rating - reach, rating + reach, seats, wins, failures)
        for name, (rating, reach), seats, wins, failures in zip(
            names,
            fit(tally.deals(), len(names)),
            tally.seats,
            tally.wins,
            tally.failures,
            strict=True,
        )
    ]
    order = sorted(range(len(rows)), key=lambda bot: -round(rows[bot].rating, 6))
    return Ratings(
        players=players,
        games=tally.games,
        planned=planned,
        seed=seed,
        list=tuple(rows[bot] for bot in order),
        seconds_per_move=tuple(tally.seconds[bot] / max(tally.moves[bot], 1) for bot in order),
    )
