"""The board as users read it, in a state or in either kind of view."""

from functools import cache
from itertools import starmap
from typing import TYPE_CHECKING

from dnup._core.values import Pictured
from dnup._games.luz.board import Board
from dnup._games.luz.cards import COLORS, Card, Color
from dnup._games.luz.events import Played
from dnup._games.luz.moves import Bet
from dnup._games.luz.piles import Shape, counts_of, held_in
from dnup._games.luz.scoring import opening_seat, winning_index


# A few thousand plays and shapes exist in all, so these caches stay small.
@cache
def _played(seat: int, color: Color, value: int, position: int) -> Played:
    return Played(seat=seat, card=Card(color, value), position=position)


@cache
def _colors(shape: Shape) -> tuple[Color, ...]:
    return tuple(color for color in COLORS for _ in range(held_in(shape, color)))


class InSight(Pictured):
    """The attributes that states and both kinds of view share."""

    __slots__ = ()

    if TYPE_CHECKING:  # A view has it as a field, and a state as a property.

        @property
        def _board(self) -> Board: ...

    @property
    def players(self) -> int:
        """The number of seats, which count from 0."""
        return len(self._board.bets)

    @property
    def round(self) -> int:
        """The deal being played, from 1 to 4."""
        return self._board.standing.round

    @property
    def first(self) -> int:
        """Who holds the first-player card in this deal."""
        return self._board.standing.first

    @property
    def to_move(self) -> int:
        """The seat to act, or with the round or game over the seat that acted last."""
        return self._board.to_move

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals of the deals scored so far, by seat."""
        return self._board.standing.scores

    @property
    def is_over(self) -> bool:
        """Whether someone has won. The last deal then stays as it ended."""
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
    def bets(self) -> tuple[Bet | None, ...]:
        """This deal's bets by seat, each ``None`` until it is made."""
        return self._board.bets

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """This deal's tricks, by seat."""
        return self._board.tricks_won

    @property
    def leader(self) -> int:
        """Who leads the current trick, or will lead the first. In the end, who won the last."""
        standing = self._board.standing
        if not self._board.played:
            return opening_seat(standing.round, standing.first, standing.scores)
        if standing.is_round_over:
            last = self.played[-self.players :]
            return last[winning_index([play.card for play in last])].seat
        return (self.to_move - len(self.trick)) % self.players

    @property
    def trick(self) -> tuple[Card, ...]:
        """The current trick's cards so far, from the leader's on. A full trick is gone at once."""
        return self._board.trick

    @property
    def played(self) -> tuple[Played, ...]:
        """This deal's plays in order, the current trick's among them."""
        return tuple(starmap(_played, self._board.played))

    @property
    def colors(self) -> tuple[tuple[Color, ...], ...]:
        """By seat, the colours of its cards, in order."""
        return tuple(map(_colors, self._board.shapes))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand."""
        return tuple([sum(counts_of(shape)) for shape in self._board.shapes])
