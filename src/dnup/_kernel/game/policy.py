"""How the simulated players of a dnup search choose, and its playouts.

The playout policy scores a move by adding one learned weight from each of a few
tables. It looks at the mover's hand, the table and the sizes of the other
hands, so a simulated player knows no more than a real one.
"""

from math import prod

import numpy as np

from dnup._kernel.bits import (
    Floats,
    Ints,
    Records,
    Weights,
    count,
    lowest,
    random_bits,
)
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.game.chance import resample
from dnup._kernel.game.heuristic import effect
from dnup._kernel.game.position import (
    ADD,
    NOBODY,
    PLAY,
    PLAYING,
    ROTATE,
    TAKE,
    Position,
    at_least,
    one,
    showing,
    to_move,
    value_at,
)
from dnup._kernel.game.rules import addable, apply, is_target, legal_moves

#: A playout that takes longer than this is cut short, and is worth nothing (D17).
MOVE_LIMIT = 200

_LOW = one(4) - 1
_MIDDLE = one(7) - one(4)
_HIGH = -one(7)


@inlined
def context(pos: Position) -> int:
    """Return the size of the smallest hand among the opponents still in, up to 6."""
    smallest = 6
    for seat in range(pos.players):
        rival = (seat != to_move(pos)) & (seat != pos.first_out)
        smallest = min(smallest, count(pos.hands[seat]) if rival else 6)
    return smallest


# The shape of each table, in the order of ``features``.
_SHAPES = (
    (4, 8, 8),
    (6, 3, 3, 3),
    (8, 8, 3),
    (4, 5, 11, 4),
    (4, 4, 4, 4, 3),
    (9, 4, 4, 4),
    (4, 7, 4, 4),
    (4, 5, 7, 2),
    (5, 11, 3),
)
_STARTS = tuple(sum(map(prod, _SHAPES[:i])) for i in range(len(_SHAPES)))
WEIGHT_COUNT = sum(map(prod, _SHAPES))


@inlined
def features(pos: Position, move: int, smallest: int) -> tuple[int, ...]:
    """Return the numbers of the weights whose sum is the move's score."""
    seat, kind = to_move(pos), move & 3
    ups, downs, slot, size, value, backs = effect(pos, move)
    values = at_least(ups, 1)
    singles = values ^ at_least(ups, 2)
    groups, rotated = count(values), count(at_least(downs, 1))
    low, middle = min(count(singles & _LOW), 2), min(count(singles & _MIDDLE), 2)
    high = min(count(singles & _HIGH), 2)
    pairs, triples = count(values ^ singles), count(at_least(ups, 3))
    rotated_singles = at_least(downs, 1) ^ at_least(downs, 2)
    weakest = value_at(lowest(values))
    if_returned = min(count(at_least(backs, 1) & ~values), 3)

    victim, harm = 8, 0  # The size of the hand that a beaten set goes to; 7 is one's own.
    if (kind <= ADD) & (pos.to_beat[size] != 0):
        beaten = pos.slot_of[size] + 0
        owner = beaten >> pos.zone_bits
        victim = 7 if owner == seat else min(count(pos.hands[owner]), 6)
        harm = min(count(at_least(pos.set_downs[beaten], 1)), 3)
    facing = smallest if kind == PLAY else min(count(pos.hands[slot >> pos.zone_bits]), 6)
    few, band = min(groups, 3), value // 3
    # With two players it matters which turn this is; with more, whether anyone is out.
    late = pos.turn & 1 if pos.players == 2 else int(pos.first_out != NOBODY)
    return (
        _STARTS[0] + (kind * 8 + min(groups, 7)) * 8 + min(rotated, 7),
        _STARTS[1] + ((min(groups, 5) * 3 + low) * 3 + middle) * 3 + high,
        _STARTS[2] + (min(pairs + triples, 7) * 8 + min(rotated, 7)) * 3
        + min(count(rotated_singles & ~_HIGH), 2),
        _STARTS[3] + ((kind * 5 + min(size, 4)) * 11 + value) * 4 + few,
        _STARTS[4] + (((kind * 4 + min(size, 3)) * 4 + band) * 4 + if_returned) * 3
        + min(groups, 2),
        _STARTS[5] + ((victim * 4 + harm) * 4 + few) * 4 + min(size, 3),
        _STARTS[6] + ((kind * 7 + facing) * 4 + min(size, 3)) * 4 + band,
        _STARTS[7] + ((kind * 5 + min(groups, 4)) * 7 + smallest) * 2 + late,
        _STARTS[8] + (min(groups, 4) * 11 + weakest) * 3
        + int(values & -values & singles != 0) + int(pos.to_beat[1] >= weakest),
    )  # fmt: skip


