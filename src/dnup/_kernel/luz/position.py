"""A position of LUZ as bit masks, and what can be read from it.

A card is ``12 * color + value - 1``, and a set of cards is a mask. A bet is the
move ``2 * tricks + safety``, and a play is ``FIRST_PLAY + 10 * color + position``.
"""

from typing import Annotated, Protocol

import numpy as np

from dnup._kernel.bits import count, lowest, nth
from dnup._kernel.compiler import inlined, record_type

NO_BET = -1
FIRST_PLAY = MAX_MOVES = 22
TRICKS = 10
DEALS = 4
TRUMPS = 0xFFF << 12


class Position(Protocol):
    """The fields of a position's record."""

    rng: int
    phase: int  # PLAYING, ROUND_OVER (a deal is due) or GAME_OVER
    round_number: int
    turn: int  # the seat to act; once the deal is over, the one that acted last
    first: int  # who holds the first-player card
    leader: int
    winner: int
    bets_made: int
    plays_made: int  # in this deal
    trick_size: int  # the trick is the last so many plays
    led: int  # all cards of the colour led, or 0
    beaters: int  # all cards that would head the trick
    ahead: int  # the seat that heads it
    undealt: int
    scores: Annotated[list[int], np.int64, 5]
    hands: Annotated[list[int], np.int64, 5]
    shown: Annotated[list[int], np.int64, 5]  # by seat, the cards that it has played
    bets: Annotated[list[int], np.int64, 5]  # as moves, or NO_BET
    tricks_won: Annotated[list[int], np.int64, 5]
    played_seats: Annotated[list[int], np.int8, 56]  # this deal's plays, in order
    played_cards: Annotated[list[int], np.int8, 56]
    played_positions: Annotated[list[int], np.int8, 56]

    # Only playouts use these.
    guesses: Annotated[list[int], np.int64, 5]
    styles: Annotated[list[int], np.int8, 8]
    beliefs: Annotated[list[int], np.int16, 16]  # by seat, two cuts of 1024 into its styles

    # The rest stays the same all game.
    players: int
    deck: int


POSITION = record_type(Position)


@inlined
def to_move(pos: Position) -> int:
    """Return the seat to act."""
    return pos.turn


@inlined
def after(pos: Position, seat: int) -> int:
    """Return the next seat in turn order."""
    return seat + 1 if seat + 1 < pos.players else 0


@inlined
def color_of(card: int) -> int:
    """Return ``card // 12``, without a division."""
    return card * 43 >> 9


@inlined
def suit(color: int) -> int:
    """Return all cards of a colour."""
    return 0xFFF << 12 * color


@inlined
def beating(card: int) -> int:
    """Return the cards that beat one which heads a trick (L10)."""
    same = suit(color_of(card))
    return same & -2 << card | TRUMPS & ~same


@inlined
def playable(hand: int, led: int) -> int:
    """Return the cards of a hand that may be played (L9)."""
    return hand & led if hand & led else hand


@inlined
def position_of(hand: int, card: int) -> int:
    """Return how many lower cards of its colour a hand holds (L8)."""
    return count(hand & suit(color_of(card)) & (1 << card) - 1)


@inlined
def move_for(hand: int, card: int) -> int:
    """Return the move that plays a card of a hand."""
    return FIRST_PLAY + 10 * color_of(card) + position_of(hand, card)


@inlined
def card_for(hand: int, move: int) -> int:
    """Return the card of a hand that a move plays."""
    color, position = divmod(move - FIRST_PLAY, 10)
    return nth(hand & suit(color), position)


@inlined
def first_gap(pos: Position, seat: int, unseen: int) -> int:
    """Return the lowest run of unseen cards that the seat cannot tell apart (L15).

    A run ends with its colour, or at a card that the seat has played. The seat
    knows how many of each run it holds, and no more.
    """
    card = lowest(unseen)
    pins = pos.shown[seat] & -1 << card
    return unseen & suit(color_of(card)) & (pins & -pins) - 1


@inlined
def seen_by(pos: Position, seat: int) -> int:
    """Return the cards in the other seats' hands."""
    cards = 0
    for other in range(pos.players):
        cards |= pos.hands[other]
    return cards ^ pos.hands[seat]


@inlined
def owed(pos: Position, seat: int) -> int:
    """Return how many more tricks a seat has bet than won."""
    return (pos.bets[seat] >> 1) - pos.tricks_won[seat]
