"""What it costs to be a program: a round trip for each move, and a process for each game.

A round trip is all that happens for one of the program's moves: the view goes out, the move comes
back, and every seat's events are sent. The peer sends the same view's line through ``cat``.
"""

import json
import subprocess
import sys
from itertools import cycle
from random import Random

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot, ProcessBot
from tests.benchmarks.method import rate, ratio
from tests.helpers import ROOT

PLAYERS = 4
PROGRAMS = {
    "bot.js": ["node", ROOT / "examples" / "bot.js"],
    "dnup bot random": [sys.executable, "-m", "dnup", "bot", "random"],
}


def turns(game):
    """Yield each state in which seat 0 moves, with the events since its last move."""
    for seed in range(10):
        record = arena.play(game.new_game(PLAYERS, seed=seed), [HeuristicBot()] * PLAYERS, seed=1)
        since = []
        for state, events in zip(record.states(), record.events(), strict=False):
            if state.to_move == 0:
                yield state, since
                since = []
            since.append(events)


def measure(game, name, command):
    bot, rng, found = ProcessBot(command), Random(0), list(turns(game))
    ours = cycle(found)
    lines = cycle([f"{json.dumps(dnup.to_data(s.view(0)))}\n".encode() for s, _ in found])

    def trip():
        state, since = next(ours)
        for events in since:
            bot.observe(events)
        bot(state.view(0), rng)
        return 1

    def whole_life():
        bot.end_game()
        return trip()

    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as cat:

        def echo():
            cat.stdin.write(next(lines))
            cat.stdin.flush()
            return len(cat.stdout.readline()) > 0

        trips = ratio(trip, echo, slices=11)
    life = 1000 / rate(whole_life, 1)
    bot.end_game()
    print(
        f"{game.__name__}, {name}: {1000 / trips.ours:.2f} ms a round trip, "
        f"{1 / trips.median:.0f} times a bare echo; {life:.0f} ms to start and end a process"
    )


def main():
    for game in dnup, luz:
        for name, command in PROGRAMS.items():
            measure(game, name, command)
