"""What a screen can show, as plain values. Any other object is text with its cards in colour."""

from collections.abc import Container, Iterable, Mapping, Sequence
from fractions import Fraction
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


def short(move: object) -> str:
    """Write a bet or a play without its verb."""
    return str(move).removeprefix("bet ").removeprefix("play ")


def percent(chance: Fraction | int) -> str:
    """Write odds so that only the impossible and the certain look it."""
    if chance in (0, 1):
        return "100" if chance else "  ."
    return " <1" if chance * 100 < 1 else f"{min(round(chance * 100), 99):3}"
