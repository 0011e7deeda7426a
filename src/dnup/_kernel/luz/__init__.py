"""LUZ, compiled. The parent package says how these modules fit together."""

from dnup._kernel.luz import arrays, network, policy, rules  # noqa: F401
