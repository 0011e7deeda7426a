"""Who sits at a real table."""

from collections.abc import Sequence

import dnup
from dnup._cli.errors import UsageError
from dnup._cli.language import tr


class Seating:
    """The players in turn order. A seat with no name goes by its number."""

    def __init__(self, players: int, names: Sequence[str]) -> None:
        self.players, self.given = players, tuple(names)
        self.names = [
            name or tr("Seat {number}", number=seat)
            for seat, name in enumerate(names or [""] * players)
        ]

    def starting_with(self, first: int) -> list[int]:
        """Return every seat in turn order."""
        return [(first + n) % self.players for n in range(self.players)]

    def seat(self, text: str) -> int:
        """Return the seat that a number, a name or the start of a name stands for."""
        text, names = text.casefold().strip(), [name.casefold() for name in self.names]
        starts = [name[: len(text)] for name in names]
        for labels in list(map(str, range(self.players))), names, starts:
            if labels.count(text) == 1:
                return labels.index(text)
        seats = ", ".join(f"{seat} {name}".strip() for seat, name in enumerate(self.given))
        raise dnup.ParseError(
            tr(
                "{text} is not one of the seats {seats}",
                text=repr(text[:40]),
                seats=seats or ", ".join(map(str, range(self.players))),
            )
        )

    def option(self, given: str) -> int:
        """Return the seat that ``--seat`` names."""
        try:
            return self.seat(given)
        except dnup.ParseError as error:
            raise UsageError(str(error)) from None

    def arguments(self) -> list[str]:
        """Return the options that seat these players again."""
        return ["--names", *self.given] if self.given else ["--players", str(self.players)]
