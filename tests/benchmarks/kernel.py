"""A user's own compiled code on ``dnup.kernel``, and what it costs to get there.

Random games are held against OpenSpiel's wholly in C++. Both sides play whole games from copies of
one dealt state, and count players' moves only. Ours also pays for the deals of later rounds.
"""

import itertools
import random

import numba
import numpy as np

from dnup import kernel
from tests.benchmarks.method import ratio
from tests.benchmarks.playouts import GAMES, peers_games
from tests.helpers import random_states


@numba.njit(nogil=True)
def by_random_move(start, first, games):
    position, made = start.copy(), 0
    for game in range(first, first + games):
        position[0] = start[0]
        kernel.seed(position[0], game)
        while not kernel.is_over(position[0]):
            kernel.apply(position[0], kernel.random_move(position[0]))
            made += 1
    return made


@numba.njit(nogil=True)
def by_legal_moves(start, first, games):
    """It draws by a linear congruence, since ``np.random.randint`` costs as much as a move."""
    position, moves, made, dice = start.copy(), np.empty(kernel.MOST_MOVES, np.int64), 0, first
    for game in range(first, first + games):
        position[0] = start[0]
        kernel.seed(position[0], game)
        while not kernel.is_over(position[0]):
            count = kernel.legal_moves(position[0], moves)
            dice = dice * 1664525 + 1013904223 & 0xFFFFFFFF
            kernel.apply(position[0], moves[dice * count >> 32])
            made += 1
    return made


def our_games(play, game):
    start, firsts = kernel.pack(game.new_game(4, seed=1)), itertools.count(0, 100)
    return lambda: play(start, next(firsts), 100)


def engines_moves(game):
    """Return work that plays a random game in the engine, and counts its moves."""
    start, rng = game.new_game(4, seed=1), random.Random(0)

    def play():
        state, made = start, 0
        while not state.is_over:
            state, made = state.apply(rng.choice(state.legal_moves())), made + 1
        return made

    return play


def packs(game):
    views = [state.view(state.to_move) for state in random_states(game.new_game(4, seed=1))]
    return lambda: len([kernel.pack(view) for view in views])


def main():
    for name, game, peer in GAMES:
        for play in by_random_move, by_legal_moves:
            found = ratio(our_games(play, game), peers_games(peer, counts_moves=True))
            print(f"{name}, moves {play.__name__}, against {peer}: {found}", flush=True)
        found = ratio(engines_moves(game), packs(game))
        print(f"{name}, the engine's moves in the time of a pack(view): {found}", flush=True)
