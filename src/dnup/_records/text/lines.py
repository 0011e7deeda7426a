"""The lines of a text, and the cells, names and values on them, as people type them."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import dropwhile, islice
from operator import not_
from typing import Any, NamedTuple, TypeVar

from dnup._core.checks import quote
from dnup._core.errors import ParseError
from dnup._core.game import Description
from dnup._core.names import folded
from dnup._records.document import LARGEST_NUMBER, NO_CARDS, at, cards_in, fault, integer_in

T = TypeVar("T")

MOST_LINES = 1_000_000
TOTALS = "totals?|sum|summe|gesamt"

# A tab before a row of cells is no indent, but a spreadsheet's empty corner.
_INDENT = r"(?:[^\S\n\t]|\t(?![^\t\n]++\t\S)|[>\ufeff\u200b])*+"
_FENCE = r"(?:```|~~~)[`~]*+[^\S\n]*+[\w-]*+[^\S\n]*+$"
# A spreadsheet's row goes on where a cell in quotes has a line break. It never goes on into what
# may be another row, since the quotes may be ditto marks.
_ROW_START = rf'[,;\t]*+"?(?:(?:[^\W\d]++ ?)?[0-9]++|(?i:{TOTALS}))"?(?=[,;\t])'
_LONG_CELL = rf' ?"(?:[^"\n]|""|\n(?!{_ROW_START})){{0,10000}}+"'
_ROW = rf'{_ROW_START}(?:[,;\t](?:{_LONG_CELL}|(?:[^"#/,;\t\n]|(?<! )/)*+))++$'
# "#1" may number a move, and "#," may head a column, so those are for the sorter to judge.
SAID = re.compile(rf"^{_INDENT}(?!#(?! ?[0-9]|[,;\t])|//|{_FENCE})({_ROW}|.+)", re.MULTILINE)
_COMMENT = re.compile("#|//")
_TYPED_MARK = re.compile("[#\uff03\ufe5f]|[/\uff0f]{2}")
_COMMENT_LINE = re.compile(rf"^{_INDENT}((?:#|//).*)", re.MULTILINE)
_DECLARED_SEPARATOR = re.compile(r'"?sep=([^\w"])[",; ]*', re.IGNORECASE)
_FIRST_CELL = re.compile(r'"(?:[^"]|"")*+"(?=[,;\t]|$)|[^",;\t:=]*+:?(?=[,;\t])')

QUOTED = r'"(?:[^"\\]|\\.)*+"'
_QUOTED_NAME = rf"{QUOTED}|\u201c[^\u201d]*+\u201d|\u201e[^\u201c]*+\u201c"
_COMMENT_OR_END = r"((?<!\S)(?:#|//).*|$)"
# French and German join only the last two of a list, so "et" or "und" elsewhere is in a name.
_AND = r"(?:(?i:and|&)\s|(?:et|und)\s(?!.*[,;]))"
_ONE_NAME = rf"\s*+(?:({_QUOTED_NAME})\s*+|(.*?))"
_NAME = re.compile(_ONE_NAME + _COMMENT_OR_END)
_LISTED_NAME = re.compile(rf"{_ONE_NAME}(?:{_COMMENT_OR_END}|[,;]\s++{_AND}|(?<=\s){_AND}|([,;]))")
_END_OF_A_NAME = re.compile(r"#\S|# [0-9]+ *(?:[,;&]|and\b|$)")


class Line(NamedTuple):
    """Some text and its line. Each method returns what it asks for, or names the line and cause."""

    number: int
    text: str
    label: str = ""
    """The seat before a hand or a move, or the number before a round, if any."""
    comment: str = ""
    cells: tuple[str, ...] = ()
    """If it may be a row of a spreadsheet, its cells from the first to the last that is filled."""
    source: str = ""
    """What was typed, where ``text`` has lost some of that."""

    @property
    def place(self) -> str:
        """Where this is, for an error."""
        return f"line {self.number}"

    def fault(self, cause: object) -> ParseError:
        """Return the error for a fault on this line."""
        return fault(self.place, cause)

    def part(self, text: str) -> "Line":
        """Return some other text at this place."""
        return Line(self.number, text)

    def integer(self, name: str, low: int = 0, high: int = LARGEST_NUMBER) -> int:
        """Return a whole number from ``low`` to ``high``."""
        with at(self.number):
            return integer_in(self.text, name, low, high)

    def scores(self, players: int) -> list[int]:
        """Return a score for each seat."""
        words = re.sub(r"[,;()\[\]]", " ", self.text).split()
        if len(words) != players:
            raise self.fault(f"expected {players} scores, one a seat, not {quote(self.text)}")
        return [self.part(word).integer("a score", -LARGEST_NUMBER) for word in words]

    def cards(self, game: Description) -> tuple[Any, ...]:
        """Return cards, of which there may be none."""
        with at(self.place):
            return () if self.text in NO_CARDS else cards_in(game.parse_cards, self.text)

    def name(self) -> tuple[str, str]:
        """Return one name and the comment after it, from the text as it was typed."""
        found = _NAME.match(self.text)
        assert found
        return self._name(found), comment_in(found[3])

    def names(self) -> tuple[list[str], str]:
        """Return a list such as ``Ada, Bo and Cy``, and the comment after it."""
        names, marks, start = [], "", 0
        while found := _LISTED_NAME.match(self.text, start):
            name, is_last = self._name(found), found[3] is not None
            if found[1] is None and re.search(r"\s[0-9]+[.)]\s", name):
                raise self.fault(f"{quote(name)} looks like a name and then a round or a move")
            if found[1] is None and is_last and "." not in name[:-1]:
                name = name.removesuffix(".")  # It ends the sentence, unlike that of "T.J."
            if name or found[1]:
                names.append(name)
            elif not is_last:
                raise self.fault('a name is missing from the list; "" leaves a seat unnamed')
            if is_last:
                break
            marks, start = marks + (found[4] or "&"), found.end()
        if re.search(",.*;|;.*,|&.*[,;]", marks[: len(names) - 1]):
            raise self.fault(
                f"these may be {len(names)} players, or fewer with a comma or an 'and' in a name: "
                "part them all with commas, and put such a name in double quotes"
            )
        return names, comment_in(found[3]) if found else ""

    def _name(self, found: re.Match[str]) -> str:
        in_quotes, bare, comment = found[1], (found[2] or "").rstrip(), found[3] or ""
        if in_quotes:
            try:
                is_json = in_quotes[0] == '"'
                return str(json.loads(in_quotes, strict=False)) if is_json else in_quotes[1:-1]
            except ValueError:
                cause = f"in the quoted name {quote(in_quotes)}, write \\ as \\\\"
                raise self.fault(cause) from None
        if ":" in bare or "=" in bare:
            raise self.fault(
                f"{quote(bare)} looks like a setting, which needs a line of its own; "
                "if it is a name, put it in double quotes"
            )
        if _END_OF_A_NAME.match(comment):
            raise self.fault(
                f"{quote(comment)} may belong to a name or be a comment: put the name in double "
                "quotes, or start the comment with //"
            )
        return bare


def lines_in(text: str, first: int) -> Iterator[Line]:
    """Yield the lines, without the indent or an email's quoting marks, given the first's number.

    A run of comments comes as one line with no text, whose ``source`` has their words.
    """
    if text.count("\n") >= MOST_LINES:
        check_lines(sum(1 for _ in islice(SAID.finditer(text), MOST_LINES + 1)))
    number, end, separator = first, 0, ""
    for found in SAID.finditer(text):
        if found.start() - end > 1 and (words := _comments_in(text[end : found.start()])):
            yield Line(number, "", source=words)
        number += text.count("\n", end, found.start())
        line, is_first, end = Line(number, found[1].rstrip()), not end, found.end()
        if is_first and (declared := _DECLARED_SEPARATOR.fullmatch(found[1])):
            separator = declared[1]
        elif separator:
            yield _with_cells(line, separator)
        elif cell := _FIRST_CELL.match(line.text):
            yield _with_cells(line, line.text[cell.end() :][:1] or ",")
        else:
            yield line
        number += line.text.count("\n")
    if words := _comments_in(text[end:]):
        yield Line(number, "", source=words)


def _comments_in(text: str) -> str:
    return "\n".join(map(comment_in, _COMMENT_LINE.findall(text))).strip("\n")


def comment_in(comment: str) -> str:
    """Return the words after a comment's mark, without the empty cells that an export adds."""
    words = comment.lstrip(comment[:1]).strip()
    bare = words.rstrip(",;\t ")
    return bare if len(words) - len(bare) > 1 else words


