"""Reading cards and moves. ``str`` writes them."""

import re

from dnup._core.checks import quote
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.notation import tidied
from dnup._game.cards import Card
from dnup._game.moves import ZONE_LETTERS, Add, Move, Play, Rotate, Take

_CARD = r"([0-9]{1,9})/([0-9]{1,9})"
_TARGET = r"(?:seat )?([0-9]{1,9}) ?([ab]?)"
_EXAMPLES = {"play": "play 5/1 5/2", "add": "add 5/1 to 2", "take": "take 2", "rotate": "rotate"}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as ``7/1 5/2``, in the order given. Commas may part them too.

    >>> parse_cards("7/1, 5/2")
    (Card(up=7, down=1), Card(up=5, down=2))

    :raises ParseError: naming the word that is not a card.
    """
    return tuple(map(_card, _words(text)))


def parse_move(text: str) -> Move:
    """Read a move as ``str`` writes it, in any case. Whether it is legal is a state's to say.

    >>> parse_move("Take 1b")
    Take(seat=1, zone=1)

    :raises ParseError: saying how the move is written.
    """
    verb, *rest = _words(text) or [""]
    tail = " ".join(rest)
    if verb == "play" and rest:
        return Play(map(_card, rest))
    if verb == "add" and (found := re.fullmatch(rf"(\S+) to {_TARGET}", tail)):
        return Add(_card(found[1]), int(found[2]), ZONE_LETTERS.index(found[3]))
    if verb == "take" and (found := re.fullmatch(_TARGET, tail)):
        return Take(int(found[1]), ZONE_LETTERS.index(found[2]))
    if verb == "rotate" and not rest:
        return Rotate()
    examples = [_EXAMPLES[verb]] if verb in _EXAMPLES else _EXAMPLES.values()
    raise ParseError(
        f"{quote(text)} is not a dnup move: write it like {' or '.join(map(repr, examples))}"
    )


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
