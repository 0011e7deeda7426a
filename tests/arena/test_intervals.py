"""The intervals: their shape, and by simulation how often they hold the truth."""

from collections import Counter
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dnup import arena
from dnup.arena._statistics import interval, student
from tests.arena.players import anything, first, tiny_game
from tests.arena.simulation import LAWS, RATES, SEATS, by_deal, by_seat, cover, exact_cover

deals = st.integers(1, 5).flatmap(lambda games: st.tuples(st.just(games), st.integers(0, games)))


def width(counts):
    low, high = interval(counts)
    return high - low


@given(st.dictionaries(deals, st.integers(1, 10**8), min_size=1))
def test_an_interval_holds_the_rate_seen_and_mirrors_that_of_the_losses(counts):
    games = sum(played * times for (played, _), times in counts.items())
    rate = sum(won * times for (_, won), times in counts.items()) / games
    low, high = interval(counts)
    assert 0 <= low <= rate <= high <= 1 and low < high
    losses = {(played, played - won): times for (played, won), times in counts.items()}
    assert interval(losses) == pytest.approx((1 - high, 1 - low))


def test_with_no_wins_the_bound_is_about_five_over_the_deals():
    assert interval({(4, 0): 100}) == (0, pytest.approx(0.047, abs=0.001))
    assert interval({(4, 4): 100}) == (pytest.approx(0.953, abs=0.001), 1)


@pytest.mark.parametrize(
    ("freedom", "t"),
    [(1, 12.7062), (2, 4.3027), (3, 3.1824), (9, 2.2622), (200, 1.9719), (500, 1.9647)],
)
def test_student_s_t_is_that_of_the_tables(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=1e-4)


@pytest.mark.parametrize("deals", [2, 3, 5, 12, 40, 150])
def test_no_win_rate_is_so_rare_that_the_interval_misses_it(deals):
    assert min(exact_cover((step / 100) ** 2, deals) for step in range(1, 71)) >= 0.945


def test_one_deal_or_none_says_next_to_nothing():
    assert interval({}) == (0, 1)
    assert all(width({(4, wins): 1}) > 0.9 for wins in range(5))


def test_unshared_deals_give_wilson_s_interval_with_its_correction_for_continuity():
    assert interval({(1, 1): 250, (1, 0): 750}) == pytest.approx((0.2236, 0.2783), abs=1e-4)


def test_luck_that_cancels_narrows_the_interval_and_luck_that_adds_up_widens_it():
    independent = width({(1, 1): 250, (1, 0): 750})
    assert width({(4, 0): 20, (4, 1): 210, (4, 2): 20}) < independent / 2
    assert width({(4, 0): 188, (4, 4): 62}) > independent * 1.9


@pytest.mark.parametrize("law", LAWS)
@pytest.mark.parametrize("games", [8, 12, 40, 100])
def test_with_few_games_intervals_err_on_the_safe_side(law, games):
    covers = [cover(law(rate), games, 500) for rate in RATES]
    assert min(covers) >= 0.94 and mean(covers) >= 0.95


@pytest.mark.full
@pytest.mark.parametrize("law", LAWS)
def test_with_a_thousand_games_intervals_cover_95_percent(law):
    covers = [cover(law(rate), 1000, 1500) for rate in RATES]
    assert min(covers) >= 0.94 and 0.95 <= mean(covers) <= 0.975


def test_the_simulation_catches_an_interval_that_ignores_the_shared_deals():
    def naive(counts):
        games = Counter()
        for wins, times in counts:
            games.update({(1, 1): wins * times, (1, 0): (SEATS - wins) * times})
        return interval(+games)

    assert cover(by_deal(0.25), 400, 500, naive) < 0.8
    assert cover(by_seat(0.25), 400, 500, naive) > 0.98


@pytest.mark.full
def test_intervals_from_real_games_cover_the_long_run_win_rate():
    bots = [first, anything, anything]
    results = [arena.compare(tiny_game, bots, games=60, seed=seed) for seed in range(150)]
    held = []
    for bot in range(3):
        truth = mean(result.win_rates[bot] for result in results)
        held += [low <= truth <= high for low, high in (r.intervals[bot] for r in results)]
    assert 0.935 <= mean(held) <= 0.99
