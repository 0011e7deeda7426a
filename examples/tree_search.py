"""A search of your own: information-set tree search for both games."""

import random
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeVar

import dnup
from dnup import arena, luz
from dnup.bots import Bot, HeuristicBot, estimate_moves, estimate_state

Move = TypeVar("Move")


@dataclass
class Node:
    """An information set: one of our turns, in whichever worlds led to it."""

    visits: int = 0
    wins: defaultdict[object, float] = field(default_factory=lambda: defaultdict(float))


@dataclass(frozen=True)
class TreeSearch:
    """Grows one tree over many sampled worlds, and makes the move that won most in it."""

    worlds: int = 40

    def __call__(self, view: dnup.GameView[Move], rng: random.Random) -> Move:
        moves = view.legal_moves()
        tree: defaultdict[object, Node] = defaultdict(Node)
        for _ in range(self.worlds if len(moves) > 1 else 0):
            self.grow(tree, view.sample(rng), rng)
        return max(moves, key=lambda move: tree[view].wins[move])

    def grow(
        self, tree: defaultdict[object, Node], world: dnup.GameState[Move], rng: random.Random
    ) -> float:
        """Judge our moves in one more world, and return the chance of the one that we favour."""
        view = world.view(world.to_move)
        node = tree[view]
        # All moves meet the same world, so that none has luckier cards than another.
        estimates = estimate_moves(view, rng, playouts_each=3, worlds=[world])
        chances = {estimate.move: estimate.value for estimate in estimates}
        # It is chosen before this world counts, since we could not see its hidden cards.
        best = max(chances, key=lambda move: node.wins[move])
        favorite = best if node.visits else HeuristicBot()(view, rng)
        if node.visits >= 20:
            after = world.apply(favorite)
            while after.to_move != view.seat and not after.is_over and after.round == view.round:
                after = after.apply(HeuristicBot()(after.view(after.to_move), rng))
            if after.is_over or after.round > view.round:
                chances[favorite] = estimate_state(after, rng, playouts=3)[view.seat]
            else:
                chances[favorite] = self.grow(tree, after, rng)
        node.visits += 1
        for move, chance in chances.items():
            node.wins[move] += chance
        return chances[favorite]


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    bots: list[Bot] = [TreeSearch(), HeuristicBot(), HeuristicBot(), HeuristicBot()]
    print(arena.compare(dnup.new_game, bots, games=games, seed=2026), end="\n\n")
    print(arena.compare(luz.new_game, bots, games=games, seed=2026))
