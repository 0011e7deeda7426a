"""Running totals of games, in the same room however many there are."""

from collections import Counter
from collections.abc import Mapping
from operator import add
from typing import TypeAlias

import attrs

from dnup.arena._intervals import interval
from dnup.arena._referee import Outcome
from dnup.arena._result import Result

_Deal: TypeAlias = tuple[int, tuple[int, ...]]
"""The games played of one deal, and each bot's wins in them."""


@attrs.frozen
class Tally:
    """Totals by bot. A game makes a new tally, so Ctrl-C cannot leave one half counted."""

    scores: tuple[int, ...]
    moves: tuple[int, ...]
    seconds: tuple[float, ...]
    deals: Mapping[_Deal, int]
    """How many deals went each way, the latest included."""
    latest: _Deal | None = None
    last_number: int = -1

    @classmethod
    def empty(cls, players: int) -> "Tally":
        """Return the tally of no games."""
        return cls((0,) * players, (0,) * players, (0.0,) * players, {})

    def after(self, outcome: Outcome) -> "Tally":
        """Count a game. Games come in order, perhaps with gaps; one seen before is ignored."""
        if outcome.number <= self.last_number:
            return self
        players = len(self.scores)
        deals = dict(self.deals)
        games, wins = 0, (0,) * players
        if self.latest and outcome.number // players == self.last_number // players:
            games, wins = self.latest
            deals[self.latest] -= 1
        latest = games + 1, tuple(won + (bot == outcome.winner) for bot, won in enumerate(wins))
        deals[latest] = deals.get(latest, 0) + 1
        return Tally(
            tuple(map(add, self.scores, outcome.scores)),
            tuple(map(add, self.moves, outcome.moves)),
            tuple(map(add, self.seconds, outcome.seconds)),
            deals,
            latest,
            outcome.number,
        )

    def result(self, names: tuple[str, ...], planned: int, seed: int) -> Result:
        """Return what the games counted so far show."""
        by_bot: list[Counter[tuple[int, int]]] = [Counter() for _ in names]
        for (played, wins), times in self.deals.items():
            for deals, won in zip(by_bot, wins, strict=True):
                deals += {(played, won): times}
        games = sum(played * times for (played, _), times in self.deals.items())
        return Result(
            names=names,
            games=games,
            planned=planned,
            seed=seed,
            wins=tuple(sum(won * times for (_, won), times in d.items()) for d in by_bot),
            intervals=tuple(map(interval, by_bot)),
            mean_scores=tuple(total / max(games, 1) for total in self.scores),
            seconds_per_move=tuple(
                seconds / max(moves, 1)
                for seconds, moves in zip(self.seconds, self.moves, strict=True)
            ),
        )
