"""What a user's own search is built from: estimate_state, and estimates in given worlds."""

import random
import runpy
from itertools import islice

import pytest

import dnup
from dnup import luz
from dnup.bots import HeuristicBot, _luz, estimate_moves, estimate_state
from tests.bots.games import wins
from tests.helpers import ROOT, every_game, position, random_states


@every_game
def test_the_seats_chances_add_up_to_one_and_repeat(game, players, backend):
    state = next(islice(random_states(game.new_game(players, seed=1)), 15, None))
    chances = estimate_state(state, random.Random(0), playouts=4)
    assert len(chances) == players
    assert sum(chances) == pytest.approx(1)
    assert chances == estimate_state(state, random.Random(0), playouts=4)


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_finished_game_is_its_winners(game):
    *_, end = random_states(game.new_game(3, seed=1))
    chances = estimate_state(end, random.Random(0), playouts=1)
    assert sorted(chances) == [0, 0, 1] and chances[end.winner] == 1


def test_the_last_card_of_a_luz_deal_gives_each_seat_the_chance_from_its_scores(backend):
    state, after = islice(random_states(luz.new_game(4, seed=1)), 43, 45)
    expected = [_luz.chance(after, seat) for seat in range(4)]
    assert estimate_state(state, random.Random(0), playouts=3) == pytest.approx(expected)


def two_worlds():
    """Seat 0 can rotate. Then seat 1 wins in the first world, and is too slow in the second."""
    hands = [["2/9", "7/1 7/3 5/8"], ["2/9", "1/7 3/7 5/8"]]
    return [position(pair, scores=[2, 2], zone=1) for pair in hands]


def test_a_state_is_played_with_its_own_hidden_cards(backend):
    states = [world.apply(dnup.Rotate()) for world in two_worlds()]
    chances = [estimate_state(state, random.Random(0), playouts=5) for state in states]
    assert chances == [(0, 1), (1, 0)]


def test_given_worlds_take_turns(backend):
    lost, won = two_worlds()

    def rotating(worlds, playouts):
        view, rng, moves = lost.view(0), random.Random(0), [dnup.Rotate()]
        (estimate,) = estimate_moves(view, rng, playouts_each=playouts, moves=moves, worlds=worlds)
        assert estimate.playouts == playouts
        return estimate.value

    assert (rotating([lost], 4), rotating(iter([won]), 4)) == (0, 1)
    assert (rotating([won, lost], 5), rotating([won, lost], 1)) == (0.6, 1)


def test_playouts_in_one_world_differ(backend):
    state = luz.new_game(4, seed=1)
    values = {
        estimate_moves(
            state.view(0), random.Random(0), playouts_each=n, moves=[luz.Bet(2)], worlds=[state]
        )[0].value
        for n in (1, 8)
    }
    assert max(values) - min(values) > 1e-6


def test_worlds_that_do_not_fit_the_view_are_refused():
    state, rng = luz.new_game(4, seed=1), random.Random(0)
    for worlds, cause in [
        ([], "worlds is empty"),
        (state, "worlds"),
        ([state, state.view(0)], r"worlds\[1\] must be a whole state"),
        ([luz.new_game(4, seed=2)], r"worlds\[0\] does not fit"),
        ([dnup.new_game(4, seed=1)], r"worlds\[0\] does not fit"),
    ]:
        with pytest.raises(dnup.InvalidValueError, match=cause):
            estimate_moves(state.view(0), rng, playouts_each=1, worlds=worlds)


def test_estimate_state_names_what_is_wrong_with_its_arguments():
    state, rng = luz.new_game(4, seed=1), random.Random(0)
    for arguments, playouts, cause in [
        ((state.view(0), rng), 1, "whole state"),
        ((state, 7), 1, "rng"),
        ((state, rng), 0, "playouts"),
    ]:
        with pytest.raises(dnup.InvalidValueError, match=cause):
            estimate_state(*arguments, playouts=playouts)


@pytest.mark.full
def test_the_examples_tree_search_beats_the_heuristic():
    pytest.importorskip("numba")
    search = runpy.run_path(str(ROOT / "examples" / "tree_search.py"))["TreeSearch"]
    assert wins(dnup, 2, search(playouts=500), HeuristicBot(), 12) >= 9
