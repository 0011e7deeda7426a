"""The plain Gymnasium environment: one learner against bots."""

import os
import pickle
import random
import sys
from collections import Counter

import pytest

import dnup
from dnup.bots import HeuristicBot, RandomBot
from tests.helpers import ROOT, run_python
from tests.rl.support import (
    IDS,
    both_copies,
    both_games,
    both_rewards,
    every_setting,
    illegal,
    legal,
    plain,
    states,
)
from tests.statistics import fits

np = pytest.importorskip("numpy")
gymnasium = pytest.importorskip("gymnasium")
checker = pytest.importorskip("gymnasium.utils.env_checker")
pytestmark = pytest.mark.full


def make(game="dnup", seed=0, **options):
    env = gymnasium.make(IDS[game], **options).unwrapped
    env.reset(seed=seed)
    return env


def steps(env, limit=2**30):
    """Play random actions to the episode's end, and return what each step gave."""
    rng, told = random.Random(0), []
    while len(told) < limit and not (told and any(told[-1][2:4])):
        told.append(env.step(legal(env.action_masks(), rng)))
    return told


@pytest.mark.filterwarnings("error")
@every_setting
def test_gymnasium_s_own_checks_pass(game, players, rules):
    checker.check_env(gymnasium.make(IDS[game], players=players, rules=rules).unwrapped)


@both_games
def test_the_learner_gets_the_encoding_of_its_own_view_in_its_own_turn(game):
    env, rng = gymnasium.make(IDS[game]), random.Random(0)
    (observation, info), inner = env.reset(seed=0), env.unwrapped
    for _ in range(30):
        view = inner.game_state.view(inner.seat)
        assert view.to_move == inner.seat
        assert plain(observation) == plain(inner.encoding.observe(view))
        assert plain(info["action_mask"]) == plain(inner.encoding.mask(view))
        assert plain(env.get_wrapper_attr("action_masks")()) == plain(info["action_mask"] == 1)
        observation, *_, info = env.step(legal(info["action_mask"], rng))


@both_rewards
@both_games
def test_an_episode_pays_the_win_or_the_learner_s_points(game, reward):
    env, outcomes = make(game, players=3, reward=reward), set()
    for _ in range(20):
        env.reset()
        told, state = steps(env), env.game_state
        has_won, paid = state.winner == env.seat, [step[1] for step in told]
        if reward == "win":
            assert paid == [0] * (len(told) - 1) + [1 if has_won else -0.5]
        else:
            assert sum(paid) == state.scores[env.seat]
        assert told[-1][2:4] == (True, False) and told[-1][4]["is_success"] is has_won
        outcomes.add(has_won)
    assert outcomes == {False, True}


def test_the_move_limit_counts_every_seat_s_moves_and_pays_no_win():
    told = steps(make("luz", seat=0, max_moves=4))
    assert [step[1:4] for step in told] == [(0, False, True)]


def test_a_limit_reached_before_the_learner_s_turn_truncates_its_first_step():
    env = make("luz", seat=3, max_moves=2)
    state = env.game_state
    assert not env.action_masks().any()
    assert env.step(0)[1:4] == (0, False, True) and env.game_state == state


@pytest.mark.parametrize(
    ("game", "reward", "penalty"), [("dnup", "win", -1), ("luz", "points", -200)]
)
def test_an_illegal_action_forfeits_and_no_move_is_made(game, reward, penalty):
    env = make(game, reward=reward)
    state = env.game_state
    *told, info = env.step(illegal(env.action_masks()))
    assert told[1:] == [penalty, True, False] and info["illegal_action"] is True
    assert env.game_state == state
    with pytest.raises(dnup.InvalidValueError, match=r"call reset\(\) first"):
        steps(env)


@both_games
def test_an_illegal_action_can_raise_and_then_changes_nothing(game):
    env = make(game, on_illegal="raise")
    with pytest.raises(dnup.IllegalMoveError):
        env.step(illegal(env.action_masks()))
    with pytest.raises(dnup.InvalidValueError, match="an action must be"):
        env.step(-1)
    assert plain(steps(env)) == plain(steps(make(game)))


