"""What docs/arena.md claims: ``python -m tests.benchmarks arena [PART ...]``.

The parts are memory, cover, duels and ratings. The last three are seeded simulations.
"""

import resource
import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from dnup import arena
from tests.arena import simulation
from tests.arena.players import anything, tiny_game
from tests.helpers import ROOT, run_python

SIZES = (10_000, 100_000)
WAYS = ("compare", "compare on a pool", "records on a pool", "tournament with a journal")
TRIALS = 10_000
DUELS = 3000


def peak_megabytes(who):
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run(way, games):
    """Play the games, and print the peak memory of this process and of its largest worker."""
    with ProcessPoolExecutor(2) as pool, TemporaryDirectory() as folder:
        executor = pool if way.endswith("pool") else None
        options = {"games": games, "seed": 1, "max_moves": 1, "executor": executor}
        if way.startswith("compare"):
            assert arena.compare(tiny_game, [anything] * 2, **options).games == games
        elif way.startswith("tournament"):
            # Games must end to be rated. The second call reads them all back.
            options |= {"players": 3, "max_moves": 6, "journal": Path(folder, "journal")}
            bots = dict.fromkeys("abcdef", anything)
            for _ in range(2):
                assert arena.tournament(tiny_game, bots, **options).games == games
        else:
            stream = enumerate(arena.records(tiny_game, [anything] * 2, **options), 1)
            assert deque(stream, maxlen=1)[0][0] == games
    print(peak_megabytes(resource.RUSAGE_SELF), peak_megabytes(resource.RUSAGE_CHILDREN))


def memory():
    """Each run has a fresh process, and its games are tiny so that it is cheap."""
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
        for games in (8, 20, 100, 1000):
            seen = [simulation.cover(law(rate), games, TRIALS) for rate in simulation.RATES]
            print(f"{law.__name__}, {games} games: {min(seen):.1%} to {max(seen):.1%}")


def duels():
    print(f"Duels with the default settings, {DUELS:,} for each gain")
    for law in simulation.LAWS:
        (alpha, even, held), (power, better, also) = (
            simulation.duels(law, gain, DUELS) for gain in (0, 0.03)
        )
        # The fixed match is given the error rates that the duels really had.
        games, fixed = (even + better) / 2, simulation.fixed_match(law, alpha, 1 - power)
        print(
            f"{law.__name__}: alpha {alpha:.1%}, beta {1 - power:.1%}; {games:,.0f} games against "
            f"{fixed:,.0f}, {1 - games / fixed:.0%} saved; cover {held:.1%} and {also:.1%}",
            flush=True,
        )


def ratings():
    print(f"Cover of the ratings' intervals, lowest to highest over the bots {simulation.FIELDS}")
    for law in simulation.LAWS:
        for games in (12, 120, 1200):
            fields = (simulation.rating_cover(law, f, 4, games, 1000) for f in simulation.FIELDS)
            seen = [share for field in fields for share in field]
            figures = f"{min(seen):.1%} to {max(seen):.1%}, mean {fmean(seen):.1%}"
            print(f"{law.__name__}, {games} games: {figures}", flush=True)


def main():
    parts = {part.__name__: part for part in (memory, cover, duels, ratings)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"no part is called {unknown.pop()}: choose from {', '.join(parts)}")
    for name in sys.argv[1:] or parts:
        parts[name]()
