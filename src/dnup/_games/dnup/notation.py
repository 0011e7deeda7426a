"""Reading cards and moves. ``str`` writes them."""

import re
from collections.abc import Sequence

from dnup._core.checks import quote
from dnup._core.errors import InvalidValueError, ParseError, check_names
from dnup._core.names import find_seat, seats_named, tidied
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import ZONE_LETTERS, Add, Move, Play, Rotate, Take

_CARD = r"([0-9]{1,9})/([0-9]{1,9})"
_NUMBERED = r"(?:seat ?)?([0-9]{1,9}) ?([ab]?)"
_EXAMPLES = {"play": "play 5/1 5/2", "add": "add 5/1 to 2", "take": "take 2", "rotate": "rotate"}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as ``7/1 5/2``, in the order given. Commas may part them too.

    >>> parse_cards("7/1, 5/2")
    (Card(up=7, down=1), Card(up=5, down=2))

    :raises ParseError: naming the word that is not a card.
    """
    return tuple(map(_card, _words(text)))


def parse_move(text: str, names: Sequence[str] = ()) -> Move:
    """Read a move as ``str`` writes it, in any case. Whether it is legal is a state's to say.

    >>> parse_move("Take 1b") == parse_move("take Bo b", ["Ada", "Bo"]) == Take(1, zone=1)
    True

    :param names: The players' names by seat, which may then stand for their numbers.
    :raises ParseError: saying how the move is written.
    """
    check_names(names)
    verb, *rest = _words(text) or [""]
    tail = " ".join(rest)
    if verb == "play" and rest:
        return Play(map(_card, rest))
    target = "(.+)" if any(names) else f"({_NUMBERED})"
    if verb == "add" and (found := re.fullmatch(rf"(\S+) to {target}", tail)):
        return Add(_card(found[1]), *read_place(found[2], names))
    if verb == "take":
        # "From" may also be how a name begins.
        is_name = any(seats_named(label, names) for label in (tail, re.sub(" [ab]$", "", tail)))
        if found := re.fullmatch(target, tail if is_name else tail.removeprefix("from ")):
            return Take(*read_place(found[1], names))
    if verb == "rotate" and not rest:
        return Rotate()
    examples = [_EXAMPLES[verb]] if verb in _EXAMPLES else _EXAMPLES.values()
    raise ParseError(
        f"{quote(text)} is not a dnup move: write it like {' or '.join(map(repr, examples))}"
    )


def read_place(label: str, names: Sequence[str]) -> tuple[int, int]:
    """Return the seat and zone of ``1``, ``1b``, ``bo`` or ``bo b``. A name wins over a number."""
    zoned = re.fullmatch("(.+) ([ab])", label) or re.fullmatch("(.*[0-9])([ab])", label)
    zone = 0
    if zoned and not seats_named(label, names):
        label, zone = zoned[1], ZONE_LETTERS.index(zoned[2])
    # Whether a number is one of the game's seats is for the rules to say.
    is_number = re.fullmatch(_NUMBERED, label) and not seats_named(label, names)
    return find_seat(label, () if is_number else names), zone


def _words(text: str) -> list[str]:
    return re.sub(r" ?/ ?", "/", tidied(text)).split()


def _card(word: str) -> Card:
    found = re.fullmatch(_CARD, word)
    if not found:
        raise ParseError(f"{quote(word)} is not a card: write its two values, like 7/1")
    try:
        return Card(int(found[1]), int(found[2]))
    except InvalidValueError as error:
        raise ParseError(f"{quote(word)} is not a card: {error}") from None
