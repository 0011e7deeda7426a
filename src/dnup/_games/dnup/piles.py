"""The data structure under the rules: any heap of cards as one integer.

A pile has a two-bit counter for each card, each way up. So ``+`` and ``-`` move cards, ``&``
with a mask picks out an active value, and equal heaps are equal numbers. The low half counts the
cards whose lower value is up and the high half the same cards rotated, so rotating a pile swaps
its halves.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import Final, TypeAlias

from dnup._core.stored import Stored
from dnup._games.dnup.cards import VALUES, Card

Pile: TypeAlias = int

MOST_COPIES: Final = 3
REMEMBERED: Final = 10_000
"""The room in a cache by group: more than any one deck needs."""

_LOW_UP: Final = list(combinations(VALUES, 2))
_PAIRS: Final = _LOW_UP + [(high, low) for low, high in _LOW_UP]
_ONE: Final = {pair: 1 << 2 * index for index, pair in enumerate(_PAIRS)}
_HALF: Final = len(_PAIRS)
_LOW_HALF: Final = (1 << _HALF) - 1
_TWOS: Final = 2 * sum(_ONE.values())
_BY_VALUE: Final = {
    up: [(Card(up, down), _ONE[up, down]) for down in VALUES if down != up] for up in VALUES
}

MASKS: Final = [MOST_COPIES * sum([one for _, one in _BY_VALUE[up]]) for up in VALUES]
"""For each value from 1 up, the mask of the cards that show it."""


def pile_of(cards: Iterable[Card]) -> Pile:
    """Return the pile of some cards, among which are at most three copies of any."""
    return sum([_ONE[card.up, card.down] for card in cards])


def cards_in(pile: Pile) -> tuple[Card, ...]:
    """Return a pile's cards, sorted."""
    cards: tuple[Card, ...] = ()
    for mask in MASKS:
        if held := pile & mask:
            cards += group_of(held).cards
    return cards


def size_of(pile: Pile) -> int:
    """Count a pile's cards."""
    return pile.bit_count() + (pile & _TWOS).bit_count()


def rotated(pile: Pile) -> Pile:
    """Return a pile with every card the other way up."""
    return pile >> _HALF | (pile & _LOW_HALF) << _HALF


def flattened(pile: Pile) -> Pile:
    """Return a pile with every card's lower value up."""
    return (pile >> _HALF) + (pile & _LOW_HALF)


def shared(pile: Pile, group: "Group") -> Pile:
    """Return as many of a group's cards as a pile has, the same way up."""
    held = pile & group.mask
    if not held or held == group.pile:  # Nearly always, it is none or all.
        return held
    return sum([min(held & counter, group.pile & counter) for counter in group.counters])


class Group(Stored):
    """One or more cards of one active value, with all that the rules ask about them at hand."""

    def __init__(self, pile: Pile) -> None:
        value = max([value for value in VALUES if pile & MASKS[value - 1]])
        held = [(card, one) for card, one in _BY_VALUE[value] for _ in range(pile // one % 4)]
        self.pile: Final = pile
        self.value: Final = value
        self.size: Final = len(held)
        self.cards: Final = tuple([card for card, _ in held])
        self.ones: Final = tuple([one for _, one in held])
        """Each card as a pile of its own."""
        self.counters: Final = [MOST_COPIES * one for one in sorted(set(self.ones))]
        """For each distinct card, the mask of its counter."""
        self.mask: Final = sum(self.counters)
        self.rotated: Final = rotated(pile)
        self.flattened: Final = flattened(pile)

    def parts(self) -> tuple[object, ...]:
        return (self.pile,)


group_of: Final = lru_cache(REMEMBERED)(Group)
"""The group of a pile whose cards all show one value."""
