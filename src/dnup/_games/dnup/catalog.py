"""Ready-made moves, so that listing the legal ones builds none."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby

from dnup._games.dnup.cards import PLAYERS
from dnup._games.dnup.moves import Add, Play, Rotate, Take
from dnup._games.dnup.piles import GROUPS, Memo, Pile, Ranks

ROTATE = Rotate()

_PLAY_OF = Memo(lambda pile: Play(GROUPS[pile].cards))


def _plays_by_rank(held: Pile) -> tuple[tuple[Ranks, tuple[Play, ...]], ...]:
    group = GROUPS[held]
    parts = [0]
    # Rising through the cards, most copies first, leaves the parts of each size in sorted order.
    for one, copies in Counter(one for one, _ in group.counters).items():
        parts = [part + count * one for part in parts for count in range(copies, -1, -1)]
    by_rank = groupby(sorted(filter(None, parts), key=_rank), _rank)
    return tuple((rank, tuple(_PLAY_OF[part] for part in same)) for rank, same in by_rank)


def _rank(part: Pile) -> Ranks:
    return GROUPS[part].rank


# The bound method is quicker than indexing a subclass of dict.
plays_from = Memo(_plays_by_rank).__getitem__
"""For the cards held of one value: each rank that they can make, with its sorted Plays."""


class Place:
    """Where a set can lie, with the moves that aim at it. Places take their turns in order."""

    __slots__ = ("adds_from", "index", "next", "opponents", "players", "seat", "take", "zone")
    next: "Place"
    opponents: tuple["Place", ...]

    def __init__(self, players: int, index: int, seat: int, zone: int) -> None:
        self.players = players
        self.index = index
        self.seat = seat
        self.zone = zone
        self.take = Take(seat, zone)
        self.adds_from = Memo(self._adds).__getitem__

    def __reduce__(self) -> tuple[Callable[[int, int], "Place"], tuple[int, int]]:
        return _place_at, (self.players, self.index)

    def _adds(self, held: Pile) -> tuple[Add, ...]:
        ones = dict.fromkeys(one for one, _ in GROUPS[held].counters)
        if len(ones) == 1:
            return (Add(GROUPS[held].cards[0], self.seat, self.zone),)
        return tuple(self.adds_from(one)[0] for one in ones)


def _places_for(players: int) -> tuple[Place, ...]:
    zones = 2 if players == 2 else 1
    places = tuple(Place(players, index, *divmod(index, zones)) for index in range(players * zones))
    for place in places:
        places[place.index - 1].next = place
        place.opponents = tuple(other for other in places if other.seat != place.seat)
    return places


PLACES = {players: _places_for(players) for players in PLAYERS}
"""By the number of players, the places in turn order: one a seat, or with two players two (D18)."""


def _place_at(players: int, index: int) -> Place:
    return PLACES[players][index]
