"""How dnup's simulated players choose: as ``HeuristicBot`` does, or by the playout policy.

The playout policy looks at the mover's hand, the table and the sizes of the other hands, so a
simulated player knows no more than a real one.
"""

from dnup._kernel import learned
from dnup._kernel.chance import random_bits
from dnup._kernel.common import NOBODY, PLAYING, Floats, Ints, Records
from dnup._kernel.compiler import compiled, count, inlined, lowest
from dnup._kernel.dnup import rules
from dnup._kernel.dnup.rules import ADD, PLAY, ROTATE, TAKE, Position, at_least, one, to_move
from dnup._kernel.learned import Weights, cell, total

advance = rules.apply  # The simulated players keep no notes.


@inlined
def _effect(pos: Position, move: int) -> tuple[int, int, int, int, int, int]:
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
    value, laid = rules.up(pos, lowest(cards)), rules.tally_downs(pos, cards)
    ups, downs, size = ups - count(cards) * one(value), downs - laid, size + count(cards)
    if pos.players == 2 and pos.to_beat[size] and pos.slot_of[size] >> 1 == seat:
        ups += pos.set_downs[pos.slot_of[size]]
        downs += size * one(pos.to_beat[size])
    return ups, downs, slot, size, value, backs + laid


@inlined
def _cost(pos: Position, move: int) -> int:
    ups, downs, _, size, value, _ = _effect(pos, move)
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
    for i in range(rules.legal_moves(pos, moves)):
        cost = _cost(pos, moves[i])
        if cost < least:
            n, least = 0, cost
        if cost == least:
            moves[n] = moves[i]
            n += 1
    return n


@inlined
def context(pos: Position) -> int:
    """Return the size of the smallest hand among the opponents still in, up to 6."""
    smallest = 6
    for seat in range(pos.players):
        rival = (seat != to_move(pos)) & (seat != pos.first_out)
        smallest = min(smallest, count(pos.hands[seat]) if rival else 6)
    return smallest


TABLES = learned.Tables()
_GROUPS = TABLES.add(4, 8, 8)
_SINGLES = TABLES.add(6, 3, 3, 3)
_ROTATED = TABLES.add(8, 8, 3)
_SET = TABLES.add(4, 5, 11, 4)
_RISK = TABLES.add(4, 4, 4, 4, 3)
_BEATEN = TABLES.add(9, 4, 4, 4)
_TARGET = TABLES.add(4, 7, 4, 4)
_RACE = TABLES.add(4, 5, 7, 2)
_WEAKEST = TABLES.add(5, 11, 3)
_OWN_SET, _NO_SET = 7, 8


@inlined
def features(pos: Position, move: int, smallest: int) -> tuple[int, ...]:
    """Return the numbers of the weights whose sum is the move's score."""
    seat, kind = to_move(pos), move & 3
    ups, downs, slot, size, value, backs = _effect(pos, move)

    # The hand that the move leaves.
    values = at_least(ups, 1)
    singles = values ^ at_least(ups, 2)
    groups, rotated = count(values), count(at_least(downs, 1))
    low, middle, high = rules.singles_by_height(ups)
    bulk = count(at_least(ups, 2)) + count(at_least(ups, 3))
    poor_if_rotated = count((at_least(downs, 1) ^ at_least(downs, 2)) & one(7) - 1)
    weakest = rules.value_at(lowest(values))
    stuck = int(values & -values & singles != 0) + int(pos.to_beat[1] >= weakest)
    new_if_returned = count(at_least(backs, 1) & ~values)

    # The size of the hand that a beaten set goes to, and how many values it brings there.
    victim, harm = _NO_SET, 0
    if (kind <= ADD) & (pos.to_beat[size] != 0):
        beaten = pos.slot_of[size] + 0
        owner = beaten >> pos.zone_bits
        victim = _OWN_SET if owner == seat else min(count(pos.hands[owner]), 6)
        harm = count(at_least(pos.set_downs[beaten], 1))
    facing = smallest if kind == PLAY else count(pos.hands[slot >> pos.zone_bits])
    # With two players it matters which turn this is; with more, whether anyone is out.
    late = pos.turn & 1 if pos.players == 2 else int(pos.first_out != NOBODY)
    return (
        cell(_GROUPS, (kind, groups, rotated)),
        cell(_SINGLES, (groups, low, middle, high)),
        cell(_ROTATED, (bulk, rotated, poor_if_rotated)),
        cell(_SET, (kind, size, value, groups)),
        cell(_RISK, (kind, size, value // 3, new_if_returned, groups)),
        cell(_BEATEN, (victim, harm, groups, size)),
        cell(_TARGET, (kind, facing, size, value // 3)),
        cell(_RACE, (kind, groups, smallest, late)),
        cell(_WEAKEST, (groups, weakest, stuck)),
    )


@inlined
def candidates(pos: Position, moves: Ints) -> int:
    """Write the moves that the playout policy considers, and return their number.

    It plays all its cards of a value or none, and adds the first card that fits.
    """
    seat = to_move(pos)
    n = 0
    values = at_least(pos.ups[seat], 1)
    while values:
        value = rules.value_at(lowest(values))
        group = pos.hands[seat] & rules.showing(pos, value)
        moves[n] = group << 2 | PLAY
        n += int(value > pos.to_beat[count(group)])
        values &= values - 1
    for slot in range(pos.slots):
        cards = rules.addable(pos, slot)
        moves[n] = (lowest(cards) << 3 | slot) << 2 | ADD
        n += int(rules.is_target(pos, slot) & (cards != 0))
    for slot in range(pos.slots):
        moves[n] = slot << 2 | TAKE
        n += int(rules.is_target(pos, slot))
    moves[n] = ROTATE
    return n + 1


@compiled
def policy_move(pos: Position, weights: Weights, moves: Ints) -> int:
    """Return the playout policy's move. A little noise settles close calls."""
    smallest, noise = context(pos), random_bits(pos)
    best, best_score = ROTATE, -1 << 62
    for i in range(candidates(pos, moves)):
        score = total(weights, features(pos, moves[i], smallest), 0) + (noise >> (4 * i & 63) & 15)
        best = moves[i] if score > best_score else best
        best_score = max(score, best_score)
    return best


_FOR_TWO, _FOR_MORE = learned.shipped_policy("dnup for two"), learned.shipped_policy("dnup")


@compiled
def playout_move(pos: Position, moves: Ints) -> int:
    """Return the playout policy's move in any position, by the shipped weights."""
    return policy_move(pos, _FOR_TWO if pos.players == 2 else _FOR_MORE, moves)


def prepare_search(slots: Records) -> Weights:
    """Return the weights for playouts from ``slots[0]``."""
    return _FOR_TWO if slots[0].players == 2 else _FOR_MORE


@inlined
def seat_players(root: Position) -> None:
    """Do nothing: all simulated players of dnup are alike."""


@inlined
def worth(pos: Position, seat: int, chances: Floats) -> float:
    """Return ``chances[first_out, second_out]``, where ``NOBODY`` is the last index."""
    return 0.0 if pos.phase == PLAYING else float(chances[pos.first_out, pos.second_out])
