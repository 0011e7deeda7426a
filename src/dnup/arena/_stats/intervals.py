"""A 95% interval for a win rate, when games come in groups that share a deal."""

from collections.abc import Mapping
from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def student(deals: float) -> float:
    """Return the standard errors in a 95% interval, when so many deals gave the variance."""
    return _Z + (_Z**3 + _Z) / (4 * deals)  # The first term of Student's allowance.


def interval(deals: Mapping[tuple[int, int], int]) -> tuple[float, float]:
    """Return Wilson's interval for as many independent games as these deals are worth.

    :param deals: How many deals there were with each ``(games, wins)``.

    >>> [round(end, 3) for end in interval({(4, 0): 10, (4, 1): 25, (4, 2): 15})]
    [0.225, 0.331]
    """
    kinds = sorted(deals.items())  # Sums of floats then do not depend on the order of the games.
    count = sum(deals.values())
    if not count:
        return 0.0, 1.0
    games = sum(played * times for (played, _), times in kinds)
    rate = sum(won * times for (_, won), times in kinds) / games
    # The design effect: the variance seen between deals, over that of independent games.
    # At worst all games of a deal go the same way. That is assumed until the deals say otherwise,
    # with a weight that matters only while there are few wins or few losses.
    effect = worst = float(max(played for played, _ in deals))
    if count > 1:
        seen = sum((won - rate * played) ** 2 * times for (played, won), times in kinds)
        seen *= count / (count - 1)
        effect = min(worst, (seen + worst) / (games * rate * (1 - rate) + 1))
    z = student(count)
    pull = z * z * effect / games
    centre = (rate + pull / 2) / (1 + pull)
    reach = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return (0.0 if rate == 0 else centre - reach), (1.0 if rate == 1 else centre + reach)
