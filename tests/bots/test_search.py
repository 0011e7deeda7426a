"""SearchBot and estimate_moves, on the engine and on the kernel."""

import math
import random
import subprocess
import sys
from itertools import islice, product

import pytest

import dnup
from dnup import luz
from dnup.bots import HeuristicBot, SearchBot, _dnup, _luz, _search, estimate_moves
from tests.bots.games import play, wins
from tests.helpers import every_game, position, random_states, run_python

both_games = pytest.mark.parametrize("game", [dnup, luz])


def view_after(game, moves, players=4):
    state = next(islice(random_states(game.new_game(players, seed=1)), moves, None))
    return state.view(state.to_move)


def values(estimates):
    return {str(estimate.move): estimate.value for estimate in estimates}


@every_game
def test_a_ranking_has_every_move_once_best_first_within_the_budget(game, players, backend):
    view = view_after(game, 4 * players, players)
    ranking = SearchBot(playouts=30).rank(view, random.Random(0))
    assert sorted(map(str, view.legal_moves())) == sorted(str(e.move) for e in ranking)
    chances = [estimate.value for estimate in ranking]
    assert chances == sorted(chances, reverse=True)
    tries = [estimate.playouts for estimate in ranking]
    if (game, backend) != (luz, "kernel"):  # There, networks set the order.
        assert tries == sorted(tries, reverse=True)
    assert 0 <= chances[-1] <= chances[0] <= 1
    assert 27 < sum(estimate.playouts for estimate in ranking) <= 30


@both_games
def test_a_search_repeats_exactly_and_plays_its_first_move(game, backend):
    view, bot = view_after(game, 8), SearchBot(playouts=20)
    ranking = bot.rank(view, random.Random(1))
    assert ranking == bot.rank(view, random.Random(1)) != bot.rank(view, random.Random(2))
    assert bot(view, random.Random(1)) == ranking[0].move


@pytest.mark.full
def test_a_search_repeats_in_another_process():
    script = """
import random, dnup
from dnup.bots import SearchBot
for state in dnup.new_game(4, seed=1), dnup.luz.new_game(4, seed=1):
    print(SearchBot(playouts=50).rank(state.view(state.to_move), random.Random(0)))
"""
    assert run_python("-c", script) == run_python("-c", script)


def test_a_tiny_budget_still_tries_every_move_once(backend):
    ranking = SearchBot(playouts=1).rank(view_after(luz, 3), random.Random(0))
    assert [estimate.playouts for estimate in ranking] == [1] * 22


@both_games
def test_estimates_come_in_the_order_of_the_moves(game, backend):
    view = view_after(game, 8)
    estimates = estimate_moves(view, random.Random(0), playouts_each=3)
    assert [estimate.move for estimate in estimates] == list(view.legal_moves())
    assert {estimate.playouts for estimate in estimates} == {3}
    assert estimates == estimate_moves(view, random.Random(0), playouts_each=3)


def test_estimates_can_be_asked_for_some_moves_only(backend):
    view, rng = view_after(luz, 3), random.Random(0)
    wanted = [luz.Bet(9), luz.Bet(2, safety=True), luz.Bet(9)]
    estimates = estimate_moves(view, rng, playouts_each=10, moves=wanted)
    assert [estimate.move for estimate in estimates] == wanted
    assert estimates[0].value == estimates[2].value < estimates[1].value
    assert estimate_moves(view, rng, playouts_each=10, moves=[]) == ()
    with pytest.raises(dnup.IllegalMoveError):
        estimate_moves(view, rng, playouts_each=10, moves=[luz.Bet(11)])


def test_a_sure_win_and_a_sure_loss_are_exact(backend):
    # Unless seat 0 goes out now, seat 1 lays its known pair.
    state = position(["3/4", "7/1 7/1"], known=["", "7/1 7/1"], scores=[2, 2], zone=1)
    expected = {"play 3/4": 1.0, "rotate": 0.0}
    assert values(estimate_moves(state.view(0), random.Random(0), playouts_each=5)) == expected
    assert values(SearchBot(playouts=10).rank(state.view(0), random.Random(0))) == expected


