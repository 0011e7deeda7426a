"""Why a move is illegal, in words. Each reason has a function that takes its details."""

from dnup._core.language import Translator, Word
from dnup._core.refusal_text import game_over as game_over
from dnup._core.refusal_text import not_a_move as not_a_move
from dnup._core.refusal_text import not_your_turn as not_your_turn
from dnup._games.luz.cards import Card, Color


def awaits_deal(tr: Translator, round: int) -> str:
    return tr.within("LUZ", "round {round} is over, and the next is not yet dealt", round=round)


def must_bet(tr: Translator, seat: int) -> str:
    return tr("{seat} must bet before cards are played", seat=tr.seat(seat))


def already_bet(tr: Translator, seat: int) -> str:
    return tr("{seat} {seat:has|have} already bet, and must play a card", seat=tr.seat(seat))


def bet_too_high(tr: Translator, tricks: int, most: int) -> str:
    return tr("a bet is on 0 to {most} tricks, not {tricks}", most=most, tricks=tricks)


def color_not_held(tr: Translator, seat: int, color: Color) -> str:
    return tr("{seat} {seat:has|have} no {color} card", seat=tr.seat(seat), color=named(tr, color))


def no_such_position(tr: Translator, seat: int, color: Color, held: int, highest: int) -> str:
    return tr.plural(
        "{seat} {seat:has|have} {count} {color} card, so the highest is {play}",
        "{seat} {seat:has|have} {count} {color} cards, so the highest is {play}",
        held,
        seat=tr.seat(seat),
        color=named(tr, color),
        play=f"{color}[{highest}]",
    )


def must_follow(tr: Translator, seat: int, led: Color) -> str:
    return tr(
        "{seat} must follow {color}, the colour led", seat=tr.seat(seat), color=named(tr, led)
    )


def card_not_shown(tr: Translator, seat: int) -> str:
    return tr(
        "{seat} cannot see {seat:its|your} own values, so say which card this turned out to be",
        seat=tr.seat(seat),
    )


def wrong_card(
    tr: Translator, seat: int, color: Color, position: int, shown: Card, actual: Card | None
) -> str:
    facts = {"seat": tr.seat(seat), "play": f"{color}[{position}]", "shown": shown}
    if actual is None:
        return tr("{seat:*'s|your} {play} is {color}, not {shown}", color=named(tr, color), **facts)
    return tr("{seat:*'s|your} {play} is {card}, not {shown}", card=actual, **facts)


def card_elsewhere(
    tr: Translator,
    color: Color,
    position: int,
    shown: Card,
    holder: int | None,
    played_by: int | None,
    players: int,
    highest_value: int,
) -> str:
    if holder is not None:
        cause = tr("{seat} {seat:holds|hold} it", seat=tr.seat(holder))
    elif played_by is not None:
        cause = tr("{seat} {seat:has|have} played it", seat=tr.seat(played_by))
    else:
        cause = tr(
            "with {players} players values run from 1 to {highest}",
            players=players,
            highest=highest_value,
        )
    return _cannot_be(tr, color, position, shown, cause)


def out_of_order(
    tr: Translator, color: Color, position: int, shown: Card, possible: tuple[Card, ...]
) -> str:
    cards = tr(" or ").join(map(str, possible))
    cause = tr("by the order of the hand it is {cards}", cards=cards)
    return _cannot_be(tr, color, position, shown, cause)


def named(tr: Translator, color: Color) -> Word:
    """Return a colour's name. Its kinds are the five colours, so a message can inflect it."""
    names = tr("red"), tr("yellow"), tr("green"), tr("blue"), tr("purple")
    return Word(names[color], color)


def _cannot_be(tr: Translator, color: Color, position: int, shown: Card, cause: str) -> str:
    play = f"{color}[{position}]"
    return tr("{play} cannot be {shown}: {cause}", play=play, shown=shown, cause=cause)
