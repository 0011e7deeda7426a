"""Train MaskablePPO on four-player dnup, then judge it in the arena. Needs the train extra."""

import argparse
import time
from pathlib import Path

import matplotlib.pyplot as plt
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env

import dnup
import dnup.arena
from dnup.bots import HeuristicBot, RandomBot
from dnup.rl import PolicyBot

OPPONENTS = {"random": RandomBot(), "heuristic": HeuristicBot()}


def train(opponent, steps, seed, callback):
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
    return model.learn(steps, callback=callback)


def judge(model, opponent, games):
    bots = [PolicyBot(model), opponent, opponent, opponent]
    names = ["PPO", *[type(opponent).__name__] * 3]
    return dnup.arena.compare(dnup.new_game, bots, games=games, seed=1, names=names)


class Curve(BaseCallback):
    """Notes the share of the games that the learner won between one update and the next."""

    def __init__(self):
        super().__init__()
        self.steps, self.percents, self.wins = [], [], []

    def _on_step(self):
        endings = zip(self.locals["dones"], self.locals["infos"], strict=True)
        self.wins += [info["is_success"] for done, info in endings if done]
        return True

    def _on_rollout_end(self):
        if self.wins:
            self.steps.append(self.num_timesteps)
            self.percents.append(100 * sum(self.wins) / len(self.wins))
            self.wins = []

    def draw(self, opponent, path):
        plt.rcParams["svg.hashsalt"] = "dnup"  # The same run then gives the same file.
        figure, axes = plt.subplots(figsize=(7, 3.5), layout="constrained")
        axes.plot(self.steps, self.percents, marker=".", label="PPO, while it explores")
        axes.axhline(25, color="gray", linestyle=":", label="an even match")
        axes.set(title=f"Training games won against three {type(opponent).__name__}s")
        axes.set(xlabel="The learner's moves", xlim=(0, None), ylim=(0, 103))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter("{x:.0f}%")
        axes.legend(loc="center right", frameon=False)
        axes.grid(alpha=0.25)
        figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", choices=OPPONENTS, default="random", help="in training")
    parser.add_argument("--steps", type=int, default=100_000, help="the learner's moves")
    parser.add_argument("--games", type=int, default=1000, help="arena games for each opponent")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path("ppo"), help="for the model and curve")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)

    torch.set_num_threads(1)
    # Checking 1,678 logits for every sample would take a large part of the time.
    torch.distributions.Distribution.set_default_validate_args(False)
    curve, wall, cpu = Curve(), time.perf_counter(), time.process_time()
    model = train(OPPONENTS[options.against], options.steps, options.seed, curve)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"Trained for {model.num_timesteps:,} steps in {wall:.0f} s ({cpu:.0f} s of CPU).")
    model.save(options.out / "model.zip")
    curve.draw(OPPONENTS[options.against], options.out / "learning-curve.svg")
    for opponent in OPPONENTS.values():
        print(f"\n{judge(model, opponent, options.games)}")


if __name__ == "__main__":
    main()
