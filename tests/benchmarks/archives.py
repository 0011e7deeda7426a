"""Loading a file of 10,000 games: its memory, and its cost a move beside a file of one game.

The file repeats 100 different games of both kinds. After each 500, those are also loaded from a
file each, so that both sides meet the same noise. An argument gives another number of games.
"""

import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import dnup
from dnup import luz
from tests.benchmarks.records import peak
from tests.records.games import played

DIFFERENT, SLICE = 100, 500


def write(folder, suffix, count):
    for seed in range(DIFFERENT):
        record = played((dnup, luz)[seed % 2].new_game(3 + seed % 3, seed=seed), seed=seed)
        record = record.with_tags({"event": "Club night"}).annotate(12, "too timid")
        record.save(folder / f"{seed}{suffix}")
    games = b"".join((folder / f"{seed}{suffix}").read_bytes() for seed in range(DIFFERENT))
    with (folder / f"all{suffix}").open("wb") as file:
        file.writelines([games] * (count // DIFFERENT))


def timed(records):
    began = time.process_time()
    moves = sum(len(record.moves) for record in records)
    return (time.process_time() - began) / moves * 1e6


def read(folder, suffix, count):
    """Return the microseconds a move from both kinds of file, and the peak after each slice."""
    stream, many, single, peaks = dnup.load_all(folder / f"all{suffix}"), [], [], []
    for _ in range(count // SLICE):
        many.append(timed(islice(stream, SLICE)))
        single.append(timed(dnup.load(folder / f"{seed}{suffix}") for seed in range(DIFFERENT)))
        peaks.append(peak())
    return sum(many) / len(many), sum(single) / len(single), peaks


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(1, context, max_tasks_per_child=1)
    with pool, tempfile.TemporaryDirectory() as name:
        for suffix in (".txt", ".jsonl"):
            pool.submit(write, Path(name), suffix, count).result()
            many, single, peaks = pool.submit(read, Path(name), suffix, count).result()
            size = Path(name, f"all{suffix}").stat().st_size / 1e6
            print(
                f"{suffix}: {count:,} games, {size:.0f} MB; {many:.1f} us a move, "
                f"{many / single:.2f} times a single record's; "
                f"peak {peaks[0]:.0f} MB after {SLICE} games and {peaks[-1]:.0f} MB after all"
            )
