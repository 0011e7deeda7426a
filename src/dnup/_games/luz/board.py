"""The part of a position that is in sight of every seat.

A state is a board plus the hands and the dealer. A view is the same board plus the other seats'
hands and the shape of its own. So a view has no place where a secret could be.
"""

from typing import TypeAlias

from dnup._core.stored import Stored
from dnup._games.luz.cards import Card, Color
from dnup._games.luz.moves import Bet
from dnup._games.luz.scoring import opening_seat

Plays: TypeAlias = tuple[tuple[int, Color, int, int], ...]
"""A deal's plays: the seat, the card's colour and value, and the position it came from."""


class Standing(Stored):
    """What changes only when a deal is scored."""

    __slots__ = ("first", "is_round_over", "round", "scores", "winner")

    def __init__(
        self,
        round: int,
        first: int,
        scores: tuple[int, ...],
        winner: int | None,
        is_round_over: bool,
    ) -> None:
        self.round = round
        self.first = first
        self.scores = scores
        self.winner = winner
        self.is_round_over = is_round_over

    def parts(self) -> tuple[object, ...]:
        return self.round, self.first, self.scores, self.winner, self.is_round_over


class Board(Stored):
    """All that every seat knows, but for the hands' colours."""

    __slots__ = ("bets", "played", "standing", "to_move", "trick", "tricks_won")

    def __init__(
        self,
        standing: Standing,
        to_move: int,
        bets: tuple[Bet | None, ...],
        tricks_won: tuple[int, ...],
        trick: tuple[Card, ...],
        played: Plays,
    ) -> None:
        self.standing = standing
        self.to_move = to_move
        self.bets = bets
        self.tricks_won = tricks_won
        self.trick = trick
        self.played = played

    def parts(self) -> tuple[object, ...]:
        return self.standing, self.to_move, self.bets, self.tricks_won, self.trick, self.played


def opening_board(round: int, first: int, scores: tuple[int, ...]) -> Board:
    """Return the board of a deal just made."""
    players = len(scores)
    standing = Standing(round, first, scores, None, False)
    opener = opening_seat(round, first, scores)
    return Board(standing, opener, (None,) * players, (0,) * players, (), ())
