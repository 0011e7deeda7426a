"""A goodness-of-fit test for seeded samples."""

import math

# Standard deviations: a fair source fails about once in 30,000 seeds.
LIMIT = 4


def fits(observed, weights):
    """Say whether counts could come from outcomes with these relative weights (chi-square)."""
    if not observed.keys() <= weights.keys():
        return False
    scale = sum(observed.values()) / sum(weights.values())
    chi_square = sum((observed[key] - w * scale) ** 2 / (w * scale) for key, w in weights.items())
    freedom = max(len(weights) - 1, 1)
    # Wilson and Hilferty: the cube root of a chi-square is close to normal.
    variance = 2 / (9 * freedom)
    return (math.cbrt(chi_square / freedom) - 1 + variance) / math.sqrt(variance) < LIMIT
