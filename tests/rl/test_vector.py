"""The native vector environment returns what Gymnasium makes of so many plain ones."""

import pickle
import random
import sys

import pytest

import dnup
from dnup.bots import HeuristicBot, NeuralBot, RandomBot
from tests.rl.support import (
    IDS,
    TABLES,
    both_copies,
    both_games,
    every_house,
    illegal,
    in_two_threads,
    legal,
    other_network,
    plain,
    sent,
    states,
)

np = pytest.importorskip("numpy")
pytest.importorskip("numba")
gymnasium = pytest.importorskip("gymnasium")
rl = pytest.importorskip("dnup.rl")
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


def in_lockstep(ours, theirs, episodes, slips=0.0, seed=0, options=None):
    """Hold two environments equal until so many episodes end, and return how they did."""
    rng, endings = random.Random(0), []
    told = ours.reset(seed=seed, options=options)
    assert plain(told) == plain(theirs.reset(seed=seed, options=options))
    while len(endings) < episodes:
        masks = told[-1]["action_mask"]
        assert plain(ours.action_masks()) == plain(masks == 1)
        actions = [illegal(mask) if rng.random() < slips else legal(mask, rng) for mask in masks]
        told = ours.step(np.array(actions))
        assert plain(told) == plain(theirs.step(np.array(actions)))
        assert ours.observation_space.contains(told[0])
        endings += ["terminated"] * told[2].sum() + ["truncated"] * told[3].sum()
    return set(endings)


@pytest.mark.parametrize(
    ("game", "opponents"),
    [
        *(("dnup", [bot]) for bot in (RandomBot(), HeuristicBot(), NeuralBot())),
        *(
            (game, [HeuristicBot(), NeuralBot(), RandomBot(), HeuristicBot()][: players - 1])
            for game, players in TABLES
            if players > 2
        ),
    ],
)
def test_whole_games_against_each_built_in_bot_are_equal(game, opponents):
    options = {"players": len(opponents) + 1, "opponents": opponents, "reward": "points"}
    ours, theirs = native(game, **options), synchronous(game, **options)
    assert in_lockstep(ours, theirs, episodes=SLOTS) == {"terminated"}


@both_games
def test_each_neural_bot_plays_by_its_own_network(game):
    other = NeuralBot(network=other_network(game))
    options = {"opponents": [other, NeuralBot(), other], "max_moves": 60}
    in_lockstep(native(game, **options), synchronous(game, **options), episodes=SLOTS + 1)


@every_house
def test_games_by_other_rules_are_equal(game, players, rules):
    opponents = [RandomBot(), HeuristicBot(), NeuralBot(), RandomBot()][: players - 1]
    options = {"players": players, "rules": rules, "reward": "points", "opponents": opponents}
    pair = [make(game, seat=1, **options) for make in (native, synchronous)]
    in_lockstep(*pair, episodes=SLOTS, slips=0.01)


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


@either_kind
@pytest.mark.parametrize("turns", [0, 1, 6, 15])
@both_games
def test_an_illegal_action_can_raise_the_engine_s_error_and_then_no_slot_moves(game, turns, make):
    ours, theirs, rng = make(game, on_illegal="raise"), synchronous(game), random.Random(0)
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


def test_a_copy_seats_the_network_again_and_does_not_carry_it():
    envs = native("luz", opponents=NeuralBot())
    envs.reset(seed=0)
    assert len(pickle.dumps(envs)) < len(pickle.dumps(native("luz"))) + 10_000
    assert plain(sent(envs).step([0, 0, 0])) == plain(envs.step([0, 0, 0]))


def test_threads_that_share_an_environment_take_turns():
    def play(envs):
        for _ in range(50):
            envs.step(np.full(64, envs.encoding.action_count - 1))  # A Rotate is always legal.
        return envs.action_masks()

    shared, alone = (gymnasium.make_vec(IDS["dnup"], 64) for _ in range(2))
    for envs in shared, alone:
        envs.reset(seed=0)
    in_two_threads(lambda: play(shared))
    play(alone)
    assert np.array_equal(play(alone), shared.action_masks())


