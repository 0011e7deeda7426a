"""The kernel and the engines make the same moves, with the same results."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz
from dnup.bots._simple import knowledge_of
from tests.helpers import every_game, position

pytest.importorskip("numba")

from dnup._kernel.common import ROUND_OVER
from tests.kernel.lockstep import assert_same, kernel_for, listed, side_by_side

pytestmark = pytest.mark.full

seeds = st.integers(0, 2**32)


@st.composite
def games_with_any_rules(draw):
    """Decks are drawn from few values, so that copies and large sets are common."""
    players, rng = draw(st.integers(2, 5)), random.Random(draw(seeds))
    values = rng.sample(range(1, 11), draw(st.integers(3, 10)))
    star, *kinds = [dnup.Card(*pair) for pair in combinations(values, 2)]
    size = draw(st.integers(1, 60 // players)) * players
    pool = kinds * 3
    deck = [star, *rng.sample(pool, min(size, len(pool) + 1) // players * players - 1)]
    try:
        rules = dnup.Rules(draw(st.integers(1, 6)), draw(st.booleans()), deck, star)
    except dnup.InvalidValueError:
        assume(False)
    return dnup.new_game(players, seed=draw(seeds), rules=rules)


@st.composite
def luz_games_with_any_rules(draw):
    players, hand_size = draw(st.integers(3, 5)), draw(st.integers(1, 10))
    rules = luz.Rules(
        rounds=draw(st.integers(1, 10 if hand_size < 4 else 2)),
        trump=draw(st.sampled_from([None, *luz.Color])),
        penalty=draw(st.integers(0, 1000)),
        hand_size=hand_size,
        highest=draw(st.none() | st.integers(-(-players * hand_size // 5), 12)),
    )
    return luz.new_game(players, seed=draw(seeds), first=draw(seeds) % players, rules=rules)


any_games = games_with_any_rules() | luz_games_with_any_rules()


def play_through(state, seed):
    kernel = kernel_for(state)
    for number, (now, pos) in enumerate(side_by_side(state, seed)):
        if number % 3 == 0:
            view = now.view(now.to_move)
            judged = knowledge_of(view).costs(view)
            pairs = zip(now.legal_moves(), judged, strict=True)
            best = [move for move, cost in pairs if cost == min(judged)]
            assert listed(kernel, kernel.policy.heuristic_moves, pos)[1] == best


@every_game
@settings(max_examples=2)
@given(seed=seeds)
def test_whole_games_match_move_for_move(game, players, seed):
    options = {"first": seed % players} if game is luz else {}
    play_through(game.new_game(players, seed=seed, **options), seed)


@settings(max_examples=40)
@given(any_games, seeds)
def test_games_under_any_rules_match_move_for_move(state, seed):
    play_through(state, seed)


@pytest.mark.parametrize("finish_round", [False, True])
@pytest.mark.parametrize("scores", [(2, 3, 0), (2, 2, 3), (3, 3, 3), (1, 3, 0)])
def test_close_finishes_have_the_same_winner(finish_round, scores):
    rules = dnup.Rules(finish_round=finish_round)
    for seed in range(6):
        state = position(["7/1", "8/3", "9/2"], scores=scores, rules=rules, seed=seed)
        assert list(side_by_side(state, seed, max_moves=25))


def test_luz_ties_go_the_same_way():
    """With every bet 0 most games end level, and deal 4 often starts level."""
    kernel, level_at_the_end, level_before = kernel_for(luz.new_game(3)), 0, 0
    for seed in range(120):
        state, rng = luz.new_game(3, seed=seed, first=seed % 3), random.Random(seed)
        pos = kernel.arrays.load(state)[0]
        while not state.is_over:
            numbers = listed(kernel, kernel.rules.legal_moves, pos)[0]
            choice = 0 if None in state.bets else rng.randrange(len(numbers))
            state = state.apply(state.legal_moves()[choice])
            kernel.rules.apply(pos, numbers[choice])
            if pos.phase == ROUND_OVER:
                kernel.rules.deal_given(pos, kernel.arrays.encode_deal(pos, state.hands))
                assert_same(pos, state)
                level_before += state.round == 4 and state.scores.count(max(state.scores)) > 1
        assert_same(pos, state)
        level_at_the_end += state.scores.count(max(state.scores)) > 1
    assert min(level_at_the_end, level_before) >= 3


def test_the_hand_with_the_most_plays_is_listed_in_full():
    ones = [dnup.Card(1, down) for down in (2, 3, 4, 5, 6) for _ in range(3)]
    others = [dnup.Card(7, 8), dnup.Card(7, 9), dnup.Card(9, 10)]
    rules = dnup.Rules(deck=ones + others, start_card=others[0])
    state = dnup.from_position([ones, others], rules=rules)
    assert len(state.legal_moves()) == 4**5
    assert list(side_by_side(state, 0, max_moves=10))


def test_every_kind_of_move_was_compared():
    states = side_by_side(dnup.new_game(4, seed=0), 0)
    kinds = Counter(type(move) for state, _ in states for move in state.legal_moves())
    assert set(kinds) == {dnup.Play, dnup.Add, dnup.Take, dnup.Rotate}