def _with_cells(line: Line, separator: str) -> Line:
    try:
        (row,) = csv.reader([line.text], delimiter=separator, skipinitialspace=True, strict=True)
    except (csv.Error, ValueError):
        return line  # It was typed, with quotes of its own.
    cells = [*dropwhile(not_, map(str.strip, row))]
    while cells and not cells[-1]:
        cells.pop()
    # Only a spreadsheet writes these. On other lines, a comma or a semicolon may part two moves.
    is_exported = line.text.lstrip(separator)[:1] == '"' or separator not in ",;\t"
    if not cells or is_exported or cells[0].isdigit():
        corner = "\t" if row and not row[0] else ""
        line = Line(line.number, corner + "\t".join(cells), source="" if is_exported else line.text)
    return line._replace(cells=tuple(cells))


def check_lines(count: int) -> None:
    """Refuse a text of so many lines or moves, if that is over the limit."""
    if count > MOST_LINES:
        raise ParseError(f"the record is over the limit of {MOST_LINES:,} lines or moves")


def remembered(read: Callable[..., T]) -> Callable[..., T]:
    """Cache a reader, since games repeat their lines. Long ones would leave too much behind."""
    cached = lru_cache(maxsize=2048)(read)
    return lambda text, *rest: (cached if len(text) < 100 else read)(text, *rest)


@remembered
def parted(typed: str, kept: tuple[str, ...] = ()) -> tuple[str, str, str]:
    """Return a line folded and without its last punctuation, its comment, and that as typed.

    :param kept: Folded names, in which no comment starts.
    """
    masked = text = folded(typed)
    for name in kept:
        masked = masked.replace(name, "_" * len(name))
    end = mark.start() if (mark := _COMMENT.search(masked)) else len(text)
    comment = text[end:]
    return text[:end].strip(" ,;").rstrip(" .,;"), comment, comment and as_typed(comment, typed)


def as_typed(comment: str, line: str) -> str:
    """Return the words of a folded comment, from the line that ends with it."""
    marks = [*_TYPED_MARK.finditer(line)][-len(_COMMENT.findall(comment)) :]
    return comment_in(line[marks[0].start() :] if marks else comment)


def said(text: str) -> str:
    """Return what a line says, without its comment."""
    return parted(text)[0]


def quoted(name: str) -> str:
    """Return text as a JSON string, in which only what cannot be seen is escaped."""
    return '"' + "".join(map(_escaped, name)) + '"'


def _escaped(character: str) -> str:
    is_plain = character.isprintable() and character not in '"\\'
    return character if is_plain else json.dumps(character)[1:-1].replace("\x7f", "\\u007f")