@either_kind
@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ({"max_episode_steps": -1}, "terminated"),
        ({"max_episode_steps": sys.maxsize}, "terminated"),
        ({"max_episode_steps": 5, "disable_env_checker": False}, "truncated"),
    ],
)
def test_the_step_limit_is_as_in_make(make, options, ending):
    pair = [each("luz", players=3, **options) for each in (make, synchronous)]
    assert in_lockstep(*pair, episodes=SLOTS) == {ending}


@pytest.mark.parametrize("mode", ["ansi_list", "rgb_array_list"])
def test_a_list_of_renderings_is_collected_as_in_make(mode):
    if mode == "rgb_array_list":
        pytest.importorskip("resvg_py")
    options = {"players": 3, "render_mode": mode, "max_episode_steps": 9}
    ours, theirs = (
        gymnasium.make_vec(IDS["luz"], 1, **options),
        gymnasium.make(IDS["luz"], **options),
    )
    for env, action in (ours, [0]), (theirs, 0):
        env.reset(seed=0)
        env.step(action)
    (frames,) = ours.render()
    assert ours.render_mode == mode and len(frames) == 2 and plain(frames) == plain(theirs.render())


@either_kind
def test_a_spec_makes_the_same_environments_again(make):
    envs = make("luz", max_episode_steps=-1, max_moves=20)
    assert in_lockstep(envs, gymnasium.make_vec(envs.spec), episodes=SLOTS) == {"truncated"}


def test_wrappers_go_round_plain_environments_and_opponents_can_still_be_swapped():
    wrappers = [gymnasium.wrappers.RecordEpisodeStatistics]
    theirs = synchronous("luz", wrappers=wrappers, seat=0)
    ours = gymnasium.wrappers.vector.RecordEpisodeStatistics(native("luz", seat=0))
    theirs.call("set_opponents", HeuristicBot())
    ours.unwrapped.set_opponents(HeuristicBot())
    for envs in ours, theirs:
        envs.reset(seed=0)
    assert plain(ours.step([0, 0, 0])) == plain(theirs.step([0, 0, 0]))
    for envs in ours, theirs:
        assert envs.step([0, 0, 0])[-1]["episode"]["l"].tolist() == [2] * SLOTS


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
        (lambda envs: envs.reset(options={"state": dnup.new_game(4)}), "does not fit"),
        (lambda envs: envs.reset(options=states("luz", 4)[5]), "options must be a dict"),
        (lambda envs: native(max_episode_steps=0), "1 or more, or -1 for no limit, not 0"),
        (lambda envs: native(max_episode_steps=-2), "1 or more, or -1 for no limit, not -2"),
        (lambda envs: envs.set_opponents([RandomBot()]), "each of the 3 other seats"),
        (lambda envs: native().set_opponents(OtherBot()), "not OtherBot"),
        (lambda envs: native(opponents=rl.PolicyBot(lowest, rl.Encoding("luz"))), "policy is for"),
        (
            lambda envs: native(
                opponents=[NeuralBot(), *[NeuralBot(network=other_network("luz"))] * 2]
            ),
            "for LUZ",
        ),
        (lambda envs: native(autoreset_mode="Never"), "autoreset_mode must be"),
        (lambda envs: native("luz", rules=dnup.Rules()), "must be a luz.Rules"),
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


@pytest.mark.parametrize("seat", [None, 1])
@both_games
def test_every_slot_can_start_from_a_state(game, seat):
    state = states(game, 4)[-30]
    pair = [make(game, seat=seat, reward="points", max_moves=40) for make in (native, synchronous)]
    in_lockstep(*pair, episodes=SLOTS + 1, options={"state": state})


@either_kind
def test_seeds_rendering_and_the_checker_s_flag_are_as_in_gymnasium_s_own(make):
    ours, theirs = make(disable_env_checker=True), synchronous()
    assert len(set(ours.np_random_seed)) == SLOTS
    for envs in ours, theirs:
        envs.reset(seed=5)
    assert ours.np_random_seed == theirs.np_random_seed == (5, 6, 7)
    assert ours.np_random[2].random() == theirs.np_random[2].random()
    assert ours.render() == (None,) * SLOTS


