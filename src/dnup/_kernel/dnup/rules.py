"""The rules of dnup on bit masks: a position, its legal moves, what they do, and chance.

Card ``i`` is ``rules.deck_for(players)[i]``. A *slot* is where a set can lie: the seat, or with two
players ``2 * seat + zone``. Turns go round the slots. A *tally* counts cards by value, in six bits
a value.

A move is ``detail << 2 | kind``. The detail of a Play is its cards, of an Add ``card << 3 | slot``,
and of a Take the slot. Of equal cards in a hand, a move names those with the lowest numbers.
"""

from typing import Annotated, Protocol

import numpy as np

from dnup._kernel import common
from dnup._kernel.chance import Draws, below, random_bits, rank, room_for, scattered, share_of
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER, BySeat, Ints, nth
from dnup._kernel.compiler import compiled, count, highest, inlined, lowest, position_type

PLAY, ADD, TAKE, ROTATE = range(4)
#: The tally of one card of each value.
ONE_EACH = sum(1 << 6 * lane for lane in range(10))


class Position(common.AnyPosition, Protocol):
    """The fields of a position's record."""

    turn: int  # the slot being played; once the round is over, the last one played
    is_fresh: int  # whether the round has had no move yet
    starter: int
    first_out: int
    second_out: int
    flipped: int  # the cards whose higher value is up; meaningless for discards
    known: int  # the cards in hands that everyone saw go there
    discards: int
    ups: BySeat  # the tally of active values
    downs: BySeat  # and that of the other values
    sets: BySeat  # this and the next two are by slot
    set_values: BySeat  # 0 for an empty slot
    set_downs: BySeat
    to_beat: Annotated[list[int], np.int8, 32]  # by size, the value on the table, or 0
    slot_of: Annotated[list[int], np.int8, 32]  # by size, where that set lies

    # The rest stays the same all game.
    slots: int
    zone_bits: int  # slot >> zone_bits is the seat
    target_score: int
    finish_round: int
    start_card: int
    has_own_deck: int
    repeats: int  # the cards that equal the card before them
    with_low: Annotated[list[int], np.int64, 11]  # by value, the cards with it lower
    with_high: Annotated[list[int], np.int64, 11]
    low_above: Annotated[list[int], np.int64, 11]  # by value, those whose lower value beats it
    high_above: Annotated[list[int], np.int64, 11]
    faces: Annotated[list[int], np.int8, 128]  # card i has faces[2i] < faces[2i + 1]


POSITION = position_type(Position)


@inlined
def to_move(pos: Position) -> int:
    return pos.turn >> pos.zone_bits & 7  # The mask spares each index a test for a negative.


@inlined
def up(pos: Position, card: int) -> int:
    """Return a card's active value."""
    return pos.faces[2 * card + (pos.flipped >> card & 1)] & 15


@inlined
def down(pos: Position, card: int) -> int:
    """Return a card's other value."""
    return pos.faces[2 * card + (~pos.flipped >> card & 1)] + 0


@inlined
def showing(pos: Position, value: int) -> int:
    """Return all the cards with this active value."""
    return pos.with_low[value] & ~pos.flipped | pos.with_high[value] & pos.flipped


@inlined
def showing_above(pos: Position, value: int) -> int:
    """Return all the cards whose active value is higher than this."""
    return pos.low_above[value] | pos.high_above[value] & pos.flipped


@inlined
def copies(pos: Position, card: int) -> int:
    """Return the card and its equals, either way up."""
    return pos.with_low[pos.faces[2 * card]] & pos.with_high[pos.faces[2 * card + 1]]


@inlined
def one(value: int) -> int:
    """Return the tally of one card."""
    return 1 << (6 * value - 6 & 63)


@inlined
def at_least(tally: int, cards: int) -> int:
    """Return one bit for each value of which the tally has so many cards."""
    return tally + (32 - cards) * ONE_EACH & 32 * ONE_EACH


@inlined
def value_at(bit: int) -> int:
    """Return the value that a bit of ``at_least`` stands for: ``(bit + 1) // 6``."""
    return (bit + 1) * 43 >> 8


