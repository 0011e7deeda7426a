"""The kernel, through public calls alone, against OpenSpiel's random games wholly in C++.

Both sides play a round from its first move to its end. The peer starts from copies of one deal, and
ours pays for a new sample of the hidden cards in each world.
"""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import pyspiel

import dnup
from dnup import luz
from dnup.bots import estimate_moves
from tests.benchmarks.method import ratio

GAMES = [("dnup", dnup, "dou_dizhu"), ("LUZ", luz, "oh_hell(players=4,num_tricks_fixed=10)")]


def peers_games(name, counts_moves=False):
    """Return work that plays one random game, and counts it or its players' moves."""
    game, rng, seeds = pyspiel.load_game(name), random.Random(0), itertools.count()
    dealt = game.new_initial_state()
    while dealt.is_chance_node():
        dealt.apply_action(rng.choice(dealt.legal_actions()))
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    dealing = dealt.move_number()

    def play():
        state = dealt.clone()
        pyspiel.evaluate_bots(state, bots, next(seeds))
        return state.move_number() - dealing if counts_moves else 1

    return play


def estimates(game, playouts_each):
    """Return work that estimates the first moves of a round, and counts its playouts."""
    states = [game.new_game(4, seed=seed) for seed in range(10)]
    views, rng = itertools.cycle([state.view(state.to_move) for state in states]), random.Random(0)

    def estimate():
        found = estimate_moves(next(views), rng, playouts_each=playouts_each)
        return sum(move.playouts for move in found)

    return estimate


def measure(name, game, peer):
    searching = ratio(estimates(game, 200), peers_games(peer))
    print(f"{name}, estimate_moves' rounds, against random ones of {peer}: {searching}", flush=True)
    searches = [estimates(game, 1000) for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:

        def on(threads):
            return lambda: sum(pool.map(lambda search: search(), searches[:threads]))

        print(f"{name}, two threads against one: {ratio(on(2), on(1))}", flush=True)


def main():
    for case in GAMES:
        measure(*case)
