"""Playouts to the end of a round, written once for every game.

``slots[0]`` is the position to start from. ``slots[1]`` and ``moves`` are scratch space.
"""

from typing import Any

from dnup._kernel.bits import Floats, Ints, Records, Weights, random_bits
from dnup._kernel.common import PLAYING
from dnup._kernel.compiler import compiled
from dnup._kernel.games import of_the_game

#: A playout that takes longer than this is cut short, and is worth nothing (D17).
MOVE_LIMIT = 200

_to_move, _advance, _policy_move = map(of_the_game, ("to_move", "advance", "policy_move"))
_resample, _seat_players, _worth = map(of_the_game, ("resample", "seat_players", "worth"))


@compiled
def _play_out(pos: Any, move: int, weights: Weights, moves: Ints) -> None:
    for _ in range(MOVE_LIMIT):
        _advance(pos, move)
        if pos.phase != PLAYING:
            return
        move = _policy_move(pos, weights, moves)


@compiled
def try_moves(
    slots: Records,
    tried: Ints,
    worlds: int,
    keeps_cards: bool,
    weights: Weights,
    worths: Floats,
    moves: Ints,
    totals: Floats,
) -> None:
    """Play each tried move out in so many worlds, and add up what it is worth to the mover."""
    root, pos = slots[0], slots[1]
    for _ in range(worlds):
        if keeps_cards:
            root.rng = random_bits(root)
        else:
            _resample(root, _to_move(root))
        _seat_players(root)
        for i in range(len(tried)):
            slots[1] = root
            _play_out(pos, tried[i], weights, moves)
            totals[i] += _worth(pos, _to_move(root), worths)


@compiled
def try_position(
    slots: Records, playouts: int, weights: Weights, worths: Floats, moves: Ints, totals: Floats
) -> None:
    """Play the position out so many times, and add up what it is worth to each seat."""
    root, pos = slots[0], slots[1]
    for _ in range(playouts):
        root.rng = random_bits(root)
        slots[1] = root
        _play_out(pos, _policy_move(pos, weights, moves), weights, moves)
        for seat in range(len(totals)):
            totals[seat] += _worth(pos, seat, worths[seat])
