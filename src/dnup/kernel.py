"""Both games at compiled speed, for a search of your own. It needs the ``fast`` extra.

The same functions serve both games under any rules. All but the four that pack and unpack can be
called from ``@numba.njit`` code as well as from Python, and need no GIL there.
"""

from dnup import _kernel

_kernel.require()

from dnup._kernel.common import MOST_MOVES  # noqa: E402
from dnup._kernel.public import (  # noqa: E402
    apply,
    hand,
    heuristic_move,
    is_over,
    key,
    legal_moves,
    pack,
    pack_move,
    playout_move,
    random_move,
    resample,
    round,
    score,
    seed,
    to_move,
    unpack,
    unpack_move,
    winner,
)

__all__ = [
    "MOST_MOVES",
    "apply",
    "hand",
    "heuristic_move",
    "is_over",
    "key",
    "legal_moves",
    "pack",
    "pack_move",
    "playout_move",
    "random_move",
    "resample",
    "round",
    "score",
    "seed",
    "to_move",
    "unpack",
    "unpack_move",
    "winner",
]
