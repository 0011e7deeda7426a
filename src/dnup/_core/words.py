"""Small pieces of English and of layout, for messages, events and printed tables."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias
from unicodedata import combining, east_asian_width

Namer: TypeAlias = Callable[[int], str]

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def namer(names: Sequence[str], unnamed: str = "seat {}") -> Namer:
    """Return what calls a seat by its name, with any character that a terminal obeys spelled."""

    def name(seat: int) -> str:
        if seat < len(names) and names[seat]:
            return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], names[seat])
        return unnamed.format(seat)

    return name


def sentence(write: Callable[[Namer], str], names: Sequence[str]) -> str:
    """Return what ``write`` says when seats go by these names, or else by their numbers."""
    name = namer(names)
    text = write(name)
    # A name keeps its own spelling, even at the start of a sentence.
    if any(given and text.startswith(f"{name(seat)} ") for seat, given in enumerate(names)):
        return text
    return text[0].upper() + text[1:]


def seat_label(seat: int, names: Sequence[str]) -> str:
    """Write a seat's number, which moves aim at, and its name if it has one."""
    return f"{seat} {namer(names, '')(seat)}".rstrip()


def spaced(cards: Iterable[object]) -> str:
    """Write cards in their notation."""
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
