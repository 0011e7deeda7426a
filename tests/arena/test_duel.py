"""Duels: when they stop, what they say, and by simulation how often they err."""

import csv
import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import log

import pytest

import dnup
from dnup import arena, luz
from dnup.arena._statistics import SequentialTest
from dnup.bots import HeuristicBot, RandomBot
from tests.arena.players import anything, fails_now_and_then, first, stalls, tiny_game
from tests.arena.simulation import LAWS, by_chance, duels, fixed_match

duel = partial(arena.duel, tiny_game, players=2, margin=0.1, seed=1)


def test_a_better_bot_is_accepted_and_a_worse_one_is_rejected():
    better, worse = duel(HeuristicBot(), RandomBot()), duel(RandomBot(), HeuristicBot())
    assert (better.is_better, worse.is_better) == (True, False)
    assert worse.win_rate < 0.5 < better.interval[0] < better.win_rate < better.interval[1]
    assert "Accepted: HeuristicBot is better than RandomBot." in str(better)
    assert "Rejected: RandomBot is not better than HeuristicBot by 10 points." in str(worse)


def test_a_duel_stops_at_the_first_deal_that_settles_it():
    verdict = duel(HeuristicBot(), anything)
    assert verdict.games % 2 == 0 and not verdict.stopped_early
    assert duel(HeuristicBot(), anything, max_games=verdict.games) == verdict
    short = duel(HeuristicBot(), anything, max_games=verdict.games - 1)
    assert (short.is_better, short.games, short.stopped_early) == (None, verdict.games - 1, False)
    assert "Undecided" in str(short)


def test_its_games_are_those_of_a_pooled_comparison():
    verdict = duel(first, anything, players=3, max_games=30)
    result = arena.compare(tiny_game, [first, anything, anything], games=30, seed=1, pooled=True)
    assert (verdict.result.wins, verdict.result.mean_scores) == (result.wins, result.mean_scores)
    (low, high), (fixed_low, fixed_high) = verdict.interval, result.intervals[0]
    assert low < fixed_low and fixed_high < high


@pytest.mark.parametrize("workers", [1, 3])
def test_games_that_an_executor_played_ahead_do_not_count(workers):
    with ThreadPoolExecutor(workers) as threads:
        assert duel(HeuristicBot(), anything, executor=threads) == duel(HeuristicBot(), anything)


def test_identical_deals_are_not_taken_for_certainty():
    # A better bot might tie all but a fifth of the deals, and win both games of those.
    deals = duel(first, first).games / 2
    assert 0.8**deals < 0.05 / 0.95 < 0.8 ** (deals - 1)


def test_games_cut_short_favour_neither_bot():
    assert duel(stalls, stalls, max_moves=1).games == duel(first, first).games


def test_the_evidence_of_single_games_is_wald_s():
    evidence = SequentialTest.of(4, 0.03, 0.05, 0.05).evidence({0.0: 700, 1.0: 300})
    assert evidence == pytest.approx(300 * log(0.28 / 0.25) + 700 * log(0.72 / 0.75), abs=1e-3)


@pytest.mark.parametrize("law", LAWS)
def test_the_errors_are_near_those_asked_for_and_games_are_saved(law):
    settings = {"trials": 600, "margin": 0.1, "alpha": 0.05, "beta": 0.15}
    (false_yes, even_games, held), (true_yes, games, also) = (
        duels(law, gain, **settings) for gain in (0, 0.1)
    )
    assert min(held, also) >= 0.94
    assert 0.01 < false_yes < 0.08 and 0.05 < 1 - true_yes < 0.19
    assert (even_games + games) / 2 < fixed_match(law, 0.05, 0.15, 0.1)


@pytest.mark.full
@pytest.mark.parametrize("law", LAWS)
def test_with_a_small_margin_the_errors_are_those_asked_for_and_a_third_is_saved(law):
    (false_yes, even_games, held), (true_yes, games, also) = (
        duels(law, gain, 800, 0.06) for gain in (0, 0.06)
    )
    assert min(held, also) >= 0.94
    assert 0.025 < false_yes < 0.07 and 0.025 < 1 - true_yes < 0.07
    assert (even_games + games) / 2 < fixed_match(law, 0.05, 0.05, 0.06) * 2 / 3


@pytest.mark.parametrize(
    ("gain", "settings"),
    [(0.05, {}), (-0.15, {}), (0.4, {}), (0, {"alpha": 0.3, "beta": 0.3}), (0, {"most_deals": 3})],
)
def test_the_interval_holds_the_truth_wherever_a_duel_stops(gain, settings):
    assert duels(by_chance, gain, 200, margin=0.1, **settings)[2] >= 0.94


@pytest.mark.full
@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("gain", [0.025, 0.05, 0.075])
def test_it_does_so_too_in_the_long_duels_of_a_gain_inside_the_margin(law, gain):
    assert duels(law, gain, 300, margin=0.1, alpha=0.005, beta=0.005)[2] >= 0.94


def test_a_verdict_is_a_value_that_shows_and_exports():
    verdict = duel(HeuristicBot(), anything, names=["<néw>", "=old"])
    assert pickle.loads(pickle.dumps(verdict)) in {verdict}
    data = json.loads(verdict.to_json())
    assert (data["is_better"], data["games"], data["seed"]) == (True, verdict.games, "1")
    assert data["bots"][0]["win_rate"] == verdict.win_rate
    rows = list(csv.DictReader(verdict.to_csv().splitlines()))
    assert [(row["name"], row["failures"]) for row in rows] == [("<néw>", "0"), ("'=old", "0")]
    assert "Accepted: &lt;n&#233;w&gt;" in verdict._repr_html_()
    assert r"Accepted: <n\xe9w>" in str(verdict)


def test_a_failure_keeps_the_verdict_so_far():
    with pytest.raises(arena.BotError) as caught:
        duel(anything, fails_now_and_then, margin=0.01, seed=2)
    error = caught.value
    assert error.seating[error.seat] == 1 and error.result is None
    assert error.partial.is_better is None and error.partial.stopped_early and error.partial.games


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"margin": 0}, "margin must be above 0 and below 0.666667, not 0"),
        ({"margin": 3}, "margin must be above 0"),
        ({"margin": float("nan")}, "margin must be above 0"),
        ({"alpha": 0.5}, "alpha must be above 0 and below 0.5"),
        ({"beta": "0.1"}, "beta must be a number"),
        ({"players": 2}, "players must be from 3 to 5"),
        ({"players": 10**9}, "players must be from"),
        ({"max_games": 0}, "max_games must be 1 or more"),
        ({"old": None}, "old must be a callable"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(dnup.InvalidValueError, match=message):
        arena.duel(luz.new_game, **{"new": first, "old": first, "players": 3, **arguments})
