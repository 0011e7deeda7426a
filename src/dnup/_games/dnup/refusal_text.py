"""Why a move is illegal, in words. Each reason has a function that takes its details."""

from dnup._core.language import Translator
from dnup._core.refusal_text import game_over as game_over
from dnup._core.refusal_text import not_a_move as not_a_move
from dnup._core.refusal_text import not_your_turn as not_your_turn
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import ZONE_LETTERS

Cards = tuple[Card, ...]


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


def no_such_seat(tr: Translator, seat: int, last_seat: int) -> str:
    return tr("there is no seat {number}: seats are 0 to {last}", number=seat, last=last_seat)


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
    in_hands: tuple[Cards, ...],
    on_table: Cards,
    discarded: Cards,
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


def in_zone(tr: Translator, zone: int | None) -> str:
    """Return the words that add a zone to a place, or none."""
    return "" if zone is None else tr(", in zone {zone}", zone=ZONE_LETTERS[zone])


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
