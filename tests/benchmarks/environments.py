"""``python -m tests.benchmarks environments [steps|research]``.

Agent steps a second, with observation and mask, stand beside PettingZoo's ``texas_holdem``.
Every agent draws uniformly among the actions that its mask allows, and that is timed too. Resets
are timed, and neither a finished agent's step nor a vector slot's resetting step is counted. In
the vector environment only the learner's steps count, not those of its three RandomBots.

``hands()`` is held to a step alone, with no draw. ``actions_of`` is held to a bare compiled loop
over the same positions, which is the only code here that a user cannot call.
"""

import copy
import random
import sys
from functools import partial

import gymnasium
import numba
import numpy as np
import pettingzoo

import dnup.rl
from dnup._kernel import games
from dnup.bots import NeuralBot, RandomBot
from tests.benchmarks.method import ratio

SLOTS = 256
METHOD = {"slices": 15, "seconds": 0.15}


def aec_games(env):
    """Return work that plays one whole game."""
    rng = random.Random(0)
    env.reset(seed=0)

    def work():
        steps = 0
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(seen["action_mask"].view(bool).nonzero()[0].tolist()))
                steps += 1
        return steps

    work()  # The first game compiles.
    return work


def random_actions(width):
    """Return a function that draws a legal action from each row of a batch's masks."""
    rng, row_starts = np.random.default_rng(0), np.arange(SLOTS + 1) * width

    def draw(masks):
        # A slot whose game is over has no legal action, and ignores the one that it gets.
        legal = np.append(np.flatnonzero(masks.view(bool)), masks.size)
        bounds = legal.searchsorted(row_starts)
        picks = bounds[:-1] + (rng.random(SLOTS) * (bounds[1:] - bounds[:-1])).astype(int)
        return legal[picks] % width

    return draw


def batch_steps(game, reuse, bot=None):
    """Return work that steps every slot of a ``Batch`` once, by a bot's actions if one is given."""
    batch = dnup.rl.Batch(game, players=4, size=SLOTS, seed=0)
    step, draw = batch.reset(), random_actions(batch.encoding.action_count)

    def work():
        nonlocal step
        actions = batch.actions_of(bot) if bot else draw(step.masks)
        step = batch.step(actions, out=step if reuse else None)
        return SLOTS

    work()  # The first step compiles.
    return work


def vector_steps(name):
    """Return work that steps every slot once."""
    envs = gymnasium.make_vec(name, SLOTS, players=4)
    masks, draw = envs.reset(seed=0)[1]["action_mask"], random_actions(envs.encoding.action_count)
    resetting = 0

    def work():
        nonlocal masks, resetting
        _, _, terminated, truncated, infos = envs.step(draw(masks))
        assert not infos["illegal_action"].any()
        steps = SLOTS - resetting
        masks, resetting = infos["action_mask"], np.count_nonzero(terminated | truncated)
        return steps

    work()  # The first step compiles.
    return work


def batch_in_play(game):
    """Return a batch whose games are halfway through a round, and its last step."""
    batch = dnup.rl.Batch(game, players=4, size=SLOTS, seed=0)
    step, draw = batch.reset(), random_actions(batch.encoding.action_count)
    for _ in range(24):
        step = batch.step(draw(step.masks))
    return batch, step


def replayed_steps(game, with_hands):
    """Return work that only steps, by actions that a twin batch has found legal."""
    twin, step = batch_in_play(game)
    start, draw, actions = copy.deepcopy(twin), random_actions(twin.encoding.action_count), []
    for _ in range(200):
        actions.append(draw(step.masks))
        twin.step(actions[-1], out=step)

    def work():
        batch = copy.deepcopy(start)
        for each in actions:
            batch.step(each, out=step)
            if with_hands:
                batch.hands()
        return SLOTS * len(actions)

    return work


@numba.njit
def decide(positions, networks, minds):
    for position in positions:
        games.neural_move(position, networks[0], minds[0], 0)
    return len(positions)


def research():
    for game in "dnup", "luz":
        found = ratio(replayed_steps(game, False), replayed_steps(game, True), **METHOD)
        print(f"{game}, a step's time with hands() to without (target 1.5): {found}", flush=True)
        batch, bot = batch_in_play(game)[0], NeuralBot()
        bare = partial(decide, batch._slots.positions, *bot._brain(game, batch.encoding.rules))
        found = ratio(partial(decisions, batch, bot), bare, **METHOD)
        print(f"{game}, actions_of(NeuralBot()) to the kernel (target 0.8): {found}", flush=True)


def decisions(batch, bot):
    return len(batch.actions_of(bot))


def steps():
    peer = aec_games(pettingzoo.make("aec", "classic/texas_holdem-v4"))
    for game, target in ("dnup", 150), ("luz", 300):
        ours = aec_games(dnup.rl.pettingzoo_env(game, players=4))
        print(f"{game}, AEC (target 5): {ratio(ours, peer, **METHOD)}", flush=True)
        # An environment that can render plays on the engine, as any does without Numba.
        ours = aec_games(dnup.rl.pettingzoo_env(game, players=4, render_mode="ansi"))
        print(f"{game}, AEC without the kernel: {ratio(ours, peer, **METHOD)}", flush=True)
        ours = vector_steps(f"{game.title()}-v0")
        print(f"{game}, {SLOTS} slots (target 50): {ratio(ours, peer, **METHOD)}", flush=True)
        for reuse, arrays in (False, "new"), (True, "reused"):
            found = ratio(batch_steps(game, reuse), peer, **METHOD)
            print(f"{game}, Batch with {arrays} arrays (target {target}): {found}", flush=True)
        found = ratio(batch_steps(game, False, RandomBot()), peer, **METHOD)
        print(f"{game}, Batch with actions_of(RandomBot()): {found}", flush=True)


def main():
    for name in sys.argv[1:] or ["steps", "research"]:
        {"steps": steps, "research": research}[name]()
