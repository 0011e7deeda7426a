"""All that is random in dnup: deals, samples and random play."""

import numpy as np

from dnup._kernel.bits import (
    Ints,
    below,
    chosen,
    count,
    lowest,
    nth,
    random_bits,
    random_hand,
    room_for,
)
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER, Draws, rank
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.dnup.position import (
    ADD,
    PLAY,
    ROTATE,
    TAKE,
    Position,
    at_least,
    down,
    one,
    showing,
    showing_above,
    to_move,
    up,
    value_at,
)
from dnup._kernel.dnup.rules import addable, apply, is_target, lift, skips_a_copy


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


_DRAW_AGAIN = -1


@inlined
def _count_big_plays(tally: int) -> int:
    """Return how many ways there are to choose two or more cards of one value.

    A value's ``k``-th card is the last card of ``2 ** (k - 1) - 1`` of them.
    """
    total = count(at_least(tally, 2)) + 3 * count(at_least(tally, 3))
    total += 7 * count(at_least(tally, 4))
    k = 5
    while at_least(tally, k):
        total += ((1 << k - 1) - 1) * count(at_least(tally, k))
        k += 1
    return total


@inlined
def _nth_big_play(pos: Position, n: int) -> int:
    """Return the ``n``-th way to play two or more cards, if that is legal."""
    seat, k, ways = to_move(pos), 2, 1
    while n >= ways * count(at_least(pos.ups[seat], k)):
        n -= ways * count(at_least(pos.ups[seat], k))
        k, ways = k + 1, 2 * ways + 1
    which = n // ways
    value = value_at(nth(at_least(pos.ups[seat], k), which))
    subset = 1 << k - 1 | n - which * ways + 1
    if value <= pos.to_beat[count(subset)]:
        return _DRAW_AGAIN
    group = pos.hands[seat] & showing(pos, value)
    cards = chosen(group, subset)
    return _DRAW_AGAIN if skips_a_copy(pos, cards, group) else cards << 2 | PLAY


@inlined
def _nth_add(pos: Position, targets: int, n: int) -> int:
    """Return the ``n``-th way to add a card to a set in one of these slots, if there is one."""
    while targets:
        group = addable(pos, lowest(targets))
        if n < count(group):
            card = nth(group, n)
            move = (card << 3 | lowest(targets)) << 2 | ADD
            return _DRAW_AGAIN if skips_a_copy(pos, 1 << card, group) else move
        n -= count(group)
        targets &= targets - 1
    return _DRAW_AGAIN


@compiled
def random_move(pos: Position) -> int:
    """Return a legal move, each distinct one as likely as any other.

    Listing the moves costs more than drawing among a few too many, and drawing again
    if the draw is illegal or stands for a move twice.
    """
    seat = to_move(pos)
    singles = pos.hands[seat] & showing_above(pos, pos.to_beat[1])
    big_plays = _count_big_plays(pos.ups[seat])
    adds = targets = 0
    for slot in range(5):  # Slots that do not exist are empty, and a fixed loop is unrolled.
        targets |= int(is_target(pos, slot)) << slot
        adds += pos.ups[seat] >> (6 * pos.set_values[slot] - 6 & 63) & 31
    first_take = count(singles)
    rotate = first_take + count(targets)
    move = _DRAW_AGAIN
    while move == _DRAW_AGAIN:
        draw = below(pos, rotate + 1 + big_plays + adds)
        if draw < first_take:
            card = nth(singles, draw)
            if not skips_a_copy(pos, 1 << card, singles & showing(pos, up(pos, card))):
                return 4 << card | PLAY
        elif draw <= rotate:
            take = nth(targets, draw - first_take) << 2 | TAKE
            return take if draw < rotate else ROTATE
        elif draw <= rotate + big_plays:
            move = _nth_big_play(pos, draw - rotate - 1)
        else:
            move = _nth_add(pos, targets, draw - rotate - 1 - big_plays)
    return move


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


#: How many of the engine's random numbers a deal takes for each card of the deck.
DRAWS_A_CARD = 2


@inlined
def deal_drawn(pos: Position, draws: Draws, given: Ints) -> None:
    """Start the next round with the deal that the engine makes of these draws."""
    cards = count(pos.deck)
    for seat in range(pos.players + 1):
        given[seat] = 0
    for card in range(cards):
        given[rank(draws, card, cards) % pos.players] |= 1 << card
        given[pos.players] |= np.int64(draws[cards + card] & np.uint64(1)) << card
    deal_given(pos, given)
