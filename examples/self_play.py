"""Learn dnup or LUZ by self-play on a Batch, and meet HeuristicBot. Needs the train extra."""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

import dnup
from dnup import arena
from dnup.bots import HeuristicBot
from dnup.rl import Batch

PLAYERS = 4
SLOTS, STEPS = 256, 48  # Between two lessons, each of so many games makes so many moves.
TRUST = 0.7  # The weight of what really followed a move, against the network's next estimate.
DISCOUNT = 0.99  # Points count for less the later they come, so stalling never pays.
POINT = {"dnup": 1, "luz": 1 / 20}  # This makes a good round worth about 1 or 2 in either game.


class Network:
    """Estimates the points that a move's maker will score in this round."""

    def __init__(self, encoding, seed):
        torch.manual_seed(seed)
        self.outputs = 1 if encoding.game == "dnup" else encoding.action_count
        self.layers = torch.nn.Sequential(
            torch.nn.Linear(encoding.observation_size, 128),
            torch.nn.ReLU(),
            torch.nn.Linear(128, 64),
            torch.nn.ReLU(),
            torch.nn.Linear(64, self.outputs),
        )
        self.optimizer = torch.optim.Adam(self.layers.parameters(), fused=True)

    def __call__(self, inputs):
        with torch.inference_mode():
            return self.layers(torch.from_numpy(inputs)).numpy()

    def learn(self, inputs, actions, targets, rate):
        inputs, actions, targets = map(torch.from_numpy, (inputs, actions, targets))
        self.optimizer.param_groups[0]["lr"] = rate
        for rows in torch.randperm(len(inputs)).split(256):
            values = self.layers(inputs[rows]).gather(1, actions[rows, None] % self.outputs)
            self.optimizer.zero_grad()
            torch.nn.functional.mse_loss(values, targets[rows, None]).backward()
            self.optimizer.step()


def choose(network, batch, step, noise, rng):
    """Return each slot's best action after some noise, with the network's input and estimate."""
    if batch.encoding.game == "dnup":  # Judge the position after each legal move.
        after = batch.afterstates()
        slots, actions, inputs = after.slots, after.actions, after.observations
        values = network(inputs)[:, 0]
    else:  # A LUZ player cannot foresee that position, so the network judges each action.
        slots, actions = step.masks.nonzero()
        inputs, values = step.observations[slots], network(step.observations)[slots, actions]
    ranked = np.lexsort((-values - noise * rng.gumbel(size=len(values)), slots))
    best = ranked[slots.searchsorted(range(batch.size))]
    return actions[best], inputs[best], values[best]


def targets_for(seats, values, rewards, round_ends):
    """Return what each move turned out to be worth, or NaN where that is not known yet."""
    slots, targets = np.arange(seats.shape[1]), np.empty_like(values)
    to_come = np.full(rewards[0].shape, np.nan)  # By slot and seat.
    for t in reversed(range(len(seats))):
        to_come[round_ends[t]] = 0
        to_come += rewards[t]
        targets[t] = to_come[slots, seats[t]]
        surprise = np.nan_to_num(targets[t] - values[t])
        to_come[slots, seats[t]] = DISCOUNT * (values[t] + TRUST * surprise)
    return targets


def train(game, moves, seed):
    batch = Batch(game, PLAYERS, size=SLOTS, seed=seed, reward="points", max_moves=1000)
    network, rng, step = Network(batch.encoding, seed), np.random.default_rng(seed), batch.reset()
    for left in np.linspace(1, 0, -(-moves // (SLOTS * STEPS)), endpoint=False):
        played = []
        for _ in range(STEPS):
            seats = step.seats
            actions, inputs, values = choose(network, batch, step, 0.01 + 0.05 * left, rng)
            step = batch.step(actions)
            # The second player out ends a round of dnup, and gets 1 point. LUZ pays at the end.
            is_last = (step.rewards == 1 if game == "dnup" else step.rewards != 0).any(axis=1)
            ends = is_last | step.terminated | step.truncated
            played.append((inputs, actions, seats, values, step.rewards * POINT[game], ends))
        inputs, actions, *outcomes = map(np.stack, zip(*played, strict=True))
        targets = targets_for(*outcomes)
        known = ~np.isnan(targets)
        network.learn(inputs[known], actions[known], targets[known], rate=0.002 * left)
    return network


class Agent:
    """A bot that makes the network's best move."""

    def __init__(self, game, network):
        self.network, self.batch = network, Batch(game, PLAYERS, size=1, seed=0)

    def __call__(self, view, rng):
        step = self.batch.sample(view)
        actions, _, _ = choose(self.network, self.batch, step, 0, np.random.default_rng(0))
        return self.batch.encoding.move(view, actions[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=dnup.GAMES, default="dnup")
    parser.add_argument("--moves", type=int, default=3_000_000, help="in training")
    parser.add_argument("--games", type=int, default=1000, help="in the arena")
    parser.add_argument("--seed", type=int, default=0, help="for training; the arena's is 1 more")
    parser.add_argument("--out", type=Path, default=Path("weights.pt"), help="for the network")
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Tiny numbers in the optimiser would slow the processor.
    began = time.process_time()
    network = train(options.game, options.moves, options.seed)
    print(f"Trained on {options.moves:,} moves in {time.process_time() - began:.0f} s of CPU.")
    torch.save(network.layers.state_dict(), options.out)
    bots = [Agent(options.game, network), *[HeuristicBot()] * (PLAYERS - 1)]
    new_game = dnup.GAMES[options.game].new_game
    print(arena.compare(new_game, bots, games=options.games, seed=options.seed + 1))


if __name__ == "__main__":
    main()
