"""The part of a position that is in sight of every seat.

A state is a board plus every seat's hidden cards and the dealer. A view is the same board plus one
seat's hidden cards. So a view has no place where a secret could be.
"""

from typing import NamedTuple

from dnup._core.stored import Stored
from dnup._games.dnup.deals import Setup
from dnup._games.dnup.piles import Group, Pile
from dnup._games.dnup.places import Place


class Standing(NamedTuple):
    """What changes only when someone scores or a round begins."""

    setup: Setup
    round: int
    scores: tuple[int, ...]
    starter: int | None
    winner: int | None = None
    is_round_over: bool = False


class Board(Stored):
    """All that every seat knows."""

    __slots__ = ("discards", "is_fresh", "known", "place", "sizes", "standing", "table", "to_beat")

    def __init__(
        self,
        standing: Standing,
        place: Place,
        table: list[Group | None],
        to_beat: list[int],
        known: list[Pile],
        sizes: list[int],
        discards: Pile,
        is_fresh: bool,
    ) -> None:
        self.standing = standing
        self.place = place
        """The seat and zone being played."""
        self.table = table
        """The set at each place."""
        self.to_beat = to_beat
        """By size, the value of the set of that size on the table, or 0. There is one at most."""
        self.known = known
        """By seat, the cards that all saw go into its hand."""
        self.sizes = sizes
        """By seat, the number of cards in its hand."""
        self.discards = discards
        self.is_fresh = is_fresh
        """Whether the round has had no move yet."""

    def parts(self) -> tuple[object, ...]:
        lists = self.table, self.to_beat, self.known, self.sizes
        return self.standing, self.place, *lists, self.discards, self.is_fresh

    def copy(self) -> "Board":
        """Return the board that the next move works on."""
        return Board(
            self.standing,
            self.place,
            self.table.copy(),
            self.to_beat.copy(),
            self.known.copy(),
            self.sizes.copy(),
            self.discards,
            False,
        )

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
        to_beat=[0] * (setup.largest_set + 1),
        known=[0] * setup.players,
        sizes=[setup.hand_size] * setup.players,
        discards=0,
        is_fresh=True,
    )
