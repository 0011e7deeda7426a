"""Cards, the published deck, and the options that a game is played under."""

from collections import Counter
from collections.abc import Iterable
from math import prod
from typing import SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.values import Immutable

VALUES = range(1, 11)
PLAYERS = range(2, 6)
MOST_COPIES = 3


def _value(value: SupportsIndex) -> int:
    return checks.integer(value, "a card's value", VALUES[0], VALUES[-1])


@attrs.frozen(order=True)
class Card(Immutable):
    """A card one way up: two different values from 1 to 10, of which ``up`` is active.

    Cards sort by ``up``, then ``down``.

    >>> print(Card(7, 1), Card(7, 1).rotated())
    7/1 1/7
    """

    up: int = attrs.field(converter=_value)
    down: int = attrs.field(converter=_value)

    def __attrs_post_init__(self) -> None:
        if self.up == self.down:
            raise InvalidValueError(f"a card has two different values, not {self.up} twice")

    def rotated(self) -> "Card":
        """Return this card the other way up."""
        return Card(self.down, self.up)

    def __str__(self) -> str:
        return f"{self.up}/{self.down}"


def low_up(card: Card) -> Card:
    """Return a card with its lower value up, as decks and discards list it."""
    return card if card.up < card.down else card.rotated()


STAR = Card(1, 5)

# The cards that join the deck at each number of players: higher values by lower value (D2).
_ADDED: dict[int, dict[int, tuple[int, ...]]] = {
    2: {
        1: (5, 6, 6, 7, 7, 8, 9),
        2: (4, 4, 5, 5, 6, 9, 10),
        3: (4, 5, 6, 7, 8, 9),
        4: (6, 7, 8),
        5: (7, 8),
        6: (7,),
    },
    3: {1: (10,), 2: (8,), 3: (6,), 4: (5,)},
    4: {1: (8, 9), 2: (6, 7), 3: (4, 5)},
    5: {3: (10,), 4: (9,), 5: (8,), 6: (7,)},
}


def _published_deck(players: int) -> tuple[Card, ...]:
    pairs = sorted(
        (low, high)
        for count in range(PLAYERS[0], players + 1)
        for low, highs in _ADDED[count].items()
        for high in highs
    )
    return tuple(Card(low, high) for low, high in pairs)


PUBLISHED_DECKS = {players: _published_deck(players) for players in PLAYERS}


MOST_CARDS = 60
MOST_PLAYS = 4096
HIGHEST_TARGET = 1_000_000


def checked_players(players: SupportsIndex) -> int:
    """Return a number of players that dnup is for."""
    return checks.integer(players, "the number of players", PLAYERS[0], PLAYERS[-1])


def _target_score(score: SupportsIndex) -> int:
    return checks.integer(score, "target_score", 1, HIGHEST_TARGET)


def _finish_round(finish: bool) -> bool:
    return checks.flag(finish, "finish_round")


def _start_card(card: Card) -> Card:
    return low_up(checks.instance(card, Card, "start_card"))


def _deck(cards: Iterable[Card] | None) -> tuple[Card, ...] | None:
    if cards is None:
        return None
    deck = checks.cards(cards, Card, "the deck")
    if len(deck) > MOST_CARDS:
        raise InvalidValueError(f"a deck has at most {MOST_CARDS} cards, not {len(deck)}")
    copies = Counter(map(low_up, deck))
    for card, count in copies.items():
        if count > MOST_COPIES:
            raise InvalidValueError(
                f"a deck has at most {MOST_COPIES} copies of a card, not {count} of {card}"
            )
    plays = sum(
        prod(count + 1 for card, count in copies.items() if value in (card.up, card.down)) - 1
        for value in VALUES
    )
    if plays > MOST_PLAYS:
        raise InvalidValueError(
            f"a deck allows at most {MOST_PLAYS:,} distinct Plays, not {plays:,}: "
            "too many of its cards share a value"
        )
    return tuple(sorted(copies.elements()))


def _check_start_card(deck: tuple[Card, ...], start_card: Card) -> None:
    if (count := deck.count(start_card)) != 1:
        raise InvalidValueError(
            f"the deck must hold the start card {start_card} exactly once, not {count} times"
        )


@attrs.frozen(cache_hash=True)
class Rules(Immutable):
    """A game's options. The defaults are the published game.

    >>> len(Rules(target_score=6, finish_round=True).deck_for(players=4))
    36
    """

    target_score: int = attrs.field(default=4, converter=_target_score)
    """The score that wins."""

    finish_round: bool = attrs.field(default=False, converter=_finish_round)
    """Whether the round in which someone reaches the target is played out (D16)."""

    deck: tuple[Card, ...] | None = attrs.field(default=None, converter=_deck)
    """Cards to use in place of the published deck; kept sorted, with lower values up.

    The deck must deal evenly, hold ``start_card`` exactly once, and have at most 60 cards,
    at most three copies of any, and at most 4,096 distinct Plays.
    """

    start_card: Card = attrs.field(default=STAR, converter=_start_card)
    """The star: whoever is dealt it, either way up, starts the round."""

    def __attrs_post_init__(self) -> None:
        if self.deck is not None:
            _check_start_card(self.deck, self.start_card)

    def deck_for(self, players: SupportsIndex) -> tuple[Card, ...]:
        """Return the cards that so many players use, sorted, with lower values up."""
        players = checked_players(players)
        deck = PUBLISHED_DECKS[players] if self.deck is None else self.deck
        _check_start_card(deck, self.start_card)
        if len(deck) % players:
            raise InvalidValueError(
                f"a deck of {len(deck)} cards does not deal evenly to {players} players"
            )
        return deck


DEFAULT_RULES = Rules()
