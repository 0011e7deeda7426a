"""What a screen can show, as plain values. Any other object is text with its cards in colour."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple


class Styled(NamedTuple):
    """Text in one of Rich's styles."""

    text: str
    style: str = ""
    has_cards: bool = False
    """Whether to colour its cards. A player's name may look like a card, and is none."""


class Grid(NamedTuple):
    """A table with no lines, whose cells wrap and are never cut."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    first_width: int | None = None
    """The most room that the first column may take."""
    figures: Container[int] = ()
    """The columns to align right. A table that has any is set close."""
    dim: Container[int] = ()
    """The rows to show faintly."""


class Choices(NamedTuple):
    """Moves by what to type for each, in as many columns as fit."""

    moves: Mapping[str, object]


def spaced(cards: Iterable[object]) -> str:
    """Write cards in their notation."""
    return " ".join(map(str, cards))
