"""A search of your own in Numba: information-set tree search for both games."""

import sys
from dataclasses import dataclass
from math import exp, log, sqrt

import numba
import numpy as np

import dnup
from dnup import arena, kernel, luz
from dnup.bots import HeuristicBot

SIZE = 65_521  # A node is a hash of its path, and a row in a table of visits and wins.
RIPE = 200  # A node below the root chooses for itself after so many visits.
LONGEST = 200  # A round of dnup need not end.


@numba.njit
def child(node, move):
    return (node * 40_503 + move % SIZE + 1) % SIZE


@numba.njit
def most_promising(tree, node, moves):
    """Choose by UCB: the best mean so far, with a bonus for the moves least tried."""
    best, top, doubt = moves[0], -1.0, log(1 + tree[node, 0])
    for move in moves:
        visits, wins = tree[child(node, move)]
        bound = wins / visits + 0.25 * sqrt(doubt / visits) if visits else 9.0
        if bound > top:
            best, top = move, bound
    return best


@numba.njit
def chance(position, seat, players, spread):
    """Guess a seat's chance from the scores. A lead of ``spread`` is worth a factor of e."""
    if kernel.is_over(position):
        return 1.0 * (kernel.winner(position) == seat)
    odds = 0.0
    for other in range(players):
        odds += exp((kernel.score(position, other) - kernel.score(position, seat)) / spread)
    return 1 / odds


@numba.njit(nogil=True)
def search(view, players, spread, playouts, seed):
    """Grow one tree over many sampled worlds, and return the move that it tried most."""
    seat, round, world = kernel.to_move(view[0]), kernel.round(view[0]), view.copy()
    tree, moves = np.zeros((SIZE, 2), np.float32), np.empty(kernel.MOST_MOVES, np.int64)
    first_moves = moves[: kernel.legal_moves(view[0], moves)].copy()
    for _ in range(playouts if len(first_moves) > 1 else 0):
        move = most_promising(tree, 0, first_moves)
        world[0] = view[0]
        node, path = 0, [0]
        # Each first move meets the same worlds in turn, so that none has luckier cards.
        kernel.seed(world, seed + int(tree[child(0, move), 0]))
        kernel.resample(world, seat)
        for _ in range(LONGEST):
            kernel.apply(world, move)
            if tree[node, 0] or len(path) == 1:  # The tree grows by a node a playout.
                node = child(node, move)
                path.append(node)
            if kernel.is_over(world) or kernel.round(world) > round:
                break
            if kernel.to_move(world) != seat:
                move = kernel.heuristic_move(world)
            elif tree[node, 0] >= RIPE:
                move = most_promising(tree, node, moves[: kernel.legal_moves(world, moves)])
            else:
                move = kernel.playout_move(world)
        won = chance(world, seat, players, spread)
        for node in path:
            tree[node, 0] += 1
            tree[node, 1] += won
    return first_moves[np.argmax(np.array([tree[child(0, m), 0] for m in first_moves]))]


@dataclass(frozen=True)
class TreeSearch:
    playouts: int = 2500

    def __call__(self, view, rng):
        packed, spread = kernel.pack(view), 20.0 if isinstance(view, luz.View) else 1.5
        best = search(packed, view.players, spread, self.playouts, rng.getrandbits(62))
        return kernel.unpack_move(packed[0], best)


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    bots = [TreeSearch(), HeuristicBot(), HeuristicBot(), HeuristicBot()]
    print(arena.compare(dnup.new_game, bots, games=games, seed=2026), end="\n\n")
    print(arena.compare(luz.new_game, bots, games=games, seed=2026))
