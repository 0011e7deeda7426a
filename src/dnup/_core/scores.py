"""What the games' score sheets have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

import attrs

from dnup._core.errors import InvalidValueError, check_names, translator
from dnup._core.language import Translator
from dnup._core.values import Immutable
from dnup._core.words import columns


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

    def describe(self, names: Sequence[str] = (), *, language: str = "en") -> str:
        """Return the table that ``print`` shows, in a ``language``. ``names`` replace its own."""
        check_names(names)
        tr, seats = translator(names or self.names, language), range(self.players)
        named = [
            tr.name(seat) or tr.within("heading", "seat {number}", number=seat) for seat in seats
        ]
        rows = [[self._round_word(tr), *named]]
        for index in range(len(self.points)):
            rows.append([str(index + 1), *(self._cell(tr, index, seat) for seat in seats)])
        rows.append([tr("total"), *map(str, self.scores)])
        won = None if self.winner is None else tr("{winner} has won", winner=tr.seat(self.winner))
        return "\n".join([self._heading(tr, won), *columns(rows)])

    def __str__(self) -> str:
        return self.describe()

    @abstractmethod
    def _heading(self, tr: Translator, won: str | None) -> str:
        """Write the line above the table, given the words for who has won."""

    @abstractmethod
    def _cell(self, tr: Translator, index: int, seat: int) -> str:
        """Write how a seat did in a round."""

    def _round_word(self, tr: Translator) -> str:
        return tr("round")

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
