"""What a duel decided."""

from typing import final

import attrs

from dnup._core.words import counted, tagged
from dnup.arena._result import Result
from dnup.arena._tabular import Tabular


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
        """A 95% interval for ``win_rate``. It does not allow for when the duel stopped."""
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

    def _seed(self) -> int:
        return self.seed

    def _totals(self) -> dict[str, object]:
        test = {"margin": self.margin, "alpha": self.alpha, "beta": self.beta}
        return {"is_better": self.is_better, **test, **self.result._totals()}

    def _rows(self) -> list[dict[str, object]]:
        rows = zip(self.result._rows(), self.result.copies, self.failures, strict=True)
        return [{**row, "copies": copies, "failures": failed} for row, copies, failed in rows]

    def _cells(self) -> list[tuple[str, ...]]:
        return self.result._cells()

    def _notes(self) -> list[str]:
        new, old = self.result.names
        gain = f"{100 * self.margin:g} points"
        answer = {
            True: f"Accepted: {new} is better than {old}.",
            False: f"Rejected: {new} is not better than {old} by {gain}.",
            None: f"Undecided after {counted(self.games, 'game')}.",
        }[self.is_better]
        risks = f"Margin {gain}, alpha {self.alpha:g}, beta {self.beta:g}."
        return [answer, risks, *self.result._notes()]

    def __repr__(self) -> str:
        rate = round(self.win_rate, 3)
        return tagged(
            "Verdict", {"is_better": self.is_better, "games": self.games, "win_rate": rate}
        )
