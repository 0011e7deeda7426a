"""The figures of docs/network.md: ``python -m tests.benchmarks neural [speed|strength]``."""

import itertools
import random
import sys

import numpy as np
from numba import njit

import dnup
from dnup import luz
from dnup._kernel.games import KERNELS
from dnup._kernel.network import shipped
from dnup.arena import compare
from dnup.bots import HeuristicBot, NeuralBot, SearchBot
from tests.benchmarks.baselines import dnup_baseline, luz_baseline
from tests.benchmarks.method import ratio

SEED = 20261226  # No tuning used it.
GAMES = {"dnup": (dnup, dnup_baseline, (2, 3, 4, 5)), "luz": (luz, luz_baseline, (3, 4, 5))}


def choices(game):
    """Return the states with more than one legal move in five games among NeuralBots."""
    states, rng = [], random.Random(0)
    for seed in range(5):
        state = game.new_game(4, seed=seed)
        while not state.is_over:
            states += [state] * (len(state.legal_moves()) > 1)
            state = state.apply(NeuralBot()(state.view(state.to_move), rng))
    return random.Random(0).sample(states, len(states))


def deciding(bot, states):
    views, rng = itertools.cycle([s.view(s.to_move) for s in states]), random.Random(0)
    return lambda: bot(next(views), rng) is not None


def deciding_in_the_kernel(name, states):
    kernel, neural_move = KERNELS[name], KERNELS[name].neural_move
    positions, minds = np.concatenate([*map(kernel.load, states)]), np.zeros(1, kernel.MIND)

    @njit(_nrt=False)
    def decide(positions, networks, minds):
        for i in range(len(positions)):
            neural_move(positions[i], networks[0], minds[0], 0)
        return len(positions)

    return lambda: decide(positions, shipped(name), minds)


def speed():
    for name, (game, *_) in GAMES.items():
        states = choices(game)
        search = deciding(SearchBot(playouts=1000), states)
        for where, work in [
            ("in the kernel", deciding_in_the_kernel(name, states)),
            ("from Python", deciding(NeuralBot(), states)),
        ]:
            measured = ratio(work, search, slices=11, seconds=0.1)
            print(f"{name}, decisions {where}, to SearchBot(playouts=1000): {measured}", flush=True)


def strength():
    for name, (game, baseline, player_counts) in GAMES.items():
        for opponent, players in [
            (baseline, 4),
            *((HeuristicBot(), players) for players in player_counts),
            (SearchBot(playouts=1000), 4),
        ]:
            bots = [NeuralBot(), *[opponent] * (players - 1)]
            result = compare(game.new_game, bots, games=1000, seed=SEED)
            rate, (low, high) = result.win_rates[0], result.intervals[0]
            print(f"{name}, {players - 1} {result.names[1]}: {rate:.1%} ({low:.1%} to {high:.1%})")


def main():
    for name in sys.argv[1:] or ["speed", "strength"]:
        {"speed": speed, "strength": strength}[name]()
