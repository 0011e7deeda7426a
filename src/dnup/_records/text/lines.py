"""The lines of the text form, and the values on them, as people type them."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple, TypeVar

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.names import folded
from dnup._records import document
from dnup._records.document import LONGEST_LINE, at, fault

T = TypeVar("T")

NO_CARDS = "-"
MOST_LINES = 1_000_000

_FENCE = r"(?:```|~~~)[`~]*+[^\S\n]*+[\w-]*+[^\S\n]*+$"
_SAID = re.compile(rf"^(?:[^\S\n]|[>\ufeff\u200b])*+(?!#|//|{_FENCE})(.+)", re.MULTILINE)
_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_QUOTED_NAME = r'"(?:[^"\\]|\\.)*+"|\u201c[^\u201d]*+\u201d|\u201e[^\u201c]*+\u201c'
_COMMENT_OR_END = r"((?<!\S)(?:#|//).*|$)"
# French and German join only the last two of a list, so "et" or "und" elsewhere is in a name.
_LAST_AND = r"(?:et|und)\s(?!.*[,;])"
_NEXT_NAME = rf"[,;](?:\s++(?:(?i:and|&)\s|{_LAST_AND}))?|(?<=\s)(?:(?i:and|&)\s|{_LAST_AND})"
_NAME = re.compile(rf"\s*+(?:({_QUOTED_NAME})\s*+|(.*?)){_COMMENT_OR_END}")
_LISTED_NAME = re.compile(rf"\s*+(?:({_QUOTED_NAME})\s*+|(.*?))(?:{_COMMENT_OR_END}|{_NEXT_NAME})")


class Line(NamedTuple):
    """Some text and its line. Each method returns what it asks for, or names the line and cause."""

    number: int
    text: str
    label: str = ""
    """For a hand or a move, the seat number or name before it, if any."""

    @property
    def place(self) -> str:
        """Where this is, for an error."""
        return f"line {self.number}"

    def fault(self, cause: object) -> ParseError:
        """Return the error for a fault on this line."""
        return fault(self.place, cause)

    def integer(self, name: str, low: int = 0, high: int = document.LARGEST_NUMBER) -> int:
        """Return a whole number from ``low`` to ``high``."""
        if len(self.text) > document.MOST_DIGITS:
            raise self.fault(f"{name} is over the limit of {document.MOST_DIGITS} digits")
        if not re.fullmatch(r"[+-]?[0-9]+", self.text):
            raise self.fault(f"{name} must be a whole number, not {quote(self.text)}")
        if not low <= int(self.text) <= high:
            raise self.fault(f"{name} must be from {low:,} to {high:,}, not {quote(self.text)}")
        return int(self.text)

    def scores(self, players: int) -> list[int]:
        """Return a score for each seat."""
        words = re.sub(r"[,;()\[\]]", " ", self.text).split()
        if len(words) != players:
            raise self.fault(f"expected {players} scores, one a seat, not {quote(self.text)}")
        return [Line(self.number, w).integer("a score", -document.LARGEST_NUMBER) for w in words]

    def flag(self, name: str) -> bool:
        """Return a yes or a no."""
        if self.text not in _FLAGS:
            raise self.fault(f"{name} must be yes or no, not {quote(self.text)}")
        return _FLAGS[self.text]

    def cards(self, parse: Callable[[str], tuple[T, ...]]) -> tuple[T, ...]:
        """Return cards, of which there may be none."""
        with at(self.place):
            return () if self.text in (NO_CARDS, "none") else parse(self.text)

    def card(self, name: str, parse: Callable[[str], tuple[T, ...]]) -> T:
        """Return one card."""
        if len(cards := self.cards(parse)) != 1:
            raise self.fault(f"there is one {name}, not {len(cards)}")
        return cards[0]

    def names(self, *, several: bool) -> list[str]:
        """Return one name, or a list such as ``Ada, Bo and Cy``, from the text as it was typed."""
        names, start = [], 0
        while found := (_LISTED_NAME if several else _NAME).match(self.text, start):
            is_last = found[3] is not None
            if found[1] is not None:
                names.append(self._unquoted(found[1]))
            elif not several:
                names.append(self._bare(found[2]))
            elif name := self._bare(found[2].rstrip().removesuffix("." * is_last)):
                names.append(name)
            elif not is_last:
                raise self.fault('a name is missing from the list; "" leaves a seat unnamed')
            if is_last:
                break
            start = found.end()
        return names

    def _bare(self, name: str) -> str:
        if ":" in name or "=" in name:
            raise self.fault(
                f"{quote(name)} looks like a setting, which needs a line of its own; "
                "if it is a name, put it in double quotes"
            )
        return name.rstrip()

    def _unquoted(self, name: str) -> str:
        try:
            return str(json.loads(name, strict=False)) if name[0] == '"' else name[1:-1]
        except ValueError:
            raise self.fault(f"in the quoted name {quote(name)}, write \\ as \\\\") from None


def check_lines(count: int) -> None:
    """Refuse a text of so many lines or moves, if that is over the limit."""
    if count > MOST_LINES:
        raise ParseError(f"the record is over the limit of {MOST_LINES:,} lines or moves")


def lines_in(text: str) -> Iterator[Line]:
    """Yield the lines that say something, without the indent or an email's quoting marks."""
    if text.count("\n") >= MOST_LINES:
        check_lines(sum(1 for _ in islice(_SAID.finditer(text), MOST_LINES + 1)))
    number, counted_to = 1, 0
    for found in _SAID.finditer(text):
        number += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        line = Line(number, found[1].rstrip())
        if len(line.text) > LONGEST_LINE:
            raise line.fault(f"this is over the limit of {LONGEST_LINE:,} characters a line")
        yield line


def said(text: str) -> str:
    """Return a line folded, and without its comment or the punctuation at its end."""
    return folded(text).partition("#")[0].partition("//")[0].rstrip(" .,;")


def quoted(name: str) -> str:
    """Return a name as a JSON string, in which only what cannot be seen is escaped."""
    return '"' + "".join(_escaped(character) for character in name) + '"'


def _escaped(character: str) -> str:
    is_plain = character.isprintable() and character not in '"\\'
    return character if is_plain else json.dumps(character)[1:-1].replace("\x7f", "\\u007f")


def name_text(name: str) -> str:
    """Return a name as it stands on a line: bare if it can be, and otherwise quoted."""
    is_bare = re.fullmatch(r"\w(?:[\w .'-]*[\w.])?", name) and name.isprintable()
    return name if is_bare else quoted(name)
