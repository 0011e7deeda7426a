"""A trained policy is a bot like any other."""

import copy
import pickle
import random

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import RandomBot
from tests.rl.support import MODULES, every_table

np = pytest.importorskip("numpy")
rl = pytest.importorskip("dnup.rl")
pytestmark = pytest.mark.full

STATE = dnup.new_game(4, seed=0)
VIEW = STATE.view(STATE.to_move)


def first_legal(observation, mask):
    return mask.argmax()


class Model:
    """Has the ``predict`` of sb3-contrib's models, which returns a zero-dimensional array."""

    def predict(self, observation, *, deterministic, action_masks):
        self.given = observation, deterministic, action_masks
        return np.array(action_masks.argmax()), None


@every_table
def test_a_function_plays_a_whole_game_in_the_arena(game, players):
    bots = [rl.PolicyBot(first_legal), *[RandomBot()] * (players - 1)]
    assert arena.play(MODULES[game].new_game(players, seed=0), bots, seed=0).state.is_over


def test_a_model_gets_the_observation_and_a_bool_mask_and_plays_its_best_action():
    model, encoding = Model(), rl.Encoding()
    move = rl.PolicyBot(model)(VIEW, random.Random(0))
    observation, deterministic, mask = model.given
    assert np.array_equal(observation, encoding.observe(VIEW)) and deterministic
    assert mask.dtype == bool and np.array_equal(mask, encoding.mask(VIEW))
    assert encoding.action(VIEW, move) == mask.argmax()


def test_copies_share_a_model_and_a_pickle_carries_it():
    bot = rl.PolicyBot(Model(), rl.Encoding())
    assert copy.deepcopy(bot).policy is bot.policy
    assert pickle.loads(pickle.dumps(bot))(VIEW, random.Random(0)) == bot(VIEW, random.Random(0))


def test_a_policy_that_remembers_is_copied_as_a_bot_is():
    class Counting:
        turns = 0

        def __call__(self, observation, mask):
            self.turns += 1
            return mask.argmax()

    bot = rl.PolicyBot(Counting())
    twin = copy.deepcopy(bot)
    twin(VIEW, random.Random(0))
    assert (bot.policy.turns, twin.policy.turns) == (0, 1)


class Unmasked:
    def predict(self, observation, deterministic=False):
        return 0, None


def test_an_illegal_action_is_not_replaced():
    with pytest.raises(dnup.IllegalMoveError):
        rl.PolicyBot(lambda observation, mask: mask.argmin())(VIEW, random.Random(0))


@pytest.mark.parametrize(
    ("arguments", "view", "cause"),
    [
        (["model.zip"], VIEW, "a policy is a model"),
        ([Model], VIEW, "a policy is a model"),
        ([Unmasked()], VIEW, "takes no action_masks"),
        ([first_legal, "dnup"], VIEW, "encoding must be"),
        ([lambda observation, mask: 0.5], VIEW, "the policy's action"),
        ([first_legal], STATE.view((STATE.to_move + 1) % 4), "has no move to choose"),
        ([first_legal, rl.Encoding()], luz.new_game(4).view(0), "the view is of luz"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, view, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        rl.PolicyBot(*arguments)(view, random.Random(0))
