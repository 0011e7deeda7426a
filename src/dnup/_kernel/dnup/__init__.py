"""dnup, compiled. The parent package says how these modules fit together."""

from dnup._kernel.dnup import arrays, network, policy, rules  # noqa: F401
