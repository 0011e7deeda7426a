"""What the compiled code of every game shares: phases, seats and the engine's shuffle.

Sets of cards as bits of an integer, and random numbers.
"""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnup._kernel.compiler import count as count
from dnup._kernel.compiler import highest as highest
from dnup._kernel.compiler import inlined
from dnup._kernel.compiler import lowest as lowest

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


Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Weights: TypeAlias = NDArray[np.int16]
Records: TypeAlias = NDArray[Any]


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


class Seeded(Protocol):
    """A record that carries a random generator. Any value of ``rng`` is a seed."""

    rng: int


@inlined
def random_bits(source: Seeded) -> int:
    """Return 63 random bits, by SplitMix64."""
    z = np.uint64(source.rng) + np.uint64(0x9E3779B97F4A7C15)
    source.rng = np.int64(z)  # type: ignore[assignment]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@inlined
def below(source: Seeded, n: int) -> int:
    """Return a random integer from 0 to ``n - 1``, for ``n`` under 2**23."""
    return (random_bits(source) >> 23) * n >> 40


_BYTES = 0x01_01_01_01_01_01


@inlined
def room_for(hand: int, cards: int) -> int:
    """Return room for so many cards in one of six hands. Rooms can be added up.

    Byte ``h`` of the sum is the room in hands 0 to ``h`` together.
    """
    return cards * (_BYTES & -1 << 8 * hand)


@inlined
def random_hand(source: Seeded, room: int) -> int:
    """Return the hand that the next card of a shuffled pile falls into."""
    place = below(source, room >> 40)
    return count((place + 128) * _BYTES - room & 128 * _BYTES)
