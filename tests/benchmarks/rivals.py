"""The search algorithms that SearchBot's was measured against. All share its playouts."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numba import njit

from dnup import luz
from dnup._kernel import dnup as dnup_kernel
from dnup._kernel import luz as luz_kernel
from dnup._kernel.dnup import policy as dnup_policy
from dnup._kernel.luz import styles
from dnup.bots import estimate_moves
from dnup.bots._on_kernel import OnKernel

MOVE_LIMIT = dnup_policy.MOVE_LIMIT


@dataclass(frozen=True)
class FlatSearch:
    """Flat Monte Carlo: the same share of the playouts for every move."""

    playouts: int

    def __call__(self, view, rng):
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        estimates = estimate_moves(view, rng, playouts_each=max(1, self.playouts // len(moves)))
        return max(estimates, key=lambda estimate: estimate.value).move


@njit(_nrt=False)
def mixed(key, move):
    """Return the key of the history that is one move longer. The root's is 0."""
    bits = (np.uint64(key) ^ np.uint64(move + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64((bits ^ bits >> np.uint64(29)) >> np.uint64(1)) | 1


@njit(_nrt=False)
def find(tree, key):
    """Return where in the hash table a node is, or would go."""
    i = (key >> 1) % len(tree)
    while tree[i].key not in (0, key):
        i = (i + 1) % len(tree)
    return i


@njit(_nrt=False)
def select(tree, key, moves, n, exploration):
    """Return an untried move if there is one, and otherwise the best by UCB1."""
    visits = 0.0
    for move in moves[:n]:
        visits += tree[find(tree, mixed(key, move))].visits
    best, best_bound = 0, -1.0
    for move in moves[:n]:
        node = tree[find(tree, mixed(key, move))]
        if not node.visits:
            return move
        bound = node.total / node.visits + exploration * math.sqrt(math.log(visits) / node.visits)
        if bound > best_bound:
            best, best_bound = move, bound
    return best


@cache
def tree_search(is_luz):
    kernel, policy = (luz_kernel, styles) if is_luz else (dnup_kernel, dnup_policy)
    advance = styles.advance if is_luz else dnup_kernel.apply

    @njit(_nrt=False)
    def search(slots, playouts, weights, worths, exploration, tree, moves, path):
        root, pos = slots[0], slots[1]
        seat = kernel.to_move(root)
        for _ in range(playouts):
            policy.sample_world(root)
            slots[1] = root
            key, depth, in_tree = 0, 0, True
            for _ in range(MOVE_LIMIT):
                move = policy.policy_move(pos, weights, moves)
                if in_tree and kernel.to_move(pos) == seat:
                    # The policy's move is tried first, so that a new node is no worse than none.
                    if tree[find(tree, mixed(key, move))].visits:
                        move = select(tree, key, moves, kernel.legal_moves(pos, moves), exploration)
                    path[depth] = find(tree, mixed(key, move))
                    tree[path[depth]].key = mixed(key, move)
                    in_tree = tree[path[depth]].visits > 0
                    depth += 1
                key = mixed(key, move)
                advance(pos, move)
                if pos.phase != kernel.PLAYING:
                    break
            for i in path[:depth]:
                tree[i].visits += 1
                tree[i].total += policy.worth(pos, seat, worths)

    return search


@dataclass(frozen=True)
class TreeSearch:
    """Information-set UCT: a node is the searching seat's turn after one sequence of moves."""

    playouts: int
    exploration: float = 0.5

    def __call__(self, view, rng):
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        start = OnKernel(view, rng)
        tree = np.zeros(2 * self.playouts, [("key", "i8"), ("visits", "f8"), ("total", "f8")])
        scratch = np.empty(dnup_kernel.MAX_MOVES, np.int64), np.empty(MOVE_LIMIT, np.int64)
        search = tree_search(isinstance(view, luz.View))
        search(
            start.slots,
            self.playouts,
            start.weights,
            start.worths,
            self.exploration,
            tree,
            *scratch,
        )
        visits = dict(zip(tree["key"].tolist(), tree["visits"].tolist(), strict=True))
        return moves[np.argmax([visits.get(mixed(0, move), 0) for move in start.moves])]
