"""The data structure under the rules: any heap of cards as one integer.

A pile has a two-bit counter for each card, each way up. So ``+`` and ``-`` move cards, ``&``
with a mask picks out an active value, and equal heaps are equal numbers. The low half counts the
cards whose lower value is up and the high half the same cards rotated, so rotating a pile swaps
its halves.
"""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import TypeAlias, TypeVar

import attrs

from dnup._games.dnup.cards import VALUES, Card

T = TypeVar("T")

Pile: TypeAlias = int

Ranks: TypeAlias = int
"""A bit for each *rank* that a set can have: a size and a value."""

MOST_COPIES = 3

_PAIRS = list(combinations(VALUES, 2))
_PAIRS += [(high, low) for low, high in _PAIRS]
_ONE = {pair: 1 << 2 * index for index, pair in enumerate(_PAIRS)}
_HALF = len(_PAIRS)
_LOW_HALF = (1 << _HALF) - 1
_TWOS = 2 * sum(_ONE.values())
_BORROWS = 2 * _TWOS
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
            cards += GROUPS[held].cards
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


def holds(pile: Pile, part: Pile) -> bool:
    """Say whether all of ``part`` is in a pile, the same way up."""
    # A counter that is too small borrows from the next one.
    return not ((pile - part) ^ pile ^ part) & _BORROWS


def without(pile: Pile, group: "Group") -> Pile:
    """Return a pile less as many of a group's cards as it has."""
    for one, counter in group.counters:
        if pile & counter:
            pile -= one
    return pile


@attrs.frozen
class Group:
    """One or more cards of one active value, with all that the rules ask about them at hand."""

    pile: Pile
    cards: tuple[Card, ...] = attrs.field(eq=False)
    value: int = attrs.field(eq=False)
    size: int = attrs.field(eq=False)
    rotated: Pile = attrs.field(eq=False)
    flattened: Pile = attrs.field(eq=False)
    counters: tuple[tuple[Pile, Pile], ...] = attrs.field(eq=False)
    """For each card, its own pile and the mask of its counter."""
    mask: Pile = attrs.field(eq=False)
    """Those counters together."""
    rank: Ranks = attrs.field(eq=False)
    bars: Ranks = attrs.field(eq=False)
    """The ranks that cannot come to the table beside it: its size, and no higher value (D7)."""
    lowest_rank: Ranks = attrs.field(eq=False)
    """The lowest rank of its size, which any set of that size bars."""
    grown_rank: Ranks = attrs.field(eq=False)
    """Its rank with one more card."""

    def __reduce__(self) -> tuple[Callable[[Pile], "Group"], tuple[Pile]]:
        return _group_of, (self.pile,)


class Memo(dict[Pile, T]):
    """A cache by pile, as quick as a ``dict``, that starts afresh when it is full."""

    CAPACITY = 10_000
    """More than the groups of any one deck, so only a run of different decks fills it."""

    def __init__(self, make: Callable[[Pile], T]) -> None:
        self._make = make

    def __missing__(self, pile: Pile) -> T:
        if len(self) >= self.CAPACITY:
            self.clear()
        made = self[pile] = self._make(pile)
        return made


_COUNTERS = {one: (one, MOST_COPIES * one) for one in _ONE.values()}


def _rank(size: int, value: int) -> Ranks:
    return 1 << (size - 1) * len(VALUES) + value - 1


def _make_group(pile: Pile) -> Group:
    value = next(value for value in VALUES if pile & OF_VALUE[value])
    held = [(card, one) for card, one in _BY_VALUE[value] for _ in range(pile // one % 4)]
    return Group(
        pile=pile,
        cards=tuple(card for card, _ in held),
        value=value,
        size=len(held),
        rotated=rotated(pile),
        flattened=flattened(pile),
        counters=tuple(_COUNTERS[one] for _, one in held),
        mask=sum({MOST_COPIES * one for _, one in held}),
        rank=_rank(len(held), value),
        bars=sum(_rank(len(held), lower) for lower in range(1, value + 1)),
        lowest_rank=_rank(len(held), 1),
        grown_rank=_rank(len(held) + 1, value),
    )


GROUPS = Memo(_make_group)
"""The group of each pile whose cards all show one value."""


def _group_of(pile: Pile) -> Group:
    return GROUPS[pile]
