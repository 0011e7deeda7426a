"""How appending, saving and loading grow with a game's length, and the memory that they take.

Each case runs in a process of its own, so that its peak is its own. The peer of a long game is
the same game at a tenth of the length: a growth near 1 is time in proportion to the length.
"""

import multiprocessing
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import dnup

LONG = 100_000
CASES = {
    "5 players, the published deck": (5, None),
    "2 players, a deal every move": (2, "1/5 2/3"),
}


def costs(players, deck, count):
    """Return the microseconds a move of each operation, the files' sizes and the peak, in MB."""
    rules = dnup.Rules(target_score=10**6, deck=deck and dnup.parse_cards(deck))
    start = state = dnup.new_game(players, seed=1, rules=rules)
    rng, moves = random.Random(0), []
    for _ in range(count):
        legal = state.legal_moves()
        moves.append(rng.choice([m for m in legal if isinstance(m, dnup.Play)] or legal))
        state = state.apply(moves[-1])

    def append():
        record = dnup.Record(start)
        for move in moves:
            record = record.apply(move)
        return record

    times, sizes = {}, {}

    def timed(name, work, *arguments):
        began = time.process_time()
        result = work(*arguments)
        times[name] = (time.process_time() - began) / count * 1e6
        return result

    with tempfile.TemporaryDirectory() as folder:
        # The first save imports the codecs, which is no part of any move's cost.
        dnup.Record(start).save(Path(folder, "first.txt"))
        record = timed("append", append)
        for form in ("txt", "json"):
            path = Path(folder, f"game.{form}")
            timed(f"save {form}", record.save, path)
            assert timed(f"load {form}", dnup.load, path) == record
            sizes[form] = path.stat().st_size / 1e6
    return times, sizes, peak()


def peak():
    """Return the most memory that this process has had, in MB."""
    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return most / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main():
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        for name, case in CASES.items():
            short, _, _ = pool.submit(costs, *case, LONG // 10).result()
            long, sizes, peak = pool.submit(costs, *case, LONG).result()
            files = ", ".join(f"{form} {size:.1f} MB" for form, size in sizes.items())
            print(f"{name}: {LONG:,} moves, peak {peak:.0f} MB; {files}")
            for work, cost in long.items():
                print(f"  {work:10}{cost:6.1f} us a move, growth {cost / short[work]:.2f}")
