"""How often the intervals hold the true win rate, when deals are drawn from a known law."""

import random
from collections import Counter
from functools import cache
from math import comb

from dnup.arena._intervals import interval

SEATS = 4


def by_chance(rate):
    """The deal does not matter: each of its games is won independently."""
    return [comb(SEATS, n) * rate**n * (1 - rate) ** (SEATS - n) for n in range(SEATS + 1)]


def by_deal(rate):
    """A deal suits the bot or does not: all its games go the same way."""
    return [1 - rate, *[0] * (SEATS - 1), rate]


def by_seat(rate):
    """Half the deals are won by whoever has the best seat."""
    return [(chance + (wins == 1)) / 2 for wins, chance in enumerate(by_chance(rate))]


LAWS = [by_chance, by_deal, by_seat]
RATES = [0.05, 0.25, 0.5, 0.9]


@cache
def _interval(counts):
    return interval({(SEATS, wins): times for wins, times in counts})


def cover(law, games, trials, make=_interval):
    """Return the share of ``trials`` comparisons whose interval holds the truth."""
    rng = random.Random(games)
    truth = sum(wins * chance for wins, chance in enumerate(law)) / SEATS
    hits = 0
    for _ in range(trials):
        deals = Counter(rng.choices(range(SEATS + 1), law, k=games // SEATS))
        low, high = make(tuple(sorted(deals.items())))
        hits += low <= truth <= high
    return hits / trials
