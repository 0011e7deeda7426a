"""What both games' compiled code stands on: a position's common part, seats, and sets as bits."""

from typing import Annotated, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnup._core.protocols import GameState
from dnup._kernel.compiler import inlined, lowest

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Records: TypeAlias = NDArray[Any]
BySeat: TypeAlias = Annotated[list[int], np.int64, 5]

PLAYING, ROUND_OVER, GAME_OVER = range(3)
NOBODY = -1
#: In place of a move.
ILLEGAL = -1
#: Room for the legal moves of any position under any ``Rules``.
MOST_MOVES = 4096 + 64


class AnyPosition(Protocol):
    """The fields that every game's position has. A set of cards is a mask."""

    rng: int
    players: int
    deck: int
    phase: int  # PLAYING, ROUND_OVER (a deal is due) or GAME_OVER
    round_number: int
    winner: int
    scores: BySeat
    hands: BySeat


def load_standing(pos: AnyPosition, state: GameState[Any]) -> None:
    """Give a position a state's round, scores and winner."""
    pos.round_number, pos.scores[: state.players] = state.round, state.scores
    pos.phase, pos.winner = (PLAYING, NOBODY) if state.winner is None else (GAME_OVER, state.winner)


@inlined
def ahead_of(seat: int, other: int, players: int) -> int:
    """Return how many turns after one seat another comes."""
    return other - seat if other >= seat else other - seat + players


@inlined
def clear(cells: NDArray[Any]) -> None:
    """Fill an array with zeros."""
    for i in range(len(cells)):
        cells[i] = 0


@inlined
def without_lowest(mask: int, n: int) -> int:
    """Return the mask less its ``n`` lowest bits."""
    for _ in range(n):
        mask &= mask - 1
    return mask


@inlined
def nth(mask: int, n: int) -> int:
    """Return the index of the bit that has ``n`` set bits below it, or 64."""
    for skipped in range(6):  # A fixed count needs no branch, and is nearly always enough.
        mask &= mask - int(skipped < n)
    return lowest(without_lowest(mask, n - 6))


@inlined
def chosen(mask: int, choice: int) -> int:
    """Return the mask's ``i``-th set bit for each bit ``i`` of the choice."""
    bits = 0
    while choice:
        for _ in range(4):
            bits |= mask & -mask & -(choice & 1)
            mask &= mask - 1
            choice >>= 1
    return bits
