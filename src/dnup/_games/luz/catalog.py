"""Ready-made moves, so that listing the legal ones builds none."""

from functools import cache

from dnup._games.luz.cards import COLORS, HAND_SIZE
from dnup._games.luz.moves import Bet, Play
from dnup._games.luz.piles import Shape, held_in

BETS = tuple([Bet(n, safety) for n in range(HAND_SIZE + 1) for safety in (False, True)])

_EVERY_PLAY = [tuple([Play(color, n) for n in range(HAND_SIZE)]) for color in COLORS]


@cache  # There are 3,003 shapes.
def plays_from(shape: Shape) -> tuple[Play, ...]:
    """Return a Play for each card of a shape."""
    return tuple([play for color in COLORS for play in _EVERY_PLAY[color][: held_in(shape, color)]])
