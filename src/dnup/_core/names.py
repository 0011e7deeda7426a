"""What players type: their names, the seat that some words stand for, and why a word is none."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError, worded
from dnup._core.language import Translator, Words

LONGEST_NAME = 200

_LONGEST_TEXT = 10_000
_NUMBER = re.compile("(?:seat ?)?([0-9]{1,9})")
_MARKS = {
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    "/": "\u2044\u2215",
    "'": "\u2018\u2019\u02bc`",
    "": "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff",
}
_PLAIN = {ord(mark): plain for plain, marks in _MARKS.items() for mark in marks}


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """Return a name for each seat, or none at all."""
    given = () if names is None else checks.items(names, "names", "names")
    if not given:
        return ()
    listed = checks.by_seat(given, players, "names", "names")
    checked = tuple(checked_text(name, "a name", LONGEST_NAME) for name in listed)
    return checked if any(checked) else ()


def checked_text(text: str, what: str, longest: int) -> str:
    """Return a user's text, of at most so many characters, as it will come back from a file."""
    if len(checks.instance(text, str, what)) > longest:
        raise InvalidValueError(f"{what} has at most {longest:,} characters, not {len(text):,}")
    # JSON cannot tell a character from its two surrogate halves, so we must not either.
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def tidied(text: str) -> str:
    """Return text in lower case, with commas and runs of white space as single spaces."""
    checks.instance(text, str, "the text to read")
    if len(text) > _LONGEST_TEXT:
        raise ParseError(f"{checks.quote(text)} is too long to be cards or a move")
    return " ".join(text.replace(",", " ").lower().split())


def folded(text: str) -> str:
    """Return text in lower case with single spaces, and with plain marks for typographic ones."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    return " ".join(text.casefold().split())


def seats_named(label: str, names: Sequence[str]) -> list[int]:
    """Return the seats of this name: as it is spelt, or else without its accents and marks."""
    if not any(names):
        return []
    wanted = _spellings(label[: 2 * LONGEST_NAME + 1])
    for closeness, spelling in enumerate(wanted):
        seats = [n for n, name in enumerate(names) if _spellings(name)[closeness] == spelling]
        if spelling and seats:
            return seats
    return []


def find_seats(label: str, names: Sequence[str], *, by_start: bool = False) -> list[int]:
    """Return the seats that a label may stand for. A name wins over a bare number.

    :param names: By seat, with ``""`` for none. If it is empty, any number is a seat's.
    :param by_start: Whether, failing both, the start of a name will do, as at a prompt.
    """
    seats, number = seats_named(label, names), _NUMBER.fullmatch(folded(label))
    if number and not (seats and number[0].isdigit()):
        is_seat = not names or int(number[1]) < len(names)
        return sorted({*seats, int(number[1])}) if is_seat else seats
    if seats:
        return seats
    start = _spellings(label[:LONGEST_NAME])[-1] if by_start else ""
    return [n for n, name in enumerate(names) if start and _spellings(name)[-1].startswith(start)]


def find_seat(label: str, names: Sequence[str]) -> int:
    """Return the one seat that a name or a number stands for, or say why there is none."""
    seats = find_seats(label, names)
    if len(seats) == 1:
        return seats[0]

    def cause(tr: Translator) -> str:
        name = checks.quote(label)
        if seats:
            choices = tr(" or ").join(map(str, seats))
            return tr(
                "{name} is the name of several seats: give its number, {choices}",
                name=name,
                choices=choices,
            )
        if number := _NUMBER.fullmatch(label):
            return no_such_seat(tr, int(number[1]), len(names) - 1)
        if known := ", ".join(checks.quote(name) for name in names if name):
            return tr(
                "{name} is no seat's number or name; the names are {known}", name=name, known=known
            )
        return tr("{name} is no seat's number or name", name=name)

    raise worded(cause, ParseError)


def no_such_seat(tr: Translator, seat: int, last_seat: int) -> str:
    return tr("there is no seat {number}: seats are 0 to {last}", number=seat, last=last_seat)


def not_a_card(word: str, cause: Words) -> InvalidValueError:
    """Return the error for a word that was typed as a card."""
    quoted = checks.quote(word)
    return worded(
        lambda tr: tr("{word} is not a card: {cause}", word=quoted, cause=cause(tr)), ParseError
    )


def not_notation(text: str, game: str, examples: Iterable[str]) -> Words:
    """Return the words for some text that was typed as a move."""
    facts, shown = {"text": checks.quote(text), "game": game}, [*map(repr, examples)]
    return lambda tr: tr(
        "{text} is not a {game} move: write it like {examples}",
        examples=tr(" or ").join(shown),
        **facts,
    )


@lru_cache(maxsize=256)
def _spellings(name: str) -> tuple[str, str]:
    """Return a name without what a reader of lines drops, and then without accents and marks."""
    close = re.sub(" ?/ ?", "/", folded(name.replace(",", " "))).rstrip(" .;")
    letters = unicodedata.normalize("NFD", close)
    return close, "".join(c for c in letters if c not in " .'\"" and not unicodedata.combining(c))
