"""What the games' score sheets have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

import attrs

from dnup._core.errors import InvalidValueError, check_names
from dnup._core.values import Immutable
from dnup._core.words import columns, namer


@attrs.frozen
class AnyScoreSheet(Immutable):
    """The points of each round so far."""

    players: int
    """The number of seats, which count from 0."""
    names: tuple[str, ...]
    """The players' names by seat, or ``()`` if nobody is named."""
    points: tuple[tuple[int, ...], ...]
    """For each round that has been entered, the points that it gave each seat."""
    scores: tuple[int, ...]
    """The totals, by seat."""
    winner: int | None
    """The winning seat, or ``None`` while the game goes on."""

    @property
    def is_over(self) -> bool:
        """Whether someone has won."""
        return self.winner is not None

    @property
    def round(self) -> int:
        """The round to enter next, from 1, or once the game is over its last."""
        return len(self.points) + (not self.is_over)

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return the table that ``print`` shows, with ``names`` by seat in place of its own."""
        check_names(names)
        names, seats = names or self.names, range(self.players)
        rows = [["round", *map(namer(names), seats)]]
        for index in range(len(self.points)):
            rows.append([str(index + 1), *(self._cell(index, seat) for seat in seats)])
        rows.append(["total", *map(str, self.scores)])
        status = None if self.winner is None else f"{namer(names)(self.winner)} has won"
        return "\n".join([self._heading(status, names), *columns(rows)])

    def __str__(self) -> str:
        return self.describe()

    @abstractmethod
    def _heading(self, won: str | None, names: Sequence[str]) -> str:
        """Write the line above the table, given the words for who has won."""

    @abstractmethod
    def _cell(self, index: int, seat: int) -> str:
        """Write how a seat did in a round."""

    def _check_unfinished(self) -> None:
        if self.is_over:
            raise InvalidValueError(
                f"there is no further round: seat {self.winner} won the game in round {self.round}"
            )

    def _with(self, **changes: object) -> Self:
        """Return this sheet with other values in some fields, which no constructor takes."""
        sheet = object.__new__(type(self))
        for name, value in (attrs.asdict(self, recurse=False) | changes).items():
            object.__setattr__(sheet, name, value)
        return sheet