def test_each_opponent_sits_so_many_seats_after_the_learner_and_sees_its_own_view():
    seats = {}

    def noting(name):
        def bot(view, rng):
            seats.setdefault(name, set()).add(view.seat)
            return rng.choice(view.legal_moves())

        return bot

    steps(make(seat=2, opponents=[noting("a"), noting("b"), noting("c")]), 5)
    assert seats == {"a": {3}, "b": {0}, "c": {1}}


def test_a_bot_that_observes_is_copied_for_each_seat_and_episode():
    counts = []

    class Counting:
        moves = 0

        def observe(self, events):
            self.moves += 1

        def __call__(self, view, rng):
            counts.append(self.moves)
            return view.legal_moves()[0]

    env = make("luz", seat=3, opponents=Counting())
    steps(env, 1)
    env.reset()
    assert counts == [0, 1, 2, 4, 5, 6, 0, 1, 2]


def test_a_bot_s_illegal_move_raises_and_is_not_the_learner_s_forfeit():
    env = make("luz", seat=0, opponents=lambda view, rng: dnup.Rotate())
    with pytest.raises(dnup.IllegalMoveError):
        env.step(0)
    with pytest.raises(dnup.InvalidValueError, match=r"call reset\(\) first"):
        env.step(0)


@pytest.mark.parametrize("method", ["__deepcopy__", "__call__", "observe", "end_game"])
def test_a_bot_s_own_exception_reaches_the_caller(method):
    mine = KeyError("mine")

    def fail(*arguments):
        raise mine

    bot = type("Failing", (), {"__call__": RandomBot().__call__, method: fail})()
    with pytest.raises(KeyError) as caught:
        make("luz", seat=0, max_moves=3, opponents=bot).step(0)
    assert caught.value is mine and mine.__context__ is None


@pytest.mark.parametrize("ending", ["game", "limit", "forfeit", "error", "reset", "close"])
def test_each_bot_is_told_once_that_its_episode_has_ended(ending):
    ended = []

    class Tidy:
        def __call__(self, view, rng):
            return None if ending == "error" else view.legal_moves()[0]

        def end_game(self):
            ended.append(self)

    env = make("luz", seat=0, opponents=Tidy(), max_moves=9 if ending == "limit" else 999)
    assert not ended
    if ending in ("reset", "close"):
        getattr(env, ending)()
    elif ending == "error":
        with pytest.raises(dnup.IllegalMoveError):
            env.step(0)
    else:
        pick = np.argmin if ending == "forfeit" else np.argmax
        while not any(env.step(pick(env.action_masks()))[2:4]):
            assert not ended
    assert len(set(ended)) == len(ended) == 3
    env.close()
    assert len(set(ended)) == len(ended) == (6 if ending == "reset" else 3)


def test_the_learner_s_seat_is_drawn_evenly():
    env, seats = make("luz", max_moves=1), Counter()
    for _ in range(200):
        env.reset()
        seats[env.seat] += 1
    assert fits(seats, dict.fromkeys(range(4), 1))


def test_deals_depend_on_neither_the_bots_nor_their_draws():
    envs = [make(opponents=bot) for bot in (RandomBot(), HeuristicBot())]
    for env in envs:
        steps(env, 10)
        env.reset()
    assert len({(env.game_state.seed, env.seat) for env in envs}) == 1


@both_games
def test_a_used_environment_reset_with_a_seed_equals_a_fresh_one(game):
    used = make(game, seed=5, reward="points")
    other = plain(steps(used))
    used.reset(seed=0)
    assert plain(steps(used)) == plain(steps(make(game, reward="points"))) != other


@both_copies
@both_games
def test_a_copy_in_mid_game_plays_on_the_same_and_apart(game, copied):
    env = make(game)
    steps(env, 10)
    twin = copied(env)
    assert plain([steps(twin), twin.reset()]) == plain([steps(env), env.reset()])


