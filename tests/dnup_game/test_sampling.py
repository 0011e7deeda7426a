"""A sample keeps what is known, and deals the rest as a shuffle would."""

import random
from collections import Counter
from itertools import permutations, product

import pytest

from dnup import Card, parse_cards
from tests.helpers import position, rule
from tests.statistics import fits


def every_shuffle(hidden, sure):
    """Count the hands of seats 1 and 2 over all orders and ways up of the hidden cards."""
    counts = Counter()
    for order in permutations(parse_cards(hidden)):
        for cards in product(*[(card, card.rotated()) for card in order]):
            counts[tuple(sorted(cards[:2] + parse_cards(sure))), tuple(sorted(cards[2:]))] += 1
    return counts


@rule("D5", "D23")
@pytest.mark.parametrize("starter", [None, 1, 2])
def test_samples_fall_as_often_as_in_an_enumeration(starter):
    hidden = ["1/7 7/1", "5/1 2/4"] if starter == 2 else ["1/5 7/1", "7/1 2/4"]
    state = position(
        ["9/1", hidden[0] + " 8/3", hidden[1]],
        table={(2, 0): "6/2"},
        known=["", "8/3", ""],
        starter=starter,
    )
    expected = every_shuffle("1/5 1/7 1/7 2/4", sure="8/3")
    if starter is not None:
        stars = {Card(1, 5), Card(5, 1)}
        expected = {hands: n for hands, n in expected.items() if stars & set(hands[starter - 1])}
    view, rng = state.view(0), random.Random(0)
    assert fits(Counter(view.sample(rng).hands[1:] for _ in range(4_000)), expected)
