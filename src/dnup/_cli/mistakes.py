"""Telling a poor move from the noise of a search."""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

import dnup
from dnup.bots import SearchBot, estimate_moves

_BATCHES = 20
_FIRST_LOOK = 3
_LEAST_BATCH = 8
_STANDARD_ERRORS = 4
"""Of two equal moves, one leads by this much in 1 retest of 2,500 (Student's t, 19 degrees)."""


class Mistake(NamedTuple):
    """A better move, and the chances of winning the game after it and after the one made."""

    better: object
    better_value: float
    value: float


def find_mistake(
    view: dnup.GameView[Any], move: object, searcher: SearchBot, threshold: float, rng: Random
) -> Mistake | None:
    """Return what was wrong with a move, if it surely lost ``threshold`` of winning chance.

    The best of many rough estimates is too high. So the search only names a suspect, and the
    verdict comes from playing that move and the one made again, in fresh worlds.
    """
    if len(view.legal_moves()) == 1:
        return None
    ranking = searcher.rank(view, rng)
    best, made = ranking[0], next(estimate for estimate in ranking if estimate.move == move)
    if best is made or best.value - made.value < threshold / 2:
        return None
    worlds = max(_LEAST_BATCH, sum(estimate.playouts for estimate in ranking) // _BATCHES)
    values, gains = [], []
    for batch in range(1, _BATCHES + 1):
        better, worse = estimate_moves(view, rng, playouts_each=worlds, moves=[best.move, move])
        values.append(worse.value)
        gains.append(better.value - worse.value)
        if batch >= _FIRST_LOOK:
            needed = max(threshold, _STANDARD_ERRORS * stdev(gains) / sqrt(_BATCHES))
            # A suspect that falls behind is dropped early, which can only mean fewer marks.
            if fmean(gains) <= needed * sqrt(batch / _BATCHES):
                return None
    return Mistake(best.move, fmean(values) + fmean(gains), fmean(values))
