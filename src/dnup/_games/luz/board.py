"""The part of a position that is in sight of every seat.

A state is a board plus the hands and the dealer. A view is the same board plus the other seats'
hands and the shape of its own. So a view has no place where a secret could be.
"""

from abc import abstractmethod
from functools import cache
from itertools import starmap
from typing import Any, TypeAlias

import attrs

from dnup._core.values import Pictured
from dnup._games.luz.cards import COLORS, Card, Color
from dnup._games.luz.deals import Shape
from dnup._games.luz.events import Played
from dnup._games.luz.moves import Bet
from dnup._games.luz.scoring import opening_seat, winning_index

Plays: TypeAlias = tuple[tuple[int, Color, int, int], ...]
"""A deal's plays: the seat, the card's colour and value, and the position it came from."""


@attrs.frozen
class Standing:
    """What changes only when a deal is scored."""

    players: int
    round: int
    first: int
    scores: tuple[int, ...]
    winner: int | None = None


@attrs.frozen(weakref_slot=False)
class Board:
    """All that every seat knows, but for the hands' colours."""

    standing: Standing
    to_move: int
    bets: tuple[Bet | None, ...]
    tricks_won: tuple[int, ...]
    trick: tuple[Card, ...]
    played: Plays

    def draft(self, to_move: int) -> "Draft":
        """Return a copy for a move to work on, with the turn passed on."""
        draft = Draft()
        draft.standing = self.standing
        draft.to_move = to_move
        draft.bets = self.bets
        draft.tricks_won = self.tricks_won
        draft.trick = self.trick
        draft.played = self.played
        return draft


class Draft:
    """A board that can be changed, for the length of one move."""

    __slots__ = ("bets", "played", "standing", "to_move", "trick", "tricks_won")
    standing: Standing
    to_move: int
    bets: tuple[Bet | None, ...]
    tricks_won: tuple[int, ...]
    trick: tuple[Card, ...]
    played: Plays

    def finished(self) -> Board:
        """Freeze this draft where it stands, which is far quicker than making a new board."""
        board: Any = self
        board.__class__ = Board
        return board  # type: ignore[no-any-return]


def opening_board(round: int, first: int, scores: tuple[int, ...]) -> Board:
    """Return the board of a deal just made."""
    players = len(scores)
    standing = Standing(players, round, first, scores)
    opener = opening_seat(round, first, scores)
    return Board(standing, opener, (None,) * players, (0,) * players, (), ())


# A few thousand plays and shapes exist in all, so these caches stay small.
@cache
def _played(seat: int, color: Color, value: int, position: int) -> Played:
    return Played(seat=seat, card=Card(color, value), position=position)


@cache
def _colors(shape: Shape) -> tuple[Color, ...]:
    return tuple(color for color in COLORS for _ in range(shape[color]))


class InSight(Pictured):
    """The attributes that states and both kinds of view share."""

    __slots__ = ()
    _board: Board

    @property
    def players(self) -> int:
        """The number of seats, which count from 0."""
        return self._board.standing.players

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
        """The seat to act, or once the game is over the seat that acted last."""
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
        if self.is_over:
            last = self.played[-standing.players :]
            return last[winning_index([play.card for play in last])].seat
        return (self.to_move - len(self.trick)) % standing.players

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
        return tuple(map(_colors, self._all_shapes()))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """The number of cards in each hand."""
        return tuple(map(sum, self._all_shapes()))

    @abstractmethod
    def _all_shapes(self) -> tuple[Shape, ...]:
        """Return every hand's shape, by seat."""
