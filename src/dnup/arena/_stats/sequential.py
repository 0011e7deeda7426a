"""The duel's test: Wald's sequential probability ratio test, on empirical likelihoods."""

from collections.abc import Mapping
from math import log, sqrt
from numbers import Real

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError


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
            _share(margin, "margin", 1 - 1 / players),
            _share(alpha, "alpha", 0.5),
            _share(beta, "beta", 0.5),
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


def _share(value: object, name: str, limit: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InvalidTypeError(f"{name} must be a number, not {checks.quote(value)}")
    if value <= 0 or not value < limit - 1e-9:
        raise InvalidValueError(
            f"{name} must be a share above 0 and below {limit:.3g}, not {checks.quote(value)}"
        )
    return float(value)
