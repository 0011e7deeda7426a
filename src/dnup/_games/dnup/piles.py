"""The data structure under the rules: any heap of cards as one integer.

A pile has a two-bit counter for each card, each way up. So ``+`` and ``-`` move cards, ``&``
with a mask picks out an active value, and equal heaps are equal numbers. The low half counts the
cards whose lower value is up and the high half the same cards rotated, so rotating a pile swaps
its halves.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

import attrs

from dnup._games.dnup.cards import MOST_COPIES, VALUES, Card

Pile: TypeAlias = int

REMEMBERED = 10_000
"""The room in a cache by group: more than any one deck needs."""

_LOW_UP = list(combinations(VALUES, 2))
PAIRS = _LOW_UP + [(high, low) for low, high in _LOW_UP]
"""Each counter's ``up`` and ``down``, from the lowest bits on."""
_ONE = {pair: 1 << 2 * index for index, pair in enumerate(PAIRS)}
_HALF = len(PAIRS)
_LOW_HALF = (1 << _HALF) - 1
_TWOS = 2 * sum(_ONE.values())
_BY_VALUE = {
    up: [(Card(up, down), _ONE[up, down]) for down in VALUES if down != up] for up in VALUES
}

OF_VALUE = {up: MOST_COPIES * sum(one for _, one in _BY_VALUE[up]) for up in VALUES}
"""For each value, the mask of the cards that show it."""

MASKS = tuple(OF_VALUE.values())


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


@attrs.frozen
class Group:
    """One or more cards of one active value, with all that the rules ask about them at hand."""

    pile: Pile
    value: int
    size: int
    cards: tuple[Card, ...]
    ones: tuple[Pile, ...]
    """Each card as a pile of its own."""
    counters: tuple[Pile, ...]
    """For each distinct card, the mask of its counter."""
    mask: Pile
    """Those counters together."""
    rotated: Pile
    flattened: Pile

    def __reduce__(self) -> tuple[Callable[[Pile], "Group"], tuple[Pile]]:
        return group_of, (self.pile,)


@lru_cache(REMEMBERED)
def group_of(pile: Pile) -> Group:
    """Return the group of a pile whose cards all show one value."""
    (value,) = (value for value, mask in OF_VALUE.items() if pile & mask)
    held = [(card, one) for card, one in _BY_VALUE[value] for _ in range(pile // one % 4)]
    counters = tuple(MOST_COPIES * one for one in dict(held).values())
    return Group(
        pile=pile,
        value=value,
        size=len(held),
        cards=tuple(card for card, _ in held),
        ones=tuple(one for _, one in held),
        counters=counters,
        mask=sum(counters),
        rotated=rotated(pile),
        flattened=flattened(pile),
    )
