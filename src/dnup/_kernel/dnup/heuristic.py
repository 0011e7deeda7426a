"""``HeuristicBot``'s play of dnup, move for move."""

from dnup._kernel.bits import Ints, count, lowest
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.dnup.position import (
    PLAY,
    ROTATE,
    TAKE,
    Position,
    at_least,
    one,
    tally_downs,
    to_move,
    up,
)
from dnup._kernel.dnup.rules import legal_moves


@inlined
def effect(pos: Position, move: int) -> tuple[int, int, int, int, int, int]:
    """Return the mover's two tallies after a move, and the set that it makes or takes.

    The set comes as its slot, size, value and the tally of its other values.
    """
    seat, kind, detail = to_move(pos), move & 3, move >> 2
    ups, downs = pos.ups[seat], pos.downs[seat]
    if kind == ROTATE:
        return downs, ups, pos.turn, 0, 0, 0
    slot = pos.turn if kind == PLAY else detail & 7
    size, value = count(pos.sets[slot]), pos.set_values[slot]
    backs = pos.set_downs[slot]
    if kind == TAKE:
        return ups + backs, downs + size * one(value), slot, size, value, backs
    cards = detail if kind == PLAY else 1 << (detail >> 3 & 63)
    value, laid = up(pos, lowest(cards)), tally_downs(pos, cards)
    ups, downs, size = ups - count(cards) * one(value), downs - laid, size + count(cards)
    if pos.players == 2 and pos.to_beat[size] and pos.slot_of[size] >> 1 == seat:
        ups += pos.set_downs[pos.slot_of[size]]
        downs += size * one(pos.to_beat[size])
    return ups, downs, slot, size, value, backs + laid


@inlined
def _cost(pos: Position, move: int) -> int:
    ups, downs, _, size, value, _ = effect(pos, move)
    if not ups:
        return -1000
    kind, rotated = move & 3, count(at_least(downs, 1))
    cost = 20 * min(count(at_least(ups, 1)), rotated + 1) + 3 * rotated
    for lane in range(10):
        cards = ups >> 6 * lane & 63
        cost += 2 * (9 - lane) if cards == 1 else 6 - 2 * cards if cards else 0
    if kind >= TAKE:
        return cost + 6
    if kind == PLAY and size == 1:
        cost += 10 - value
    victim = pos.slot_of[size] >> pos.zone_bits
    if pos.to_beat[size] and victim != to_move(pos) and 0 < count(pos.hands[victim]) <= 3:
        cost -= 7
    return cost


@compiled
def heuristic_moves(pos: Position, moves: Ints) -> int:
    """Write the moves that ``HeuristicBot`` draws from, in order, and return their number."""
    n, least = 0, 1 << 62
    for i in range(legal_moves(pos, moves)):
        cost = _cost(pos, moves[i])
        if cost < least:
            n, least = 0, cost
        if cost == least:
            moves[n] = moves[i]
            n += 1
    return n
