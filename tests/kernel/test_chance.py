"""Deals, samples and random moves are fair, and samples keep what is known."""

import math
from collections import Counter
from itertools import islice

import pytest

import dnup
from dnup import luz
from tests.helpers import every_game, position, random_states

pytest.importorskip("numba")

from dnup.kernel import random_move
from tests.kernel.lockstep import assert_same, attributes, kernel_for, side_by_side

pytestmark = pytest.mark.full


def assert_frequencies(counts, odds, draws):
    assert set(counts) == set(odds)
    for outcome, chance in odds.items():
        spread = math.sqrt(draws * chance * (1 - chance))
        assert abs(counts[outcome] - draws * chance) <= 4.5 * spread, outcome


@every_game
def test_the_kernels_own_deal_is_one_that_the_engine_takes(game, players):
    kernel = kernel_for(game.new_game(players))
    for seed in range(10):
        pos = kernel.arrays.blank(players)[0]
        pos.rng = seed
        kernel.rules.deal(pos)
        assert_same(pos, game.new_game(players, deals=[attributes(kernel, pos)["hands"]]))


@pytest.mark.parametrize(("game", "places"), [(dnup, 4 * 2), (luz, 4 + 1)])
def test_a_card_is_dealt_anywhere_as_often(game, places):
    kernel, seen = kernel_for(game.new_game(4)), Counter()
    pos = kernel.arrays.blank(4)[0]
    last = 1 << int(pos.deck).bit_length() - 1
    for _ in range(4000):
        kernel.rules.deal(pos)
        for card in (1, last):
            seen[card, (pos.hands & card).tobytes(), game is dnup and pos.flipped & card] += 1
    assert len(seen) == 2 * places
    assert_frequencies(seen, dict.fromkeys(seen, 1 / places), 4000)


THREE_COPIES = dnup.Rules(deck=dnup.parse_cards("1/5 5/2 5/2 5/2 5/3 5/3 5/4 6/1 6/2 7/1 3/4 3/7"))


@pytest.mark.parametrize(
    "state",
    [
        position(
            ["5/2 5/2 5/2 5/3 3/5 6/1", "7/1", "1/5"], table={(1, 0): "5/4"}, rules=THREE_COPIES
        ),
        position(["5/2 2/5 5/2 6/1", "7/1", "1/5"], table={(2, 0): "5/3 5/3"}, rules=THREE_COPIES),
        position(["3/4 3/5 6/1 6/1", "2/9"], table={(0, 1): "7/1 7/1", (1, 0): "3/6"}),
        position(["5/2 5/2 5/2 5/3 5/3 5/4 5/1 6/1 6/2", "7/1"], rules=THREE_COPIES),
        position(["3/4 3/5 6/1 6/2 7/1 7/5 2/4", "2/9"], table={(1, 1): "6/4"}),
        luz.new_game(4, seed=1),
        next(islice(random_states(luz.new_game(4, seed=1)), 4, None)),
    ],
)
def test_each_distinct_move_is_drawn_as_often(state):
    kernel, moves = kernel_for(state), state.legal_moves()
    pos = kernel.arrays.load(state)[0]
    drawn = Counter(random_move(pos) for _ in range(6000))
    counts = {kernel.arrays.decode_move(pos, move): times for move, times in drawn.items()}
    assert_frequencies(counts, dict.fromkeys(moves, 1 / len(moves)), 6000)


@every_game
def test_a_sample_changes_hidden_cards_and_nothing_else(game, players):
    changed = 0
    for number, (state, pos) in enumerate(side_by_side(game.new_game(players, seed=2), 2, 150)):
        kernel, seat = kernel_for(state), number % players
        sample = kernel.arrays.load(state)[0]
        sample.rng = number
        kernel.rules.resample(sample, seat)
        found, true = attributes(kernel, sample), attributes(kernel, pos)
        hands = found.pop("hands")
        changed += hands != true.pop("hands")
        assert found == true
        if game is dnup:
            assert hands[seat] == state.hands[seat]
            assert tuple(map(len, hands)) == state.hand_sizes
        else:
            others = {other: hand for other, hand in enumerate(hands) if other != seat}
            assert others == state.view(seat).others
            assert tuple(card.color for card in hands[seat]) == state.colors[seat]
    assert changed > 20


def test_dnup_samples_match_an_enumeration():
    state = position(["2/9", "5/1 3/4 7/6", "8/2 2/10"], known=["", "7/6", ""], starter=1)
    kernel = kernel_for(state)
    pos, seen = kernel.arrays.load(state)[0], Counter()
    for _ in range(8000):
        kernel.rules.resample(pos, 0)
        seen[int(pos.hands[1]), int(pos.flipped)] += 1
        assert pos.hands[1] >> pos.start_card & 1
    # Seat 1 has one of three cards beside the known one and the star; four cards can turn.
    assert len(seen) == 3 * 2**4
    assert_frequencies(seen, dict.fromkeys(seen, 1 / 48), 8000)


@pytest.mark.parametrize("moves_made", [0, 17, 25, 33])
def test_luz_samples_match_the_exact_odds(moves_made):
    state = next(islice(random_states(luz.new_game(4, seed=3)), moves_made, None))
    kernel, view = kernel_for(state), state.view(1)
    pos, hands = kernel.arrays.load(state)[0], Counter()
    for _ in range(4000):
        kernel.rules.resample(pos, 1)
        hands[int(pos.hands[1])] += 1
    colors = view.colors[1]
    seen = [Counter() for _ in colors]
    for hand, times in hands.items():
        for values, card in zip(seen, kernel.arrays.cards_in(pos, hand), strict=True):
            values[card.value] += times
    for index, color in enumerate(colors):
        assert_frequencies(seen[index], view.odds(color, index - colors.index(color)), 4000)
