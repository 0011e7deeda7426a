"""Ready-made moves, so that listing the legal ones builds none."""

from collections import Counter
from functools import lru_cache
from typing import Final

from dnup._games.dnup.moves import Add, Play, Rotate
from dnup._games.dnup.piles import REMEMBERED, Pile, group_of, size_of
from dnup._games.dnup.places import Place

ROTATE: Final = Rotate()


def _play(cards: Pile) -> Play:
    return Play(group_of(cards).cards)


def _plays(held: Pile) -> list[tuple[int, int, list[Play]]]:
    group, parts = group_of(held), [0]
    # Rising through the cards, most copies first, leaves the parts of each size in sorted order.
    for one, copies in Counter(group.ones).items():
        parts = [part + count * one for part in parts for count in range(copies, -1, -1)]
    return [
        (group.value, size, [_play_of(part) for part in parts if size_of(part) == size])
        for size in range(1, group.size + 1)
    ]


def _adds(held: Pile, place: Place) -> list[Add]:
    cards = sorted(set(group_of(held).cards))
    return [_add_of(card, place.seat, place.zone) for card in cards]


_play_of: Final = lru_cache(REMEMBERED)(_play)
_add_of: Final = lru_cache(REMEMBERED)(Add)

plays_from: Final = lru_cache(REMEMBERED)(_plays)
"""For the cards held of one value: that value and each size of set, with its sorted Plays."""

adds_from: Final = lru_cache(REMEMBERED)(_adds)
"""For the cards held of one value: their sorted Adds to a place."""
