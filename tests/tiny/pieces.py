"""The cards, options, moves and events, and their notation.

``str`` writes a card or a move, and a move starts with its word in ``TINY.moves``.
The annotations are how the fields are saved.
"""

import re
from enum import Enum

import attrs

from dnup._core.errors import ParseError
from dnup._core.events import GameEvent

Reason = Enum("Reason", ["NOT_PLAYABLE"])


@attrs.frozen(order=True)
class Card:
    value: int

    def __str__(self):
        return str(self.value)


@attrs.frozen
class Options:
    rounds: int = 2


@attrs.frozen
class Show:
    card: Card

    def __str__(self):
        return f"show {self.card}"


@attrs.frozen
class Shown(GameEvent):
    seat: int
    card: Card

    def _sentence(self, tr):
        return f"{tr.seat(self.seat)} showed {self.card}."


def parse_cards(text):
    if not all(re.fullmatch("[1-9]", word) for word in text.split()):
        raise ParseError(f"{text!r} is not cards: write them like '3 7'")
    return tuple(Card(int(word)) for word in text.split())


def parse_move(text, names=()):
    if not (found := re.fullmatch("show ([1-9])", text)):
        raise ParseError(f"{text!r} is not a move: write it like 'show 7'")
    return Show(Card(int(found[1])))