@inlined
def singles_by_height(tally: int) -> tuple[int, int, int]:
    """Return of how many values to 3, to 6 and to 10 a tally has just one card."""
    singles, middle, high = at_least(tally, 1) ^ at_least(tally, 2), one(4), one(7)
    return count(singles & middle - 1), count(singles & high - middle), count(singles & -high)


@inlined
def tally_downs(pos: Position, cards: int) -> int:
    """Return the tally of the values that these cards would have if rotated."""
    tally = 0
    while cards:
        tally += one(down(pos, lowest(cards)))
        cards &= cards - 1
    return tally


@inlined
def addable(pos: Position, slot: int) -> int:
    """Return the mover's cards that may join an opponent's set (D10)."""
    value = pos.set_values[slot] & 15
    fits = value > pos.to_beat[count(pos.sets[slot]) + 1]
    return pos.hands[to_move(pos)] & showing(pos, value) & -int(fits)


@inlined
def is_target(pos: Position, slot: int) -> bool:
    """Return whether an opponent of the mover has a set in the slot (D20)."""
    return (pos.sets[slot] != 0) & (slot >> pos.zone_bits != to_move(pos))


@inlined
def _targets(pos: Position) -> int:
    """Return a bit for each slot that ``is_target``."""
    filled = 0
    for slot in range(5):  # Slots that do not exist are empty, and a fixed loop is unrolled.
        filled |= int(pos.sets[slot] != 0) << slot
    return filled & ~(2 * pos.zone_bits + 1 << (pos.turn & ~pos.zone_bits & 7))


@inlined
def later_copies(pos: Position, cards: int) -> int:
    """Return the cards that equal one of these and have a higher number. A card has two at most."""
    following = cards << 1 & pos.repeats
    return following | following << 1 & pos.repeats


@inlined
def skips_a_copy(pos: Position, cards: int, group: int) -> bool:
    """Return whether the cards could be swapped for equal ones with lower numbers."""
    return cards & later_copies(pos, group & ~cards) != 0


@inlined
def is_legal(pos: Position, move: int) -> bool:
    """Say whether ``legal_moves`` would list a number from 0 up, in a round being played."""
    kind, detail = move & 3, move >> 2
    if kind == PLAY:
        value = up(pos, lowest(detail) & 63)
        group = pos.hands[to_move(pos)] & showing(pos, value)
        is_held = (detail != 0) & (detail & ~group == 0) & (not skips_a_copy(pos, detail, group))
        return is_held & (value > pos.to_beat[count(detail) & 31])
    if kind == ADD:
        slot, card = detail & 7, detail >> 3
        group = addable(pos, slot) if slot < 5 and card < 64 and is_target(pos, slot) else 0
        return (group >> (card & 63) & 1 != 0) & (not skips_a_copy(pos, 1 << (card & 63), group))
    return (move == ROTATE) | (kind == TAKE) & (detail < 5) & is_target(pos, min(detail, 4))


@inlined
def sees(pos: Position, viewer: int, seat: int) -> bool:
    """Say whether a viewer knows all of a seat's hand (D23)."""
    return seat == viewer or not pos.hands[seat] & ~pos.known


@inlined
def _next_choice(pos: Position, cards: int, group: int) -> int:
    """Return the next choice of as many cards from the group, in order, or 0."""
    wanted = 0
    while cards:
        last = highest(cards)
        cards ^= 1 << last
        wanted += 1
        later = group & -2 << highest(copies(pos, last))
        if count(later) >= wanted:
            return cards | later ^ common.without_lowest(later, wanted)
    return 0


@inlined
def _offer(moves: Ints, n: int, move: int, is_wanted: bool) -> int:
    """List a move if it is wanted, with no branch to guess at. Return the new number of moves."""
    moves[np.uint64(n)] = move
    return n + is_wanted


