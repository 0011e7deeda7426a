"""A result as a table, for a terminal or a notebook."""

import html
import textwrap
from typing import TYPE_CHECKING

from dnup._core.words import counted

if TYPE_CHECKING:
    from dnup.arena._result import Result

WIDTH = 80
_GAP = "  "
_HEADINGS = ("bot", "win rate", "95% interval", "mean score", "time a move")


def as_text(result: "Result") -> str:
    """Return a table in printable ASCII, at most ``WIDTH`` columns wide."""
    names, *figures = zip(_HEADINGS, *_rows(result), strict=True)
    widths = [max(map(len, column)) for column in figures]
    room = WIDTH - sum(width + len(_GAP) for width in widths)
    plain = [_shortened(_printable(name), room) for name in names]
    longest = max(map(len, plain))
    lines = [
        _GAP.join([name.ljust(longest), *map(str.rjust, cells, widths)])
        for name, *cells in zip(plain, *figures, strict=True)
    ]
    notes = [line for note in _notes(result) for line in textwrap.wrap(note, WIDTH)]
    return "\n".join([*lines, "", *notes])


def as_html(result: "Result") -> str:
    """Return a table in which the bots' names can only be text."""

    def row(cells: tuple[str, ...], tag: str) -> str:
        sides = ["left", *["right"] * (len(cells) - 1)]
        written = (
            f'<{tag} style="text-align: {side}">{html.escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    body = "".join(row(cells, "td") for cells in _rows(result))
    # The classes keep a notebook from reading dollar signs in a name as mathematics.
    page = (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><thead>{row(_HEADINGS, 'th')}</thead><tbody>{body}</tbody></table>"
        f"<p>{'<br/>'.join(map(html.escape, _notes(result)))}</p></div>"
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _rows(result: "Result") -> list[tuple[str, ...]]:
    if not result.games:
        return [(name, "-", "-", "-", "-") for name in result.names]
    return [
        (name, f"{rate:.1%}", f"{low:.1%} to {high:5.1%}", f"{score:z.2f}", _duration(seconds))
        for name, rate, (low, high), score, seconds in zip(
            result.names,
            result.win_rates,
            result.intervals,
            result.mean_scores,
            result.seconds_per_move,
            strict=True,
        )
    ]


def _notes(result: "Result") -> list[str]:
    games = counted(result.games, "game")
    if result.stopped_early:
        games = f"Stopped early: {result.games} of {counted(result.planned, 'game')}"
    even = 1 / len(result.names)
    return [
        f"{games}, {result.cut_short} cut short. An even match is {even:.1%}.",
        f"Seed {result.seed}.",
    ]


def _duration(seconds: float) -> str:
    for unit, size in (("us", 1e-6), ("ms", 1e-3)):
        if seconds / size < 999.95:
            return f"{seconds / size:.1f} {unit}"
    return f"{seconds:.1f} s"


def _printable(text: str) -> str:
    return "".join(char if " " <= char <= "~" else ascii(char)[1:-1] for char in text)


def _shortened(text: str, room: int) -> str:
    """Cut the middle out of a long name: bots that differ in a setting differ at the end."""
    if len(text) <= room:
        return text
    tail = (room - 3) // 2
    return f"{text[: room - 3 - tail]}...{text[len(text) - tail :]}"