def test_winning_a_round_is_worth_the_chance_of_the_game(backend):
    view = position(["3/4", "7/1 7/1"], zone=1).view(0)
    assert values(estimate_moves(view, random.Random(0), playouts_each=2))["play 3/4"] == 0.75


def test_second_place_wins_or_loses_the_game_by_the_scores(backend):
    """The pair lets seat 1 out first, and seat 0 second. The 8 stops seat 1."""
    hands = ["8/3 6/1 6/2", "5/1", "2/4 3/5 1/7 4/6"]

    def view(scores):
        return position(hands, known=["", *hands[1:]], scores=scores).view(0)

    rng = random.Random(0)
    assert values(estimate_moves(view([3, 0, 0]), rng, playouts_each=5))["play 6/1 6/2"] == 1
    assert values(estimate_moves(view([3, 2, 0]), rng, playouts_each=5))["play 6/1 6/2"] == 0
    assert str(SearchBot(playouts=60)(view([3, 2, 0]), rng)) == "play 8/3"


def test_the_last_card_of_luz_is_worth_who_wins(backend):
    *_, state, end = random_states(luz.new_game(4, seed=1))
    assert end.winner is not None
    view, rng = state.view(state.to_move), random.Random(0)
    worlds = [view.sample(rng).apply(view.legal_moves()[0]) for _ in range(20)]
    (outcome,) = {world.winner == view.seat for world in worlds}
    assert estimate_moves(view, rng, playouts_each=20)[0].value == outcome


def test_a_luz_deal_before_the_last_is_worth_the_chance_from_its_scores(backend):
    view, rng = view_after(luz, 43), random.Random(0)
    ends = [view.sample(rng).apply(view.legal_moves()[0]) for _ in range(50)]
    (chance,) = {_luz.chance(end, view.seat) for end in ends}
    assert estimate_moves(view, rng, playouts_each=5)[0].value == pytest.approx(chance)


class SteadySimulator:
    """Move ``i`` wins a share ``i / 8`` of its playouts, each of which takes a millisecond."""

    priors = (0.0,) * 8
    default_budget = 400
    now = 0.0

    def run(self, moves, worlds):
        self.now += len(moves) * worlds / 1000
        return [move / 8 * worlds for move in moves], [0] * len(moves)


@pytest.mark.parametrize(
    ("playouts", "seconds", "spent"), [(10**9, 3, 3000), (600, 3, 600), (600, math.inf, 600)]
)
def test_halving_spends_the_smaller_budget_on_the_best_moves(playouts, seconds, spent, monkeypatch):
    simulator = SteadySimulator()
    monkeypatch.setattr(_search, "perf_counter", lambda: simulator.now)
    tally = _search._Tally(simulator)
    ranking = _search._halve(tally, playouts, seconds, 0)
    assert ranking == [(move, pytest.approx(move / 8)) for move in range(7, -1, -1)]
    assert sum(tally.counts) == pytest.approx(spent, abs=8)
    assert tally.counts[7] > 6 * tally.counts[0]


class LuckySimulator:
    """Moves 1 and 3 get through the first stage, and then do worse than 4 to 7 did in it."""

    priors = (0.0,) * 8
    default_budget = 400

    def run(self, moves, worlds):
        shares = [0.6, 0.9, 0.8, 0.7, 0.59, 0.58, 0.57, 0.56] if len(moves) == 8 else [0.9, 0.1] * 2
        return [shares[move] * worlds for move in moves], [0] * len(moves)


def test_a_move_dropped_early_never_ranks_above_a_better_tried_one():
    tally = _search._Tally(LuckySimulator())
    moves, chances = zip(*_search._halve(tally, 240, math.inf, 0), strict=True)
    assert moves == (2, 0, 1, 3, 4, 5, 6, 7)
    assert list(chances) == sorted(chances, reverse=True)


