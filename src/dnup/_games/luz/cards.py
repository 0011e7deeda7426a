"""Colours, cards, the deck, and the options that a game is played under."""

from enum import IntEnum
from typing import SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.values import Immutable

PLAYERS = range(3, 6)
HAND_SIZE = 10
HIGHEST_VALUE = {3: 8, 4: 10, 5: 12}
"""By the number of players (L1)."""


class Color(IntEnum):
    """The five colours, in the order that hands are sorted in. Yellow is trump.

    They count from 0, so a colour can index a list, but each is true: ``if color`` never skips red.
    """

    RED = 0
    YELLOW = 1
    GREEN = 2
    BLUE = 3
    PURPLE = 4

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"Color.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


COLORS = tuple(Color)
TRUMP = Color.YELLOW


def checked_players(players: SupportsIndex) -> int:
    """Return a number of players that LUZ is for."""
    return checks.integer(players, "the number of players", PLAYERS[0], PLAYERS[-1])


def checked_color(color: Color) -> Color:
    """Return a colour, and refuse all else."""
    return checks.instance(color, Color, "a colour")


def _value(value: SupportsIndex) -> int:
    return checks.integer(value, "a card's value", 1, max(HIGHEST_VALUE.values()))


@attrs.frozen(order=True)
class Card(Immutable):
    """A colour and a value from 1 to 12. Cards sort by colour, then value.

    >>> print(Card(Color.YELLOW, 7))
    Y7
    """

    color: Color = attrs.field(converter=checked_color)
    value: int = attrs.field(converter=_value)

    def __str__(self) -> str:
        return f"{self.color.name[0]}{self.value}"


DECKS = {
    players: tuple(Card(color, value) for color in COLORS for value in range(1, highest + 1))
    for players, highest in HIGHEST_VALUE.items()
}
"""By the number of players, every card, sorted."""


@attrs.frozen
class Options:
    """LUZ has no variants, so all that there is to choose is who begins."""

    first: int = 0
    """Who holds the first-player card in the opening deal (L4)."""
