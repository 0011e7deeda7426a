"""Where deals come from: a seed, and the deals that a user has fixed."""

import os
import struct
from collections import Counter
from collections.abc import Callable, Iterable
from hashlib import shake_256
from random import Random
from typing import Generic, SupportsIndex, TypeVar

import attrs

from dnup._core import checks

DealT = TypeVar("DealT")
CardT = TypeVar("CardT")

FRESH_SEED_BITS = 128
MOST_SEED_BITS = 1024


def checked_seed(seed: SupportsIndex | None) -> int:
    """Return the seed given, or for ``None`` a secret one from the operating system."""
    if seed is None:
        return int.from_bytes(os.urandom(FRESH_SEED_BITS // 8))
    number = checks.whole_number(seed, "seed")
    if number < 0 or number.bit_length() > MOST_SEED_BITS:
        raise checks.wrong_value(number, "seed", f"from 0 to 2**{MOST_SEED_BITS} - 1")
    return number


def stream(game: str, seed: int, round: int, count: int) -> bytes:
    """Return the bytes of ``count`` random 64-bit numbers that depend on the arguments alone.

    Every seeded deal rests on this, so it can never change.
    """
    return shake_256(f"{game}:{seed}:{round}".encode()).digest(8 * count)


def shuffled(cards: int, draws: bytes) -> list[int]:
    """Return the indices of so many cards, in the rising order of a stream's first numbers.

    Each number is read with its most significant byte first.
    """
    return sorted(range(cards), key=struct.unpack_from(f">{cards}Q", draws).__getitem__)


def listed(cards: Counter[CardT]) -> str:
    """Name the first few of some counted cards, for a message."""
    names = [str(card) for card in cards.elements()]
    return " ".join(names[:8]) + (" ..." if len(names) > 8 else "")


@attrs.frozen(eq=False, repr=False)
class Dealer(Generic[DealT]):
    """A game's future deals. No view ever refers to one."""

    seed: int
    _deals: tuple[tuple[int, DealT], ...] = ()
    _used: int = 0
    """How many of the deals are past. They are not cut off, so that all rounds share one tuple."""

    @property
    def fixed(self) -> tuple[tuple[int, DealT], ...]:
        """Later rounds, each with the deal that replaces the seed's, in rising order."""
        return self._deals[self._used :]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dealer) and (self.seed, self.fixed) == (other.seed, other.fixed)

    def __hash__(self) -> int:
        return hash(self.seed)

    @classmethod
    def fixing(
        cls, seed: int, deals: Iterable[tuple[int, DealT]], seeded: Callable[[int, int], DealT]
    ) -> "Dealer[DealT]":
        """Return a dealer of these deals by round, and of ``seeded(seed, round)`` otherwise."""
        # A deal that the seed gives anyway is dropped, so that equal futures compare equal.
        return cls(seed, tuple((n, deal) for n, deal in deals if deal != seeded(seed, n)))

    @classmethod
    def fresh(cls, rng: Random) -> "Dealer[DealT]":
        """Return a dealer whose seed comes from ``rng``."""
        return cls(rng.getrandbits(FRESH_SEED_BITS))

    def deal(
        self, round: int, seeded: Callable[[int, int], DealT]
    ) -> "tuple[DealT, Dealer[DealT]]":
        """Return the next round's deal, and the dealer of the rounds after it."""
        if self._used < len(self._deals) and self._deals[self._used][0] == round:
            return self._deals[self._used][1], Dealer(self.seed, self._deals, self._used + 1)
        return seeded(self.seed, round), self
