"""Pictures of dnup."""

from collections.abc import Sequence

from dnup._core.language import Translator
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import ZONE_LETTERS, Add, Move, Play, Rotate, Take
from dnup._games.dnup.options import Rules
from dnup._games.dnup.state import InSight, State, View, follow
from dnup.render._frame import CARDS_LEFT, RIGHT, Frame, empty_place, lone_card
from dnup.render._lettering import lettering
from dnup.render._shapes import EDGE, FAINT, WHITE, Block, box, element, flow, titled

_WIDTH, _HEIGHT = 40, 62
_HAND_LEFT = 330
_INKS = {
    1: "#52606d",
    2: "#2563b8",
    3: "#0b7a8f",
    4: "#1c7d4d",
    5: "#667a14",
    6: "#a36a00",
    7: "#c2500f",
    8: "#c02b3c",
    9: "#b02a7c",
    10: "#6b3fb8",
}
_STAR = "M7 2.6l1.2 2.8 3 .2-2.3 2 .7 2.9L7 8.9l-2.6 1.6 .7-2.9-2.3-2 3-.2z"


def card_picture(tr: Translator, card: Card) -> str:
    return lone_card(str(card), _face(card, Rules().start_card))


def table_picture(tr: Translator, game: InSight, move: Move | None) -> str:
    """Draw a position: every seat's sets, and as much of its hand as ``game`` holds."""
    if move:
        _check(game, move)
    frame = Frame(tr, game, tr("dnup, round {round}", round=game.round), game.to_move)
    open_hands = game._open_hands()
    in_hand = tr("in hand")
    if any(game.known[seat] and seat not in open_hands for seat in frame.seats):
        in_hand = tr("in hand (face up: cards that everyone saw go there)")
    frame.captions((CARDS_LEFT, tr("on the table")), (_HAND_LEFT, in_hand))
    moved, target = _touched(game, move)
    for seat in frame.seats:
        size, moves = game.hand_sizes[seat], seat == game.to_move
        cards = _faces(game, open_hands.get(seat, game.known[seat]), moved if moves else ())
        backs = [_backs(tr, size - len(cards))] if size > len(cards) else []
        hand = flow(cards + backs, RIGHT - _HAND_LEFT, gap=2.5)
        frame.seat(
            seat,
            tr.plural("{count} card", "{count} cards", size) if size else tr("out"),
            (CARDS_LEFT, 0, _sets(game, seat, target)),
            (_HAND_LEFT, 0, hand.part("hand", is_marked=moves and isinstance(move, Rotate))),
        )
    if game.discards:
        small = [face.scaled(0.6) for face in _faces(game, game.discards)]
        frame.footer(tr("discarded"), flow(small, RIGHT - CARDS_LEFT, gap=3).part("discards"))
    return frame.svg()


def _check(game: InSight, move: Move) -> None:
    """Refuse a move that cannot be the next, for all that the picture shows."""
    if isinstance(game, State):
        game.apply(move)
    elif isinstance(game, View):
        game.after(move)
    else:
        follow(game._board, -1, 0, move, None)  # A spectator has no seat and no cards.


def _touched(game: InSight, move: Move | None) -> tuple[Sequence[Card], tuple[int, int] | None]:
    """Return the cards that a move takes from the hand, and the seat and zone that it aims at."""
    match move:
        case Play(cards):
            return cards, (game.to_move, game.zone)
        case Add(card, seat, zone):
            return [card], (seat, zone)
        case Take(seat, zone):
            return [], (seat, zone)
    return [], None


def _sets(game: InSight, seat: int, target: tuple[int, int] | None) -> Block:
    room, is_in_play = _HAND_LEFT - CARDS_LEFT - 10, not (game.is_over or game.awaits_deal)
    lying = {group.zone: group.cards for group in game.table if group.seat == seat}

    def place(zone: int, width: float) -> Block:
        if zone in lying:
            kinds, drawn = "place set", flow(_faces(game, lying[zone]), width, gap=2)
        else:
            is_next = (seat, zone) == (game.to_move, game.zone) and is_in_play
            kinds, drawn = "place", empty_place(_WIDTH, _HEIGHT, is_next=is_next)
        return drawn.part(
            kinds, is_marked=(seat, zone) == target, seat=seat, zone=ZONE_LETTERS[zone]
        )

    if game.players > 2:
        return place(0, room)
    zones = []
    for zone, letter in enumerate(ZONE_LETTERS):
        cards = place(zone, room - 14)
        label = lettering(4, _HEIGHT / 2 + 4, letter, 13, FAINT)
        zones.append(Block(label + cards.at(14, 0), room, cards.height))
    return flow(zones, room, gap=6)


def _faces(game: InSight, cards: Sequence[Card], marked: Sequence[Card] = ()) -> list[Block]:
    """Draw cards. Of two that are alike, a move may mark only one."""
    return [
        _face(card, game.rules.start_card, cards[:index].count(card) < marked.count(card))
        for index, card in enumerate(cards)
    ]


def _face(card: Card, star: Card, is_marked: bool = False) -> Block:
    """Draw the active value large, on its colour, and the other one upside down below it."""
    down = _value(card.down, 54.5, 15, _INKS[card.down])
    top = f"M0 38V6a6 6 0 0 1 6-6H{_WIDTH - 6}a6 6 0 0 1 6 6V38z"
    parts = [
        box(0, 0, _WIDTH, _HEIGHT, rx=6, fill=WHITE, stroke=EDGE),
        element("path", d=top, fill=_INKS[card.up]),
        _value(card.up, 28, 24, WHITE),
        element("g", down, transform=f"rotate(180 {_WIDTH / 2:g} 50.5)"),
    ]
    if star in (card, card.rotated()):
        parts.append(element("path", d=_STAR, fill=WHITE))
    face = Block(titled(str(card), "".join(parts)), _WIDTH, _HEIGHT)
    return face.part("card", is_marked=is_marked, card=card)


def _value(value: int, baseline: float, size: float, ink: str) -> str:
    drawn = lettering(_WIDTH / 2, baseline, value, size, ink)
    if value in (6, 9):  # Upside down, each would pass for the other.
        width = size * 0.6
        drawn += box((_WIDTH - width) / 2, baseline + size * 0.12, width, size / 11, fill=ink)
    return drawn


def _backs(tr: Translator, count: int) -> Block:
    """Draw unseen cards as an overlapping fan, with their number on the last."""
    step = min(16, 280 / count)
    last = step * (count - 1)
    back = Block(box(0, 0, _WIDTH, _HEIGHT, rx=6, fill="#34475a", stroke=WHITE), _WIDTH, _HEIGHT)
    fan = [back.part("card hidden").at(step * index, 0) for index in range(count)]
    label = lettering(last + _WIDTH / 2, 36, f"\N{MULTIPLICATION SIGN}{count}", 13, "#c9d6e2")
    title = tr.plural("{count} unseen card", "{count} unseen cards", count)
    return Block(titled(title, "".join(fan) + label), last + _WIDTH, _HEIGHT)
