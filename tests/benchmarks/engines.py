"""The immutable API beside OpenSpiel's C++ games: moves, views, memory and import time."""

import gc
import os
import random
import statistics
import sys
import tempfile
import tracemalloc

import pyspiel

import dnup
from dnup import luz
from tests.benchmarks.method import ratio
from tests.helpers import random_states, run_python

PLAYERS = 4
PEERS = {dnup: "dou_dizhu", luz: "oh_hell(players=4,num_tricks_fixed=10)"}


def our_game(game, rng):
    def play():
        state, moves = game.new_game(PLAYERS, seed=rng.getrandbits(64)), 0
        while not state.is_over:
            state = state.apply(rng.choice(state.legal_moves()))
            moves += 1
        return moves

    return play


def peers_leanest_game(name, rng):
    """Use what holds for these two peers alone: chance is uniform, and over before any move."""
    game = pyspiel.load_game(name)

    def play():
        state, moves = game.new_initial_state(), 0
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        while not state.is_terminal():
            state = state.child(rng.choice(state.legal_actions()))
            moves += 1
        return moves

    return play


def views(game):
    states = list(random_states(game.new_game(PLAYERS, seed=1)))

    def look():
        for state in states:
            state.view(state.to_move)
        return len(states)

    return look


def follows(game):
    """Advance one seat's view by every move of some games."""
    steps, rng = [], random.Random(0)
    for seed in range(5):
        for state in list(random_states(game.new_game(PLAYERS, seed=seed)))[:-1]:
            move = rng.choice(state.legal_moves())
            shown = {"shown": state.step(move)[1][0].card} if isinstance(move, luz.Play) else {}
            steps.append((state.view(0), move, shown))

    def follow():
        for view, move, shown in steps:
            view.after(move, **shown)
        return len(steps)

    return follow


def traced():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def bytes_a_kept_state(game):
    """Keep every state of 50 games; they share what they can, as in a search tree."""
    tracemalloc.start()
    before = traced()
    kept = [s for seed in range(50) for s in random_states(game.new_game(PLAYERS, seed=seed), seed)]
    size = (traced() - before) / len(kept)
    tracemalloc.stop()
    return size


def print_growth(name):
    """Print the megabytes held after each quarter of a million moves, from cold caches."""
    play = our_game(sys.modules[name], random.Random(0))
    tracemalloc.start()
    moves = 0
    for quarter in range(1, 5):
        while moves < quarter * 250_000:
            moves += play()
        print(f"{traced() / 1e6:.2f}", end=" ")


def import_ratio():
    timed = "import time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"
    with tempfile.TemporaryDirectory() as cache:
        # Both are timed from compiled files, as they are once installed.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        pairs = [
            [float(run_python("-c", timed.format(name), env=env)) for name in ("dnup", "attrs")]
            for _ in range(16)
        ]
    ratios = [ours / theirs for ours, theirs in pairs[1:]]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def main():
    rng = random.Random(0)
    for game, peer in PEERS.items():
        name, play = game.__name__, our_game(game, rng)
        print(f"{name}: moves, to {peer}: {ratio(play, peers_leanest_game(peer, rng))}")
        print(f"{name}: followed moves, to its own moves: {ratio(follows(game), play, slices=7)}")
        print(f"{name}: views, to its own moves: {ratio(views(game), play, slices=7)}")
        print(f"{name}: bytes a kept state: {bytes_a_kept_state(game):.0f}")
        growth = run_python("-c", f"import {__name__} as m; m.print_growth({name!r})")
        print(f"{name}: MB held after each 250,000 moves: {growth}")
    print(f"import dnup, to import attrs: {import_ratio()}")
