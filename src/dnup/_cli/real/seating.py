"""Who sits at a real table."""

from argparse import Namespace
from collections.abc import Sequence

import dnup
from dnup._cli.errors import UsageError
from dnup._cli.games.base import AnyGame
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


def new_seating(game: AnyGame, options: Namespace) -> Seating:
    """Return the seating that ``--names`` or ``--players`` gives."""
    names = options.names or ()
    players = len(names) if options.players is None else options.players
    if not names and options.players is None:
        raise UsageError("say who plays, in turn order: --names Ada Bo Cy, or --players 3")
    if names and len(names) != players:
        raise UsageError(f"--players says {players}, but --names has {len(names)}")
    game.check_players(players)
    if len({name.casefold() for name in names}) < len(names):
        raise UsageError("two players have the same name: give each a name of their own")
    try:  # Now, and not once a whole deal has been typed.
        return Seating(players, dnup.ScoreSheet(players, names=names or None).names)
    except dnup.InvalidValueError as error:
        raise UsageError(str(error)) from None