@inlined
def _list_plays(pos: Position, value: int, moves: Ints, n: int) -> int:
    """List the Plays of a value that the mover holds (D9). Most have three cards or fewer."""
    group = pos.hands[to_move(pos)] & showing(pos, value)
    first, rest = group & -group, group & group - 1
    second, third = rest & -rest, rest & rest - 1
    if third & third - 1:
        for size in range(1, count(group) + 1):
            cards = group ^ common.without_lowest(group, size) if value > pos.to_beat[size] else 0
            while cards:
                n = _offer(moves, n, cards << 2 | PLAY, True)
                cards = _next_choice(pos, cards, group)
        return n
    single, pair = value > pos.to_beat[1], value > pos.to_beat[2]
    second_is_new = second & ~later_copies(pos, first) != 0
    n = _offer(moves, n, first << 2 | PLAY, single)
    n = _offer(moves, n, second << 2 | PLAY, single & second_is_new)
    if not third:
        return _offer(moves, n, group << 2 | PLAY, pair & (second != 0))
    third_is_new = third & ~later_copies(pos, second) != 0
    n = _offer(moves, n, third << 2 | PLAY, single & third_is_new)
    n = _offer(moves, n, (first | second) << 2 | PLAY, pair)
    n = _offer(moves, n, (first | third) << 2 | PLAY, pair & third_is_new)
    n = _offer(moves, n, rest << 2 | PLAY, pair & second_is_new)
    return _offer(moves, n, group << 2 | PLAY, value > pos.to_beat[3])


@compiled
def legal_moves(pos: Position, moves: Ints) -> int:
    """Write the legal moves in the engine's order, and return their number."""
    if pos.phase != PLAYING:
        return 0
    n, values = 0, at_least(pos.ups[to_move(pos)], 1)
    while values:
        n = _list_plays(pos, value_at(lowest(values)), moves, n)
        values &= values - 1
    targets = rest = _targets(pos)
    while rest:
        slot, rest = lowest(rest), rest & rest - 1
        cards = addable(pos, slot)
        cards &= ~later_copies(pos, cards)
        while True:
            for _ in range(2):
                n = _offer(moves, n, (lowest(cards) << 3 | slot) << 2 | ADD, cards != 0)
                cards &= cards - 1
            if not cards:
                break
    for slot in range(5):
        n = _offer(moves, n, slot << 2 | TAKE, targets >> slot & 1 != 0)
    return _offer(moves, n, ROTATE, True)


@inlined
def lift(pos: Position, slot: int) -> int:
    """Empty a slot, and return its cards."""
    cards = pos.sets[slot]
    pos.to_beat[count(cards)] = 0
    pos.sets[slot] = pos.set_values[slot] = pos.set_downs[slot] = 0
    return cards


@inlined
def _pick_up(pos: Position, slot: int, seat: int) -> None:
    """Move a set to a hand, rotated and in everyone's sight (D4, D23)."""
    pos.ups[seat] += pos.set_downs[slot]
    pos.downs[seat] += count(pos.sets[slot]) * one(pos.set_values[slot])
    cards = lift(pos, slot)
    pos.hands[seat] |= cards
    pos.flipped ^= cards
    pos.known |= cards


@inlined
def _forget(pos: Position, shown: int, kept: int) -> None:
    """Count each shown card as a known one, if an equal card was known (D23)."""
    unknown = shown & ~pos.known
    pos.known &= ~shown
    near = unknown << 1 | unknown << 2 | unknown >> 1 | unknown >> 2  # Copies are neighbours.
    while (unknown != 0) & (near & kept & pos.known != 0):
        equal = kept & pos.known & copies(pos, lowest(unknown))
        pos.known ^= equal & -equal
        unknown &= unknown - 1


@inlined
def _lay(pos: Position, cards: int, slot: int) -> None:
    """Put the mover's cards in a slot, and send back the set that is beaten (D7)."""
    seat, value = to_move(pos), up(pos, lowest(cards))
    downs = tally_downs(pos, cards)
    pos.hands[seat] ^= cards
    pos.ups[seat] -= count(cards) * one(value)
    pos.downs[seat] -= downs
    _forget(pos, cards, pos.hands[seat] & showing(pos, value))

    downs += pos.set_downs[slot]
    cards |= lift(pos, slot)
    size = count(cards)
    if pos.to_beat[size]:
        beaten = pos.slot_of[size] & 7
        if beaten >> pos.zone_bits == pos.first_out:
            pos.discards |= lift(pos, beaten)  # D13
        else:
            _pick_up(pos, beaten, beaten >> pos.zone_bits)
    pos.sets[slot] = cards
    pos.set_values[slot] = pos.to_beat[size] = value
    pos.set_downs[slot] = downs
    pos.slot_of[size] = slot