def test_a_budget_in_seconds_alone_ends(backend):
    view = view_after(dnup, 8)
    assert len(SearchBot(seconds=0.01).rank(view, random.Random(0))) == len(view.legal_moves())


@pytest.mark.parametrize(
    "budget",
    [{"playouts": bad} for bad in (0, -1, 1.5, True, "9")]
    + [{"seconds": bad} for bad in (0, -1, math.nan, math.inf, 10**400, True, "1")],
    ids=lambda budget: repr(budget)[:20],
)
def test_a_bad_budget_is_refused_by_name(budget):
    with pytest.raises(dnup.InvalidValueError, match=next(iter(budget))):
        SearchBot(**budget)


@pytest.mark.parametrize(
    ("players", "target", "finish"), [(2, 4, False), (3, 4, True), (4, 3, False)]
)
def test_the_seats_chances_add_up_to_one(players, target, finish):
    rules = dnup.Rules(target_score=target, finish_round=finish)
    for scores in product(range(target), repeat=players):
        chances = [_dnup.chance_from(scores, seat, rules) for seat in range(players)]
        wary = [_dnup.chance_from(scores, seat, rules, wary=True) for seat in range(players)]
        assert [sum(chances), sum(wary)] == pytest.approx([1, 1])
        assert chances[scores.index(max(scores))] == pytest.approx(max(chances))


def test_finishing_the_round_can_change_the_winner():
    def chance(finish_round):
        rules = dnup.Rules(finish_round=finish_round)
        view = position(["3/4", "7/1", "2/9"], scores=[2, 3, 0], rules=rules).view(0)
        return _dnup.worths(view)

    assert chance(False)[0][-1] == chance(True)[0][1] == 1  # A tie goes to the first out.
    assert chance(True)[2][1] == 0
    assert 0 < chance(True)[2][0] < 1


def test_a_far_target_is_no_harder(backend):
    view = position(["3/4", "7/1", "2/9"], rules=dnup.Rules(target_score=1_000_000)).view(0)
    assert 1 / 3 < SearchBot(playouts=4).rank(view, random.Random(0))[0].value < 0.7


@pytest.mark.parametrize("target", [8, 9, 20, 100])
@pytest.mark.parametrize("others", [(0,), (5,), (5, 3, 3)])
def test_every_point_raises_the_chance_whatever_the_target(target, others):
    rules = dnup.Rules(target_score=target)
    chances = [_dnup.chance_from((own, *others), 0, rules) for own in range(0, target, 2)[:20]]
    assert chances == sorted(set(chances))


def test_a_long_race_is_estimated_near_its_exact_chance():
    # Four points ahead on the way to 100, a player needs 48 of the next 97 rounds.
    exact = sum(math.comb(97, won) for won in range(48, 98)) / 2**97
    assert _dnup.chance_from((4, 0), 0, dnup.Rules(target_score=100)) == pytest.approx(
        exact, abs=0.03
    )


def test_without_the_extra_it_plays_and_says_once_how_to_be_fast():
    script = """
import random, sys
sys.modules["numba"] = sys.modules["numpy"] = None
import dnup.bots
state, bot = dnup.new_game(2, seed=1), dnup.bots.SearchBot(playouts=1)
for _ in range(2):
    state = state.apply(bot(state.view(state.to_move), random.Random(0)))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stderr.count('pip install ".[fast]"') == 1


@pytest.mark.full
@every_game
def test_search_bots_finish_their_games(game, players):
    pytest.importorskip("numba")
    for seed, playouts in enumerate([1, 1, 30, 30, 200]):
        assert play(
            game.new_game(players, seed=seed), [SearchBot(playouts=playouts)] * players
        ).is_over


@pytest.mark.full
@every_game
def test_search_beats_the_heuristic(game, players):
    pytest.importorskip("numba")
    assert wins(game, players, SearchBot(playouts=200), HeuristicBot(), 30) > 30 / players + 3
