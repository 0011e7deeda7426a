"""Pictures of LUZ."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import TypeAlias

from dnup._games.luz.cards import HIGHEST_VALUE, Card, Color
from dnup._games.luz.state import State
from dnup._games.luz.view import PublicView, View
from dnup.render._lettering import lettering
from dnup.render._shapes import EDGE, FAINT, INK, WHITE, Block, box, element, flow, text, titled
from dnup.render._sheet import CARDS_LEFT, LEFT, RIGHT, Sheet, empty_place, lone_card

_Game: TypeAlias = State | View | PublicView

_WIDTH, _HEIGHT = 42, 60
_WIDE, _TALL = 68, 116
_HAND_LEFT = 272
_FILLS = {
    Color.RED: "#c62f3b",
    Color.YELLOW: "#f2c230",
    Color.GREEN: "#1c7d4d",
    Color.BLUE: "#2563b8",
    Color.PURPLE: "#7a3fb0",
}
_SYMBOLS = {
    Color.RED: "M0-5a5 5 0 1 0 0 10a5 5 0 1 0 0-10z",
    Color.YELLOW: "M0-6.5L1.8-1.8 6.5 0 1.8 1.8 0 6.5-1.8 1.8-6.5 0-1.8-1.8z",
    Color.GREEN: "M0-5.5L5.5 4.5H-5.5z",
    Color.BLUE: "M-4.5-4.5h9v9h-9z",
    Color.PURPLE: "M0-6L5 0 0 6-5 0z",
}


def card_picture(card: Card) -> str:
    """Draw one card, face up."""
    return lone_card(_title(card), _face(card))


def table_picture(game: _Game, names: Sequence[str]) -> str:
    """Draw a position: the bets, the trick, and as much of each hand as ``game`` holds."""
    task = "to play" if all(game.bets) else "to bet"
    sheet = Sheet(game, names, f"LUZ, round {game.round}", None if game.awaits_deal else task)
    led = f"{game.trick[0].color} led" if game.trick else "trick"
    sheet.captions((CARDS_LEFT, led), (_HAND_LEFT, "in hand (yellow is trump)"))
    for seat in sheet.seats:
        cells = [(CARDS_LEFT, 0.0, _in_trick(game, seat))]
        if not (isinstance(game, View) and seat == game.seat):
            cells.append((_HAND_LEFT, 0, _hand(game, seat)))
        elif game.colors[seat]:
            legend = "Your cards, by colour and position, with the odds of each value."
            cells.append(
                (_HAND_LEFT, _HEIGHT - 14, Block(text(0, 8, legend, 12, fill=FAINT), 0, 0))
            )
            cells.append((LEFT, _HEIGHT + 10, _own_hand(game)))
        sheet.seat(seat, _bet(game, seat), *cells)
    return sheet.svg()


def _bet(game: _Game, seat: int) -> str:
    bet = game.bets[seat]
    return f"{bet} \N{MIDDLE DOT} won {game.tricks_won[seat]}" if bet else "no bet yet"


def _in_trick(game: _Game, seat: int) -> Block:
    index = (seat - game.leader) % game.players
    if index < len(game.trick):
        return _face(game.trick[index])
    is_next = seat == game.to_move and all(game.bets) and not (game.is_over or game.awaits_deal)
    return empty_place(_WIDTH, _HEIGHT, is_next=is_next)


def _hand(game: _Game, seat: int) -> Block:
    if isinstance(game, PublicView):
        cards = [_back(*place) for place in _places(game.colors[seat])]
    else:
        cards = list(map(_face, game.hands[seat] if isinstance(game, State) else game.others[seat]))
    return flow(cards, RIGHT - _HAND_LEFT, gap=5)


def _own_hand(view: View) -> Block:
    highest = HIGHEST_VALUE[view.players]
    places = _places(view.colors[view.seat])
    return flow(
        [_odds_card(*place, view.odds(*place), highest) for place in places], RIGHT - LEFT, gap=5
    )


def _places(colors: Iterable[Color]) -> list[tuple[Color, int]]:
    return [(color, position) for color, run in groupby(colors) for position, _ in enumerate(run)]


def _title(card: Card) -> str:
    return f"{card.color} {card.value}"


def _ink(color: Color) -> str:
    return INK if color is Color.YELLOW else WHITE


def _mark(color: Color, middle: float) -> str:
    """Draw a colour's symbol and letter, for those who cannot tell it by sight."""
    ink = _ink(color)
    symbol = element("path", d=_SYMBOLS[color], fill=ink, transform=f"translate({middle - 8:g} 12)")
    return symbol + lettering(middle + 7, 16.5, color.name[0], 13, ink)


def _face(card: Card) -> Block:
    fill = _FILLS[card.color]
    parts = [
        box(0, 0, _WIDTH, _HEIGHT, rx=6, fill=WHITE, stroke=EDGE),
        element("path", d=f"M0 23V6a6 6 0 0 1 6-6H{_WIDTH - 6}a6 6 0 0 1 6 6V23z", fill=fill),
        _mark(card.color, _WIDTH / 2),
        lettering(_WIDTH / 2, 50, card.value, 23, INK),
    ]
    return Block(titled(_title(card), "".join(parts)), _WIDTH, _HEIGHT)


def _back(color: Color, position: int) -> Block:
    parts = [
        box(0, 0, _WIDTH, _HEIGHT, rx=6, fill=_FILLS[color]),
        _mark(color, _WIDTH / 2),
        lettering(_WIDTH / 2, 45, f"[{position}]", 14, _ink(color), is_bold=False),
    ]
    return Block(titled(f"{color}[{position}]", "".join(parts)), _WIDTH, _HEIGHT)


def _odds_card(color: Color, position: int, odds: Mapping[int, Fraction], highest: int) -> Block:
    """Draw a back with the range of its values, a bar for each, and the likeliest."""
    ink, middle = _ink(color), _WIDE / 2
    low, high, likeliest = min(odds), max(odds), max(odds, key=odds.__getitem__)
    step = (_WIDE - 14) / highest
    bars = []
    for value in range(1, highest + 1):
        height = 1 + 29 * float(odds.get(value, 0) / odds[likeliest])
        fill = _FILLS[color] if value in odds else EDGE
        bars.append(box(7.5 + step * (value - 1), 93 - height, step - 1, height, fill=fill))
    span = " or ".join(map(str, odds)) if len(odds) <= 2 else f"{low}\N{EN DASH}{high}"
    if low == high:
        note = "certain"
    elif len(set(odds.values())) == 1:
        note = f"{_percent(odds[low])} each"
    else:
        note = f"{likeliest}: {_percent(odds[likeliest])}"
    parts = [
        box(0, 0, _WIDE, _TALL, rx=8, fill=_FILLS[color]),
        _mark(color, 21),
        lettering(_WIDE - 15, 16, f"[{position}]", 12, ink, is_bold=False),
        lettering(middle, 45, span, 18, ink, room=_WIDE - 6),
        box(3, 57, _WIDE - 6, _TALL - 60, rx=5, fill=WHITE),
        *bars,
        lettering(middle, 107, note, 11, INK, room=_WIDE - 10, is_bold=False),
    ]
    listed = ", ".join(f"{value}: {_percent(chance)}" for value, chance in odds.items())
    return Block(titled(f"{color}[{position}] is {listed}", "".join(parts)), _WIDE, _TALL)


def _percent(chance: Fraction) -> str:
    return "<1%" if chance < Fraction(1, 100) else f"{float(chance):.0%}"
