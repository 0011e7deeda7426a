"""A view's cards read without building them, which is three times as quick, for the encoding."""

from collections.abc import Sequence
from typing import NamedTuple

from dnup._games.luz.cards import Card, Color
from dnup._games.luz.piles import SUITS, counts_of, suit_cards
from dnup._games.luz.view import View


class Readout(NamedTuple):
    """The cards that a seat can see."""

    shape: Sequence[int]
    """By colour, how many cards its own hand has."""
    others: Sequence[Sequence[Sequence[Card]]]
    """By seat and colour, the cards held. Its own seat has none."""
    played: Sequence[tuple[int, Color, int, int]]
    """The deal's plays: the seat, the card's colour and value, and the position it came from."""


def readout(view: View) -> Readout:
    """Return the cards of a view."""
    board = view._board
    others = [[suit_cards(hand & suit) for suit in SUITS] if hand else () for hand in view._others]
    return Readout(counts_of(board.shapes[view._seat]), others, board.played)
