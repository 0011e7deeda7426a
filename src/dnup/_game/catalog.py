"""Ready-made moves, so that listing the legal ones builds none."""

from collections import Counter
from functools import cache
from itertools import groupby

from dnup._game.moves import Add, Play, Rotate, Take
from dnup._game.piles import GROUPS, Memo, Pile

ROTATE = Rotate()

_PLAY_OF = Memo(lambda pile: Play(GROUPS[pile].cards))


def _plays_by_size(held: Pile) -> tuple[tuple[int, int, tuple[Play, ...]], ...]:
    group = GROUPS[held]
    parts = [0]
    # Rising through the cards with the most copies first yields the parts in sorted order.
    for one, copies in Counter(one for one, _ in group.counters).items():
        parts = [part + count * one for part in parts for count in range(copies, -1, -1)]
    plays = sorted((_PLAY_OF[part] for part in parts if part), key=_size)
    return tuple((group.value, size, tuple(same)) for size, same in groupby(plays, _size))


def _size(play: Play) -> int:
    return len(play.cards)


PLAYS = Memo(_plays_by_size)
"""For the cards held of one value: that value, each size, and the sorted Plays of that size."""


class Place:
    """Where a set can lie, with the moves that aim at it. Places take their turns in order."""

    __slots__ = ("adds", "index", "seat", "take", "zone")

    def __init__(self, index: int, seat: int, zone: int) -> None:
        self.index = index
        self.seat = seat
        self.zone = zone
        self.take = Take(seat, zone)
        self.adds = Memo(self._adds)

    def _adds(self, held: Pile) -> tuple[Add, ...]:
        ones = dict.fromkeys(one for one, _ in GROUPS[held].counters)
        if len(ones) == 1:
            return (Add(GROUPS[held].cards[0], self.seat, self.zone),)
        return tuple(self.adds[one][0] for one in ones)


@cache
def places_for(players: int) -> tuple[Place, ...]:
    """Return a table's places in turn order: one a seat, or with two players two (D18)."""
    zones = 2 if players == 2 else 1
    return tuple(Place(index, *divmod(index, zones)) for index in range(players * zones))