def lowest(observation, mask):
    """Play one of the first two legal actions, by the observation. It takes one row alone."""
    return np.flatnonzero(mask)[:2][-1 if int(observation.sum()) % 2 else 0]


class Rows:
    """The same policy for many rows, as a function and as a model. It notes each call's rows."""

    def __init__(self):
        self.calls = []

    def actions(self, observations, masks):
        self.calls.append(len(masks))
        return np.array([*map(lowest, observations, masks)])

    def predict(self, observation, deterministic, action_masks):
        if observation.ndim == 1:
            return lowest(observation, action_masks), None
        return self.actions(observation, action_masks), None


class Counting:
    """A policy that remembers its game."""

    turns = 0

    def __call__(self, observation, mask):
        self.turns += 1
        return np.flatnonzero(mask)[self.turns % mask.sum()]


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@both_games
def test_policies_play_on_the_kernel_as_they_do_in_plain_environments(game, mode):
    batched, model = rl.PolicyBot(Rows().actions, batched=True), rl.PolicyBot(Rows())
    for opponents in [batched, HeuristicBot(), model], rl.PolicyBot(Counting()):
        options = {"opponents": opponents, "autoreset_mode": mode, "max_moves": 90}
        pair = [make(game, reward="points", **options) for make in (native, synchronous)]
        in_lockstep(*pair, episodes=SLOTS + 1, slips=0.01)


def test_a_model_or_a_batched_policy_is_called_once_for_all_slots():
    rows = Rows()
    for bot in rl.PolicyBot(rows), rl.PolicyBot(rows.actions, batched=True):
        native("luz", opponents=bot, seat=3).reset(seed=0)
    assert rows.calls == [SLOTS] * 6


def test_a_model_that_takes_one_row_is_refused_with_the_remedy():
    class OneRow:
        def predict(self, observation, deterministic, action_masks):
            return action_masks.argmax(), None

    with pytest.raises(dnup.InvalidValueError, match="a single row as a plain function"):
        native("luz", opponents=rl.PolicyBot(OneRow()), seat=1).reset(seed=0)


@pytest.mark.parametrize("make", [native, in_python])
def test_opponents_can_be_swapped_in_mid_game(make):
    ours, theirs = make("luz", seat=0), synchronous("luz", seat=0)
    told = ours.reset(seed=0)
    theirs.reset(seed=0)
    rows = Rows()
    for bot in rl.PolicyBot(rows), HeuristicBot(), RandomBot():
        ours.set_opponents(bot)
        theirs.call("set_opponents", bot)
        for _ in range(3):
            actions = told[-1]["action_mask"].argmax(axis=1)
            told = ours.step(actions)
            assert plain(told) == plain(theirs.step(actions))
    assert rows.calls or make is in_python


@pytest.mark.parametrize(
    ("policy", "batched", "cause"),
    [
        (lambda observations, masks: masks.argmax(), True, r"integers of the shape \(3,\)"),
        (lambda observations, masks: masks.argmin(axis=1), True, "slot 0: .*\nAn opponent"),
        (lambda observations, masks: masks.argmax(1) + 99, True, "action of slot 0.*\nAn opponent"),
        (lambda observation, mask: 2**64, False, "the policy's action must be from 0 to 71"),
    ],
)
def test_a_policy_s_bad_actions_are_refused_and_a_reset_starts_over(policy, batched, cause):
    envs = native("luz", seat=0, opponents=rl.PolicyBot(policy, batched=batched))
    envs.reset(seed=0)
    with pytest.raises(dnup.InvalidValueError, match=cause):
        envs.step([0, 0, 0])
    with pytest.raises(dnup.InvalidValueError, match=r"call reset\(\) first"):
        envs.step([0, 0, 0])
    envs.set_opponents(RandomBot())
    in_lockstep(envs, synchronous("luz", seat=0), episodes=1)
