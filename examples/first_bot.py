"""A first dnup bot, a better one, a duel between them, and a tournament."""

import random
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import dnup
from dnup import arena
from dnup.bots import Bot, HeuristicBot, ProcessBot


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
    bots: dict[str, Bot] = {"greedy": greedy, "tidy": tidy, "heuristic": HeuristicBot()}
    if shutil.which("node"):
        bots["javascript"] = ProcessBot(["node", Path(__file__).with_name("bot.js")], reuse=True)
    with ProcessPoolExecutor() as pool:
        print(arena.duel(dnup.new_game, tidy, greedy, players=4, seed=1, executor=pool), end="\n\n")
        print(arena.tournament(dnup.new_game, bots, players=4, games=120, seed=1, executor=pool))
