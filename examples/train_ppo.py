"""Train MaskablePPO on four-player dnup, then judge it in the arena. Needs the train extra."""

import argparse
from pathlib import Path

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

import dnup
import dnup.arena
from dnup.bots import HeuristicBot, RandomBot
from dnup.rl import PolicyBot

OPPONENTS = {"random": RandomBot(), "heuristic": HeuristicBot()}


def train(opponent, steps, seed):
    options = {"players": 4, "opponents": opponent, "reward": "points", "render_mode": None}
    envs = make_vec_env("dnup.rl:Dnup-v0", n_envs=64, seed=seed, env_kwargs=options)
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=512,
        n_epochs=2,
        learning_rate=lambda remaining: 2e-3 * remaining,
        gamma=0.95,
        gae_lambda=0.9,
        policy_kwargs={"net_arch": [64, 64], "activation_fn": torch.nn.ReLU},
        seed=seed,
        device="cpu",
    )
    return model.learn(steps)


def judge(model, opponent, games):
    bots = [PolicyBot(model), opponent, opponent, opponent]
    names = ["PPO", *[type(opponent).__name__] * 3]
    return dnup.arena.compare(dnup.new_game, bots, games=games, seed=1, names=names)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", choices=OPPONENTS, default="random", help="in training")
    parser.add_argument("--steps", type=int, default=100_000, help="the learner's moves")
    parser.add_argument("--games", type=int, default=1000, help="arena games for each opponent")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("ppo"), help="for the model")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)

    torch.set_num_threads(1)
    # Checking 1,678 logits for every sample would take a large part of the time.
    torch.distributions.Distribution.set_default_validate_args(False)
    model = train(OPPONENTS[options.against], options.steps, options.seed)
    print(f"Trained for {model.num_timesteps:,} steps.")
    model.save(options.out / "model.zip")
    for opponent in OPPONENTS.values():
        print(f"\n{judge(model, opponent, options.games)}")


if __name__ == "__main__":
    main()
