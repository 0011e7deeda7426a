"""A view's cards counted without building them, which is three times as quick, for the encoding."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol, TypeAlias

from dnup._games.dnup.cards import Card
from dnup._games.dnup.piles import MASKS, REMEMBERED, Pile, cards_in
from dnup._games.dnup.view import View

Heap: TypeAlias = Pile
"""Some cards, which only a function from :func:`counter` can read."""


class Lying(Protocol):
    """A set on the table."""

    @property
    def cards(self) -> tuple[Card, ...]: ...
    @property
    def value(self) -> int: ...
    @property
    def size(self) -> int: ...


class Readout(NamedTuple):
    """The cards that a seat can see."""

    hand: Heap
    known: Sequence[Heap]
    """By seat."""
    discards: Heap
    table: Sequence[Lying | None]
    """By seat, and with two players by seat and zone."""


def readout(view: View) -> Readout:
    """Return the cards of a view."""
    board = view._board
    return Readout(view._hidden + board.known[view._seat], board.known, board.discards, board.table)


def counter(size: int, cells_of: Callable[[Card], Iterable[int]]) -> Callable[[Heap], bytes]:
    """Return a function from a heap to so many cells, where each card adds 1 to those it names."""

    @lru_cache(REMEMBERED)
    def of_one_value(pile: Pile) -> int:
        # As the bytes of one integer, all the cells add up at once.
        return sum(1 << 8 * cell for card in cards_in(pile) for cell in cells_of(card))

    @lru_cache(maxsize=256)  # A move leaves most piles as they were.
    def count(pile: Pile) -> bytes:
        cells = 0
        for mask in MASKS:
            if held := pile & mask:
                cells += of_one_value(held)
        return cells.to_bytes(size, "little")

    return count