@inlined
def candidates(pos: Position, moves: Ints) -> int:
    """Write the moves that the playout policy considers, and return their number.

    It plays all its cards of a value or none, and adds the first card that fits.
    """
    seat = to_move(pos)
    n = 0
    values = at_least(pos.ups[seat], 1)
    while values:
        value = value_at(lowest(values))
        group = pos.hands[seat] & showing(pos, value)
        moves[n] = group << 2 | PLAY
        n += int(value > pos.to_beat[count(group)])
        values &= values - 1
    for slot in range(pos.slots):
        cards = addable(pos, slot)
        moves[n] = (lowest(cards) << 3 | slot) << 2 | ADD
        n += int(is_target(pos, slot) & (cards != 0))
    for slot in range(pos.slots):
        moves[n] = slot << 2 | TAKE
        n += int(is_target(pos, slot))
    moves[n] = ROTATE
    return n + 1


@inlined
def _score(pos: Position, move: int, smallest: int, weights: Weights) -> int:
    total = 0
    for index in features(pos, move, smallest):
        total += weights[np.uint64(index)]
    return total


@compiled
def policy_move(pos: Position, weights: Weights, moves: Ints) -> int:
    """Return the playout policy's move. A little noise settles close calls."""
    smallest, noise = context(pos), random_bits(pos)
    best, best_score = ROTATE, -1 << 62
    for i in range(candidates(pos, moves)):
        score = _score(pos, moves[i], smallest, weights) + (noise >> (4 * i & 63) & 15)
        best = moves[i] if score > best_score else best
        best_score = max(score, best_score)
    return best


@compiled
def priors(pos: Position, weights: Weights, moves: Ints, scores: Ints) -> None:
    """Write the legal moves, and the playout policy's score for each."""
    for i in range(legal_moves(pos, moves)):
        scores[i] = _score(pos, moves[i], context(pos), weights)


@inlined
def sample_world(root: Position) -> None:
    """Replace what the mover cannot know with a fresh sample."""
    resample(root, to_move(root))


@inlined
def worth(pos: Position, seat: int, chances: Floats) -> float:
    """Return ``chances[first_out, second_out]``, where ``NOBODY`` is the last index."""
    return 0.0 if pos.phase == PLAYING else float(chances[pos.first_out, pos.second_out])


@compiled
def playouts(
    slots: Records,
    tried: Ints,
    worlds: int,
    weights: Weights,
    chances: Floats,
    moves: Ints,
    totals: Floats,
) -> None:
    """Play each tried move out to the end of the round in so many worlds, and add up its worth.

    ``slots[0]`` is the position, and ``slots[1]`` and ``moves`` are scratch space.
    """
    root, pos = slots[0], slots[1]
    for _ in range(worlds):
        sample_world(root)
        for i in range(len(tried)):
            slots[1] = root
            move = tried[i]
            for _ in range(MOVE_LIMIT):
                apply(pos, move)
                if pos.phase != PLAYING:
                    break
                move = policy_move(pos, weights, moves)
            totals[i] += worth(pos, to_move(root), chances)
