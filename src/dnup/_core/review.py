"""The verdict on one move. The bots make it, and it lies here so that it can have JSON."""

from collections.abc import Sequence
from typing import Generic, TypeVar, final

import attrs

from dnup._core.errors import translator
from dnup._core.values import Immutable

MoveT_co = TypeVar("MoveT_co", covariant=True)


@final
@attrs.frozen(kw_only=True)
class Review(Immutable, Generic[MoveT_co]):
    """One move of a game, as :func:`analyze` judged it from the mover's view."""

    number: int
    """Its place among the record's moves, from 1."""

    seat: int
    """Who made it."""

    move: MoveT_co
    """The move that was made."""

    value: float
    """The estimated chance, from 0 to 1, that the seat wins the whole game after it."""

    best: MoveT_co
    """The move that did best, which may be the one that was made."""

    best_value: float
    """The same chance after ``best``. It is never below ``value``."""

    is_mistake: bool
    """Whether a second, separate test confirmed the loss. If not, the difference may be noise."""

    points_lost: float = 0.0
    """How many more points ``best`` scores in this round, on average.

    It is 0 unless the game is as good as decided, so that chances cannot tell moves apart.
    """

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return the line that ``print`` shows, with ``names`` by seat."""
        who = translator(names, "en").seat(self.seat)
        line = f"Move {self.number}, {who}: {self.move} wins about {self.value:.0%} of games."
        if self.best == self.move:
            return line
        verdict = "Better" if self.is_mistake else "Perhaps better"
        more = f", and scores {self.points_lost:.1f} more points" if self.points_lost else ""
        return f"{line} {verdict}: {self.best} wins about {self.best_value:.0%}{more}."

    def __str__(self) -> str:
        return self.describe()
