"""Random numbers: a quick generator for samples and play, and the engine's stream for deals.

That stream is SHAKE256 (FIPS 202) of ``game:seed:round``. ``hashlib`` would need the GIL.
"""

from typing import Annotated, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnup._core.dealing import MOST_SEED_BITS
from dnup._kernel.compiler import compiled, count, inlined

Draws: TypeAlias = NDArray[np.uint64]


class Seeded(Protocol):
    """A record that carries a random generator. Any value of ``rng`` is a seed."""

    rng: int


_STEP = np.uint64(0x9E3779B97F4A7C15)


@inlined
def mixed(key: np.uint64, number: int) -> np.uint64:
    """Return a hash with one more number in it, by SplitMix64."""
    z = key + np.uint64(number) + _STEP
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inlined
def random_bits(source: Seeded) -> int:
    """Return 63 random bits."""
    bits = mixed(np.uint64(source.rng), 0) >> np.uint64(1)
    source.rng = np.int64(np.uint64(source.rng) + _STEP)  # type: ignore[assignment]
    return np.int64(bits)  # type: ignore[return-value]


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
def scattered(source: Seeded, cards: int, room: int) -> tuple[int, int, int]:
    """Shuffle cards into just enough room. Return those whose hand's number has bit 0, 1 and 2.

    Three masks stay in registers, and writing to random hands would stall the processor.
    """
    ones = twos = fours = 0
    while cards:
        passed = ((below(source, count(cards)) + 128) * _BYTES - room) >> 7 & _BYTES
        card, hand, room = cards & -cards, count(passed), room - _BYTES + passed
        ones |= card & -(hand & 1)
        twos |= card & -(hand >> 1 & 1)
        fours |= card & -(hand >> 2)
        cards ^= card
    return ones, twos, fours


@inlined
def share_of(hand: int, cards: int, masks: tuple[int, int, int]) -> int:
    """Return one hand's share of the cards that were ``scattered`` into these masks."""
    ones, twos, fours = masks
    return cards & ~(ones ^ -(hand & 1) | twos ^ -(hand >> 1 & 1) | fours ^ -(hand >> 2))


#: Room for the hash's 25 lanes, a copy of them, and their five parities.
SPONGE = 55
_RATE, _COLON, _ZERO = 136, ord(":"), ord("0")


class Named(Seeded, Protocol):
    """A record with a game's seed, as the text ``game:seed:`` and room after it for a round."""

    label: Annotated[list[int], np.uint8, MOST_SEED_BITS // 3 + 32]
    label_size: int


def _round_constants() -> Draws:
    constants, register = [0] * 24, 1
    for step in range(24 * 7):
        constants[step // 7] |= (register & 1) << (1 << step % 7) - 1
        register = (register << 1 ^ 0x71 * (register >> 7)) & 255
    return np.array(constants, np.uint64)


def _turns() -> Draws:
    turns, x, y = np.zeros(25, np.uint64), 1, 0
    for step in range(1, 25):
        turns[x + 5 * y] = step * (step + 1) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return turns


_CONSTANTS, _TURNS = _round_constants(), _turns()


@inlined
def _turned(lane: np.uint64, bits: np.uint64) -> np.uint64:
    return lane << bits | lane >> (np.uint64(64) - bits & np.uint64(63))


@compiled
def _permute(s: Draws) -> None:
    for round in range(24):
        for x in range(5):
            s[50 + x] = s[x] ^ s[x + 5] ^ s[x + 10] ^ s[x + 15] ^ s[x + 20]
        for x in range(5):
            parity = s[50 + (x + 4) % 5] ^ _turned(s[50 + (x + 1) % 5], np.uint64(1))
            for y in range(5):
                moved = 25 + y + (2 * x + 3 * y) % 5 * 5
                s[moved] = _turned(s[x + 5 * y] ^ parity, _TURNS[x + 5 * y])
        for y in range(5):
            row = 25 + 5 * y
            for x in range(5):
                s[x + 5 * y] = s[row + x] ^ ~s[row + (x + 1) % 5] & s[row + (x + 2) % 5]
        s[0] ^= _CONSTANTS[round]


@inlined
def _write_number(named: Named, start: int, number: int) -> int:
    """Write a number's digits into the label, and return where they end."""
    end, rest = start + 1, number // 10
    while rest:
        end, rest = end + 1, rest // 10
    for at in range(end - 1, start - 1, -1):
        named.label[at] = _ZERO + number % 10
        number //= 10
    return end


@inlined
def reseed(named: Named) -> None:
    """Replace the label's seed with one from the record's own generator."""
    colon = 0
    while named.label[colon] != _COLON:
        colon += 1
    end = _write_number(named, colon + 1, random_bits(named))
    named.label[end], named.label_size = _COLON, end + 1


@compiled
def draw(named: Named, round: int, sponge: Draws, draws: Draws) -> None:
    """Fill ``draws`` with the numbers by which the engine deals a round of this seed."""
    size = _write_number(named, named.label_size, round)
    named.label[size] = 0x1F
    for lane in range(25):
        sponge[lane] = 0
    for at in range(size + 1):
        if at and not at % _RATE:
            _permute(sponge)
        sponge[at % _RATE >> 3] ^= np.uint64(named.label[at]) << np.uint64(8 * (at & 7))
    sponge[_RATE // 8 - 1] ^= np.uint64(1) << np.uint64(63)
    for i in range(len(draws)):
        if not i % (_RATE // 8):
            _permute(sponge)
        word, swapped = sponge[i % (_RATE // 8)], np.uint64(0)
        for byte in range(8):
            swapped = swapped << np.uint64(8) | word >> np.uint64(8 * byte) & np.uint64(255)
        draws[i] = swapped


@inlined
def rank(draws: Draws, card: int, cards: int) -> int:
    """Return where a card lies once the deck is in the rising order of its draws."""
    lower = 0
    for other in range(cards):
        lower += int((draws[other] < draws[card]) | (draws[other] == draws[card]) & (other < card))
    return lower
