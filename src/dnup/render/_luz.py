"""Pictures of LUZ."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from dnup._core.language import Translator
from dnup._games.luz.cards import Card, Color, named, placed
from dnup._games.luz.legality import check, plays_from
from dnup._games.luz.moves import Bet, Move, Play, bare
from dnup._games.luz.state import InSight, View
from dnup.render._frame import CARDS_LEFT, DOT, LEFT, RIGHT, Frame, empty_place, lone_card
from dnup.render._lettering import lettering
from dnup.render._shapes import EDGE, FAINT, INK, WHITE, Block, box, element, flow, text, titled

_WIDTH, _HEIGHT = 42, 60
_WIDE, _TALL = 68, 116
_HAND_LEFT = 288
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


def card_picture(tr: Translator, card: Card) -> str:
    return lone_card(_title(tr, card), _shown(tr, card))


def table_picture(tr: Translator, game: InSight, move: Move | None) -> str:
    """Draw a position: the bets, the trick, and as much of each hand as ``game`` holds."""
    if move:
        check(game._board, move)
    frame = Frame(tr, game, tr("LUZ, round {round}", round=game.round), game.to_move)
    led = tr("{color} led", color=named(tr, game.trick[0].color)) if game.trick else tr("trick")
    in_hand = tr("in hand (no trump)")
    if game.rules.trump:
        in_hand = tr("in hand ({color} is trump)", color=named(tr, game.rules.trump))
    frame.captions((CARDS_LEFT, led), (_HAND_LEFT, in_hand))
    for seat in frame.seats:
        own_move = move if seat == game.to_move else None
        place = _in_trick(tr, game, seat).part(
            "place", is_marked=isinstance(own_move, Play), seat=seat
        )
        cells = [(CARDS_LEFT, 0.0, place)]
        if isinstance(own_move, Bet):
            cells.append((LEFT - 6, 40, Block("", 140, 20).part("bet", is_marked=True)))
        if not (isinstance(game, View) and seat == game.seat):
            cells.append((_HAND_LEFT, 0, _hand(tr, game, seat, own_move, RIGHT - _HAND_LEFT)))
        elif game.colors[seat]:
            legend = tr("Your cards, by colour and position, with the odds of each value.")
            small_print = Block(text(0, 8, legend, 12, fill=FAINT), 0, 0)
            cells.append((_HAND_LEFT, _HEIGHT - 14, small_print))
            cells.append((LEFT, _HEIGHT + 10, _hand(tr, game, seat, own_move, RIGHT - LEFT)))
        frame.seat(seat, _bet(tr, game, seat), *cells)
    return frame.svg()


def _bet(tr: Translator, game: InSight, seat: int) -> str:
    bet = game.bets[seat]
    if not bet:
        return tr("no bet yet")
    return tr("bet {bet}", bet=bare(bet)) + DOT + tr("won {won}", won=game.tricks_won[seat])


def _in_trick(tr: Translator, game: InSight, seat: int) -> Block:
    index = (seat - game.leader) % game.players
    if index < len(game.trick):
        return _shown(tr, game.trick[index])
    is_next = seat == game.to_move and all(game.bets) and not (game.is_over or game.awaits_deal)
    return empty_place(_WIDTH, _HEIGHT, is_next=is_next)


def _hand(tr: Translator, game: InSight, seat: int, move: Move | None, room: float) -> Block:
    cards, faces = [], game._open_hands().get(seat)
    for index, play in enumerate(plays_from(game._board.shapes[seat])):
        kinds, data, color, position = "card hidden", {}, play.color, play.position
        if faces:
            kinds, data, drawn = "card", {"card": faces[index]}, _face(tr, faces[index])
        elif isinstance(game, View):
            highest = game.rules.highest_for(game.players)
            drawn = _odds_card(tr, color, position, game.odds(color, position), highest)
        else:
            drawn = _back(tr, color, position)
        is_marked = move == play
        cards.append(drawn.part(kinds, is_marked=is_marked, **data, color=color, position=position))
    return flow(cards, room, gap=5).part("hand")


def _shown(tr: Translator, card: Card) -> Block:
    return _face(tr, card).part("card", card=card, color=card.color)


def _title(tr: Translator, card: Card) -> str:
    return tr("{color} {value}", color=named(tr, card.color), value=card.value)


def _ink(color: Color) -> str:
    return INK if color is Color.YELLOW else WHITE


def _mark(color: Color, middle: float) -> str:
    """Draw a colour's symbol and letter, for those who cannot tell it by sight."""
    ink = _ink(color)
    symbol = element("path", d=_SYMBOLS[color], fill=ink, transform=f"translate({middle - 8:g} 12)")
    return symbol + lettering(middle + 7, 16.5, color.name[0], 13, ink)


