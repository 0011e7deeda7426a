"""The data structures under the rules: a hand as one integer, and its back as another.

A hand has a bit for each card, in their sorted order. A *shape* is a hand from the back, as its
holder sees it (L3): a four-bit count of its cards in each colour.
"""

from collections.abc import Iterable
from functools import cache
from typing import TypeAlias

from dnup._games.luz.cards import COLORS, DECKS, HIGHEST_VALUE, Card

Hand: TypeAlias = int
Shape: TypeAlias = int

CARDS = DECKS[max(DECKS)]
_VALUES = max(HIGHEST_VALUE.values())

SUITS = [((1 << _VALUES) - 1) << _VALUES * color for color in COLORS]
"""By colour, the hand of all its cards."""

ONE_CARD = [1 << 4 * color for color in COLORS]
"""By colour, the shape of one card."""

OF_COLOR = [15 * one for one in ONE_CARD]
"""By colour, the mask of its count in a shape."""


def bit_at(color: int, value: int) -> Hand:
    """Return the hand of one card."""
    return 1 << _VALUES * color + value - 1


def hand_of(cards: Iterable[Card]) -> Hand:
    """Return the hand of some different cards."""
    return sum([bit_at(card.color, card.value) for card in cards])


def suit_of_deck(players: int, color: int) -> Hand:
    """Return all the cards of a colour that so many players use."""
    return bit_at(color, HIGHEST_VALUE[players] + 1) - bit_at(color, 1)


def card_at(hand: Hand, color: int, position: int) -> int:
    """Return the index in ``CARDS`` of a hand's card at a position within its colour (L8)."""
    suit = hand & SUITS[color]
    while position:
        suit &= suit - 1  # This drops the lowest card.
        position -= 1
    return (suit & -suit).bit_length() - 1


@cache  # A colour has at most 4,096 suits.
def suit_cards(suit: Hand) -> tuple[Card, ...]:
    """Return a hand's cards of one colour, in rising order."""
    return tuple([card for index, card in enumerate(CARDS) if suit >> index & 1])


def cards_in(hand: Hand) -> tuple[Card, ...]:
    """Return a hand's cards, sorted."""
    cards: tuple[Card, ...] = ()
    for suit in SUITS:
        cards += suit_cards(hand & suit)
    return cards


def shape_of(hand: Hand) -> Shape:
    """Return what a hand shows its holder."""
    shape = 0
    for color, suit in enumerate(SUITS):
        shape += (hand & suit).bit_count() * ONE_CARD[color]
    return shape


def held_in(shape: Shape, color: int) -> int:
    """Return how many cards of a colour a shape has."""
    return shape >> 4 * color & 15


@cache  # There are 3,003 shapes.
def counts_of(shape: Shape) -> tuple[int, ...]:
    """Return by colour how many cards a shape has."""
    return tuple([held_in(shape, color) for color in COLORS])
