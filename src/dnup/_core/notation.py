"""What both games' notations share: how text is tidied, and how it names a seat."""

import re
import unicodedata
from collections.abc import Sequence

from dnup._core import checks
from dnup._core.errors import ParseError

_LONGEST_TEXT = 10_000
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_PLAIN = str.maketrans(_DASHES + "\u2044\u2215", "-" * len(_DASHES) + "//", _INVISIBLE)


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
    """Return the seats of this name, however its case, spaces and commas are typed."""

    def plain(text: str) -> str:
        return re.sub(" ?/ ?", "/", folded(text.replace(",", " ")))

    wanted = plain(label)
    return [seat for seat, name in enumerate(names) if name and plain(name) == wanted]


def seat_named(label: str, names: Sequence[str]) -> int:
    """Return the one seat of this name."""
    seats = seats_named(label, names)
    if len(seats) == 1:
        return seats[0]
    if seats:
        raise ParseError(f"{checks.quote(label)} is the name of several seats: give its number")
    known = ", ".join(checks.quote(name) for name in names if name)
    hint = f"; the names are {known}" if known else ""
    raise ParseError(f"{checks.quote(label)} is no seat's number or name{hint}")
