"""From the outcomes of games to figures, in plain Python. The deal is the unit of evidence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import cos, erf, exp, log, log1p, pi, sin, sqrt, tan
from operator import mul
from statistics import NormalDist, fmean
from typing import NamedTuple, TypeAlias

import attrs

from dnup._core import checks
from dnup.arena._results import Outcome

NOBODY = -1
Z_FIXED = NormalDist().inv_cdf(0.975)
"""The standard errors that a 95% interval reaches, if the number of games was fixed beforehand."""
Z_SEQUENTIAL = 2.4
"""The same for a duel, which tends to stop on a run of luck. By simulation, with gains from below 0
to above the margin and error rates from 0.001 to 0.4, it holds 95%, and 2.25 does not."""

_ELO = 400 / log(10)
_Matrix: TypeAlias = list[list[float]]


class DealWins(NamedTuple):
    """How the games on one deal went. Both tuples are sorted, so that few deals differ."""

    table: tuple[int, ...]
    """The row of each seat."""
    winners: tuple[int, ...]
    """The row that won each game, or ``NOBODY``."""


class Tally:
    """Totals by row. A row is a bot, the copies of a bot, or a position at the table."""

    def __init__(self, rows: int) -> None:
        self.games = 0
        self.seats = [0] * rows
        self.wins = [0] * rows
        self.scores = [0] * rows
        self.moves = [0] * rows
        self.seconds = [0.0] * rows
        self.failures = [0] * rows
        self._earlier: Counter[DealWins] = Counter()
        self._latest: dict[int, DealWins] = {}

    def add(self, outcome: Outcome, rows: Sequence[int]) -> None:
        """Count a game, given each seat's row. The games of a deal must come together."""
        self.games += 1
        for seat, row in enumerate(rows):
            self.seats[row] += 1
            self.wins[row] += seat == outcome.winner
            if outcome.failures[seat] is not None:  # A stand-in's points and moves are nobody's.
                self.failures[row] += 1
                continue
            self.scores[row] += outcome.scores[seat]
            self.moves[row] += outcome.moves[seat]
            self.seconds[row] += outcome.seconds[seat]
        table, winners = self._latest.pop(outcome.deal, (tuple(sorted(rows)), ()))
        self._earlier.update(self._latest.values())
        winner = NOBODY if outcome.winner is None else rows[outcome.winner]
        self._latest = {outcome.deal: DealWins(table, tuple(sorted((*winners, winner))))}

    def deals(self) -> Counter[DealWins]:
        """Return how many deals went each way."""
        return self._earlier + Counter(self._latest.values())

    def mean_scores(self) -> tuple[float, ...]:
        """Return each row's mean score in the games that it did not forfeit."""
        rows = zip(self.scores, self.seats, self.failures, strict=True)
        return tuple(score / max(seats - failures, 1) for score, seats, failures in rows)

    def seconds_per_move(self) -> tuple[float, ...]:
        """Return each row's mean time for a move in those games."""
        rows = zip(self.seconds, self.moves, strict=True)
        return tuple(seconds / max(moves, 1) for seconds, moves in rows)

    def interval(self, row: int, z: float) -> tuple[float, float]:
        """Return the interval for a row's share of the games."""
        deals: Counter[tuple[int, int]] = Counter()
        for (_, winners), times in self.deals().items():
            deals[len(winners), winners.count(row)] += times
        return interval(deals, z)


@lru_cache
def student(freedom: int, z: float = Z_FIXED) -> float:
    """Return Student's t that leaves as much outside it as a normal law leaves outside ``z``.

    >>> [round(student(freedom), 3) for freedom in (1, 2, 30, 1000)]
    [12.706, 4.303, 2.042, 1.962]
    """
    if freedom > 200:  # Fisher's expansion is then right to five places.
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = 0.0, pi / 2
    while high - low > 1e-12:
        # The chance inside sqrt(freedom) * tan(angle) is a finite series.
        angle, is_odd = (low + high) / 2, freedom % 2
        inside, term = (2 * angle / pi, sin(2 * angle) / pi) if is_odd else (0.0, sin(angle))
        for k in range(is_odd, freedom - 1, 2):
            inside += term
            term *= cos(angle) ** 2 * (k + 1) / (k + 2)
        low, high = (angle, high) if inside < erf(z / sqrt(2)) else (low, angle)
    return sqrt(freedom) * tan(high)


