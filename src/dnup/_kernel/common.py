"""What both games' compiled code stands on: a position's common part, seats, and sets as bits."""

from collections.abc import Sequence
from typing import Annotated, Any, Protocol, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from dnup._kernel.chance import mixed
from dnup._kernel.compiler import inlined, lowest

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Records: TypeAlias = NDArray[Any]
BySeat: TypeAlias = Annotated[list[int], np.int64, 5]

PLAYING, ROUND_OVER, GAME_OVER = range(3)
NOBODY = -1
#: In place of a move.
ILLEGAL = -1
#: A position's ``sight`` is ``WHOLE``, or ``VIEW + seat`` while the cards hidden from that seat are
#: mere filler. Memory that holds no position is most unlikely to have either.
WHOLE = 0x5D1C_E0F5_EA75_0000
VIEW = WHOLE + 1
#: Room for the legal moves of any position under any ``Rules``.
MOST_MOVES = 4096 + 64


class AnyPosition(Protocol):
    """The fields that every game's position has. A set of cards is a mask."""

    sight: int
    rng: int
    variant: int  # a hash of the rules and the number of players
    players: int
    deck: int
    phase: int  # PLAYING, ROUND_OVER (a deal is due) or GAME_OVER
    round_number: int
    winner: int
    scores: BySeat
    hands: BySeat


def blank_of(kind: "np.dtype[np.void]", players: int, options: object) -> Records:
    """Return an array of one position, with what every game has before its first deal."""
    slots = np.zeros(1, kind)
    pos = slots[0]
    pos.sight, pos.phase, pos.winner, pos.players = WHOLE, ROUND_OVER, NOBODY, players
    pos.variant = crc32(repr((players, options)).encode())
    return slots


@inlined
def read_standing(pos: AnyPosition, numbers: Sequence[int]) -> int:
    """Read how the ``integers`` of any game begin, and return where they go on."""
    pos.sight, pos.round_number, pos.winner = VIEW + numbers[0], numbers[1], numbers[2]
    pos.phase = GAME_OVER if pos.winner != NOBODY else ROUND_OVER if numbers[3] else PLAYING
    for seat in range(pos.players):
        pos.scores[seat] = numbers[4 + seat]
    return 4 + pos.players


@inlined
def key_of_standing(pos: AnyPosition) -> np.uint64:
    """Return a hash of the fields that every game has, but for the hands and the dice."""
    key = mixed(mixed(np.uint64(pos.sight), pos.variant), pos.round_number << 3 | pos.winner + 1)
    for seat in range(pos.players):
        key = mixed(key, pos.scores[seat])
    return key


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
    for skipped in range(2):  # A fixed count needs no branch, and is mostly enough.
        mask &= mask - int(skipped < n)
    return lowest(without_lowest(mask, n - 2))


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
