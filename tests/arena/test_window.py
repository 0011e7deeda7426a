"""The number of batches out, on simulated clusters whose time is their own."""

import heapq
import random
from collections import deque

import pytest

from dnup.arena._workers import BATCHES_A_WORKER, MOST_BATCHES_OUT, window

LENGTHS = {
    "even": lambda rng: 1.0,
    "uneven": lambda rng: rng.uniform(0.2, 1.8),
    "stalling": lambda rng: 200.0 if rng.random() < 0.01 else 1.0,
}


def simulate(workers, length, batches, reading=0.0):
    """Return the window's largest size, and the share of the time that the workers were busy."""
    rng, free_at, out = random.Random(0), [0.0] * workers, deque()
    now = work = largest = 0
    for _ in range(batches):
        while len(out) < window(1, work, now):
            seconds = length(rng)
            ends = max(now, heapq.heappop(free_at)) + seconds
            heapq.heappush(free_at, ends)
            out.append((seconds, ends))
        seconds, ends = out.popleft()
        now, work = max(now + reading, ends), work + seconds
        largest = max(largest, window(1, work, now))
    return largest, work / (now * workers)


@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("workers", [1, 3, 50])
def test_no_timing_makes_the_window_outgrow_the_workers(workers, length):
    largest, _ = simulate(workers, LENGTHS[length], 5000)
    assert largest <= 2 * BATCHES_A_WORKER * workers + 1  # One more may come of rounding.


@pytest.mark.parametrize("length", ["even", "uneven"])
@pytest.mark.parametrize("workers", [1, 24, 500])
def test_a_cluster_of_any_size_is_kept_busy(workers, length):
    _, busy = simulate(workers, LENGTHS[length], 100 * workers)
    assert busy > 0.9


def test_a_slow_reader_is_not_run_ahead_of():
    assert simulate(500, LENGTHS["even"], 1000, reading=5.0)[0] == BATCHES_A_WORKER


def test_the_window_has_a_limit():
    assert simulate(5000, LENGTHS["even"], 30_000)[0] == MOST_BATCHES_OUT
