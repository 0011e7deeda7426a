"""How many batches to have out at a time, as executors do not say how many workers they have."""

import math
from collections import deque

BATCHES_A_WORKER = 4
MOST_BATCHES_OUT = 4096


class Window:
    """Grows with the most workers seen busy, and never takes them for more than there are."""

    def __init__(self, cores: int) -> None:
        self.size = BATCHES_A_WORKER * cores
        self._latest: deque[tuple[float, float]] = deque()
        self._work = 0.0

    def learn(self, sent_at: float, seconds: float, now: float) -> None:
        """Note that a batch is back after so many seconds of work. They come in the order sent."""
        self._latest.append((sent_at, seconds))
        self._work += seconds
        while len(self._latest) > self.size:
            self._work -= self._latest.popleft()[1]
        # All this work was done since the first of it was sent, however long any of it stalled.
        busy = self._work / max(now - self._latest[0][0], 1e-3)
        # That time holds two windows' work, of which one came back: half of the workers show.
        wanted = min(math.ceil(BATCHES_A_WORKER * 2 * busy), 2 * self.size, MOST_BATCHES_OUT)
        self.size = max(self.size, wanted)
