"""Running totals of games, in room that does not grow with their number."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dnup.arena._outcome import Outcome

NOBODY = -1


class Deal(NamedTuple):
    """How the games on one deal went. Both tuples are sorted, so that few deals differ."""

    table: tuple[int, ...]
    """The row of each seat."""
    winners: tuple[int, ...]
    """The row that won each game, or ``NOBODY``."""


class Tally:
    """Totals by row. A row is a bot, the copies of a bot, or a position at the table."""

    def __init__(self, rows: int) -> None:
        self.games = 0
        self.seats = [0] * rows
        self.wins = [0] * rows
        self.scores = [0] * rows
        self.moves = [0] * rows
        self.seconds = [0.0] * rows
        self.failures = [0] * rows
        self._earlier: Counter[Deal] = Counter()
        self._latest: dict[int, Deal] = {}

    def add(self, outcome: Outcome, rows: Sequence[int]) -> None:
        """Count a game, given each seat's row. The games of a deal must come together."""
        self.games += 1
        for seat, row in enumerate(rows):
            self.seats[row] += 1
            self.wins[row] += seat == outcome.winner
            self.scores[row] += outcome.scores[seat]
            self.moves[row] += outcome.moves[seat]
            self.seconds[row] += outcome.seconds[seat]
            self.failures[row] += outcome.failures[seat] is not None
        table, winners = self._latest.pop(outcome.deal, (tuple(sorted(rows)), ()))
        self._earlier.update(self._latest.values())
        winner = NOBODY if outcome.winner is None else rows[outcome.winner]
        self._latest = {outcome.deal: Deal(table, tuple(sorted((*winners, winner))))}

    def deals(self) -> Counter[Deal]:
        """Return how many deals went each way."""
        return self._earlier + Counter(self._latest.values())
