"""Small pieces of English and of layout, for messages, events and printed tables."""

import re
from collections.abc import Iterable, Mapping, Sequence
from unicodedata import combining, east_asian_width

_OBEYED = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029"  # Controls, and the separators of lines.
    r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # What changes the direction of writing.
    r"\ud800-\udfff\ufffe\uffff]"  # What UTF-8 or XML cannot hold.
)


def printable(text: str) -> str:
    r"""Spell out, as ``\x1b`` or ``\u202e``, each character that a display would obey."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], text)


def spaced(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def counted(count: int, noun: str) -> str:
    """Write ``1 trick`` or ``2 tricks``."""
    return f"{count} {noun}" if abs(count) == 1 else f"{count} {noun}s"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lay out rows of cells as lines with aligned columns."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in rows]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(text: str) -> int:
    """Return a terminal's columns for some text: two for a wide letter, and none for an accent."""
    if text.isascii():
        return len(text)
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))


def tagged(kind: str, fields: Mapping[str, object]) -> str:
    """Write the ``repr`` of a value whose constructor is private."""
    return f"<{kind} {spaced(f'{name}={value!r}' for name, value in fields.items())}>"
