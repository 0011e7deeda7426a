"""The figures of docs/network.md: ``python -m tests.benchmarks neural [PART ...]``.

The parts are ``speed``, ``strength``, ``rules`` and ``training``. Each takes a minute or two.
"""

import itertools
import random
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import dnup
from dnup import luz
from dnup._kernel import loops
from dnup._kernel.slots import Slots
from dnup.arena import compare, duel
from dnup.bots import HeuristicBot, Network, NeuralBot, SearchBot, train
from dnup.rl import Encoding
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


def speed():
    for name, (game, *_) in GAMES.items():
        states = choices(game)
        bots = deciding(NeuralBot(), states), deciding(SearchBot(playouts=1000), states)
        measured = ratio(*bots, slices=11, seconds=0.1)
        print(f"{name}, decisions, to SearchBot(playouts=1000): {measured}", flush=True)


def among_heuristic_bots(name, players, games=10_000):
    """Play in the kernel, where the tests hold both bots to their moves in Python."""
    slots = Slots(games, Encoding(name, players), 10_000, (0, 0, 0))
    slots.drive([loops.NEURAL, *[loops.HEURISTIC] * (players - 1)])
    slots.start(slots.all, range(SEED, SEED + games))
    slots.episodes["seat"], slots.positions["rng"] = slots.all % players, slots.all
    brain = NeuralBot()._brain(name, slots.encoding.rules)
    slots.advance(slots.all, np.zeros((games, players)), brain)
    rate = np.mean(slots.positions["winner"] == slots.episodes["seat"])
    margin = 1.96 * np.sqrt(rate * (1 - rate) / games)
    return rate, rate - margin, rate + margin


def among(game, opponent):
    result = compare(game.new_game, [NeuralBot(), *[opponent] * 3], games=1000, seed=SEED)
    return result.win_rates[0], *result.intervals[0]


def strength():
    def report(opponents, figures):
        print("{}, {}: {:.1%} ({:.1%} to {:.1%})".format(name, opponents, *figures), flush=True)

    for name, (game, baseline, player_counts) in GAMES.items():
        report("3 baselines", among(game, baseline))
        for players in player_counts:
            report(f"{players - 1} HeuristicBots", among_heuristic_bots(name, players))


def against_heuristic_bots(title, bot, **options):
    new_game = partial(luz.new_game, rules=luz.Rules(**options))
    verdict = duel(new_game, bot, HeuristicBot(), players=4, seed=SEED)
    figures = f"{verdict.win_rate:.1%} of {verdict.games:,} games"
    print(f"{title}, better than HeuristicBot: {verdict.is_better}, by {figures}", flush=True)


def rules():
    for options in {"trump": None}, {"rounds": 1}:
        for bot in NeuralBot(), SearchBot(playouts=100):
            against_heuristic_bots(f"LUZ with {options}, {bot}", bot, **options)


def training(seconds=120):
    def timed(moves):
        start = time.process_time()
        return train("luz", moves=moves, seed=SEED), time.process_time() - start

    timed(1)  # This compiles.
    moves = int(100_000 * seconds / timed(100_000)[1])
    network, taken = timed(moves)
    against_heuristic_bots(f"{moves:,} moves in {taken:.0f} s", NeuralBot(network=network))
    with tempfile.TemporaryDirectory() as folder:
        network.save(path := Path(folder, "network.npz"))
        against_heuristic_bots("Saved and loaded", NeuralBot(network=Network.load(path)))


def main():
    parts = {part.__name__: part for part in (speed, strength, rules, training)}
    for name in sys.argv[1:] or parts:
        parts[name]()
