"""The part of a position that is in sight of every seat.

A state is a board plus every seat's hidden cards and the dealer. A view is the same board plus one
seat's hidden cards. So a view has no place where a secret could be.
"""

import attrs

from dnup._games.dnup.deals import Setup
from dnup._games.dnup.piles import Group, Pile
from dnup._games.dnup.places import Place


@attrs.frozen
class Standing:
    """What changes only when someone scores or a round begins."""

    setup: Setup
    round: int
    scores: tuple[int, ...]
    starter: int | None
    winner: int | None = None
    is_round_over: bool = False


@attrs.define(weakref_slot=False)
class Board:
    """All that every seat knows. Only the move that makes a board changes it."""

    standing: Standing
    place: Place
    """The seat and zone being played."""
    table: list[Group | None]
    """The set at each place."""
    to_beat: list[int]
    """By size, the value of the table's one set of that size, or 0 if it has none (D7)."""
    known: list[Pile]
    """By seat, the cards that all saw go into its hand."""
    sizes: list[int]
    """By seat, the number of cards in its hand."""
    discards: Pile
    is_fresh: bool
    """Whether the round has had no move yet."""

    def __hash__(self) -> int:
        return hash((self.standing, self.place, *self.table, *self.known, self.discards))

    def lift(self, place: Place) -> Group:
        """Take the set at a place off the table."""
        group = self.table[place.index]
        assert group is not None
        self.table[place.index] = None
        self.to_beat[group.size] = 0
        return group

    def place_of_size(self, size: int) -> Place:
        """Return where the set of a size lies. There must be one."""
        place = self.place.next
        while (group := self.table[place.index]) is None or group.size != size:
            place = place.next
        return place

    def out(self) -> list[int]:
        """Return the seats with no cards. The seat that acts, if it is one, went out last."""
        mover = self.place.seat
        earlier = [seat for seat, size in enumerate(self.sizes) if not size and seat != mover]
        return earlier if self.sizes[mover] else [*earlier, mover]


def opening_board(setup: Setup, round: int, scores: tuple[int, ...], starter: int) -> Board:
    """Return the board of a round just dealt, in which ``starter`` holds the star (D6)."""
    return Board(
        Standing(setup, round, scores, starter),
        setup.opening_place(starter),
        table=[None] * len(setup.places),
        to_beat=[0] * (setup.largest_set + 2),
        known=[0] * setup.players,
        sizes=[setup.hand_size] * setup.players,
        discards=0,
        is_fresh=True,
    )
