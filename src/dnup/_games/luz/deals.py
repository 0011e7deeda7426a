"""How hands are stored, shuffled and checked."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import chain
from typing import TypeAlias

from dnup._core import checks
from dnup._core.dealing import draws, listed, shuffled
from dnup._core.errors import InvalidValueError
from dnup._core.words import counted
from dnup._games.luz.cards import COLORS, DECKS, HAND_SIZE, HIGHEST_VALUE, Card

Hand: TypeAlias = tuple[tuple[Card, ...], ...]
"""By colour, the cards in rising order (L3)."""

Hands: TypeAlias = tuple[Hand, ...]

Shape: TypeAlias = tuple[int, ...]
"""A hand from the back: by colour, how many cards it has."""


# A hand is dealt as a number, with a bit for each card of the largest deck.
_CARDS = DECKS[max(DECKS)]
_BIT = {card: 1 << index for index, card in enumerate(_CARDS)}
_DECK_BITS = {players: [_BIT[card] for card in deck] for players, deck in DECKS.items()}
_COLOR_BITS = [sum(_BIT[card] for card in _CARDS if card.color is color) for color in COLORS]


def _hand_of(bits: int) -> Hand:
    return tuple([_suit_of(bits & color) for color in _COLOR_BITS])


@cache  # A colour has at most 4,096 suits.
def _suit_of(bits: int) -> tuple[Card, ...]:
    return tuple(card for card, bit in _BIT.items() if bits & bit)


def cards_in(hand: Hand) -> tuple[Card, ...]:
    """Return a hand's cards, sorted."""
    return tuple(chain.from_iterable(hand))


def shape_of(hand: Hand) -> Shape:
    """Return what a hand shows its holder."""
    return tuple(map(len, hand))


def seeded_deals(players: int) -> Callable[[int, int], Hands]:
    """Return the function from a seed and a round to its deal."""
    return partial(_seeded_deal, players)


def _seeded_deal(players: int, seed: int, round: int) -> Hands:
    """Shuffle and give each seat ten cards. The last ten stay hidden (L2)."""
    deck = _DECK_BITS[players]
    cards = [deck[card] for card in shuffled(len(deck), draws("luz", seed, round, len(deck)))]
    starts = range(0, players * HAND_SIZE, HAND_SIZE)
    return tuple([_hand_of(sum(cards[start : start + HAND_SIZE])) for start in starts])


def checked_deal(players: int, hands: Iterable[Iterable[Card]], name: str) -> Hands:
    """Return a user's deal, if it is ten of the deck's cards for each seat."""
    dealt = [
        checks.cards(hand, Card, f"seat {seat}'s hand in {name}")
        for seat, hand in enumerate(checks.by_seat(hands, players, name, "hands"))
    ]
    for seat, hand in enumerate(dealt):
        if len(hand) != HAND_SIZE:
            raise InvalidValueError(
                f"{name} gives seat {seat} {counted(len(hand), 'card')}; each seat gets {HAND_SIZE}"
            )
    given = Counter(chain.from_iterable(dealt))
    if too_high := Counter(given.keys() - DECKS[players]):
        raise InvalidValueError(
            f"{name} has {listed(too_high)}, but with {players} players values run "
            f"from 1 to {HIGHEST_VALUE[players]}"
        )
    if twice := given - Counter(given.keys()):
        raise InvalidValueError(f"{name} has {listed(twice)} more than once")
    return tuple(_hand_of(sum(_BIT[card] for card in hand)) for hand in dealt)