def _face(tr: Translator, card: Card) -> Block:
    fill = _FILLS[card.color]
    parts = [
        box(0, 0, _WIDTH, _HEIGHT, rx=6, fill=WHITE, stroke=EDGE),
        element("path", d=f"M0 23V6a6 6 0 0 1 6-6H{_WIDTH - 6}a6 6 0 0 1 6 6V23z", fill=fill),
        _mark(card.color, _WIDTH / 2),
        lettering(_WIDTH / 2, 50, card.value, 23, INK),
    ]
    return Block(titled(_title(tr, card), "".join(parts)), _WIDTH, _HEIGHT)


def _back(tr: Translator, color: Color, position: int) -> Block:
    parts = [
        box(0, 0, _WIDTH, _HEIGHT, rx=6, fill=_FILLS[color]),
        _mark(color, _WIDTH / 2),
        lettering(_WIDTH / 2, 45, f"[{position}]", 14, _ink(color), is_bold=False),
    ]
    return Block(titled(placed(tr, color, position), "".join(parts)), _WIDTH, _HEIGHT)


def _runs(values: Collection[int]) -> str:
    """Write rising values with each unbroken run as a range."""
    lows = [value for value in values if value - 1 not in values]
    highs = [value for value in values if value + 1 not in values]
    return ", ".join(
        str(low) if low == high else f"{low}\N{EN DASH}{high}"
        for low, high in zip(lows, highs, strict=True)
    )


def _odds_card(
    tr: Translator, color: Color, position: int, odds: Mapping[int, Fraction], highest: int
) -> Block:
    """Draw a back with the values that it can have, a bar for each, and the likeliest."""
    ink, middle = _ink(color), _WIDE / 2
    low, high, likeliest = min(odds), max(odds), max(odds, key=odds.__getitem__)
    step = (_WIDE - 14) / highest
    bars = []
    for value in range(1, highest + 1):
        height = 1 + 29 * float(odds.get(value, 0) / odds[likeliest])
        fill = _FILLS[color] if value in odds else EDGE
        bars.append(box(7.5 + step * (value - 1), 93 - height, step - 1, height, fill=fill))
    span = tr(" or ").join(map(str, odds)) if len(odds) <= 2 else _runs(odds)
    chances = {
        value: tr("{what}: {detail}", what=value, detail=_percent(tr, chance))
        for value, chance in odds.items()
    }
    if low == high:
        note = tr("certain")
    elif len(set(odds.values())) == 1:
        note = tr("{chance} each", chance=_percent(tr, odds[low]))
    else:
        note = chances[likeliest]
    parts = [
        box(0, 0, _WIDE, _TALL, rx=8, fill=_FILLS[color]),
        _mark(color, 21),
        lettering(_WIDE - 15, 16, f"[{position}]", 12, ink, is_bold=False),
        lettering(middle, 45, span, 18, ink, room=_WIDE - 6),
        box(3, 57, _WIDE - 6, _TALL - 60, rx=5, fill=WHITE),
        *bars,
        lettering(middle, 107, note, 11, INK, room=_WIDE - 10, is_bold=False),
    ]
    title = tr(
        "{play} is {odds}", play=placed(tr, color, position), odds=", ".join(chances.values())
    )
    return Block(titled(title, "".join(parts)), _WIDE, _TALL)


def _percent(tr: Translator, chance: Fraction) -> str:
    return tr("{number}%", number="<1" if chance < Fraction(1, 100) else round(100 * chance))
