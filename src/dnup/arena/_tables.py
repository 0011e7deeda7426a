"""Figures about bots as a table, for a terminal or a notebook."""

import html
import textwrap
from collections.abc import Sequence

WIDTH = 80
_GAP = "  "


def as_text(rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
    """Return a table in printable ASCII, at most ``WIDTH`` columns wide. Headings come first."""
    names, *figures = zip(*rows, strict=True)
    widths = [max(map(len, column)) for column in figures]
    room = WIDTH - sum(width + len(_GAP) for width in widths)
    plain = [_shortened(_printable(name), room) for name in names]
    longest = max(map(len, plain))
    lines = [
        _GAP.join([name.ljust(longest), *map(str.rjust, cells, widths)])
        for name, *cells in zip(plain, *figures, strict=True)
    ]
    wrapped = [line for note in notes for line in textwrap.wrap(note, WIDTH)]
    return "\n".join([*lines, "", *wrapped])


def as_html(rows: Sequence[Sequence[str]], notes: Sequence[str]) -> str:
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


def _printable(text: str) -> str:
    return "".join(char if " " <= char <= "~" else ascii(char)[1:-1] for char in text)


def _shortened(text: str, room: int) -> str:
    """Cut the middle out of a long name: bots that differ in a setting differ at the end."""
    if len(text) <= room:
        return text
    tail = (room - 3) // 2
    return f"{text[: room - 3 - tail]}...{text[len(text) - tail :]}"
