"""Colours, cards, the deck, and the options that a game is played under."""

from enum import IntEnum
from functools import cache
from typing import SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.language import Translator, Word
from dnup._core.values import Immutable

PLAYERS = range(3, 6)
MOST_ROUNDS = 10
HAND_SIZE = 10
HIGHEST_PENALTY = 1_000
VALUES = 12
HIGHEST_VALUE = {3: 8, 4: 10, 5: 12}
"""By the number of players (L1)."""


class Color(IntEnum):
    """The five colours, in the order that hands are sorted in.

    They count from 0, so a colour can index a list, but each is true: ``if color`` never skips red.
    """

    RED = 0
    YELLOW = 1
    GREEN = 2
    BLUE = 3
    PURPLE = 4

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"Color.{self.name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


COLORS = tuple(Color)


def named(tr: Translator, color: Color) -> Word:
    """Return a colour's name. Its kinds are the five colours, so a message can inflect it."""
    names = tr("red"), tr("yellow"), tr("green"), tr("blue"), tr("purple")
    return Word(names[color], color)


def placed(tr: Translator, color: Color, position: int) -> str:
    """Name a card by its place in a hand, as in ``yellow[0]``."""
    return f"{named(tr, color)}[{position}]"


def checked_players(players: SupportsIndex) -> int:
    return checks.integer(players, "the number of players", PLAYERS[0], PLAYERS[-1])


def checked_color(color: Color) -> Color:
    return checks.instance(color, Color, "a colour")


def _value(value: SupportsIndex) -> int:
    return checks.entered(value, lambda tr: tr("a card's value"), 1, VALUES)


@attrs.frozen(order=True)
class Card(Immutable):
    """A colour and a value from 1 to 12. Cards sort by colour, then value.

    >>> print(Card(Color.YELLOW, 7))
    Y7
    """

    color: Color = attrs.field(converter=checked_color)
    value: int = attrs.field(converter=_value)

    def __str__(self) -> str:
        return f"{self.color.name[0]}{self.value}"


def spelt(tr: Translator, card: Card) -> str:
    """Name a card in a sentence. Only English can use the notation: G is *gelb* to a German."""
    return tr("{color:R|Y|G|B|P}{value}", color=named(tr, card.color), value=card.value)


@cache
def deck_to(highest: int) -> tuple[Card, ...]:
    """Return every card up to a value, sorted."""
    return tuple(Card(color, value) for color in COLORS for value in range(1, highest + 1))


def _rounds(rounds: SupportsIndex) -> int:
    return checks.integer(rounds, "rounds", 1, MOST_ROUNDS)


def _trump(trump: Color | None) -> Color | None:
    return None if trump is None else checks.instance(trump, Color, "trump", "a Color or None")


def _penalty(penalty: SupportsIndex) -> int:
    return checks.integer(penalty, "penalty", 0, HIGHEST_PENALTY)


def _hand_size(size: SupportsIndex) -> int:
    return checks.integer(size, "hand_size", 1, HAND_SIZE)


def _highest(value: SupportsIndex | None) -> int | None:
    return None if value is None else checks.integer(value, "highest", 1, VALUES)


@attrs.frozen(cache_hash=True)
class Rules(Immutable):
    """A game's options. The defaults are the published game, and all else is a house rule.

    >>> len(Rules(rounds=2, trump=None, hand_size=2, highest=2).deck_for(players=3))
    10
    """

    rounds: int = attrs.field(default=4, converter=_rounds)
    """The number of deals, from 1 to 10 (L16)."""

    trump: Color | None = attrs.field(default=Color.YELLOW, converter=_trump)
    """The colour that beats the others, or ``None`` for no trump (L17)."""

    penalty: int = attrs.field(default=5, converter=_penalty)
    """The cost of each trick that a bet is off by, from 0 to 1,000 (L18)."""

    hand_size: int = attrs.field(default=HAND_SIZE, converter=_hand_size)
    """The cards in a hand, and so the tricks in a deal, from 1 to 10 (L19)."""

    highest: int | None = attrs.field(default=None, converter=_highest)
    """The highest value of each colour, at most 12, or ``None`` to go by the players (L20)."""

    def __attrs_post_init__(self) -> None:
        self.highest_for(PLAYERS[0])

    def highest_for(self, players: SupportsIndex) -> int:
        """Return the highest value that so many players use, if that deck covers their hands."""
        players = checked_players(players)
        highest = self.highest or HIGHEST_VALUE[players]
        if (cards := highest * len(COLORS)) < players * self.hand_size:
            raise InvalidValueError(
                f"values up to {highest} make a deck of {cards} cards, "
                f"too few for {players} hands of {self.hand_size}"
            )
        return highest

    def deck_for(self, players: SupportsIndex) -> tuple[Card, ...]:
        """Return the cards that so many players use, sorted."""
        return deck_to(self.highest_for(players))


DEFAULT_RULES = Rules()


def checked_rules(rules: Rules) -> Rules:
    return checks.instance(rules, Rules, "rules", "a luz.Rules")


@attrs.frozen
class Options:
    """All that users choose before a game."""

    first: int = 0
    """Who holds the first-player card in the opening deal (L4)."""
    rules: Rules = DEFAULT_RULES
