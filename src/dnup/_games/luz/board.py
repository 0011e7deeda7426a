"""The part of a position that is in sight of every seat.

A state is a board plus the hands and the dealer. A view is the same board plus the other seats'
hands. So a view has no place where a secret could be.
"""

from typing import TypeAlias

import attrs

from dnup._games.luz.cards import Card, Color
from dnup._games.luz.moves import Bet
from dnup._games.luz.piles import Shape
from dnup._games.luz.scoring import opening_seat

Plays: TypeAlias = tuple[tuple[int, Color, int, int], ...]
"""A deal's plays: the seat, the card's colour and value, and the position it came from."""


@attrs.frozen
class Standing:
    """What changes only when a deal is scored."""

    round: int
    first: int
    scores: tuple[int, ...]
    winner: int | None = None
    is_round_over: bool = False


@attrs.define(weakref_slot=False)
class Board:
    """All that every seat knows. Only the move that makes a board changes it."""

    standing: Standing
    to_move: int
    bets: tuple[Bet | None, ...]
    tricks_won: tuple[int, ...]
    trick: tuple[Card, ...]
    played: Plays
    shapes: list[Shape]
    """By seat, the colours of its cards."""

    def __hash__(self) -> int:
        return hash((self.standing, self.bets, self.played, *self.shapes))

    def passed_on(self) -> "Board":
        """Return the board that the next move works on, with the turn passed on."""
        following = (self.to_move + 1) % len(self.bets)
        return Board(
            self.standing,
            following,
            self.bets,
            self.tricks_won,
            self.trick,
            self.played,
            self.shapes.copy(),
        )


def opening_board(round: int, first: int, scores: tuple[int, ...], shapes: list[Shape]) -> Board:
    """Return the board of a deal just made."""
    players = len(scores)
    standing = Standing(round, first, scores)
    opener = opening_seat(round, first, scores)
    return Board(standing, opener, (None,) * players, (0,) * players, (), (), shapes)
