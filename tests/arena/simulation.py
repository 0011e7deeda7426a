"""The arena's statistics on deals that are drawn from a known law, so that the truth is known."""

import random
from collections import Counter
from functools import cache, lru_cache
from itertools import islice
from math import comb
from statistics import NormalDist, fmean

from dnup.arena._schedule import balanced
from dnup.arena._statistics import Z_SEQUENTIAL, DealWins, SequentialTest, fit, interval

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
FIELDS = [[0, 100], [-200, -50, 0, 0, 100, 250], [-900, 0, 50, 100]]
"""True ratings: fewer bots than seats, more bots than seats, and one that seldom wins."""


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


def exact_cover(rate, deals):
    """Return the same with no simulation, where each deal is won or lost whole."""
    held = 0.0
    for won in range(deals + 1):
        low, high = _interval(((0, deals - won), (SEATS, won)))
        held += (low <= rate <= high) * comb(deals, won) * rate**won * (1 - rate) ** (deals - won)
    return held


def law_with_mean(kind, rate):
    """Return the chances of 0, 1, 2... wins on a deal, for a bot that wins at this rate."""
    return kind(2 * rate - 1 / SEATS) if kind is by_seat else kind(rate)


def duels(kind, gain, trials, margin=0.03, alpha=0.05, beta=0.05, most_deals=25_000):
    """Return how often a bot with this gain is accepted, the mean games, and the cover."""
    rng, test = random.Random(trials), SequentialTest.of(SEATS, margin, alpha, beta)
    truth = 1 / SEATS + gain
    law, possible = law_with_mean(kind, truth), range(SEATS + 1)

    @lru_cache(2**19)  # Duels pass through the same counts again and again.
    def answer(counts):
        return test.answer(test.evidence({wins / SEATS: n for wins, n in enumerate(counts) if n}))

    accepted = deals = hits = 0
    for _ in range(trials):
        counts, is_better = [0] * len(possible), None
        while is_better is None and sum(counts) < most_deals:
            for wins in rng.choices(possible, law, k=min(50, most_deals)):
                counts[wins] += 1
                if (is_better := answer(tuple(counts))) is not None:
                    break
        low, high = interval({(SEATS, wins): n for wins, n in enumerate(counts)}, Z_SEQUENTIAL)
        accepted += bool(is_better)
        deals += sum(counts)
        hits += low <= truth <= high
    return accepted / trials, SEATS * deals / trials, hits / trials


def fixed_match(kind, alpha, beta, margin=0.03):
    """Return the games that a match of fixed length needs for these error rates.

    It too is judged by the deal, and it is even told the variance.
    """
    reach = 0
    for error, rate in (alpha, 1 / SEATS), (beta, 1 / SEATS + margin):
        law = enumerate(law_with_mean(kind, rate))
        variance = sum(chance * (wins / SEATS - rate) ** 2 for wins, chance in law)
        reach += NormalDist().inv_cdf(1 - error) * variance**0.5
    return SEATS * (reach / margin) ** 2


def winners(kind, table, strengths, rng):
    """Draw the winners of a deal's games at one table."""
    weights = [strengths[bot] for bot in table]
    if kind is by_deal:
        return rng.choices(table, weights) * len(table)
    # A seat can decide a deal only as often as the weakest bot is due to win.
    if kind is by_seat and rng.random() < (decided := len(table) * min(weights) / sum(weights) / 2):
        return list(table)
    if kind is by_seat:
        weights = [weight / sum(weights) - decided / len(table) for weight in weights]
    return rng.choices(table, weights, k=len(table))


def rating_cover(kind, ratings, players, games, trials):
    """Return, for each bot, the share of tournaments whose interval holds its true rating."""
    rng, strengths = random.Random(games), [10 ** (rating / 400) for rating in ratings]
    tables = [tuple(sorted(t)) for t in islice(balanced(len(ratings), players), games // players)]
    hits = [0] * len(ratings)
    for _ in range(trials):
        deals = Counter(
            DealWins(t, tuple(sorted(winners(kind, t, strengths, rng)))) for t in tables
        )
        for bot, (rating, reach) in enumerate(fit(deals, len(ratings))):
            hits[bot] += abs(rating - (ratings[bot] - fmean(ratings))) <= reach
    return [hit / trials for hit in hits]
