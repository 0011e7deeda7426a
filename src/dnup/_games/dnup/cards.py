"""Cards, and the published deck."""

from typing import SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.errors import worded
from dnup._core.values import Immutable

VALUES = range(1, 11)
PLAYERS = range(2, 6)
MOST_COPIES = 3


def _value(value: SupportsIndex) -> int:
    return checks.entered(value, lambda tr: tr("a card's value"), VALUES[0], VALUES[-1])


@attrs.frozen(order=True)
class Card(Immutable):
    """A card one way up: two different values from 1 to 10, of which ``up`` is active.

    Cards sort by ``up``, then ``down``.

    >>> print(Card(7, 1), Card(7, 1).rotated())
    7/1 1/7
    """

    up: int = attrs.field(converter=_value)
    down: int = attrs.field(converter=_value)

    def __attrs_post_init__(self) -> None:
        if self.up == self.down:
            raise worded(lambda tr: tr("a card has two different values, not {n} twice", n=self.up))

    def rotated(self) -> "Card":
        """Return this card the other way up."""
        return Card(self.down, self.up)

    def __str__(self) -> str:
        return f"{self.up}/{self.down}"


def low_up(card: Card) -> Card:
    """Return a card with its lower value up, as decks and discards list it."""
    return card if card.up < card.down else card.rotated()


STAR = Card(1, 5)

# The cards that join the deck at each number of players: higher values by lower value (D2).
_ADDED: dict[int, dict[int, tuple[int, ...]]] = {
    2: {
        1: (5, 6, 6, 7, 7, 8, 9),
        2: (4, 4, 5, 5, 6, 9, 10),
        3: (4, 5, 6, 7, 8, 9),
        4: (6, 7, 8),
        5: (7, 8),
        6: (7,),
    },
    3: {1: (10,), 2: (8,), 3: (6,), 4: (5,)},
    4: {1: (8, 9), 2: (6, 7), 3: (4, 5)},
    5: {3: (10,), 4: (9,), 5: (8,), 6: (7,)},
}


def _published_deck(players: int) -> tuple[Card, ...]:
    added = [row for count in range(PLAYERS[0], players + 1) for row in _ADDED[count].items()]
    return tuple(sorted(Card(low, high) for low, highs in added for high in highs))


PUBLISHED_DECKS = {players: _published_deck(players) for players in PLAYERS}
