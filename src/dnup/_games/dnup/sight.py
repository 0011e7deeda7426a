"""The board as users read it, in a state or in either kind of view."""

from typing import TYPE_CHECKING

import attrs

from dnup._core.values import Immutable, Pictured
from dnup._games.dnup.board import Board
from dnup._games.dnup.cards import Card
from dnup._games.dnup.options import Rules
from dnup._games.dnup.piles import cards_in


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

    if TYPE_CHECKING:  # A view has it as a field, and a state as a property.

        @property
        def _board(self) -> Board: ...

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
        """The seat to act, or with the round or game over the seat that acted last."""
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
    def awaits_deal(self) -> bool:
        """Whether a followed round is over and the game goes on. A state deals at once."""
        return self._board.standing.is_round_over and not self.is_over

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
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand. A seat with none is out for the round."""
        return tuple(self._board.sizes)
