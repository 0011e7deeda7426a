"""The arena's peak memory from 10,000 to 100,000 games, and how often its intervals hold.

Each run has a fresh process, and its games are cut short at one move so that it is cheap.
"""

import resource
import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor

from dnup import arena
from tests.arena import simulation
from tests.arena.players import anything, tiny_game
from tests.helpers import ROOT, run_python

SIZES = (10_000, 100_000)
WAYS = ("compare", "compare on a pool", "records on a pool")
TRIALS = 10_000


def peak_megabytes(who):
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run(way, games):
    """Play the games, and print the peak memory of this process and of its largest worker."""
    with ProcessPoolExecutor(2) as pool:
        executor = pool if way.endswith("pool") else None
        options = {"games": games, "seed": 1, "max_moves": 1, "executor": executor}
        if way.startswith("compare"):
            assert arena.compare(tiny_game, [anything] * 2, **options).games == games
        else:
            stream = enumerate(arena.records(tiny_game, [anything] * 2, **options), 1)
            assert deque(stream, maxlen=1)[0][0] == games
    print(peak_megabytes(resource.RUSAGE_SELF), peak_megabytes(resource.RUSAGE_CHILDREN))


def memory():
    print(f"Peak memory in MB at {SIZES[0]:,} and {SIZES[1]:,} games")
    for way in WAYS:
        scripts = [f"from tests.benchmarks.arena import run; run({way!r}, {n})" for n in SIZES]
        few, many = ([*map(float, run_python("-c", s, cwd=ROOT).split())] for s in scripts)
        line = f"{way}: {few[0]:.1f} and {many[0]:.1f}, ratio {many[0] / few[0]:.2f}"
        if way.endswith("pool"):
            line += f"; a worker {few[1]:.1f} and {many[1]:.1f}"
        print(line, flush=True)


def cover():
    print(f"Cover of the 95% intervals, lowest to highest over the rates {simulation.RATES}")
    for law in simulation.LAWS:
        for games in (20, 100, 1000):
            seen = [simulation.cover(law(rate), games, TRIALS) for rate in simulation.RATES]
            print(f"{law.__name__}, {games} games: {min(seen):.1%} to {max(seen):.1%}")


def main():
    memory()
    cover()
