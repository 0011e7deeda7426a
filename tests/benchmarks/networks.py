"""Learn ``NeuralBot``'s networks by self-play: ``python -m tests.benchmarks networks [GAME]``.

The method is temporal-difference learning with Adam. The network plays a few hundred rounds, and
then learns to give each position that it chose the outlook that it had one turn later, corrected
by a share of the later surprises. A run that is stopped goes on from its last checkpoint, which is
in ``build/``. Delete that to start afresh, as you must after any change to the features.
"""

import math
import os
import sys
from functools import cache
from pathlib import Path

import numpy as np
from numba import njit

from dnup import _kernel
from dnup._kernel.chance import below, random_bits
from dnup._kernel.common import PLAYING, ROUND_OVER
from dnup._kernel.compiler import add_rows
from dnup._kernel.dnup.network import ENDLESS
from dnup._kernel.games import KERNELS
from dnup._kernel.learned import MOST_FEATURES, NETWORK, OUTCOMES, WIDE

SEED = 1
#: By game: the tables that take turns, the lessons, and the cost of a turn's delay.
COURSES = {
    "luz": ((4, 3, 4, 5, 4, 4), 2600, 0.0),
    "dnup": ((4, 3, 4, 5, 4, 2, 4, 4), 2400, 0.002),
}
MOVES_A_LESSON, MOVES_A_STEP = 32_768, 512
LONGEST_ROUND = 200
LEARNING_RATE, DECAY = 0.002, 0.02
#: The rate rises for so many lessons at the start, and then falls evenly to 0.
WARMING = 10
#: The saved weights are multiples of this, which keeps their files small.
GRAIN = 1 / 512
LESSONS_A_CHECKPOINT = 100
#: How much of a surprise counts one turn earlier: the lambda of TD(lambda).
TRACE = 0.45
#: Moves are drawn by the softmax of their values at this temperature, and some at random.
TEMPERATURE, RANDOM_MOVES = 0.006, 0.01
#: In one game of so many, HeuristicBot has about half of the seats.
SPARRING = 2

EXAMPLE = np.dtype(
    [
        ("seat", "i4"),
        ("noted", "i4"),
        ("features", "i2", MOST_FEATURES),
        ("expected", "f4", OUTCOMES),  # the outlook of the best move, before it was made
        ("outlook", "f4", OUTCOMES),  # that of the position reached, and later its target
    ],
    align=True,
)
SUM = np.dtype([("units", "f4", WIDE)])
fast = njit(_nrt=False, error_model="numpy")


@fast
def explore(pos, values, n):
    if random_bits(pos) < RANDOM_MOVES * 2.0**63:
        return below(pos, n)
    best, top = 0, -math.inf
    for i in range(n):
        score = values[i] - TEMPERATURE * math.log(-math.log((random_bits(pos) + 1) / 2.0**63))
        if score > top:
            best, top = i, score
    return best


@cache
def player_of(kernel, delay):
    """Return a compiled function that fills an array of examples by playing whole games."""
    to_move, deal, apply = kernel.rules.to_move, kernel.rules.deal, kernel.rules.apply
    heuristic, value_moves = kernel.policy.heuristic_moves, kernel.network.value_moves
    review, write_outcome = kernel.network.review, kernel.network.write_outcome

    @fast
    def set_targets(pos, examples, target):
        for seat in range(pos.players):
            write_outcome(pos, seat, target)
            for back in range(len(examples)):
                example = examples[len(examples) - 1 - back]
                if example.seat == seat:
                    for i in range(OUTCOMES):
                        surprise, example.outlook[i] = target[i] - example.outlook[i], target[i]
                        target[i] = (example.expected[i] + TRACE * surprise) * (1 - delay)
                    target[ENDLESS] += delay

    @fast
    def play_round(pos, sparring, network, mind, examples):
        made = 0
        deal(pos)
        for _ in range(LONGEST_ROUND):
            if sparring >> to_move(pos) & 1:
                move = mind.moves[below(pos, heuristic(pos, mind.moves))]
            else:
                move = mind.moves[explore(pos, mind.values, value_moves(pos, network, mind))]
                review(pos, move, network, mind)
                example = examples[made]
                example.seat, example.noted = to_move(pos), mind.noted
                for i in range(mind.noted):
                    example.features[i] = mind.features[i]
                for i in range(OUTCOMES):
                    example.expected[i], example.outlook[i] = mind.best_outlook[i], mind.outlook[i]
                made += 1
            apply(pos, move)
            if pos.phase != PLAYING:
                break
        set_targets(pos, examples[:made], mind.outlook)
        return made

    @fast
    def play(tables, seed, networks, minds, slots, examples):
        pos, made, games = slots[0], 0, 0
        while made < MOVES_A_LESSON:
            slots[0] = tables[games % len(tables)]
            pos.rng, games = seed, games + 1
            sparring = below(pos, 32) if below(pos, SPARRING) == 0 else 0
            while pos.phase == ROUND_OVER and made < MOVES_A_LESSON:
                made += play_round(pos, sparring, networks[0], minds[0], examples[made:])
            seed = random_bits(pos)

    return play


