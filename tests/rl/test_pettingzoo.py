"""The AEC environment, on the kernel and on the engine."""

import importlib
import random
import sys

import pytest

import dnup
from tests.rl.support import (
    HOUSE_RULES,
    both_copies,
    both_games,
    both_rewards,
    every_setting,
    illegal,
    legal,
    plain,
    some_tables,
    states,
)

np = pytest.importorskip("numpy")
pytest.importorskip("numba")
conformance = pytest.importorskip("pettingzoo.test")
rl = pytest.importorskip("dnup.rl")
pytestmark = pytest.mark.full


@pytest.fixture(params=[None, "ansi"], ids=["kernel", "engine"])
def make(request):
    """Return a maker of environments that are reset. One that can render plays on the engine."""

    def make(*arguments, seed=0, **options):
        env = rl.pettingzoo_env(*arguments, render_mode=request.param, **options)
        env.reset(seed=seed)
        return env

    return make


def turns(env, limit=2**30, seed=0):
    """Play random actions, and yield each agent with what it was told first."""
    rng = random.Random(seed)
    for agent in env.agent_iter(limit):
        yield agent, (told := env.last())
        env.step(None if told[2] or told[3] else legal(told[0]["action_mask"], rng))


def story(env, limit=2**30):
    return plain(list(turns(env, limit)))


# PettingZoo advises against a dict with the mask in it, but for a list of its own card games.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@some_tables
def test_pettingzoo_s_own_tests_pass(game, players, monkeypatch):
    def new(render_mode=None):
        return rl.pettingzoo_env(game, players, render_mode=render_mode)

    conformance.api_test(new(), num_cycles=200)
    conformance.seed_test(new, num_cycles=20)
    conformance.render_test(new)
    # This one compares each array with the first dict, and so fails on PettingZoo's own card
    # games too. Hand it the first array, as api_test does.
    module = importlib.import_module("pettingzoo.test.bombardment_test")
    compare = module.test_observation
    monkeypatch.setattr(module, "test_observation", lambda a, b: compare(a, b["observation"]))
    conformance.bombardment_test(new(), cycles=60)


@every_setting
def test_the_kernel_plays_the_engine_s_game_for_every_seat(game, players, rules):
    quick, slow = envs = [
        rl.pettingzoo_env(game, players, rules=rules, reward="points", render_mode=mode)
        for mode in (None, "ansi")
    ]
    for seed, limit in (0, 20), (None, 2**30):
        for env in envs:
            env.reset(seed=seed)
        assert [type(env._table).__name__ for env in envs] == ["NativeTable", "Table"]
        for ours, theirs in zip(turns(quick, limit), turns(slow, limit), strict=True):
            assert plain(ours) == plain(theirs) and quick.rewards == slow.rewards
            for agent in quick.possible_agents:
                assert plain(quick.observe(agent)) == plain(slow.observe(agent))
        assert quick.game_state == slow.game_state
    assert quick.game_state.is_over


@both_games
def test_an_agent_gets_the_encoding_of_its_own_view(make, game):
    env = make(game)
    for agent, (seen, *_) in turns(env, 60):
        views = [env.game_state.view(seat) for seat in range(4)]
        view = views[env.game_state.to_move]
        assert agent == f"player_{view.seat}"
        assert plain(seen["observation"]) == plain(env.encoding.observe(view))
        assert plain(seen["action_mask"]) == plain(env.encoding.mask(view))
        assert np.array_equal(env.state(), np.concatenate([*map(env.encoding.observe, views)]))
        assert env.state_space.contains(env.state())


@both_rewards
@some_tables
def test_every_agent_is_paid_in_full_and_ends_with_the_game(make, game, players, reward):
    env = make(game, players, reward=reward)
    totals, ended, paid_early = dict.fromkeys(env.agents, 0.0), [], False
    for agent, (_, paid, terminated, truncated, _) in turns(env):
        totals[agent] += paid
        assert terminated is env.game_state.is_over and truncated is False
        ended += [agent] * terminated
        paid_early |= paid != 0 and not terminated
    state = env.game_state
    wins = [1 if seat == state.winner else -1 / (players - 1) for seat in range(players)]
    assert list(totals.values()) == (wins if reward == "win" else list(state.scores))
    assert sorted(ended) == env.possible_agents and paid_early == (reward == "points")


@both_games
def test_the_move_limit_truncates_everyone_and_pays_no_win(make, game):
    told = [told for _, told in turns(make(game, max_moves=7))]
    assert [each[1:4] for each in told] == [(0, False, False)] * 7 + [(0, False, True)] * 4


def test_a_game_won_on_the_last_allowed_move_is_not_truncated(make):
    *_, (_, told) = turns(make("luz", 3, max_moves=4 * 3 * 11))
    assert told[2:4] == (True, False)


