"""The native vector environment returns what Gymnasium makes of so many plain ones."""

import random

import pytest

import dnup
from dnup.bots import HeuristicBot, RandomBot
from tests.rl.support import (
    HOUSE_RULES,
    IDS,
    both_copies,
    both_games,
    every_table,
    illegal,
    legal,
    plain,
)

np = pytest.importorskip("numpy")
pytest.importorskip("numba")
gymnasium = pytest.importorskip("gymnasium")
pytestmark = pytest.mark.full

SLOTS = 3


def native(game="dnup", **options):
    envs = gymnasium.make_vec(IDS[game], SLOTS, **options)
    assert type(envs).__name__ == "NativeVectorEnv"
    return envs


def synchronous(game="dnup", autoreset_mode="NextStep", **options):
    mode = {"autoreset_mode": autoreset_mode}
    return gymnasium.make_vec(IDS[game], SLOTS, "sync", vector_kwargs=mode, **options)


def in_python(game="dnup", **options):
    """Return the vector environment for a bot that the kernel does not know."""
    envs = gymnasium.make_vec(IDS[game], SLOTS, opponents=OtherBot(), **options)
    assert type(envs).__name__ != "NativeVectorEnv"
    return envs


class OtherBot(RandomBot):
    pass


either_kind = pytest.mark.parametrize("make", [native, in_python])


def in_lockstep(ours, theirs, episodes, slips=0.0, seed=0):
    """Hold two environments equal until so many episodes end, and return how they did."""
    rng, endings = random.Random(0), []
    told = ours.reset(seed=seed)
    assert plain(told) == plain(theirs.reset(seed=seed))
    while len(endings) < episodes:
        masks = told[-1]["action_mask"]
        assert plain(ours.action_masks()) == plain(masks == 1)
        actions = [illegal(mask) if rng.random() < slips else legal(mask, rng) for mask in masks]
        told = ours.step(np.array(actions))
        assert plain(told) == plain(theirs.step(np.array(actions)))
        assert ours.observation_space.contains(told[0])
        endings += ["terminated"] * told[2].sum() + ["truncated"] * told[3].sum()
    return set(endings)


@every_table
def test_whole_games_against_random_bots_are_equal(game, players):
    pair = [make(game, players=players, reward="points") for make in (native, synchronous)]
    assert in_lockstep(*pair, episodes=2 * SLOTS) == {"terminated"}


