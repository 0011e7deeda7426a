"""Playouts within a round, written once for every game.

``slots[0]`` is the position to start from. ``slots[1]`` and ``moves`` are scratch space.
"""

from typing import Any

from dnup._kernel.common import PLAYING, Floats, Ints, Records, Weights, highest, random_bits
from dnup._kernel.compiler import compiled
from dnup._kernel.games import of_the_game
from dnup._kernel.learned import Mind, Network

#: A playout that takes longer than this is cut short, and is worth nothing (D17).
MOVE_LIMIT = 200
#: The network judges so many worlds one turn on, twice as many two turns on, and so forth.
_NEAREST_WORLDS = 64

_to_move, _advance, _policy_move = map(of_the_game, ("to_move", "advance", "policy_move"))
_resample, _seat_players, _worth = map(of_the_game, ("resample", "seat_players", "worth"))
_appraise = of_the_game("appraise")


@compiled
def _play_out(pos: Any, move: int, turns: int, weights: Weights, moves: Ints) -> int:
    """Play until the round ends, or the mover is so many turns on. Return the move then due."""
    seat = _to_move(pos)
    for _ in range(MOVE_LIMIT):
        _advance(pos, move)
        if pos.phase != PLAYING:
            break
        move = _policy_move(pos, weights, moves)
        turns -= int(_to_move(pos) == seat)
        if turns == 0:
            break
    return move


@compiled
def try_moves(
    slots: Records,
    tried: Ints,
    worlds: tuple[int, int],
    keeps_cards: bool,
    farthest: int,
    network: Network,
    mind: Mind,
    weights: Weights,
    worths: Floats,
    moves: Ints,
    totals: Floats,
) -> None:
    """Play each tried move in a range of worlds, and add up what it is worth to the mover.

    The network judges a playout a few turns on. A near judgement has less luck in it, and a far
    one less of the network's error. So later worlds are played farther, and to the end once that
    is more than ``farthest`` turns.
    """
    root, pos = slots[0], slots[1]
    for world in range(*worlds):
        if keeps_cards:
            root.rng = random_bits(root)
        else:
            _resample(root, _to_move(root))
        _seat_players(root)
        seat, turns = _to_move(root), 1 + highest(1 + world // _NEAREST_WORLDS)
        is_judged = turns <= farthest
        for i in range(len(tried)):
            slots[1] = root
            move = _play_out(pos, tried[i], turns if is_judged else MOVE_LIMIT, weights, moves)
            if is_judged and pos.phase == PLAYING and _to_move(pos) == seat:
                totals[i] += _appraise(pos, move, network, mind, worths)
            else:
                totals[i] += _worth(pos, seat, worths)


@compiled
def try_position(
    slots: Records, playouts: int, weights: Weights, worths: Floats, moves: Ints, totals: Floats
) -> None:
    """Play the position out so many times, and add up what it is worth to each seat."""
    root, pos = slots[0], slots[1]
    for _ in range(playouts):
        root.rng = random_bits(root)
        slots[1] = root
        _play_out(pos, _policy_move(pos, weights, moves), MOVE_LIMIT, weights, moves)
        for seat in range(len(totals)):
            totals[seat] += _worth(pos, seat, worths[seat])
