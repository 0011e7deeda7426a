"""Every bot plays LUZ by the rules in force."""

import logging
import random
from functools import partial
from pathlib import Path

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import (
    HeuristicBot,
    Network,
    NeuralBot,
    SearchBot,
    _network,
    analyze,
    estimate_moves,
    estimate_state,
)
from tests.bots.games import play
from tests.helpers import random_states

EXTREMES = [
    luz.Rules(rounds=1, trump=None, hand_size=1, highest=1, penalty=0),
    luz.Rules(rounds=10, trump=luz.Color.PURPLE, hand_size=1, highest=12, penalty=1000),
    luz.Rules(rounds=2, trump=None, hand_size=4, highest=4, penalty=1000),
]


@pytest.mark.parametrize("rules", EXTREMES)
def test_estimates_stay_chances_under_any_rules(rules, backend):
    *states, _ = random_states(luz.new_game(5, seed=1, rules=rules))
    rng = random.Random(0)
    for state in states[::-11]:
        view = state.view(state.to_move)
        estimates = (
            *SearchBot(playouts=1).rank(view, rng),
            *estimate_moves(view, rng, playouts_each=1),
        )
        assert all(0 <= each.value <= 1 and view.is_legal(each.move) for each in estimates)
        assert sum(estimate_state(state, rng, playouts=1)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("trump", "winner"), [(luz.Color.YELLOW, 1), (luz.Color.GREEN, 2), (None, 0)]
)
def test_playouts_go_by_the_trump_and_the_number_of_deals(trump, winner, backend):
    hands, rules = map(luz.parse_cards, ["R1", "Y1", "G1"]), luz.Rules(rounds=1, trump=trump)
    table = {"bets": [luz.Bet(4)] * 3, "tricks_won": [3] * 3, "leader": 0}
    state = luz.from_position(hands, rules=rules, **table)
    assert estimate_state(state, random.Random(0), playouts=1)[winner] == 1
    (review,) = analyze(dnup.Record(state).apply(state.legal_moves()[0]), playouts=20)
    assert review.value == (winner == 0)


def test_a_lead_is_worth_less_the_more_is_still_to_come(backend):
    def chance(**options):
        hands, table = (
            map(luz.parse_cards, ["R3", "R1", "R2"]),
            {"tricks_won": [3] * 3, "leader": 0},
        )
        state = luz.from_position(hands, bets=[luz.Bet(4)] * 3, rules=luz.Rules(**options), **table)
        return estimate_state(state, random.Random(0), playouts=1)[0]

    assert 1 / 3 < chance(rounds=10) < chance(rounds=4) < chance(rounds=2) < chance(rounds=1) == 1


@pytest.mark.parametrize("options", [{"trump": None}, {"trump": luz.Color.RED}, {"hand_size": 6}])
def test_the_heuristic_s_bets_add_up_to_most_of_the_tricks(options):
    rules, bets = luz.Rules(**options), 0
    for seed in range(10):
        state = play(luz.new_game(4, seed=seed, rules=rules), [HeuristicBot()] * 4, max_moves=4)
        bets += sum(bet.tricks for bet in state.bets) / 10
    assert 0.4 * rules.hand_size < bets < rules.hand_size


@pytest.mark.full
@pytest.mark.parametrize("bot", [NeuralBot(), SearchBot(playouts=30)], ids=["neural", "search"])
@pytest.mark.parametrize("options", [{"rounds": 1}, {"rounds": 2, "trump": None, "hand_size": 5}])
def test_the_stronger_bots_beat_the_heuristic_under_house_rules(bot, options):
    pytest.importorskip("numba")
    new_game = partial(luz.new_game, rules=luz.Rules(**options))
    assert arena.duel(new_game, bot, HeuristicBot(), players=4, margin=0.2, seed=1).is_better


@pytest.mark.full
def test_a_network_says_once_if_it_never_learned_such_rules(caplog):
    pytest.importorskip("numba")
    own = Network.load(Path(__file__).with_name("samples") / "network-1-luz.npz")
    _network._say_once_that_it_never_learned.cache_clear()

    def warnings(bot, rules):
        caplog.clear()
        for _ in range(2):
            bot(luz.new_game(4, seed=1, rules=rules).view(0), random.Random(0))
        return sum("not trained for" in record.message for record in caplog.records)

    caplog.set_level(logging.WARNING, "dnup")
    tiny = luz.Rules(hand_size=1, trump=None)
    assert warnings(NeuralBot(), luz.Rules(trump=None)) == warnings(SearchBot(), tiny) == 0
    assert warnings(NeuralBot(network=own), own.rules) == 0
    assert warnings(NeuralBot(), tiny) == warnings(NeuralBot(network=own), luz.Rules()) == 1


@pytest.mark.full
def test_with_one_card_the_search_is_not_misled_by_the_network():
    pytest.importorskip("numba")
    rules, rng = luz.Rules(hand_size=1, trump=None), random.Random(0)
    for seed in range(5):
        view = luz.new_game(4, seed=seed, rules=rules).view(0)
        values = {each.move: each.value for each in estimate_moves(view, rng, playouts_each=2000)}
        assert values[SearchBot(playouts=400)(view, rng)] > max(values.values()) - 0.02
