"""The forms that every result has: a table for a terminal or a notebook, JSON and CSV."""

import csv
import html
import io
import json
import textwrap
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Protocol

from dnup._core.values import Immutable
from dnup._core.words import counted

WIDTH = 80
_GAP = "  "
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r", "\n")


class Tabular(Immutable):
    """A result with a row for each bot."""

    __slots__ = ()

    def to_json(self) -> str:
        """Return a JSON object. The seed is a string, as JavaScript would round the number."""
        data = {**self._totals(), "seed": str(self._seed()), "bots": self._rows()}
        return json.dumps(data, indent=2)

    def to_csv(self) -> str:
        """Return CSV with a header and a row for each bot.

        A name that a spreadsheet would run as a formula gets an apostrophe in front.
        """
        rows = [{**row, **self._totals()} for row in self._rows()]
        for row in rows:
            name = str(row["name"])
            if name.startswith(_FORMULA_SIGNS) or name.lstrip().startswith(_FORMULA_SIGNS):
                row["name"] = f"'{name}"
        return _csv_line(rows[0]) + "".join(_csv_line(row.values()) for row in rows)

    def __str__(self) -> str:
        return _as_text(self._cells(), self._notes())

    def _repr_html_(self) -> str:
        return _as_html(self._cells(), self._notes())

    @abstractmethod
    def _seed(self) -> int:
        """Return the seed that plays the games again."""

    @abstractmethod
    def _totals(self) -> dict[str, object]:
        """Return the exported figures of the whole run."""

    @abstractmethod
    def _rows(self) -> list[dict[str, object]]:
        """Return each bot's exported figures, with its ``name``."""

    @abstractmethod
    def _cells(self) -> list[tuple[str, ...]]:
        """Return the table's headings, and then its rows."""

    @abstractmethod
    def _notes(self) -> list[str]:
        """Return the lines under the table."""


class _Counted(Protocol):
    @property
    def games(self) -> int: ...
    @property
    def planned(self) -> int: ...
    @property
    def cut_short(self) -> int: ...
    @property
    def seed(self) -> int: ...


def run_notes(run: _Counted, players: int, failures: Iterable[tuple[str, int]]) -> list[str]:
    """Return the lines that say how a run went."""
    games = counted(run.games, "game")
    if run.games < run.planned:
        games = f"Stopped early: {run.games} of {counted(run.planned, 'game')}"
    forfeits = ", ".join(f"{count} by {name}" for name, count in failures if count)
    return [
        f"{games}, {run.cut_short} cut short. An even match is {1 / players:.1%}.",
        *([f"Forfeits: {forfeits}."] if forfeits else []),
        f"Seed {run.seed}.",
    ]


def duration(seconds: float) -> str:
    """Write a time in a unit that suits it."""
    for unit, size in (("us", 1e-6), ("ms", 1e-3)):
        if seconds / size < 999.95:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds:.1f} s"


def printable(text: str) -> str:
    """Spell out all that is not printable ASCII."""
    return "".join(char if " " <= char <= "~" else ascii(char)[1:-1] for char in text)


def _csv_line(cells: Iterable[object]) -> str:
    # The writer quotes only the line ends that it uses itself, so it is left to use both.
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n") + "\n"


def _as_text(rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """Return a table in printable ASCII, at most ``WIDTH`` columns wide. Headings come first."""
    names, *figures = zip(*rows, strict=True)
    widths = [max(map(len, column)) for column in figures]
    room = WIDTH - sum(width + len(_GAP) for width in widths)
    plain = [_shortened(printable(name), room) for name in names]
    longest = max(map(len, plain))
    lines = [
        _GAP.join([name.ljust(longest), *map(str.rjust, cells, widths)])
        for name, *cells in zip(plain, *figures, strict=True)
    ]
    wrapped = [line for note in notes for line in textwrap.wrap(printable(note), WIDTH)]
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
