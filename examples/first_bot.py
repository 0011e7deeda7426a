"""A first dnup bot, a better one, and their measured win rates."""

import random
from concurrent.futures import ProcessPoolExecutor

import dnup
from dnup import arena
from dnup.bots import Bot, HeuristicBot, RandomBot


def greedy(view: dnup.View, rng: random.Random) -> dnup.Move:
    """Play as many cards as possible; failing that, add one; failing that, do anything."""
    moves = view.legal_moves()
    plays = [move for move in moves if isinstance(move, dnup.Play)]
    adds = [move for move in moves if isinstance(move, dnup.Add)]
    if plays:
        return max(plays, key=lambda play: len(play.cards))
    return rng.choice(adds or moves)


def tidy(view: dnup.View, rng: random.Random) -> dnup.Move:
    """Add a card that has no partner in the hand, when that is legal."""
    values = [card.up for card in view.hand]
    for move in view.legal_moves():
        if isinstance(move, dnup.Add) and values.count(move.card.up) == 1:
            return move
    return greedy(view, rng)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for rival in (RandomBot(), greedy, HeuristicBot()):
            bots: list[Bot] = [tidy, rival, rival, rival]
            print(arena.compare(dnup.new_game, bots, games=100, seed=1, executor=pool), end="\n\n")
