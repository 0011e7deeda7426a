"""What happens in a game of dnup, in sight of every seat."""

from typing import TypeAlias

import attrs

from dnup._core.events import GameEnded, GameEvent, RoundEnded, RoundStarted
from dnup._core.language import Translator
from dnup._core.words import spaced
from dnup._games.dnup.cards import Card
from dnup._games.dnup.refusal_text import in_zone


def _turned(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(card.rotated() for card in cards))


def _in(tr: Translator, zone: int) -> str:
    # Zone a goes unsaid, as in the notation: it is the only one unless two play.
    return in_zone(tr, zone or None)


@attrs.frozen(kw_only=True)
class Played(GameEvent):
    """``cards`` went from ``seat``'s hand to its own ``zone``, as a new set."""

    seat: int
    zone: int
    cards: tuple[Card, ...]

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "{seat} played {cards}{in_zone}.",
            seat=tr.seat(self.seat),
            cards=spaced(self.cards),
            in_zone=_in(tr, self.zone),
        )


@attrs.frozen(kw_only=True)
class Added(GameEvent):
    """``card`` went from ``seat``'s hand to the set in ``owner``'s ``zone``."""

    seat: int
    card: Card
    owner: int
    zone: int

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "{seat} added {card} to the set in front of {owner}{in_zone}.",
            seat=tr.seat(self.seat),
            card=self.card,
            owner=tr.seat(self.owner),
            in_zone=_in(tr, self.zone),
        )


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

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "{seat} took {cards} from {owner}{in_zone}, as {received}.",
            seat=tr.seat(self.seat),
            cards=spaced(self.cards),
            owner=tr.seat(self.owner),
            in_zone=_in(tr, self.zone),
            received=spaced(self.received),
        )


@attrs.frozen(kw_only=True)
class Rotated(GameEvent):
    """``seat`` turned its whole hand the other way up."""

    seat: int

    def _sentence(self, tr: Translator) -> str:
        return tr("{seat} rotated the whole hand.", seat=tr.seat(self.seat))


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

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "{seat} took back the beaten {cards}, as {received}.",
            seat=tr.seat(self.seat),
            cards=spaced(self.cards),
            received=spaced(self.received),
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

    def _sentence(self, tr: Translator) -> str:
        seat, cards = tr.seat(self.seat), spaced(self.cards)
        if self.beaten:
            return tr("{seat} discarded the beaten {cards}.", seat=seat, cards=cards)
        return tr("{seat} discarded {cards}.", seat=seat, cards=cards)


@attrs.frozen(kw_only=True)
class WentOut(GameEvent):
    """``seat`` emptied its hand and scored ``points``."""

    seat: int
    points: int

    def _sentence(self, tr: Translator) -> str:
        return tr.plural(
            "{seat} went out and scored {count} point.",
            "{seat} went out and scored {count} points.",
            self.points,
            seat=tr.seat(self.seat),
        )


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