@both_games
def test_an_illegal_action_raises_the_engine_s_error_and_changes_nothing(make, game):
    env, fresh = make(game), make(game)
    assert story(env, 9) == story(fresh, 9)
    state, action = env.game_state, illegal(env.last()[0]["action_mask"])
    with pytest.raises(dnup.IllegalMoveError) as expected:
        state.apply(env.encoding.move(state.view(state.to_move), action))
    with pytest.raises(dnup.IllegalMoveError) as raised:
        env.step(action)
    assert (raised.value.reason, str(raised.value)) == (expected.value.reason, str(expected.value))
    assert story(env) == story(fresh)


@pytest.mark.parametrize(
    ("game", "reward", "penalty"),
    [("dnup", "win", -1), ("dnup", "points", -1), ("luz", "win", -1), ("luz", "points", -200)],
)
def test_a_forfeit_ends_the_game_and_costs_the_offender_alone(make, game, reward, penalty):
    env = make(game, reward=reward, on_illegal="forfeit")
    offender, state = env.agent_selection, env.game_state
    env.step(illegal(env.last()[0]["action_mask"]))
    told = {agent: told[1:] for agent, told in turns(env)}
    assert told.pop(offender) == (penalty, True, False, {"illegal_action": True})
    assert list(told.values()) == [(0, True, False, {})] * 3 and env.game_state == state


@both_games
def test_a_used_environment_reset_with_a_seed_equals_a_fresh_one(make, game):
    used = make(game, seed=5, max_moves=80, reward="points")
    other = story(used)
    used.reset(seed=0, options={"unknown": 1})
    assert story(used) == story(make(game, max_moves=80, reward="points")) != other


def test_a_reset_without_a_seed_goes_on_with_the_stream(make):
    one, other = make(), make()
    first = one.game_state
    story(one, 20)
    one.reset()
    other.reset()
    assert one.game_state == other.game_state != first


@both_copies
@both_games
def test_a_copy_in_mid_game_plays_on_the_same_and_apart(make, game, copied):
    env = make(game)
    story(env, 30)
    twin = copied(env)
    assert story(twin) == story(env) and twin.game_state == env.game_state


@pytest.mark.parametrize("kind", [np.int16, np.uint64, np.array])
def test_numpy_integers_are_integers(make, kind):
    env, other = make("luz", kind(3), seed=kind(1), max_moves=kind(9)), make("luz", 3, seed=1)
    env.step(kind(5))
    other.step(5)
    assert env.game_state == other.game_state


@pytest.mark.parametrize("action", [None, -1, 72, 1.0, True, "1", np.array([1])])
def test_what_is_no_action_raises_even_where_an_illegal_one_would_forfeit(make, action):
    with pytest.raises(dnup.InvalidValueError, match="an action must be"):
        make("luz", on_illegal="forfeit").step(action)


def test_calls_out_of_order_are_refused():
    env = rl.pettingzoo_env(max_moves=1)
    for call in env.last, env.state, env.render, lambda: env.step(0):
        with pytest.raises(dnup.InvalidValueError, match=r"call reset\(\) first"):
            call()
    env.reset(seed=0)
    story(env, 1)
    with pytest.raises(dnup.InvalidValueError, match="its only action is None"):
        env.step(0)
    with pytest.raises(dnup.InvalidValueError, match="player_0 to player_3"):
        env.observe("player_4")
    story(env)
    with pytest.raises(dnup.InvalidValueError, match=r"call reset\(\) first"):
        env.step(None)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "luz", "rules": dnup.Rules()}, "must be a luz.Rules"),
        ({"players": 5, "rules": HOUSE_RULES}, "does not deal evenly"),
        ({"reward": "score"}, "reward must be 'win' or 'points'"),
        ({"max_moves": 0}, "max_moves must be"),
        ({"on_illegal": "skip"}, "on_illegal must be 'raise' or 'forfeit'"),
        ({"render_mode": "rgb_array"}, "render_mode must be"),
    ],
)
def test_bad_options_are_refused_with_their_cause(options, cause, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(dnup.InvalidValueError, match=cause):
        rl.pettingzoo_env(**options)


def test_rendering_shows_what_a_spectator_sees(capsys):
    env = rl.pettingzoo_env(render_mode="human")
    env.reset(seed=0)
    assert capsys.readouterr().out.strip() == str(env.game_state.public_view()).strip()


@both_games
def test_an_episode_can_start_from_a_state_with_its_deals_to_come(make, game):
    deals = [states(game, 3, seed)[0].hands for seed in (1, 2, 3)]
    env, state = make(game, 3), states(game, 3, deals=deals)[9]
    env.reset(options={"state": state})
    assert env.game_state == state and env.agent_selection == f"player_{state.to_move}"
    for agent, told in turns(env):
        view = env.game_state.view(int(agent[-1]))
        assert np.array_equal(told[0]["observation"], env.encoding.observe(view))
    with pytest.raises(dnup.InvalidValueError, match="is over"):
        env.reset(options={"state": env.game_state})
    with pytest.raises(dnup.InvalidValueError, match="options must be a dict"):
        env.reset(options=state)
