"""The legal moves of dnup, and what a move does."""

from dnup._kernel.bits import Ints, count, highest, lowest, without_lowest
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.dnup.position import (
    ADD,
    PLAY,
    ROTATE,
    TAKE,
    Position,
    copies,
    one,
    showing,
    tally_downs,
    to_move,
    up,
)


@inlined
def addable(pos: Position, slot: int) -> int:
    """Return the mover's cards that may join an opponent's set (D10)."""
    value = pos.set_values[slot]
    fits = value > pos.to_beat[count(pos.sets[slot]) + 1]
    return pos.hands[to_move(pos)] & showing(pos, value) & -int(fits)


@inlined
def is_target(pos: Position, slot: int) -> bool:
    """Return whether an opponent of the mover has a set in the slot (D20)."""
    return (pos.sets[slot] != 0) & (slot >> pos.zone_bits != to_move(pos))


@inlined
def skips_a_copy(pos: Position, cards: int, group: int) -> bool:
    """Return whether the cards could be swapped for equal ones with lower numbers."""
    after_unused = (group & ~cards) << 1 & pos.repeats
    # There are at most three copies of a card.
    return cards & (after_unused | after_unused << 1 & pos.repeats) != 0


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
            return cards | later ^ without_lowest(later, wanted)
    return 0


@compiled
def legal_moves(pos: Position, moves: Ints) -> int:
    """Write the legal moves in the engine's order, and return their number."""
    if pos.phase != PLAYING:
        return 0
    n = 0
    for value in range(1, 11):
        group = pos.hands[to_move(pos)] & showing(pos, value)
        for size in range(1, count(group) + 1):
            if value > pos.to_beat[size]:
                cards = group ^ without_lowest(group, size)
                while cards:
                    moves[n] = cards << 2 | PLAY
                    n += 1
                    cards = _next_choice(pos, cards, group)
    for slot in range(pos.slots):
        cards = addable(pos, slot) if is_target(pos, slot) else 0
        while cards:
            moves[n] = (lowest(cards) << 3 | slot) << 2 | ADD
            n += 1
            cards &= ~copies(pos, lowest(cards))
    for slot in range(pos.slots):
        if is_target(pos, slot):
            moves[n] = slot << 2 | TAKE
            n += 1
    moves[n] = ROTATE
    return n + 1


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
        beaten = pos.slot_of[size] + 0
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
    if kind == TAKE:
        _pick_up(pos, detail, seat)
    elif kind == ROTATE:
        pos.flipped ^= pos.hands[seat]
        pos.ups[seat], pos.downs[seat] = pos.downs[seat], pos.ups[seat]
    else:
        cards = detail if kind == PLAY else 1 << (detail >> 3 & 63)
        _lay(pos, cards, pos.turn if kind == PLAY else detail & 7)
        if not pos.hands[seat]:  # Returns came first (D21).
            _go_out(pos, seat)
            if pos.phase != PLAYING:
                return
    while True:
        pos.turn = pos.turn + 1 if pos.turn + 1 < pos.slots else 0
        pos.discards |= lift(pos, pos.turn)  # D8
        if to_move(pos) != pos.first_out:
            return
