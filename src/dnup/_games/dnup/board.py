"""The part of a position that is in sight of every seat.

A state is a board plus the hands and the dealer. A view is the same board plus one hand. So a
view has no place where a secret could be.
"""

from abc import abstractmethod
from typing import Any

import attrs

from dnup._core.values import Immutable, Pictured
from dnup._games.dnup.cards import Card
from dnup._games.dnup.catalog import Place
from dnup._games.dnup.deals import Hands, Setup
from dnup._games.dnup.options import Rules
from dnup._games.dnup.piles import Group, Pile, Ranks, cards_in


@attrs.frozen
class Standing:
    """What changes only when someone scores or a round begins."""

    setup: Setup
    round: int
    scores: tuple[int, ...]
    starter: int | None
    winner: int | None = None


@attrs.frozen(weakref_slot=False)
class Board:
    """All that every seat knows, but for the hands' sizes."""

    standing: Standing
    place: Place
    """The seat and zone being played."""
    table: tuple[Group | None, ...]
    """The set at each place."""
    known: tuple[Pile, ...]
    discards: Pile
    is_fresh: bool
    """Whether the round has had no move yet."""
    barred: Ranks
    """All that the sets on the table bar."""

    def draft(self) -> "Draft":
        """Return a copy for a move to work on."""
        draft = Draft()
        draft.standing = self.standing
        draft.place = self.place
        draft.table = [*self.table]
        draft.known = [*self.known]
        draft.discards = self.discards
        draft.is_fresh = False
        draft.barred = self.barred
        return draft


class Draft:
    """A board that can be changed, for the length of one move."""

    __slots__ = ("barred", "discards", "is_fresh", "known", "place", "standing", "table")
    standing: Standing
    place: Place
    table: list[Group | None]
    known: list[Pile]
    discards: Pile
    is_fresh: bool
    barred: Ranks

    def lift(self, place: Place) -> Group:
        """Take the set at a place off the table."""
        group = self.table[place.index]
        assert group is not None
        self.table[place.index] = None
        self.barred -= group.bars
        return group

    def place_of_size(self, size: int) -> Place:
        """Return where the set of a size lies. There must be one."""
        place = self.place.next
        while not (group := self.table[place.index]) or group.size != size:
            place = place.next
        return place

    def finished(self) -> Board:
        """Freeze this draft where it stands, which is far quicker than making a new board."""
        board: Any = self
        board.table = tuple(self.table)
        board.known = tuple(self.known)
        board.__class__ = Board
        return board  # type: ignore[no-any-return]


def opening_board(setup: Setup, round: int, scores: tuple[int, ...], hands: Hands) -> Board:
    """Return the board of a round just dealt: the star's holder starts (D6)."""
    starter = setup.star_holder(hands)
    assert starter is not None
    return Board(
        standing=Standing(setup, round, scores, starter),
        place=setup.opening_place(starter),
        table=(None,) * len(setup.places),
        known=(0,) * setup.players,
        discards=0,
        is_fresh=True,
        barred=0,
    )


@attrs.frozen(kw_only=True)
class TableSet(Immutable):
    """Cards of one active value, lying in front of ``seat``."""

    seat: int
    zone: int
    cards: tuple[Card, ...]

    @property
    def value(self) -> int:
        """The cards' active value."""
        return self.cards[0].up

    @property
    def size(self) -> int:
        """The number of cards."""
        return len(self.cards)


class InSight(Pictured):
    """The attributes that states and both kinds of view share."""

    __slots__ = ()
    _board: Board

    @property
    def rules(self) -> Rules:
        """The game's options."""
        return self._board.standing.setup.rules

    @property
    def players(self) -> int:
        """The number of seats, which count from 0."""
        return self._board.standing.setup.players

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return self._board.standing.round

    @property
    def to_move(self) -> int:
        """The seat to act, or once the game is over the seat that acted last."""
        return self._board.place.seat

    @property
    def zone(self) -> int:
        """The zone being played: 0, or with two players 0 or 1. Its old set is already gone."""
        return self._board.place.zone

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by seat."""
        return self._board.standing.scores

    @property
    def is_over(self) -> bool:
        """Whether someone has won. The last round then stays as it ended."""
        return self._board.standing.winner is not None

    @property
    def winner(self) -> int | None:
        """The winning seat, or ``None`` while the game goes on."""
        return self._board.standing.winner

    @property
    def table(self) -> tuple[TableSet, ...]:
        """The sets on the table, ordered by seat and zone."""
        board = self._board
        return tuple(
            TableSet(seat=place.seat, zone=place.zone, cards=group.cards)
            for place in board.standing.setup.places
            if (group := board.table[place.index])
        )

    @property
    def discards(self) -> tuple[Card, ...]:
        """This round's discards, sorted, each with its lower value up."""
        return cards_in(self._board.discards)

    @property
    def known(self) -> tuple[tuple[Card, ...], ...]:
        """By seat, the cards that all saw go into that hand and not leave, as they now lie."""
        return tuple([cards_in(pile) if pile else () for pile in self._board.known])

    @property
    def starter(self) -> int | None:
        """Who was dealt the star and started this round; ``None`` if a position did not say."""
        return self._board.standing.starter

    @property
    @abstractmethod
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand. A seat with none is out for the round."""