@inlined
def _go_out(pos: Position, seat: int) -> None:
    """Score an empty hand, and end the round or game if it does (D13 to D16, D22)."""
    if pos.first_out == NOBODY:
        pos.first_out = seat
        pos.scores[seat] += 2
    else:
        pos.second_out = seat
        pos.scores[seat] += 1
    if pos.players == 2 or pos.second_out != NOBODY:
        pos.phase = ROUND_OVER
    best = seat if pos.scores[seat] > pos.scores[pos.first_out] else pos.first_out
    may_end = pos.phase == ROUND_OVER or not pos.finish_round
    if may_end and pos.scores[best] >= pos.target_score:
        pos.phase = GAME_OVER
        pos.winner = best


@compiled
def apply(pos: Position, move: int) -> None:
    """Make a legal move. If it leaves ``phase`` at ``ROUND_OVER``, deal next."""
    seat, kind, detail = to_move(pos), move & 3, move >> 2
    pos.is_fresh = False
    if kind == TAKE:
        _pick_up(pos, detail & 7, seat)
    elif kind == ROTATE:
        pos.flipped ^= pos.hands[seat]
        pos.ups[seat], pos.downs[seat] = pos.downs[seat], pos.ups[seat]
    else:
        cards = detail if kind == PLAY else 1 << (detail >> 3 & 63)
        _lay(pos, cards, (pos.turn if kind == PLAY else detail) & 7)
        if not pos.hands[seat]:  # Returns came first (D21).
            _go_out(pos, seat)
            if pos.phase != PLAYING:
                return
    while True:
        pos.turn = pos.turn + 1 if pos.turn + 1 < pos.slots else 0
        pos.discards |= lift(pos, pos.turn & 7)  # D8
        if to_move(pos) != pos.first_out:
            return


@inlined
def give_all(pos: Position, seat: int, cards: int) -> None:
    pos.hands[seat] |= cards
    while cards:
        pos.ups[seat] += one(up(pos, lowest(cards)))
        pos.downs[seat] += one(down(pos, lowest(cards)))
        cards &= cards - 1


@inlined
def _scatter(pos: Position, cards: int, room: int) -> None:
    """Shuffle cards into the room in the hands."""
    masks = scattered(pos, cards, room)
    for seat in range(pos.players):
        give_all(pos, seat, share_of(seat, cards, masks))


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
    pos.phase, pos.is_fresh = PLAYING, True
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
        give_all(pos, seat, given[seat])
    _open_round(pos)


#: How many of the engine's random numbers a deal takes for each card of the deck.
DRAWS_A_CARD = 2


@inlined
def write_deal(pos: Position, draws: Draws, given: Ints) -> None:
    """Write the deal that the engine makes of these draws into zeros, for ``deal_given``."""
    cards = count(pos.deck)
    for card in range(cards):
        given[rank(draws, card, cards) % pos.players] |= 1 << card
        given[pos.players] |= np.int64(draws[cards + card] & np.uint64(1)) << card


@compiled
def resample(pos: Position, viewer: int) -> None:
    """Shuffle all that a seat cannot know, leaving its view as it is (D23)."""
    hidden = room = star = 0
    for seat in range(pos.players):
        if seat != viewer:
            cards, known = pos.hands[seat] & ~pos.known, pos.hands[seat] & pos.known
            hidden |= cards
            star |= cards & int(seat == pos.starter) << pos.start_card
            room += room_for(seat, count(cards & ~star))
            pos.hands[seat] = pos.ups[seat] = pos.downs[seat] = 0
            give_all(pos, seat, known)
    pos.flipped = pos.flipped & ~hidden | random_bits(pos) & hidden
    give_all(pos, pos.starter, star)
    _scatter(pos, hidden ^ star, room)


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
    cards = common.chosen(group, subset)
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


@inlined
def random_move(pos: Position) -> int:
    """Return a legal move, each distinct one as likely as any other.

    Listing the moves costs more than drawing among a few too many, and drawing again
    if the draw is illegal or stands for a move twice.
    """
    seat = to_move(pos)
    singles = pos.hands[seat] & showing_above(pos, pos.to_beat[1])
    big_plays = _count_big_plays(pos.ups[seat])
    adds, targets = 0, _targets(pos)
    for slot in range(5):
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
