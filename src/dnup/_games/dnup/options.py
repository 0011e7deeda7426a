"""The options that a game is played under.

Trained models hold pickles that name this module and ``cards``, so neither can be renamed.
"""

from collections import Counter
from collections.abc import Iterable
from math import prod
from typing import SupportsIndex

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.values import Immutable
from dnup._games.dnup.cards import MOST_COPIES, PLAYERS, PUBLISHED_DECKS, STAR, VALUES, Card, low_up

MOST_CARDS = 60
MOST_PLAYS = 4096
HIGHEST_TARGET = 1_000_000


def checked_players(players: SupportsIndex) -> int:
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


def checked_rules(rules: Rules) -> Rules:
    return checks.instance(rules, Rules, "rules", "a dnup.Rules")
