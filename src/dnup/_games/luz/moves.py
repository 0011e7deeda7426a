"""The two kinds of move. Neither ever names a value."""

from typing import SupportsIndex, TypeAlias, final

import attrs

from dnup._core import checks
from dnup._core.values import AnyMove
from dnup._games.luz.cards import Color, checked_color


def _tricks(tricks: SupportsIndex) -> int:
    return checks.integer(tricks, "a bet's tricks")


def _safety(safety: bool) -> bool:
    return checks.flag(safety, "safety")


def _position(position: SupportsIndex) -> int:
    return checks.integer(position, "position")


@final
@attrs.frozen
class Bet(AnyMove):
    """Bet on winning exactly ``tricks``, or with the ``safety`` bead that many or one more.

    >>> print(Bet(3), "|", Bet(3, safety=True))
    bet 3 | bet 3+
    """

    tricks: int = attrs.field(converter=_tricks)
    safety: bool = attrs.field(default=False, converter=_safety)

    def __str__(self) -> str:
        return f"bet {bare(self)}"


@final
@attrs.frozen
class Play(AnyMove):
    """Play a card blind, by its ``position`` among one's remaining cards of a colour.

    >>> print(Play(Color.YELLOW, 0))  # the lowest yellow
    play yellow[0]
    """

    color: Color = attrs.field(converter=checked_color)
    position: int = attrs.field(converter=_position)

    def __str__(self) -> str:
        return f"play {self.color}[{self.position}]"


Move: TypeAlias = Bet | Play


def bare(bet: Bet) -> str:
    """Write a bet without its verb: ``3`` or ``3+``."""
    return f"{bet.tricks}{'+' if bet.safety else ''}"
