"""Where sets lie. Turns go round the places: one a seat, or with two players two (D18)."""

from collections.abc import Callable

from dnup._games.dnup.cards import PLAYERS
from dnup._games.dnup.moves import Take


class Place:
    """A seat's zone. There is one object for each, which every game of so many players shares."""

    __slots__ = ("index", "next", "opponents", "players", "seat", "take", "zone")
    next: "Place"
    opponents: list["Place"]

    def __init__(self, players: int, index: int, seat: int, zone: int) -> None:
        self.players = players
        self.index = index
        self.seat = seat
        self.zone = zone
        self.take = Take(seat, zone)

    def __reduce__(self) -> tuple[Callable[[int, int], "Place"], tuple[int, int]]:
        return _place_at, (self.players, self.index)


def _places_for(players: int) -> list[Place]:
    zones = 2 if players == 2 else 1
    places = [Place(players, n, n // zones, n % zones) for n in range(players * zones)]
    for place in places:
        places[place.index - 1].next = place
        place.opponents = [other for other in places if other.seat != place.seat]
    return places


PLACES = {players: _places_for(players) for players in PLAYERS}
"""By the number of players, the places in turn order."""


def _place_at(players: int, index: int) -> Place:
    return PLACES[players][index]
