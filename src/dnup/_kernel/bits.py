"""Sets of cards as bits of an integer, and random numbers."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from dnup._kernel.compiler import inlined

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Weights: TypeAlias = NDArray[np.int16]
Records: TypeAlias = NDArray[Any]


def _instruction(emit: Any) -> Any:
    """Return a function of one integer that compiles to what ``emit`` builds."""

    def typed(typing_context: Any, mask: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit(builder, args[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), generate

    return intrinsic(typed)


class _Instruction(Protocol):
    def __call__(self, mask: int, /) -> int: ...


#: The number of bits that are set.
count: _Instruction = _instruction(lambda builder, mask, _: builder.ctpop(mask))
#: The index of the lowest bit that is set, or 64.
lowest: _Instruction = _instruction(lambda builder, mask, no: builder.cttz(mask, no))
#: The index of the highest bit that is set, or -1.
highest: _Instruction = _instruction(
    lambda builder, mask, no: builder.sub(mask.type(63), builder.ctlz(mask, no))
)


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
