"""The one table of the games that can be typed in from a real table."""

from dnup._cli.real.games.base import AnyRealGame
from dnup._cli.real.games.dnup import RealDnup
from dnup._cli.real.games.luz import RealLuz

REAL_GAMES: dict[str, AnyRealGame] = {real.key: real for real in (RealDnup(), RealLuz())}


def real_game_of(value: object) -> AnyRealGame:
    """Return the game that a view or a score sheet is from."""
    return next(real for real in REAL_GAMES.values() if isinstance(value, (real.view, real.sheet)))
