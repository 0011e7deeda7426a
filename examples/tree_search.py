"""A search of your own: information-set tree search for both games, on ``estimate_state``."""

import math
import random
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TypeVar

import dnup
from dnup import arena, luz
from dnup.bots import Bot, HeuristicBot, estimate_state

Move = TypeVar("Move")


@dataclass
class Node:
    """The moves made so far, in whichever worlds allowed them."""

    chances: int = 0  # how often its last move was legal
    visits: int = 0
    wins: float = 0.0  # for the seat that made that move
    children: defaultdict[object, "Node"] = field(default_factory=lambda: defaultdict(Node))

    def promise(self) -> float:
        """Return the UCB1 score: its share of wins, and a bonus if it has seldom been tried."""
        if not self.visits:
            return math.inf
        return self.wins / self.visits + 0.2 * math.sqrt(math.log(self.chances) / self.visits)


@dataclass(frozen=True)
class TreeSearch:
    """Grows one tree over many sampled worlds, and makes the move that it visited most."""

    worlds: int = 100

    def __call__(self, view: dnup.GameView[Move], rng: random.Random) -> Move:
        moves, root = view.legal_moves(), Node()
        for _ in range(self.worlds if len(moves) > 1 else 0):
            self.grow(root, view.sample(rng), rng)
        return max(moves, key=lambda move: (root.children[move].visits, root.children[move].wins))

    def grow(
        self, node: Node, state: dnup.GameState[Move], rng: random.Random
    ) -> tuple[float, ...]:
        """Go down to a move that is seldom tried, and pass the seats' chances there back up."""
        options = {move: node.children[move] for move in state.legal_moves()}
        for child in options.values():
            child.chances += 1
        move = max(options, key=lambda move: options[move].promise())
        child, after = options[move], state.apply(move)
        if child.visits < 20 or after.is_over or after.round > state.round:
            chances = estimate_state(after, rng, playouts=4)
        else:
            chances = self.grow(child, after, rng)
        child.visits += 1
        child.wins += chances[state.to_move]
        return chances


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    bots: list[Bot] = [TreeSearch(), HeuristicBot(), HeuristicBot(), HeuristicBot()]
    print(arena.compare(dnup.new_game, bots, games=games, seed=1), end="\n\n")
    print(arena.compare(luz.new_game, bots, games=games, seed=1))
