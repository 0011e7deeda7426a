"""Random playouts in the kernel against OpenSpiel's in C++, and two threads against one.

Both sides play whole games from copies of one dealt state, and count players' moves only.
Ours also pays for the deals of later rounds.
"""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import pyspiel
from numba import njit

import dnup
from dnup import luz
from dnup._kernel import dnup as dnup_kernel
from dnup._kernel import luz as luz_kernel
from dnup.bots import estimate_moves
from tests.benchmarks.method import ratio

MOVE_LIMIT = 10_000
GAMES = [
    ("dnup", dnup, dnup_kernel, "dou_dizhu"),
    ("LUZ", luz, luz_kernel, "oh_hell(players=4,num_tricks_fixed=10)"),
]


def our_games(kernel):
    play_randomly = kernel.play_randomly

    @njit(nogil=True, _nrt=False)
    def play(slots, games):
        moves = 0
        for _ in range(games):
            slots[1] = slots[0]
            moves += play_randomly(slots[1], MOVE_LIMIT)
            slots[0].rng = slots[1].rng
        return moves

    return play


def peers_games(name, counts_moves=True):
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


def estimates(game):
    """Return work that estimates the first moves of a round, and counts its playouts."""
    states = [game.new_game(4, seed=seed) for seed in range(10)]
    views, rng = itertools.cycle([state.view(state.to_move) for state in states]), random.Random(0)
    return lambda: sum(e.playouts for e in estimate_moves(next(views), rng, playouts_each=200))


def measure(name, game, kernel, peer):
    play = our_games(kernel)
    # A spare position on either side keeps the threads off each other's cache lines.
    tables = [kernel.load(game.new_game(4, seed=1)).repeat(4)[1:3] for _ in range(2)]
    against_peer = ratio(lambda: play(tables[0], 100), peers_games(peer))
    print(f"{name}, one thread, against {peer}: {against_peer}", flush=True)
    searching = ratio(estimates(game), peers_games(peer, counts_moves=False))
    print(
        f"{name}, estimate_moves' rounds, against the peer's random ones: {searching}", flush=True
    )
    with ThreadPoolExecutor(2) as pool:

        def on(threads):
            return lambda: sum(pool.map(play, tables[:threads], [5000] * threads))

        print(f"{name}, two threads against one: {ratio(on(2), on(1))}", flush=True)


def main():
    for case in GAMES:
        measure(*case)
