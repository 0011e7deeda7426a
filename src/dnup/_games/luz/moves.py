"""The two kinds of move, neither of which ever names a value, and the notation."""

import re
from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias, final

import attrs

from dnup._core import checks
from dnup._core.checks import quote
from dnup._core.errors import InvalidValueError, ParseError, check_names, worded
from dnup._core.language import Translator
from dnup._core.names import not_a_card, not_notation, tidied
from dnup._core.values import AnyMove
from dnup._games.luz.cards import COLORS, Card, Color, checked_color, named, placed


def _tricks(tricks: SupportsIndex) -> int:
    return checks.integer(tricks, "a bet's tricks")


def _safety(safety: bool) -> bool:
    return checks.flag(safety, "safety")


def _position(position: SupportsIndex) -> int:
    return checks.integer(position, "position")


@final
@attrs.frozen
class Bet(AnyMove):
    """Bet on winning exactly ``tricks``, or with the ``safety`` bead that many or one more.

    >>> print(Bet(3), "|", Bet(3, safety=True))
    bet 3 | bet 3+
    """

    tricks: int = attrs.field(converter=_tricks)
    safety: bool = attrs.field(default=False, converter=_safety)

    def __str__(self) -> str:
        return f"bet {bare(self)}"

    def _label(self, tr: Translator) -> str:
        tricks = tr.plural("{count} trick", "{count} tricks", self.tricks)
        if self.safety:
            return tr("Bet {tricks}, with the safety bead", tricks=tricks)
        return tr("Bet {tricks}", tricks=tricks)


@final
@attrs.frozen
class Play(AnyMove):
    """Play a card blind, by its ``position`` among one's remaining cards of a colour.

    >>> print(Play(Color.YELLOW, 0))  # the lowest yellow
    play yellow[0]
    """

    color: Color = attrs.field(converter=checked_color)
    position: int = attrs.field(converter=_position)

    def __str__(self) -> str:
        return f"play {self.color}[{self.position}]"

    def _label(self, tr: Translator) -> str:
        color = named(tr, self.color)
        if self.position == 0:
            return tr("Play the lowest {color}", color=color)
        ordinals = tr("second third fourth fifth sixth seventh eighth ninth tenth").split()
        if nth := dict(enumerate(ordinals, 1)).get(self.position):
            return tr("Play the {nth} lowest {color}", nth=nth, color=color)
        return tr("Play {cards}", cards=placed(tr, self.color, self.position))


Move: TypeAlias = Bet | Play


def bare(bet: Bet) -> str:
    """Write a bet without its verb: ``3`` or ``3+``."""
    return f"{bet.tricks}{'+' if bet.safety else ''}"


_COLORS = {name: color for color in COLORS for name in (str(color), str(color)[0])}
_EXAMPLES = {"bet": ["bet 3", "bet 3+"], "play": ["play yellow[0]"]}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as ``Y7 R10``, in the order given and in any case.

    >>> parse_cards("y7")
    (Card(color=Color.YELLOW, value=7),)

    :raises ParseError: naming the word that is not a card.
    """
    return tuple(map(_read_card, tidied(text).split()))


def parse_move(text: str, names: Sequence[str] = ()) -> Move:
    """Read a move as ``str`` writes it, in any case. A colour's first letter will do.

    >>> parse_move("play Y[0]")
    Play(color=Color.YELLOW, position=0)

    :param names: Taken so that one UI can call either game's; no move of LUZ names a seat.
    :raises ParseError: saying how the move is written.
    """
    check_names(names)
    words = tidied(text)
    if found := re.fullmatch(r"bet ?([0-9]{1,9}) ?(\+?)", words):
        return Bet(int(found[1]), safety=bool(found[2]))
    # The brackets are required: "play y7" would look like a value, and a move never names one.
    if found := re.fullmatch(r"play ([a-z]+) ?\[ ?([0-9]{1,9}) ?\]", words):
        if found[1] not in _COLORS:
            raise worded(lambda tr: _no_color(tr, found[1]), ParseError)
        return Play(_COLORS[found[1]], int(found[2]))
    verb = words.partition(" ")[0]
    fault = not_notation(text, "LUZ", _EXAMPLES.get(verb, [*_EXAMPLES["bet"], *_EXAMPLES["play"]]))
    if verb != "play":
        raise worded(fault, ParseError)
    raise worded(
        lambda tr: fault(tr) + tr(", by position from the lowest, not by value"), ParseError
    )


def _no_color(tr: Translator, word: str) -> str:
    colors = ", ".join(str(named(tr, color)) for color in COLORS)
    return tr("{word} is not a colour: they are {colors}", word=quote(word), colors=colors)


def _read_card(word: str) -> Card:
    found = re.fullmatch(r"([a-z]+)([0-9]{1,9})", word)
    if not found or found[1] not in _COLORS:
        raise not_a_card(word, lambda tr: tr("write R, Y, G, B or P and then its value, like Y7"))
    try:
        return Card(_COLORS[found[1]], int(found[2]))
    except InvalidValueError as error:
        raise not_a_card(word, error._clause) from None
