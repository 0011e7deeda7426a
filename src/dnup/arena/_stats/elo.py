"""Ratings from games of any number of players, in which a seat wins in proportion to its strength.

Inside, a rating is the natural logarithm of that strength.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import exp, log, log1p, sqrt
from operator import mul
from statistics import fmean
from typing import TypeAlias

from dnup.arena._stats.intervals import student
from dnup.arena._stats.tally import NOBODY, Deal

_Matrix: TypeAlias = list[list[float]]
_ELO = 400 / log(10)


def fit(deals: Mapping[Deal, int], bots: int) -> list[tuple[float, float]]:
    """Return each bot's Elo rating, with a mean of 0, and how far its 95% interval reaches.

    Every bot is also given one drawn game against a fixed opponent, which keeps it finite.
    """
    won = ((table, [w for w in winners if w != NOBODY], n) for (table, winners), n in deals.items())
    kinds = sorted(kind for kind in won if kind[1])  # So that the sums do not depend on the order.
    wins, games = [0.5] * bots, Counter[tuple[int, ...]]()
    for table, winners, times in kinds:
        games[table] += len(winners) * times
        for winner in winners:
            wins[winner] += times
    ratings, inverse = _likeliest(games, wins)

    # A sandwich estimate: how far the ratings move for a surprise, times the surprises seen.
    # One surprising deal is assumed for each bot, which matters only while there are few.
    players = max(map(len, games), default=1)
    count = sum(times for _, _, times in kinds)
    spare = max(count - (bots - 1), 1)
    scatter = [[players / 2 * (i == j) for j in range(bots)] for i in range(bots)]
    for table, winners, times in kinds:
        chances = _chances(table, ratings).items()
        surprises = [(bot, winners.count(bot) - len(winners) * p) for bot, p in chances]
        for i, one in surprises:
            for j, other in surprises:
                scatter[i][j] += times * one * other * count / spare
    means = [fmean(row) for row in inverse]
    fitted = []
    for rating, row in zip(ratings, inverse, strict=True):
        moves = [entry - mean for entry, mean in zip(row, means, strict=True)]
        variance = _dot(moves, [_dot(line, moves) for line in scatter])
        reach = student(max(spare * min(players / bots, 1), 1)) * sqrt(variance)
        fitted.append((_ELO * (rating - fmean(ratings)), _ELO * reach))
    return fitted


def _likeliest(
    games: Mapping[tuple[int, ...], int], wins: Sequence[float]
) -> tuple[list[float], _Matrix]:
    """Return the ratings that expect these wins, and the inverse of their information matrix."""
    ratings = [0.0] * len(wins)
    while True:
        expected = [1 / (1 + exp(-rating)) for rating in ratings]  # Of the drawn games.
        information = [
            [p * (1 - p) * (i == j) for j in range(len(wins))] for i, p in enumerate(expected)
        ]
        for table, played in games.items():
            chances = _chances(table, ratings).items()
            for i, p in chances:
                expected[i] += played * p
                for j, q in chances:
                    information[i][j] += played * p * ((i == j) - q)
        inverse = _inverse(information)
        gaps = [seen - due for seen, due in zip(wins, expected, strict=True)]
        step = [_dot(row, gaps) for row in inverse]
        if _dot(step, gaps) < 1e-9:
            return ratings, inverse
        # Newton's step, damped so that it always gains.
        size = max(0, *step) - min(0, *step)
        ratings = [r + move * log1p(size) / size for r, move in zip(ratings, step, strict=True)]


def _chances(table: Sequence[int], ratings: Sequence[float]) -> dict[int, float]:
    total = sum(exp(ratings[bot]) for bot in table)
    return {bot: table.count(bot) * exp(ratings[bot]) / total for bot in table}


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total


def _inverse(matrix: _Matrix) -> _Matrix:
    """Invert a positive definite matrix, by Gauss and Jordan's elimination."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [entry / rows[i][i] for entry in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
