"""The forms that every result has: a table for a terminal or a notebook, JSON and CSV."""

import csv
import html
import io
import json
import textwrap
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dnup._core.values import Immutable
from dnup._core.words import printable

_WIDTH = 80
_GAP = "  "
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")


class Table(NamedTuple):
    """All that a result exports or shows."""

    seed: int
    totals: dict[str, object]
    """The exported figures of the whole run."""
    rows: list[dict[str, object]]
    """Each bot's exported figures, with its ``name``."""
    cells: list[tuple[str, ...]]
    """The headings that are shown, and then each bot's line."""
    notes: list[str]
    """The lines under those."""


class Tabular(Immutable):
    """A result with a row for each bot."""

    __slots__ = ()

    @abstractmethod
    def _table(self) -> Table:
        """Return what there is to export and to show."""

    def to_json(self) -> str:
        """Return a JSON object. The seed is a string, as JavaScript would round the number."""
        table = self._table()
        return json.dumps({**table.totals, "seed": str(table.seed), "bots": table.rows}, indent=2)

    def to_csv(self) -> str:
        """Return CSV with a header and a row for each bot.

        A name that a spreadsheet would run as a formula gets an apostrophe in front.
        """
        table = self._table()
        rows = [{**row, **table.totals} for row in table.rows]
        for row in rows:
            name = str(row["name"])
            if name.startswith(_FORMULA_SIGNS) or name.lstrip().startswith(_FORMULA_SIGNS):
                row["name"] = f"'{name}"
        return _csv_line(rows[0]) + "".join(_csv_line(row.values()) for row in rows)

    def __str__(self) -> str:
        table = self._table()
        return _as_text(table.cells, table.notes)

    def _repr_html_(self) -> str:
        table = self._table()
        return _as_html(table.cells, table.notes)


def in_ascii(text: str) -> str:
    """Spell out all that is not printable ASCII, which any terminal shows in one column."""
    return printable(text).encode("ascii", "backslashreplace").decode()


def duration(seconds: float) -> str:
    """Write a time in a unit that suits it."""
    for unit, size in (("us", 1e-6), ("ms", 1e-3)):
        if seconds / size < 999.95:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds:.1f} s"


def _csv_line(cells: Iterable[object]) -> str:
    # The writer quotes only the line ends that it uses itself, so it is left to use both.
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def _as_text(rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """Return a table in printable ASCII, at most ``_WIDTH`` columns wide. Headings come first."""
    names, *figures = zip(*rows, strict=True)
    widths = [max(map(len, column)) for column in figures]
    room = _WIDTH - sum(width + len(_GAP) for width in widths)
    plain = [_shortened(in_ascii(name), room) for name in names]
    longest = max(map(len, plain))
    lines = [
        _GAP.join([name.ljust(longest), *map(str.rjust, cells, widths)])
        for name, *cells in zip(plain, *figures, strict=True)
    ]
    wrapped = [line for note in notes for line in textwrap.wrap(in_ascii(note), _WIDTH)]
    return "\n".join([*lines, "", *wrapped])


def _as_html(rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """Return a table in which the bots' names can only be text."""

    def row(cells: Sequence[str], tag: str) -> str:
        sides = ["left", *["right"] * (len(cells) - 1)]
        written = (
            f'<{tag} style="text-align: {side}">{html.escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    body = "".join(row(cells, "td") for cells in rows[1:])
    # The classes keep a notebook from reading dollar signs in a name as mathematics.
    page = (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><thead>{row(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
        f"<p>{'<br/>'.join(map(html.escape, notes))}</p></div>"
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _shortened(text: str, room: int) -> str:
    """Cut the middle out of a long name: bots that differ in a setting differ at the end."""
    if len(text) <= room:
        return text
    tail = (room - 3) // 2
    return f"{text[: room - 3 - tail]}...{text[len(text) - tail :]}"