def test_another_process_plays_on_the_same(tmp_path):
    env = make()
    steps(env, 10)
    (tmp_path / "env").write_bytes(pickle.dumps(env))
    script = (
        "import pickle, sys; from tests.rl.test_gymnasium import make, steps\n"
        "for env in pickle.load(open(sys.argv[1], 'rb')), make():\n"
        "    steps(env); print(env.game_state.key.hex())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    keys = run_python("-c", script, tmp_path / "env", cwd=ROOT, env=environment).split()
    for each, key in zip([env, make()], keys, strict=True):
        steps(each)
        assert each.game_state.key.hex() == key


@pytest.mark.parametrize("kind", [np.int16, np.uint64, np.array])
def test_numpy_integers_are_integers(kind):
    env = make("luz", seed=kind(1), players=kind(3), seat=kind(2))
    assert plain(env.step(kind(5))) == plain(make("luz", seed=1, players=3, seat=2).step(5))


def test_changing_what_was_returned_changes_nothing():
    env = make()
    observation, info = env.reset(seed=0)
    observation[:] = info["action_mask"][:] = env.action_masks()[:] = 0
    assert plain(steps(env, 3)) == plain(steps(make(), 3))


def test_rendering_shows_the_learner_s_view():
    env = make("luz", render_mode="ansi")
    assert env.render() == str(env.game_state.view(env.seat))


@pytest.mark.filterwarnings("ignore:.*render_mode")
def test_without_png_pictures_are_refused_as_stable_baselines_expects(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(TypeError, match="render_mode must be"):
        make(render_mode="rgb_array")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": RandomBot}, r"pass RandomBot\(\) instead"),
        ({"opponents": [RandomBot()] * 4}, "each of the 3 other seats, not 4"),
        ({"opponents": "random"}, "opponents must be"),
        ({"opponents": [1, 2, 3]}, "a bot is a callable"),
        ({"seat": 4}, "seat must be"),
        ({"seed": -1}, "seed must be"),
        ({"game": "luz", "rules": dnup.Rules()}, "must be a luz.Rules"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        make(**options)


def test_the_bots_rng_is_a_whole_and_fair_random():
    def bot(view, rng):
        rngs.append(rng)
        return view.legal_moves()[0]

    rngs = []
    make("luz", seat=1, opponents=bot)
    rng = rngs[0]
    for draw in lambda: rng.choice(range(6)), lambda: rng.randrange(6), lambda: rng.random() * 6:
        assert fits(Counter(int(draw()) for _ in range(1200)), dict.fromkeys(range(6), 1))
    assert {rng.getrandbits(130).bit_length() == 130 for _ in range(20)} == {False, True}
    with pytest.raises(IndexError):
        rng.choice([])


@both_games
def test_an_episode_can_start_from_a_state_and_pays_only_what_is_scored_after_it(game):
    env, state = make(game, reward="points"), states(game, 4)[-30]
    env.reset(options={"state": state, "unknown": 1})
    assert env.game_state == state and env.seat == state.to_move and any(state.scores)
    earned = sum(told[1] for told in steps(env))
    assert earned == env.game_state.scores[env.seat] - state.scores[env.seat]


def test_a_state_in_place_of_the_options_is_refused():
    with pytest.raises(dnup.InvalidValueError, match="options must be a dict"):
        make().reset(options=dnup.new_game(4))


class Tidy(HeuristicBot):
    def end_game(self):
        pass


@pytest.mark.parametrize("bot", [RandomBot(), Tidy()])
def test_an_episode_goes_on_after_close(bot):
    closed, other = make("luz", opponents=bot), make("luz", opponents=bot)
    assert plain(steps(closed, 5)) == plain(steps(other, 5))
    closed.close()
    assert plain(steps(closed)) == plain(steps(other))


def test_other_opponents_make_the_very_next_moves():
    env = make("luz", seat=0)
    env.set_opponents(lambda view, rng: view.legal_moves()[-1])
    env.step(0)
    assert [bet.tricks for bet in env.game_state.bets] == [0, 10, 10, 10]
