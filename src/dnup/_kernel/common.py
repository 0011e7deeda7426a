"""What the compiled code of every game shares: phases, seats and the engine's shuffle."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnup._kernel.compiler import inlined

PLAYING, ROUND_OVER, GAME_OVER = range(3)
NOBODY = -1
#: In place of a move.
ILLEGAL = -1

Draws: TypeAlias = NDArray[np.uint64]


@inlined
def ahead_of(seat: int, other: int, players: int) -> int:
    """Return how many turns after one seat another comes."""
    return other - seat if other >= seat else other - seat + players


@inlined
def rank(draws: Draws, card: int, cards: int) -> int:
    """Return where a card lies once the deck is in the rising order of its draws."""
    lower = 0
    for other in range(cards):
        lower += int((draws[other] < draws[card]) | (draws[other] == draws[card]) & (other < card))
    return lower
