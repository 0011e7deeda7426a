"""What the engine reports of a move: the events of a legal one, and the reason against another.

Each reason is worded by the function of its name, which takes its details.
"""

from typing import TypeAlias

import attrs

from dnup._core.errors import AnyReason
from dnup._core.language import Translator
from dnup._core.names import no_such_seat as no_such_seat
from dnup._core.positions import game_over as game_over
from dnup._core.positions import not_a_move as not_a_move
from dnup._core.positions import not_your_turn as not_your_turn
from dnup._core.values import GameEnded, GameEvent, RoundEnded, RoundStarted
from dnup._core.words import spaced
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import ZONE_LETTERS, in_zone, in_zone_b


def _turned(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(sorted(card.rotated() for card in cards))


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
            in_zone=in_zone_b(tr, self.zone),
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
            in_zone=in_zone_b(tr, self.zone),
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
            in_zone=in_zone_b(tr, self.zone),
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


class Reason(AnyReason):
    """Why a dnup move is illegal. Later versions may add members.

    Each names the keys of its error's :attr:`~dnup.IllegalMoveError.details`. A ``zone`` beside an
    ``owner`` is ``None`` unless two play.
    """

    GAME_OVER = "game_over"
    """The game has been won, by ``winner``."""
    NOT_YOUR_TURN = "not_your_turn"
    """``seat``'s view was asked about a move while ``to_move`` is to act."""
    NOT_A_MOVE = "not_a_move"
    """The value, whose short repr is ``given``, is not a move of ``game``. Its ``kind`` is
    ``"text"``, ``"other_game"`` or ``"other"``."""
    NO_CARDS = "no_cards"
    """A Play has no cards."""
    MIXED_VALUES = "mixed_values"
    """A Play's ``card`` and ``other`` show different values."""
    NOT_IN_HAND = "not_in_hand"
    """``seat`` has too few of ``card``, that way up: it has ``held``. If it has the card the other
    way up, that is ``rotated``, which is otherwise ``None``."""
    PLAY_TOO_LOW = "play_too_low"
    """A Play of ``size`` cards does not beat the value ``to_beat``, which the set of that size in
    ``owner``'s ``zone`` shows."""
    NO_SUCH_SEAT = "no_such_seat"
    """The game has no such ``seat``: they run from 0 to ``last_seat``."""
    NO_SUCH_ZONE = "no_such_zone"
    """Only a two-player game has this ``zone``."""
    OWN_SET = "own_set"
    """An Add or a Take aims at the mover's own ``seat``."""
    NO_SET = "no_set"
    """An Add or a Take aims at ``owner``'s ``zone``, which has no set."""
    WRONG_VALUE = "wrong_value"
    """An added ``card`` does not show the ``value`` of the ``size`` cards in ``owner``'s
    ``zone``."""
    ADD_TOO_LOW = "add_too_low"
    """The grown set, ``size`` cards of ``value``, would not beat the value ``to_beat``, which the
    set of that size in ``owner``'s ``zone`` shows."""
    AWAITS_DEAL = "awaits_deal"
    """A view's ``round`` is over, and :meth:`View.with_deal` has not yet started the next."""
    CARD_ELSEWHERE = "card_elsewhere"
    """A view was told that ``seat`` showed more of ``card`` than the number ``possible``. The deck
    has ``copies`` of it, and those seen are ``in_hands`` (by seat), ``on_table`` and
    ``discarded``."""
    STAR_ELSEWHERE = "star_elsewhere"
    """A view was told that a seat showed the ``star``, which the ``starter`` holds."""
    TOO_MANY_UNSEEN = "too_many_unseen"
    """A view was told that ``seat`` showed a number of new cards, ``shown``, that its ``unseen``
    cards are too few for. If one of those must be the ``star`` this is that card, and otherwise
    ``None``."""


def awaits_deal(tr: Translator, round: int) -> str:
    return tr("round {round} is over, and the next is not yet dealt", round=round)


def no_cards(tr: Translator) -> str:
    return tr("a play needs at least one card; there is no pass")


def mixed_values(tr: Translator, card: Card, other: Card) -> str:
    return tr(
        "a set has one active value, but {card} and {other} show different ones",
        card=card,
        other=other,
    )


def not_in_hand(tr: Translator, seat: int, card: Card, held: int, rotated: Card | None) -> str:
    facts = {"seat": tr.seat(seat), "card": card}
    if held:
        lack = tr.plural(
            "{seat} {seat:has|have} only one {card}",
            "{seat} {seat:has|have} only {number} {card}",
            held,
            number=_number(tr, held),
            **facts,
        )
    else:
        lack = tr("{seat} {seat:has|have} no {card}", **facts)
    if rotated is None:
        return lack
    return tr("{lack}; the hand holds {card}, the other way up", lack=lack, card=rotated)


def play_too_low(tr: Translator, size: int, to_beat: int, owner: int, zone: int | None) -> str:
    rival = _the_set(tr, size, to_beat, owner, zone)
    match size:
        case 1:
            return tr("a single must beat {rival}", rival=rival)
        case 2:
            return tr("a pair must beat {rival}", rival=rival)
        case 3:
            return tr("a triple must beat {rival}", rival=rival)
    return tr("a set of {size} must beat {rival}", size=size, rival=rival)


def no_such_zone(tr: Translator, zone: int) -> str:
    return tr("there is a zone {zone} only with two players", zone=ZONE_LETTERS[zone])


def own_set(tr: Translator, seat: int) -> str:
    return tr("{seat} may only add to or take an opponent's set", seat=tr.seat(seat))


def no_set(tr: Translator, owner: int, zone: int | None) -> str:
    return tr("there is no set {where}", where=where(tr, owner, zone))


def wrong_value(
    tr: Translator, card: Card, size: int, value: int, owner: int, zone: int | None
) -> str:
    target = _the_set(tr, size, value, owner, zone)
    return tr("{card} shows {up}, so it cannot join {target}", card=card, up=card.up, target=target)


def add_too_low(
    tr: Translator, size: int, value: int, to_beat: int, owner: int, zone: int | None
) -> str:
    return tr(
        "that would make {number} {value}s, and {rule}",
        number=_number(tr, size),
        value=value,
        rule=play_too_low(tr, size, to_beat, owner, zone),
    )


def card_elsewhere(
    tr: Translator,
    seat: int,
    card: Card,
    possible: int,
    copies: int,
    in_hands: tuple[tuple[Card, ...], ...],
    on_table: tuple[Card, ...],
    discarded: tuple[Card, ...],
) -> str:
    cause = tr("the deck has no such card")
    if copies:
        cause = tr.plural(
            "the deck has {count} of that card", "the deck has {count} of that card", copies
        )
    found = [
        tr("{card} is in {seat:the hand of *|your hand}", card=copy, seat=tr.seat(holder))
        for holder, hand in enumerate(in_hands)
        for copy in hand
    ]
    found += [tr("{card} is on the table", card=copy) for copy in on_table]
    found += [tr("{card} is among the discards", card=copy) for copy in discarded]
    for place in found:
        cause = tr("{first}, and {second}", first=cause, second=place)
    facts = {"seat": tr.seat(seat), "card": card, "cause": cause}
    if possible:
        return tr("{seat} cannot have so many {card}: {cause}", **facts)
    return tr("{seat} cannot have {card}: {cause}", **facts)


def star_elsewhere(tr: Translator, starter: int, star: Card) -> str:
    return tr(
        "{starter} started this round, so {starter:it holds|you hold} the star, {star}",
        starter=tr.seat(starter),
        star=star,
    )


def too_many_unseen(tr: Translator, seat: int, shown: int, unseen: int, star: Card | None) -> str:
    excess = tr(
        "that shows {new}, but {seat} {seat:has|have} {unseen}",
        new=tr.plural("{count} new card", "{count} new cards", shown),
        seat=tr.seat(seat),
        unseen=tr.plural("{count} unseen card", "{count} unseen cards", unseen),
    )
    if star is None:
        return excess
    return tr("{excess}, and one is the star, {star}", excess=excess, star=star)


def where(tr: Translator, owner: int, zone: int | None) -> str:
    """Say where a set lies, with its zone if one is given."""
    return tr("in front of {owner}", owner=tr.seat(owner)) + in_zone(tr, zone)


def _the_set(tr: Translator, size: int, value: int, owner: int, zone: int | None) -> str:
    return tr.plural(
        "the {value} {where}",
        "the {number} {value}s {where}",
        size,
        number=_number(tr, size),
        value=value,
        where=where(tr, owner, zone),
    )


def _number(tr: Translator, number: int) -> str:
    """Spell a count from 2 to 9, which would be hard to tell from the value beside it."""
    words = tr("two three four five six seven eight nine").split()
    return dict(enumerate(words, 2)).get(number, str(number))
