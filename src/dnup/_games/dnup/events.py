"""What happens in a game of dnup, in sight of every seat."""

from typing import TypeAlias

import attrs

from dnup._core.events import GameEnded, GameEvent, RoundEnded, RoundStarted
from dnup._core.words import Namer, counted, spaced
from dnup._games.dnup.cards import Card


def _turned(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(card.rotated() for card in cards))


def _in(zone: int) -> str:
    # Zone a goes unsaid, as in the notation: it is the only one unless two play.
    return ", in zone b" if zone else ""


@attrs.frozen(kw_only=True)
class Played(GameEvent):
    """``cards`` went from ``seat``'s hand to its own ``zone``, as a new set."""

    seat: int
    zone: int
    cards: tuple[Card, ...]

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} played {spaced(self.cards)}{_in(self.zone)}."


@attrs.frozen(kw_only=True)
class Added(GameEvent):
    """``card`` went from ``seat``'s hand to the set in ``owner``'s ``zone``."""

    seat: int
    card: Card
    owner: int
    zone: int

    def _sentence(self, name: Namer) -> str:
        where = f"in front of {name(self.owner)}{_in(self.zone)}"
        return f"{name(self.seat)} added {self.card} to the set {where}."


@attrs.frozen(kw_only=True)
class Taken(GameEvent):
    """The set in ``owner``'s ``zone`` went to ``seat``'s hand. ``cards`` are as they lay."""

    seat: int
    owner: int
    zone: int
    cards: tuple[Card, ...]

    @property
    def received(self) -> tuple[Card, ...]:
        """The cards as they are in the hand: rotated, and sorted."""
        return _turned(self.cards)

    def _sentence(self, name: Namer) -> str:
        return (
            f"{name(self.seat)} took {spaced(self.cards)} from {name(self.owner)}{_in(self.zone)}, "
            f"as {spaced(self.received)}."
        )


@attrs.frozen(kw_only=True)
class Rotated(GameEvent):
    """``seat`` turned its whole hand the other way up."""

    seat: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} rotated the whole hand."


@attrs.frozen(kw_only=True)
class Returned(GameEvent):
    """The beaten set in ``seat``'s ``zone`` went back to its hand. ``cards`` are as they lay."""

    seat: int
    zone: int
    cards: tuple[Card, ...]

    @property
    def received(self) -> tuple[Card, ...]:
        """The cards as they are in the hand: rotated, and sorted."""
        return _turned(self.cards)

    def _sentence(self, name: Namer) -> str:
        return (
            f"{name(self.seat)} took back the beaten {spaced(self.cards)}, "
            f"as {spaced(self.received)}."
        )


@attrs.frozen(kw_only=True)
class Discarded(GameEvent):
    """The set in ``seat``'s ``zone`` went to the discards. ``cards`` are as they lay.

    That zone's turn came, or else the set was ``beaten`` after its owner had gone out.
    """

    seat: int
    zone: int
    cards: tuple[Card, ...]
    beaten: bool

    def _sentence(self, name: Namer) -> str:
        beaten = "the beaten " if self.beaten else ""
        return f"{name(self.seat)} discarded {beaten}{spaced(self.cards)}."


@attrs.frozen(kw_only=True)
class WentOut(GameEvent):
    """``seat`` emptied its hand and scored ``points``."""

    seat: int
    points: int

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.seat)} went out and scored {counted(self.points, 'point')}."


Event: TypeAlias = (
    Played
    | Added
    | Taken
    | Rotated
    | Returned
    | Discarded
    | WentOut
    | RoundEnded
    | RoundStarted
    | GameEnded
)
