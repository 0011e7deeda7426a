"""How speeds are compared on a noisy machine: in short alternating slices, by the median."""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    median: float
    low: float
    high: float
    ours: float
    peers: float

    def __str__(self):
        return (
            f"{self.median:.2f} ({self.low:.2f} to {self.high:.2f}); "
            f"{self.ours:,.0f} against {self.peers:,.0f} a second"
        )


def rate(work, seconds):
    """Call ``work``, which returns a count, for so long; return the count a second."""
    count, start = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < seconds:
        count += work()
    return count / elapsed


def ratio(ours, peers, *, slices=21, seconds=0.2):
    """Return how many times the peer's rate ours is. The first slice of each warms it up."""
    pairs = [(rate(ours, seconds), rate(peers, seconds)) for _ in range(slices + 1)][1:]
    ratios = [a / b for a, b in pairs]
    rates = [statistics.median(side) for side in zip(*pairs, strict=True)]
    return Ratio(statistics.median(ratios), min(ratios), max(ratios), *rates)
