"""A seat's odds and samples, against the worked examples and against enumeration."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from dnup import luz
from dnup.luz import Color
from tests.helpers import after, random_states, rule
from tests.luz.tables import MIXED, dealt, playing
from tests.statistics import fits

pytestmark = rule("L15")


def test_the_card_below_a_two_is_a_one():
    assert after(playing(), "play blue[1]").view(0).odds(Color.BLUE, 0) == {1: 1}


def test_one_red_of_three_unseen_is_each_as_likely():
    view = dealt([MIXED[0].replace("R9", "P6"), *MIXED[1:]]).view(0)
    assert view.odds(Color.RED, 0) == dict.fromkeys([2, 5, 9], Fraction(1, 3))


def test_the_lower_of_two_reds_leans_low():
    view = dealt(MIXED).view(0)
    assert view.odds(Color.RED, 0) == {2: Fraction(2, 3), 5: Fraction(1, 3)}
    assert view.odds(Color.RED, 1) == {5: Fraction(1, 3), 9: Fraction(2, 3)}


def every_row(view, color):
    """List what the seat may still hold of a colour, by trying every deal against its plays."""
    own = [p for p in view.played if p.seat == view.seat and p.card.color is color]
    elsewhere = {p.card for p in view.played if p.seat != view.seat}.union(*view.others.values())
    cards = [luz.Card(color, value) for value in range(1, 2 * view.players + 3)]
    size = view.colors[view.seat].count(color) + len(own)
    for row in map(list, combinations([card for card in cards if card not in elsewhere], size)):
        if all(row.pop(play.position) == play.card for play in own):
            yield tuple(row)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_odds_equal_an_enumeration_through_a_whole_game(players):
    for state in random_states(luz.new_game(players, seed=players)):
        view = state.view(state.to_move)
        for color in set(view.colors[view.seat]):
            rows = list(every_row(view, color))
            for position, cards in enumerate(zip(*rows, strict=True)):
                counts = sorted(Counter(card.value for card in cards).items())
                assert list(view.odds(color, position).items()) == [
                    (value, Fraction(count, len(rows))) for value, count in counts
                ]


def test_whole_hands_are_sampled_uniformly():
    view = after(playing(), "play purple[2]").view(0)
    hands = [()]
    for color in Color:
        hands = [hand + row for hand in hands for row in every_row(view, color)]
    assert len(hands) == 3 * 6 * 21
    rng = random.Random(0)
    assert fits(Counter(view.sample(rng).hands[0] for _ in range(4_000)), dict.fromkeys(hands, 1))
