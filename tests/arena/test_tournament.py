"""Tournaments: their tables, their ratings, and by simulation how often the intervals hold."""

import csv
import json
import math
import pickle
from collections import Counter
from itertools import islice, permutations
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dnup
from dnup import arena
from dnup.arena._schedule import balanced
from dnup.arena._statistics import NOBODY, DealWins, fit
from dnup.bots import HeuristicBot
from tests.arena.players import anything, broken, first, tiny_game
from tests.arena.simulation import FIELDS, LAWS, by_deal, rating_cover

BOTS = {"first": first, "anything": anything, "heuristic": HeuristicBot(), "again": anything}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("bots", [2, 3, 4, 6, 9])
def test_tables_even_out_seats_meetings_and_who_sits_behind_whom(bots, players):
    seats, met, behind = Counter(), Counter(), Counter()
    pairs = list(permutations(range(bots), 2))

    def spread(counts, keys):
        return max(counts[key] for key in keys) - min(counts[key] for key in keys)

    for table in islice(balanced(bots, players), 150):
        assert len(table) == players and len(set(table)) == min(bots, players)
        seats.update(table)
        met.update(permutations(table, 2))
        behind.update(zip(table, table[1:] + table[:1], strict=True))
        assert spread(seats, range(bots)) <= 2
        assert spread(met, pairs) <= 7 and spread(behind, pairs) <= 4


def test_the_ratings_sum_up_the_outcomes_best_first():
    options = {"players": 3, "games": 121, "seed": 1}
    found = arena.tournament(tiny_game, BOTS, **options)
    games = list(arena.outcomes(tiny_game, BOTS.values(), **options))
    names = list(BOTS)
    assert found.wins == Counter(names[game.seating[game.winner]] for game in games)
    assert found.seats == Counter(names[bot] for game in games for bot in game.seating)
    assert list(found.ratings.values()) == sorted(found.ratings.values(), reverse=True)
    assert next(iter(found.ratings)) == "heuristic"
    assert sum(found.ratings.values()) == pytest.approx(0, abs=1e-6)
    assert all(low < found.ratings[name] < high for name, (low, high) in found.intervals.items())
    seatings = [game.seating for game in games[:3]]
    assert all(set(seat) == set(seatings[0]) for seat in zip(*seatings, strict=True))


def test_four_hundred_points_are_ten_times_the_chance_for_each_seat():
    table = (0, 1, 1, 2)
    wins = {0: 100, 1: 20, 2: 1, NOBODY: 50}
    fitted = fit({DealWins(table, (winner,)): n * 10**4 for winner, n in wins.items()}, 3)
    assert [rating for rating, _ in fitted] == pytest.approx([400, 0, -400], abs=0.1)


deals = st.lists(st.integers(0, 4), min_size=2, max_size=5).flatmap(
    lambda table: st.builds(
        DealWins,
        st.just(tuple(sorted(table))),
        st.lists(st.sampled_from([*table, NOBODY]), min_size=1, max_size=5).map(tuple),
    )
)


@given(st.dictionaries(deals, st.integers(1, 10**6), max_size=8))
def test_any_results_give_finite_ratings(counts):
    assert all(math.isfinite(rating) and 0 < reach < math.inf for rating, reach in fit(counts, 5))


def test_a_bot_that_never_wins_and_one_that_never_loses_are_rated():
    bots = {"broken": broken, "first": first}
    found = arena.tournament(dnup.new_game, bots, players=2, games=10, seed=1, on_failure="forfeit")
    assert found.wins == {"first": 10, "broken": 0} and found.failures["broken"] == 10
    assert 200 < found.ratings["first"] == pytest.approx(-found.ratings["broken"])
    assert found.ratings["first"] < 400


@pytest.mark.parametrize("law", LAWS)
def test_the_intervals_cover_about_95_percent(law):
    assert 0.92 <= fmean(rating_cover(law, [-100, 0, 50, 150], 3, 600, 120)) <= 0.985


@pytest.mark.parametrize("games", [4, 8, 12, 24])
def test_the_intervals_cover_with_few_deals_too(games):
    assert min(rating_cover(by_deal, [0, 100], 4, games, 150)) >= 0.94


@pytest.mark.full
@pytest.mark.parametrize("law", LAWS)
def test_the_intervals_cover_95_percent_in_every_field(law):
    covers = [c for field in FIELDS for c in rating_cover(law, field, 4, 600, 300)]
    assert min(covers) >= 0.91 and 0.94 <= fmean(covers) <= 0.975


def test_ratings_are_a_value_that_shows_and_exports():
    bots = {"<b>\x1b": first, "=1": anything}
    found = arena.tournament(tiny_game, bots, players=3, games=9, seed=1)
    assert pickle.loads(pickle.dumps(found)) in {found}
    assert "\x1b" not in str(found) and "9 games, 0 cut short" in str(found)
    assert "&lt;b&gt;" in found._repr_html_()
    assert {b["name"]: b["rating"] for b in json.loads(found.to_json())["bots"]} == found.ratings
    assert {row["name"] for row in csv.DictReader(found.to_csv().splitlines())} == {
        "<b>\x1b",
        "'=1",
    }


def test_a_failure_in_the_first_game_leaves_ratings_that_say_nothing():
    with pytest.raises(arena.BotError, match="'b'") as caught:
        arena.tournament(dnup.new_game, {"a": first, "b": broken}, players=2, games=9)
    assert caught.value.partial.ratings == {"a": 0, "b": 0}


@pytest.mark.parametrize(
    ("bots", "message"),
    [
        ([first, first], "must map names to bots"),
        ({1: first, 2: first}, "must map names to bots"),
        ({"a": first}, "2 bots or more, not 1"),
        ({"a": first, "b": 3}, r"bots\['b'\] must be a callable"),
    ],
)
def test_bad_bots_are_refused(bots, message):
    with pytest.raises(dnup.InvalidValueError, match=message):
        arena.tournament(tiny_game, bots, players=2, games=2)
