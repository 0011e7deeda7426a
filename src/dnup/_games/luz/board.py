"""The part of a position that is in sight of every seat.

A state is a board plus the hands and the dealer. A view is the same board plus the other seats'
hands. So a view has no place where a secret could be.

A hand has a bit for each card, in their sorted order. A *shape* is a hand from the back, as its
holder sees it (L3): a four-bit count of its cards in each colour.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from itertools import chain
from typing import TypeAlias

import attrs

from dnup._core import checks
from dnup._core.dealing import listed, shuffled, stream
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.words import counted
from dnup._games.luz.cards import (
    COLORS,
    DECKS,
    HAND_SIZE,
    HIGHEST_VALUE,
    Card,
    Color,
    checked_color,
)
from dnup._games.luz.moves import Bet
from dnup._games.luz.scoring import opening_seat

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


Hands: TypeAlias = tuple[Hand, ...]

_DECKS = {players: [hand_of([card]) for card in deck] for players, deck in DECKS.items()}


def seeded_deals(players: int) -> Callable[[int, int], Hands]:
    """Return the function from a seed and a round to its deal."""
    return partial(_seeded_deal, players)


def _seeded_deal(players: int, seed: int, round: int) -> Hands:
    """Shuffle and give each seat ten cards. The last ten stay hidden (L2)."""
    deck, hands = _DECKS[players], [0] * players
    order = shuffled(len(deck), stream("luz", seed, round, len(deck)))
    for dealt in range(players * HAND_SIZE):
        hands[dealt // HAND_SIZE] += deck[order[dealt]]
    return tuple(hands)


def checked_deal(players: int, hands: Iterable[Iterable[Card]], name: str) -> Hands:
    """Return a user's deal, if it is ten of the deck's cards for each seat."""
    return _checked_hands(
        players, dict(enumerate(checks.by_seat(hands, players, name, "hands"))), name
    )


def checked_sight(
    players: int, seat: int, colors: Iterable[Color], others: Mapping[int, Iterable[Card]]
) -> tuple[Hands, list[Shape]]:
    """Return the hands and shapes of what a user says a seat was dealt, if it can be so."""
    given: object = others
    if not isinstance(given, Mapping):
        raise InvalidTypeError(f"others must map seats to their cards, not {checks.quote(given)}")
    seen = {checks.whole_number(key, "a seat in others"): hand for key, hand in given.items()}
    if sorted(seen) != (seats := [other for other in range(players) if other != seat]):
        raise InvalidValueError(
            f"others must have the hands of seats {seats}, not {checks.quote(sorted(seen))}"
        )
    hands = _checked_hands(players, seen, "the deal")
    own = [checked_color(color) for color in checks.items(colors, "colors", "colours")]
    if len(own) != HAND_SIZE:
        raise InvalidValueError(
            f"colors gives seat {seat} {counted(len(own), 'card')}; each seat gets {HAND_SIZE}"
        )
    for color in COLORS:
        left = HIGHEST_VALUE[players] - held_in(shape_of(sum(hands)), color)
        if own.count(color) > left:
            raise InvalidValueError(
                f"seat {seat} cannot have {counted(own.count(color), f'{color} card')}: "
                f"the other hands leave {left}"
            )
    shapes = [shape_of(hand) for hand in hands]
    shapes[seat] = sum([ONE_CARD[color] for color in own])
    return hands, shapes


def _checked_hands(players: int, hands: Mapping[int, Iterable[Card]], name: str) -> Hands:
    """Return by seat some seats' hands of ten of the deck's cards, and no cards for the rest."""
    dealt = {
        seat: checks.cards(hand, Card, f"seat {seat}'s hand in {name}")
        for seat, hand in hands.items()
    }
    for seat, hand in dealt.items():
        if len(hand) != HAND_SIZE:
            raise InvalidValueError(
                f"{name} gives seat {seat} {counted(len(hand), 'card')}; each seat gets {HAND_SIZE}"
            )
    given = Counter(chain.from_iterable(dealt.values()))
    if too_high := Counter(given.keys() - DECKS[players]):
        raise InvalidValueError(
            f"{name} has {listed(too_high)}, but with {players} players values run "
            f"from 1 to {HIGHEST_VALUE[players]}"
        )
    if twice := given - Counter(given.keys()):
        raise InvalidValueError(f"{name} has {listed(twice)} more than once")
    return tuple([hand_of(dealt.get(seat, ())) for seat in range(players)])
