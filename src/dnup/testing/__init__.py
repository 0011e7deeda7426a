"""Test what you build on dnup and LUZ: Hypothesis strategies, invariants and a check of bots.

It needs the ``testing`` extra.
"""

from dnup.testing._bots import check_bot
from dnup.testing._invariants import InvariantError, check_invariants
from dnup.testing._perft import perft
from dnup.testing._strategies import records, seat_records, states, views

__all__ = [
    "InvariantError",
    "check_bot",
    "check_invariants",
    "perft",
    "records",
    "seat_records",
    "states",
    "views",
]
