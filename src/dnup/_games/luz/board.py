"""How a game is stored: hands as integers, the deck and its deals, and the board that all can see.

A hand has a bit for each card, in their sorted order. A *shape* is a hand from the back, as its
holder sees it (L3): a four-bit count of its cards in each colour.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeAlias

import attrs

from dnup._core import checks
from dnup._core.dealing import AnySetup, Holdings, called, check_size, listed, shuffled, stream
from dnup._core.errors import InvalidValueError, worded
from dnup._core.language import Translator
from dnup._core.positions import AnyStanding
from dnup._games.luz.cards import (
    COLORS,
    VALUES,
    Card,
    Color,
    Rules,
    checked_color,
    checked_rules,
    deck_to,
    named,
)
from dnup._games.luz.moves import Bet
from dnup._games.luz.reports import value_range
from dnup._games.luz.scoring import opening_seat

Hand: TypeAlias = int
Shape: TypeAlias = int

CARDS = deck_to(VALUES)

SUITS = [((1 << VALUES) - 1) << VALUES * color for color in COLORS]
"""By colour, the hand of all its cards."""

ONE_CARD = [1 << 4 * color for color in COLORS]
"""By colour, the shape of one card."""

OF_COLOR = [15 * one for one in ONE_CARD]
"""By colour, the mask of its count in a shape."""


def bit_at(color: int, value: int) -> Hand:
    return 1 << VALUES * color + value - 1


def hand_of(cards: Iterable[Card]) -> Hand:
    """Return the hand of some different cards."""
    return sum([bit_at(card.color, card.value) for card in cards])


def suit_to(highest: int, color: int) -> Hand:
    """Return all the cards of a colour up to a value."""
    return bit_at(color, highest + 1) - bit_at(color, 1)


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


class Setup(AnySetup):
    """The rules fitted to the players, and the deals that they give."""

    card, stored = Card, staticmethod(hand_of)
    rules: Rules

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = checked_rules(rules)
        self.players = players
        self.hand_size = rules.hand_size
        self.highest = rules.highest_for(players)

    def seeded_deal(self, seed: int, round: int) -> Holdings:
        """Shuffle and give each seat its cards. The rest stay hidden (L2)."""
        deck, size, hands = _deck(self.highest), self.rules.hand_size, [0] * self.players
        order = shuffled(len(deck), stream("luz", seed, round, len(deck)))
        for dealt in range(self.players * size):
            hands[dealt // size] += deck[order[dealt]]
        return tuple(hands)

    def checked_sight(
        self, seat: int, colors: Iterable[Color], others: Mapping[int, Iterable[Card]]
    ) -> tuple[Holdings, list[Shape]]:
        """Return the hands and shapes of what a user says a seat was dealt, if it can be so."""
        if not isinstance(others, Mapping):
            raise checks.wrong_type(others, "others", "a mapping of seats to their cards")
        seen = {checks.whole_number(key, "a seat in others"): hand for key, hand in others.items()}
        if sorted(seen) != (seats := [other for other in range(self.players) if other != seat]):
            raise InvalidValueError(
                f"others must have the hands of seats {seats}, not {checks.quote(sorted(seen))}"
            )
        hands = self.checked_hands(seen, "the deal")
        own = [checked_color(color) for color in checks.items(colors, "colors", "colours")]
        check_size("colors", seat, len(own), self.rules.hand_size)
        left = [self.highest - held for held in counts_of(shape_of(sum(hands)))]
        if short := next((color for color in COLORS if own.count(color) > left[color]), None):
            raise worded(
                lambda tr: tr.plural(
                    "{seat} cannot have {count} {color} card: the other hands leave {left}",
                    "{seat} cannot have {count} {color} cards: the other hands leave {left}",
                    own.count(short),
                    seat=tr.seat(seat),
                    color=named(tr, short),
                    left=left[short],
                )
            )
        shapes = [shape_of(hand) for hand in hands]
        shapes[seat] = sum([ONE_CARD[color] for color in own])
        return hands, shapes

    def check_in_deck(self, cards: Iterable[Card], name: str) -> None:
        given = Counter(cards)
        too_high = Counter(card for card in given if card.value > self.highest)
        twice = given - Counter(given.keys())

        def cause(tr: Translator) -> str:
            facts = {"name": called(tr, name), "cards": listed(too_high or twice)}
            if too_high:
                limit = value_range(tr, self.players, self.highest)
                return tr("{name} has {cards}, but {limit}", limit=limit, **facts)
            return tr("{name} has {cards} more than once", **facts)

        if too_high or twice:
            raise worded(cause)


@cache
def _deck(highest: int) -> list[Hand]:
    return [hand_of([card]) for card in deck_to(highest)]


PastPlay: TypeAlias = tuple[int, Color, int, int]
"""The seat, the card's colour and value, and the position it came from."""


@attrs.frozen
class Standing(AnyStanding[Setup]):
    first: int
    gone: Hand = 0
    """The cards known to have been played before a composed position began."""


@attrs.define(weakref_slot=False)
class Board:
    """All that every seat knows. Only the move that makes a board changes it."""

    standing: Standing
    to_move: int
    bets: tuple[Bet | None, ...]
    tricks_won: tuple[int, ...]
    trick: tuple[Card, ...]
    played: tuple[PastPlay, ...]
    shapes: list[Shape]
    """By seat, the colours of its cards."""

    def __hash__(self) -> int:
        return hash((self.standing.scores, self.bets, self.played, *self.shapes))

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


def opening_board(
    setup: Setup, round: int, scores: tuple[int, ...], first: int, shapes: list[Shape]
) -> Board:
    """Return the board of a deal just made."""
    standing, players = Standing(setup, round, scores, first), setup.players
    opener = opening_seat(setup.rules, round, first, scores)
    return Board(standing, opener, (None,) * players, (0,) * players, (), (), shapes)
