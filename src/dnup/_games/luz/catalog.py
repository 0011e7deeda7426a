"""Ready-made moves, so that listing the legal ones builds none."""

from functools import cache
from typing import Final

from dnup._games.luz.cards import COLORS, HAND_SIZE
from dnup._games.luz.moves import Bet, Play
from dnup._games.luz.piles import Shape, held_in

BETS: Final = tuple([Bet(n, safety) for n in range(HAND_SIZE + 1) for safety in (False, True)])

_EVERY_PLAY: Final = [tuple([Play(color, n) for n in range(HAND_SIZE)]) for color in COLORS]


def _plays(shape: Shape) -> tuple[Play, ...]:
    return tuple([play for color in COLORS for play in _EVERY_PLAY[color][: held_in(shape, color)]])


plays_from: Final = cache(_plays)  # There are 3,003 shapes.
"""Given a shape, return a Play for each of its cards."""
