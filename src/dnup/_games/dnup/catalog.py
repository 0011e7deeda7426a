"""Ready-made moves, so that listing the legal ones builds none."""

from collections import Counter
from functools import lru_cache

import attrs

from dnup._games.dnup.moves import Add, Play, Rotate
from dnup._games.dnup.piles import REMEMBERED, Pile, group_of, size_of
from dnup._games.dnup.places import Place

ROTATE = Rotate()


@attrs.frozen
class Sets:
    """A hand's Plays of one value and size, sorted. The rules allow all of them or none."""

    value: int
    size: int
    plays: list[Play]


SETS: dict[Pile, list[Sets]] = {}
"""What :func:`sets_from` has found, in a plain ``dict`` because that is the quickest to ask."""


def sets_from(held: Pile) -> list[Sets]:
    """Return the sets that the cards held of one value can make, smallest first."""
    group, parts = group_of(held), [0]
    # Rising through the cards, most copies first, leaves the parts of each size in sorted order.
    for one, copies in Counter(group.ones).items():
        parts = [part + count * one for part in parts for count in range(copies, -1, -1)]
    if len(SETS) >= REMEMBERED:
        SETS.clear()
    found = SETS[held] = [
        Sets(group.value, size, [_play_of(part) for part in parts if size_of(part) == size])
        for size in range(1, group.size + 1)
    ]
    return found


@lru_cache(REMEMBERED)
def adds_from(held: Pile, place: Place) -> list[Add]:
    """Return the sorted Adds to a place, of the cards held of one value."""
    return [_add_of(card, place.seat, place.zone) for card in sorted(set(group_of(held).cards))]


@lru_cache(REMEMBERED)
def _play_of(cards: Pile) -> Play:
    return Play(group_of(cards).cards)


_add_of = lru_cache(REMEMBERED)(Add)
