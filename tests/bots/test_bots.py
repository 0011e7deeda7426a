"""What holds for every bot, and for the two that do not search."""

import copy
import pickle
import random
from collections import Counter
from itertools import islice

import pytest

import dnup
from dnup import luz
from dnup.bots import HeuristicBot, RandomBot, SearchBot
from tests.benchmarks.baselines import dnup_baseline, hand_after, luz_baseline
from tests.bots.games import play, wins
from tests.helpers import every_game, position, random_states, run_python

BOTS = [RandomBot(), HeuristicBot(), SearchBot(playouts=1)]
every_bot = pytest.mark.parametrize("bot", BOTS, ids=repr)


def test_importing_bots_loads_no_extra():
    script = "import sys, dnup.bots; print({'numpy', 'numba'} & set(sys.modules))"
    assert run_python("-c", script) == "set()\n"


@every_bot
def test_a_bot_survives_pickling_and_copying(bot):
    assert pickle.loads(pickle.dumps(bot)) == copy.deepcopy(bot) == bot


@every_bot
@pytest.mark.parametrize("game", [dnup, luz])
def test_twins_get_the_same_move(bot, game, backend):
    state = next(islice(random_states(game.new_game(3, seed=1)), 20, None))
    view = state.view(state.to_move)
    twin = view.sample(random.Random(1))
    assert twin.hands != state.hands
    before = random.getstate()
    assert bot(view, random.Random(5)) == bot(twin.view(view.seat), random.Random(5))
    assert random.getstate() == before


@every_bot
def test_a_bot_names_what_is_wrong_with_its_arguments(bot):
    state, rng = luz.new_game(3, seed=1), random.Random(0)
    *_, end = random_states(state)
    for arguments, cause in [
        ((state, rng), r"state\.view\(seat\)"),
        ((state.public_view(), rng), "one seat's view"),
        ((state.view(0), 7), "rng must be a Random"),
        ((state.view(1), rng), "it is seat 0's turn"),
        ((end.view(end.to_move), rng), "the game is over"),
    ]:
        with pytest.raises(dnup.InvalidValueError, match=cause):
            bot(*arguments)


def test_random_bot_makes_each_move_as_often():
    view, rng = luz.new_game(3, seed=1).view(0), random.Random(0)
    counts = Counter(RandomBot()(view, rng) for _ in range(4400))
    assert set(counts) == set(view.legal_moves())
    assert 150 < min(counts.values()) <= max(counts.values()) < 250


@every_game
def test_heuristic_bots_finish_their_games(game, players):
    assert play(game.new_game(players, seed=1), [HeuristicBot()] * players).is_over


@pytest.mark.parametrize(
    ("hands", "table", "best"),
    [
        (["5/1 5/2", "3/4", "2/9"], {}, "play 5/1 5/2"),
        (["2/9", "3/4", "6/1"], {(1, 0): "8/1"}, "rotate"),
        (["2/5", "3/4", "6/1"], {(1, 0): "2/4", (2, 0): "7/1 7/1 7/3"}, "add 2/5 to 1"),
    ],
)
def test_heuristic_bot_takes_the_short_way_out(hands, table, best):
    view = position(hands, table=table).view(0)
    assert str(HeuristicBot()(view, random.Random(0))) == best


def test_heuristic_bot_does_not_beat_its_own_set_with_its_last_card():
    state = position(["8/1", "2/4 3/5"], table={(0, 0): "6/2", (1, 0): "8/3 8/4"}, zone=1)
    assert str(HeuristicBot()(state.view(0), random.Random(0))) == "add 8/1 to 1"


@pytest.mark.full
@pytest.mark.parametrize(("game", "baseline"), [(dnup, dnup_baseline), (luz, luz_baseline)])
def test_heuristic_bot_beats_the_baseline(game, baseline):
    assert wins(game, 4, HeuristicBot(), baseline, games=150) > 50  # An even share is 37.5.


@pytest.mark.parametrize("players", [2, 4])
def test_the_baseline_foresees_its_hand(players):
    for state in islice(random_states(dnup.new_game(players, seed=1)), 100):
        for move in state.legal_moves():
            after = state.apply(move)
            hand = () if after.round > state.round else after.hands[state.to_move]
            assert tuple(sorted(hand_after(state.view(state.to_move), move))) == hand
