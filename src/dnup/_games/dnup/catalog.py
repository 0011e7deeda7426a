"""Ready-made moves, so that listing the legal ones builds none."""

from collections import Counter
from functools import lru_cache
from typing import Final, TypeAlias

from dnup._games.dnup.moves import Add, Play, Rotate
from dnup._games.dnup.piles import MASKS, REMEMBERED, Pile, group_of, size_of
from dnup._games.dnup.places import Place

ROTATE: Final = Rotate()

Sets: TypeAlias = tuple[int, int, list[Play]]
"""A value and a size, with a hand's sorted Plays of it. The rules allow all of them or none."""

BANDS: Final = [MASKS[low] + MASKS[low + 1] for low in range(0, len(MASKS), 2)]
"""Masks of two values each. A hand is looked up a band at a time, which halves the work."""

SETS: Final[dict[Pile, list[Sets]]] = {}
"""What :func:`sets_from` has found, in a plain ``dict`` because that is the quickest to ask."""


def sets_from(held: Pile) -> list[Sets]:
    """Return the sets that some cards can make, by value and then size."""
    if len(SETS) >= REMEMBERED:
        SETS.clear()
    found = [sets for mask in MASKS if held & mask for sets in _sets_of(held & mask)]
    SETS[held] = found
    return found


def _sets(held: Pile) -> list[Sets]:
    group, parts = group_of(held), [0]
    # Rising through the cards, most copies first, leaves the parts of each size in sorted order.
    for one, copies in Counter(group.ones).items():
        parts = [part + count * one for part in parts for count in range(copies, -1, -1)]
    return [
        (group.value, size, [_play_of(part) for part in parts if size_of(part) == size])
        for size in range(1, group.size + 1)
    ]


def _play(cards: Pile) -> Play:
    return Play(group_of(cards).cards)


def _adds(held: Pile, place: Place) -> list[Add]:
    cards = sorted(set(group_of(held).cards))
    return [_add_of(card, place.seat, place.zone) for card in cards]


_sets_of: Final = lru_cache(REMEMBERED)(_sets)
_play_of: Final = lru_cache(REMEMBERED)(_play)
_add_of: Final = lru_cache(REMEMBERED)(Add)

adds_from: Final = lru_cache(REMEMBERED)(_adds)
"""For the cards held of one value: their sorted Adds to a place."""