def interval(deals: Mapping[tuple[int, int], int], z: float = Z_FIXED) -> tuple[float, float]:
    """Return Wilson's interval for as many independent games as these deals are worth.

    :param deals: How many deals there were with each ``(games, wins)``.

    >>> [round(end, 2) for end in interval({(4, 0): 10, (4, 1): 25, (4, 2): 15})]
    [0.22, 0.33]
    """
    kinds = sorted(deals.items())  # Sums of floats then do not depend on the order of the games.
    count = sum(deals.values())
    if count < 2:
        return 0.0, 1.0
    games = sum(played * times for (played, _), times in kinds)
    rate = sum(won * times for (_, won), times in kinds) / games
    # The design effect: the variance seen between deals, over that of independent games.
    # At worst all games of a deal go the same way. That is assumed until the deals say otherwise,
    # with a weight that matters only while there are few wins or few losses.
    worst = max(played for played, _ in deals)
    seen = sum((won - rate * played) ** 2 * times for (played, won), times in kinds)
    effect = min(worst, (seen * count / (count - 1) + worst) / (games * rate * (1 - rate) + 1))
    pull = student(count - 1, z) ** 2 * effect / games

    def least(share: float) -> float:
        # Wins are whole, and without this half of one a rare win would seem to prove too much.
        share = max(share - max(effect, 1) / (2 * games), 0.0)
        return share * share / (share + pull / 2 + sqrt(pull * share * (1 - share) + pull**2 / 4))

    return least(rate), 1 - least(1 - rate)


@attrs.frozen
class SequentialTest:
    """Decides whether a bot's mean share of a deal's wins is ``even`` or ``even + margin``."""

    even: float
    margin: float
    alpha: float
    beta: float

    @classmethod
    def of(cls, players: int, margin: float, alpha: float, beta: float) -> "SequentialTest":
        """Check a user's settings."""
        return cls(
            1 / players,
            checks.real(margin, "margin", 0, 1 - 1 / players - 1e-9, above=True, below=True),
            checks.real(alpha, "alpha", 0, 0.5, above=True, below=True),
            checks.real(beta, "beta", 0, 0.5, above=True, below=True),
        )

    @property
    def bounds(self) -> tuple[float, float]:
        """The evidence at which the answer is no, and at which it is yes."""
        return log(self.beta / (1 - self.alpha)), log((1 - self.beta) / self.alpha)

    def evidence(self, shares: Mapping[float, int]) -> float:
        """Return the log of how much likelier some deals are with the margin than without.

        :param shares: How many deals gave the bot each share of their wins, from 0 to 1.
        """
        return _misfit(shares, self.even) - _misfit(shares, self.even + self.margin)

    def answer(self, evidence: float) -> bool | None:
        """Say whether the bot is better, or ``None`` if it takes more deals to tell."""
        no, yes = self.bounds
        return None if no < evidence < yes else evidence >= yes


def _misfit(shares: Mapping[float, int], mean: float) -> float:
    """Return the log-likelihood that it costs to explain the deals by any law with this mean.

    The best such law weighs a share by ``1 / (1 + tilt * (share - mean))``. The limits on the
    tilt let it also put weight on a share of 0 or 1 that no deal has shown yet, so a run of
    identical deals does not pass for certainty.
    """
    gaps = [(share - mean, times) for share, times in sorted(shares.items()) if share != mean]
    least, most, tilt = -1 / (1 - mean), 1 / mean, 0.0
    while gaps:
        slope = curve = 0.0
        for gap, times in gaps:
            pull = gap / (1 + tilt * gap)
            slope += times * pull
            curve += times * pull * pull
        # Newton's step, damped so that every weight stays positive.
        step = slope / (curve + abs(slope) * sqrt(curve))
        before, tilt = tilt, min(max(tilt + step, least), most)
        if (tilt - before) * slope < 1e-3:
            break
    return sum(times * log(1 + tilt * gap) for gap, times in gaps)


def fit(deals: Mapping[DealWins, int], bots: int) -> list[tuple[float, float]]:
    """Return each bot's Elo rating, with a mean of 0, and how far its 95% interval reaches.

    A seat wins in proportion to its bot's strength, whose natural logarithm is the rating here.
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
        reach = student(max(int(spare * min(players / bots, 1)), 1)) * sqrt(variance)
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
    return float(sum(map(mul, one, other)))


def _inverse(matrix: _Matrix) -> _Matrix:
    """Invert a positive definite matrix, by Gauss and Jordan's elimination."""
    size = len(matrix)
    rows = [[*row, *(float(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [entry / rows[i][i] for entry in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
