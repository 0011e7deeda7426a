"""How one game went."""

from typing import Any, final

import attrs

from dnup import GameState, Record
from dnup._core.values import Immutable


@final
@attrs.frozen(kw_only=True)
class Outcome(Immutable):
    """One game of :func:`outcomes`. Every tuple is by seat. Times do not count in ``==``."""

    number: int
    """Which game this is, from 0."""
    deal: int
    """Games with the same number here were dealt the same cards, so they are not independent."""
    seating: tuple[int, ...]
    """The index in ``bots`` of each seat's bot."""
    starter: int
    """The seat that had the first move."""
    winner: int | None
    """The seat that gets the win. ``None`` if the game was cut short, or every bot forfeited."""
    scores: tuple[int, ...]
    """The final scores."""
    moves: tuple[int, ...]
    """How many moves each seat made."""
    seconds: tuple[float, ...] = attrs.field(eq=False)
    """The time on the clock that each bot took."""
    failures: tuple[str | None, ...]
    """Why each bot forfeited, or ``None`` if it did not."""
    record: Record[GameState[Any]] | None = None
    """The game itself, if it was asked for."""