@fast
def gather(networks, examples, chosen, sums, targets):
    for row, index in enumerate(chosen):
        example = examples[index]
        first, span = networks[0].first, (0, example.noted)
        add_rows(sums[row].units, first[-1], first, example.features, span, np.float32(0))
        for i in range(OUTCOMES):
            targets[row, i] = example.outlook[i]


@fast
def scatter(slopes, examples, chosen, gradient):
    for row, index in enumerate(chosen):
        example = examples[index]
        for feature in example.features[: example.noted]:
            for i in range(WIDE):
                gradient[feature, i] += slopes[row, i]


def add_gradient(networks, examples, chosen, gradients):
    """Add the gradient of the cross-entropy on the chosen examples."""
    second, third = networks["second"][0], networks["third"][0]
    sums, targets = np.zeros(len(chosen), SUM), np.empty((len(chosen), OUTCOMES), "f4")
    gather(networks, examples, chosen, sums, targets)
    wide = sums["units"]
    narrow = np.maximum(wide @ second[:-1] + second[-1], 0)
    odds = 1 + np.clip(narrow @ third[:-1] + third[-1], -30, 30) / 256
    for _ in range(8):
        odds *= odds
    slopes = odds / odds.sum(axis=1, keepdims=True) - targets
    for name, layer, inputs in ("third", third, narrow), ("second", second, wide):
        gradients[name][0, :-1], gradients[name][0, -1] = inputs.T @ slopes, slopes.sum(axis=0)
        slopes = slopes @ layer[:-1].T * (inputs > 0)
    scatter(slopes, examples, chosen, gradients["first"][0])
    gradients["first"][0, -1] = slopes.sum(axis=0)


@fast
def adam(weights, gradient, momentum, variance, rate):
    one, tiny = np.float32(1), np.float32(1e-12)  # Numbers that fade to nothing are slow.
    for i in range(len(weights)):
        momentum[i] += np.float32(0.1) * (gradient[i] + tiny - momentum[i])
        variance[i] += np.float32(0.002) * (gradient[i] * gradient[i] + tiny - variance[i])
        step = momentum[i] / (np.sqrt(variance[i]) + np.float32(0.02))
        weights[i] = weights[i] * (one - rate * np.float32(DECAY)) - rate * step
        gradient[i] = 0


def untrained():
    """Return the weights, their gradient, and Adam's two averages, each as a network."""
    state, rng = np.zeros(4, NETWORK), np.random.default_rng(SEED)
    for layer, spread in ("first", 0.04), ("second", 0.12), ("third", 0.1):
        state[layer][0] = rng.normal(0, spread, state[layer][0].shape)
    return state


def train(game, checkpoint):
    """Return a game's network after its lessons, going on from the checkpoint if there is one."""
    kernel, (player_counts, lessons, delay) = KERNELS[game], COURSES[game]
    state, done = untrained(), 0
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            state[:], done = saved["state"], int(saved["done"])
    play = player_of(kernel, delay)
    tables = np.concatenate([kernel.arrays.blank(players) for players in player_counts])
    examples = np.zeros(MOVES_A_LESSON + LONGEST_ROUND, EXAMPLE)
    scratch = (np.zeros(1, kernel.network.MIND), tables[:1].copy(), examples)
    flat = state.view("f4").reshape(4, -1)
    for lesson in range(done, lessons):
        rng = np.random.default_rng([SEED, lesson])
        play(tables, int(rng.integers(2**63)), state[:1], *scratch)
        rate = LEARNING_RATE * min((lesson + 1) / WARMING, 1 - lesson / lessons)
        for chosen in rng.permutation(MOVES_A_LESSON).reshape(-1, MOVES_A_STEP):
            add_gradient(state[:1], examples, chosen, state[1:2])
            adam(*flat, np.float32(rate))
        if (lesson + 1) % LESSONS_A_CHECKPOINT == 0:
            print(f"{game}: lesson {lesson + 1:,} of {lessons:,}", flush=True)
            np.savez(part := checkpoint.with_suffix(".part.npz"), state=state, done=lesson + 1)
            os.replace(part, checkpoint)
    return state[0]


def main():
    (folder := Path(__file__).parents[2] / "build").mkdir(exist_ok=True)
    for game in sys.argv[1:] or COURSES:
        network = train(game, folder / f"{game}-checkpoint.npz")
        layers = {
            layer: (np.round(network[layer] / GRAIN) * GRAIN).astype(np.float16)
            for layer in NETWORK.names
        }
        np.savez_compressed(Path(_kernel.__file__).parent / game / "network.npz", **layers)
