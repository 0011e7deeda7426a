"""Where deals come from: a seed, and the deals that a user has fixed."""

import os
import struct
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from hashlib import shake_256
from itertools import chain
from random import Random
from typing import Any, SupportsIndex, TypeAlias

import attrs

from dnup._core import checks
from dnup._core.errors import worded
from dnup._core.language import Translator

Holdings: TypeAlias = tuple[int, ...]
"""Some cards for each seat, as the engines store them."""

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


def listed(cards: Counter[Any]) -> str:
    """Name the first few of some counted cards, for a message."""
    names = [str(card) for card in cards.elements()]
    return " ".join(names[:8]) + (" ..." if len(names) > 8 else "")


def called(tr: Translator, name: str) -> str:
    """Translate what an error calls some cards, if a player may have typed them."""
    names = {"the deal": tr("the deal"), "the hand": tr("the hand"), "colors": tr("colors")}
    return names.get(name, name)


def check_size(name: str, seat: int, count: int, size: int) -> None:
    """Refuse a seat's part of a deal unless it is a full hand."""
    if count != size:
        raise worded(
            lambda tr: tr.plural(
                "{name} gives {seat} {count} card; each seat gets {size}",
                "{name} gives {seat} {count} cards; each seat gets {size}",
                count,
                name=called(tr, name),
                seat=tr.seat(seat),
                size=size,
            )
        )


class AnySetup:
    """What stays the same for a whole game: its rules, fitted to a number of players."""

    card: type
    rules: object
    players: int
    hand_size: int

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, AnySetup)
            and (self.rules, self.players) == (other.rules, other.players)
        )

    def __hash__(self) -> int:
        return hash((self.rules, self.players))

    @abstractmethod
    def seeded_deal(self, seed: int, round: int) -> Holdings:
        """Shuffle and deal."""

    @abstractmethod
    def stored(self, cards: Iterable[Any]) -> int:
        """Return a hand as the engine holds it."""

    @abstractmethod
    def check_in_deck(self, cards: Iterable[Any], name: str) -> None:
        """Refuse cards that the deck lacks, or has fewer of. Errors call them ``name``."""

    def checked_deal(self, hands: Iterable[Iterable[Any]], name: str) -> Holdings:
        """Return a user's deal, if it is a full hand of the deck's cards for each seat."""
        given = checks.by_seat(hands, self.players, name, "hands")
        return self.checked_hands(dict(enumerate(given)), name)

    def checked_hands(self, hands: Mapping[int, Iterable[Any]], name: str) -> Holdings:
        """Return the same for some of the seats, with no cards for the rest."""
        dealt = {}
        for seat, hand in hands.items():
            dealt[seat] = checks.cards(hand, self.card, f"seat {seat}'s hand in {name}")
            check_size(name, seat, len(dealt[seat]), self.hand_size)
        self.check_in_deck(chain(*dealt.values()), name)
        return tuple([self.stored(dealt.get(seat, ())) for seat in range(self.players)])

    def first_deal(
        self, seed: SupportsIndex | None, deals: Sequence[Iterable[Iterable[Any]]]
    ) -> "tuple[Holdings, Dealer]":
        """Return round 1's hands and the dealer of the rest, from a user's seed and first deals."""
        fixed = {n: self.checked_deal(deal, f"deal {n}") for n, deal in enumerate(deals, 1)}
        return Dealer.fixing(checked_seed(seed), fixed, self).deal(1, self)


@attrs.frozen(eq=False, repr=False)
class Dealer:
    """A game's future deals. No view ever refers to one."""

    seed: int
    _deals: tuple[tuple[int, Holdings], ...] = ()
    _used: int = 0
    """How many of the deals are past. They are not cut off, so that all rounds share one tuple."""

    @property
    def fixed(self) -> tuple[tuple[int, Holdings], ...]:
        """Later rounds, each with the deal that replaces the seed's, in rising order."""
        return self._deals[self._used :]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dealer) and (self.seed, self.fixed) == (other.seed, other.fixed)

    def __hash__(self) -> int:
        return hash(self.seed)

    @classmethod
    def fixing(cls, seed: int, deals: Mapping[int, Holdings], setup: AnySetup) -> "Dealer":
        """Return a dealer of these deals by round, and of the seed's otherwise."""
        # A deal that the seed gives anyway is dropped, so that equal futures compare equal.
        fixed = [(n, deal) for n, deal in deals.items() if deal != setup.seeded_deal(seed, n)]
        return cls(seed, tuple(sorted(fixed)))

    @classmethod
    def fresh(cls, rng: Random) -> "Dealer":
        return cls(rng.getrandbits(FRESH_SEED_BITS))

    def deal(self, round: int, setup: AnySetup) -> "tuple[Holdings, Dealer]":
        """Return the next round's deal, and the dealer of the rounds after it."""
        if self._used < len(self._deals) and self._deals[self._used][0] == round:
            return self._deals[self._used][1], Dealer(self.seed, self._deals, self._used + 1)
        return setup.seeded_deal(self.seed, round), self