@every_table
def test_whole_games_against_heuristic_bots_are_equal(game, players):
    opponents = [HeuristicBot(), RandomBot(), HeuristicBot(), HeuristicBot()][: players - 1]
    pair = [make(game, players=players, opponents=opponents) for make in (native, synchronous)]
    in_lockstep(*pair, episodes=SLOTS + 1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_games_by_other_rules_are_equal(players):
    options = {"players": players, "rules": HOUSE_RULES, "reward": "points", "seat": 1}
    in_lockstep(native(**options), synchronous(**options), episodes=12)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("limit", [{"max_moves": 2}, {"max_moves": 50}, {"max_episode_steps": 12}])
@both_games
def test_limits_and_forfeits_are_equal_in_each_mode(game, limit, mode):
    options = {"autoreset_mode": mode, "reward": "points", **limit}
    ours = native(game, **options)
    assert ours.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode(mode)
    endings = in_lockstep(ours, synchronous(game, **options), episodes=30, slips=0.1)
    assert endings == {"terminated", "truncated"} or limit == {"max_moves": 2}


@either_kind
def test_without_autoreset_a_finished_slot_waits_for_its_reset(make):
    ours, theirs = (each("luz", autoreset_mode="Disabled") for each in (make, synchronous))
    for envs in ours, theirs:
        envs.reset(seed=0)
    told = ours.step([0, 71, 0])
    assert plain(told) == plain(theirs.step([0, 71, 0])) and told[2].tolist() == [0, 1, 0]
    options = {"reset_mask": told[2]}
    assert plain(ours.reset(options=options)) == plain(theirs.reset(options=options))
    assert plain(ours.step([0, 0, 0])) == plain(theirs.step([0, 0, 0]))


@either_kind
def test_without_autoreset_a_step_after_an_ending_is_refused(make):
    envs = make("luz", autoreset_mode="Disabled")
    envs.reset(seed=0)
    envs.step([0, 71, 0])
    with pytest.raises(dnup.InvalidValueError, match=r"call reset\(\) first"):
        envs.step([0, 0, 0])


@both_games
def test_a_bot_of_the_user_s_own_gets_plain_environments_with_the_same_names(game):
    ours, theirs = in_python(game, max_episode_steps=9), native(game, max_episode_steps=9)
    assert ours.encoding == theirs.encoding
    in_lockstep(ours, theirs, episodes=6)


@pytest.mark.parametrize("turns", [0, 1, 6, 15])
@both_games
def test_an_illegal_action_can_raise_the_engine_s_error_and_then_no_slot_moves(game, turns):
    ours, theirs, rng = native(game, on_illegal="raise"), synchronous(game), random.Random(0)
    for envs in ours, theirs:
        envs.reset(seed=0)
    for _ in range(turns):
        actions = [legal(mask, rng) for mask in ours.action_masks()]
        ours.step(actions)
        theirs.step(actions)
    masks, slot = ours.action_masks(), theirs.envs[2].unwrapped
    actions, view = [legal(mask, rng) for mask in masks], slot.game_state.view(slot.seat)
    for action in {legal(~masks[2], rng) for _ in range(12)}:
        with pytest.raises(dnup.IllegalMoveError) as expected:
            view.check(ours.encoding.move(view, action))
        with pytest.raises(dnup.IllegalMoveError) as raised:
            ours.step([*actions[:2], action])
        assert raised.value.reason is expected.value.reason
        assert str(raised.value) == f"slot 2: {expected.value}"
    assert plain(ours.step(actions)) == plain(theirs.step(actions))


@either_kind
@pytest.mark.parametrize("seed", [np.uint8(255), np.array(255), np.arange(255, 258)])
def test_one_seed_counts_up_through_the_slots_and_may_be_numpy_s(make, seed):
    used = make()
    used.step(used.reset(seed=9)[1]["action_mask"].argmax(axis=1))
    assert plain(used.reset(seed=seed)) == plain(synchronous().reset(seed=[255, 256, 257]))


@either_kind
@both_copies
@both_games
def test_a_copy_in_mid_game_plays_on_the_same_and_apart(game, copied, make):
    def play(envs, steps):
        return [plain(envs.step(envs.action_masks().argmax(axis=1))) for _ in range(steps)]

    envs = make(game, max_moves=100)
    envs.reset(seed=0)
    play(envs, 10)
    twin = copied(envs)
    assert play(twin, 30) == play(envs, 30)


def test_no_array_is_shared_between_returns():
    envs = native("luz", autoreset_mode="SameStep")
    returns = [envs.reset(seed=0), envs.step([0, 71, 0]), envs.step([0, 0, 0])]
    arrays = [item for *items, infos in returns for item in (*items, *infos.values())]
    kept = plain(arrays)
    envs.step([0, 0, 0])
    assert plain(arrays) == kept and len(set(map(id, arrays))) == len(arrays)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda envs: envs.step([0, 0]), r"the shape \(3,\)"),
        (lambda envs: envs.step([0.0, 0.0, 0.0]), "actions must be integers"),
        (lambda envs: envs.step([True, 0, 0]), "actions must be integers"),
        (lambda envs: envs.step([0, [0], 0]), "actions must be integers"),
        (lambda envs: envs.step([0, -1, 0]), "the action of slot 1"),
        (lambda envs: envs.step([0, 0, 72]), "the action of slot 2"),
        (lambda envs: envs.reset(seed=[1, 2]), "one seed, or 3"),
        (lambda envs: envs.reset(seed=-1), "seed must be"),
        (lambda envs: envs.reset(options={"reset_mask": np.ones(3)}), "3 bools"),
        (lambda envs: envs.reset(options={"reset_mask": np.zeros(3, bool)}), "not all false"),
        (lambda envs: native(autoreset_mode="Never"), "autoreset_mode must be"),
        (lambda envs: native("luz", rules=dnup.Rules()), "cannot express rules"),
        (lambda envs: gymnasium.make_vec(IDS["luz"], 0), "num_envs must be"),
    ],
)
@either_kind
def test_bad_input_is_refused_with_its_cause_and_no_slot_moves(make, call, cause):
    envs = make("luz")
    envs.reset(seed=0)
    masks = envs.action_masks()
    with pytest.raises(dnup.InvalidValueError, match=cause):
        call(envs)
    assert np.array_equal(envs.action_masks(), masks)


@either_kind
@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda envs: envs.step([0, 0, 0]), r"call reset\(\) first"),
        (lambda envs: envs.action_masks(), r"call reset\(\) first"),
        (lambda envs: envs.reset(options={"reset_mask": np.arange(3) > 0}), "first reset"),
    ],
)
def test_all_slots_are_reset_first(make, call, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        call(make())


def test_a_spec_names_public_entry_points_and_no_two_environments_share_metadata():
    one, other = (gymnasium.make(IDS["luz"]).unwrapped for _ in range(2))
    assert "._" not in one.spec.entry_point + gymnasium.spec("Luz-v0").vector_entry_point
    assert one.metadata is not other.metadata
