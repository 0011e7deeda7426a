"""Colours, cards, the deck, and the options that a game is played under."""

from enum import IntEnum
from typing import SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.values import Immutable

PLAYERS = range(3, 6)
ROUNDS = 4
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


def deck_to(highest: int) -> tuple[Card, ...]:
    """Return every card up to a value, sorted."""
    return tuple(Card(color, value) for color in COLORS for value in range(1, highest + 1))


DECKS = {players: deck_to(highest) for players, highest in HIGHEST_VALUE.items()}
"""By the number of players, the published deck."""


@attrs.frozen
class Rules:
    """The figures that a game is played by. The engine reads them from here alone."""

    rounds: int = ROUNDS
    trump: Color | None = TRUMP
    penalty: int = 5
    """The cost of each trick that a bet is off by (L12)."""
    hand_size: int = HAND_SIZE
    highest: int | None = None
    """The highest value of each colour, or ``None`` to go by the number of players (L1)."""

    def highest_for(self, players: int) -> int:
        """Return the highest value that so many players use."""
        return HIGHEST_VALUE[players] if self.highest is None else self.highest


DEFAULT_RULES = Rules()


@attrs.frozen
class Options:
    """What users choose before a game, which is only who begins."""

    first: int = 0
    """Who holds the first-player card in the opening deal (L4)."""

    @property
    def rules(self) -> Rules:
        """The published game's, since no others can be chosen."""
        return DEFAULT_RULES
