"""Run a real deal on cards and random numbers that it cannot look at, so one run stands for all."""

from collections import Counter

from tests.formal.proof.source import Unread


class Draw(Unread):
    """Any random bytes, or any part of them."""

    __hash__ = object.__hash__

    def __getitem__(self, _):
        return self

    def __and__(self, mask):
        assert mask == 1, "a card lands one of two ways"
        return self


class Heap(Unread):
    """Cards, known only by their ``turns`` in the shuffle."""

    def __add__(self, other):
        return Heap(turns=self.turns + other.turns)

    def __radd__(self, other):
        assert other == 0, "a hand is empty before the deal"
        return self


def any_shuffle(cards):
    """Return the contracts for a deck of so many cards, and each card by its shuffled index."""
    order = [Draw() for _ in range(cards)]

    def shuffled(count, _):
        assert count == cards, "the whole deck is shuffled"
        return order

    contracts = {"stream": lambda *_: Draw(), "shuffled": shuffled}
    return contracts, {index: Heap(turns=[turn]) for turn, index in enumerate(order)}


def check_dealt(hands, players, hand_size):
    assert [len(hand.turns) for hand in hands] == [hand_size] * players, "the hands are full"
    dealt = Counter(turn for hand in hands for turn in hand.turns)
    assert max(dealt.values()) == 1, "no card is dealt twice"
