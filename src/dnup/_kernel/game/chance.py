"""All that is random in dnup: deals, samples and random play."""

from dnup._kernel.bits import (
    Ints,
    below,
    count,
    lowest,
    random_bits,
    random_hand,
    room_for,
    without_lowest,
)
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.game.position import (
    ADD,
    GAME_OVER,
    NOBODY,
    PLAY,
    PLAYING,
    ROTATE,
    ROUND_OVER,
    TAKE,
    Position,
    down,
    one,
    showing,
    to_move,
    up,
)
from dnup._kernel.game.rules import addable, apply, is_target, lift, skips_a_copy


@inlined
def _give(pos: Position, seat: int, card: int) -> None:
    pos.hands[seat] |= 1 << card
    pos.ups[seat] += one(up(pos, card))
    pos.downs[seat] += one(down(pos, card))


@inlined
def _scatter(pos: Position, cards: int, room: int) -> None:
    """Shuffle cards into the room in the hands."""
    while cards:
        seat = random_hand(pos, room)
        room -= room_for(seat, 1)
        _give(pos, seat, lowest(cards))
        cards &= cards - 1


@inlined
def _clear(pos: Position) -> None:
    for slot in range(5):
        lift(pos, slot)
        pos.hands[slot] = pos.ups[slot] = pos.downs[slot] = 0
    pos.known = pos.discards = 0


@inlined
def _open_round(pos: Position) -> None:
    """Give the turn to the start card's holder, in the last zone (D6, D19)."""
    for seat in range(pos.players):
        if pos.hands[seat] >> pos.start_card & 1:
            pos.starter = seat
    pos.turn = (pos.starter + 1 << pos.zone_bits) - 1
    pos.first_out = pos.second_out = NOBODY
    pos.phase = PLAYING
    pos.round_number += 1


@compiled
def deal(pos: Position) -> None:
    """Start the next round with a deal from the position's own generator (D5)."""
    _clear(pos)
    pos.flipped = random_bits(pos) & pos.deck
    room = 0
    for seat in range(pos.players):
        room += room_for(seat, count(pos.deck) // pos.players)
    _scatter(pos, pos.deck, room)
    _open_round(pos)


@compiled
def deal_given(pos: Position, given: Ints) -> None:
    """Start the next round with a mask for each seat, and then the flipped cards."""
    _clear(pos)
    pos.flipped = given[pos.players]
    for seat in range(pos.players):
        for card in range(count(pos.deck)):
            if given[seat] >> card & 1:
                _give(pos, seat, card)
    _open_round(pos)


@compiled
def resample(pos: Position, viewer: int) -> None:
    """Shuffle all that a seat cannot know, leaving its view as it is (D23)."""
    hidden = room = 0
    star = NOBODY
    for seat in range(pos.players):
        if seat != viewer:
            cards = pos.hands[seat] & ~pos.known
            hidden |= cards
            if seat == pos.starter and cards >> pos.start_card & 1:
                star = pos.start_card
                cards ^= 1 << star
            room += room_for(seat, count(cards))
            cards = pos.hands[seat] & pos.known
            pos.hands[seat] = pos.ups[seat] = pos.downs[seat] = 0
            while cards:
                _give(pos, seat, lowest(cards))
                cards &= cards - 1
    pos.flipped = pos.flipped & ~hidden | random_bits(pos) & hidden
    if star != NOBODY:
        _give(pos, pos.starter, star)
        hidden ^= 1 << star
    _scatter(pos, hidden, room)


@compiled
def random_move(pos: Position) -> int:
    """Return a legal move, each distinct one as likely as any other.

    Listing the moves costs more than drawing among all subsets of equal values,
    and drawing again if the draw is illegal or stands for a move twice.
    """
    seat = to_move(pos)
    ups = pos.ups[seat]
    plays = 0
    for lane in range(10):
        plays += (1 << (ups >> 6 * lane & 63)) - 1
    targets = adds = 0
    for slot in range(pos.slots):
        target = int(is_target(pos, slot))
        targets |= target << slot
        adds += count(addable(pos, slot)) * target
    while True:
        draw = below(pos, plays + adds + count(targets) + 1)
        if draw < plays:
            value, start, total = 1, 0, 0
            for lane in range(9):
                total += (1 << (ups >> 6 * lane & 63)) - 1
                value += int(draw >= total)
                start = total if draw >= total else start
            subset = draw - start + 1
            if value > pos.to_beat[count(subset)]:
                group = rest = pos.hands[seat] & showing(pos, value)
                cards = 0
                while subset:
                    cards |= rest & -rest & -(subset & 1)
                    rest &= rest - 1
                    subset >>= 1
                if not skips_a_copy(pos, cards, group):
                    return cards << 2 | PLAY
        elif draw < plays + adds:
            draw -= plays
            slots = targets
            while draw >= count(addable(pos, lowest(slots))):
                draw -= count(addable(pos, lowest(slots)))
                slots &= slots - 1
            group = addable(pos, lowest(slots))
            card = lowest(without_lowest(group, draw))
            if not skips_a_copy(pos, 1 << card, group):
                return (card << 3 | lowest(slots)) << 2 | ADD
        else:
            slots = without_lowest(targets, draw - plays - adds)
            return lowest(slots) << 2 | TAKE if slots else ROTATE


@compiled
def play_randomly(pos: Position, max_moves: int) -> int:
    """Play random moves to the end of the game or the limit, and return how many."""
    for made in range(max_moves):
        if pos.phase == GAME_OVER:
            return made
        if pos.phase == ROUND_OVER:
            deal(pos)
        apply(pos, random_move(pos))
    return max_moves
