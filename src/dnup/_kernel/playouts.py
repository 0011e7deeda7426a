"""Playouts within a round, written once for every game."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from dnup._kernel import games
from dnup._kernel.chance import below, random_bits
from dnup._kernel.common import PLAYING, Floats, Ints, Records
from dnup._kernel.compiler import compiled, highest
from dnup._kernel.learned import DRAWS, Brain, Weights

#: A playout that takes longer than this is cut short, and is worth nothing (D17).
MOVE_LIMIT: Any = np.int64(200)
#: The network judges so many worlds one turn on, twice as many two turns on, and so forth.
_NEAREST_WORLDS = 64

#: A brain, and the most turns on at which it judges a playout.
Judge: TypeAlias = tuple[Brain, int]


class Playouts(NamedTuple):
    """Where playouts start, and how they are played and valued."""

    slots: Records  # the position to start from, and a spare one
    keeps_cards: bool  # or else each world is a new sample of what the mover cannot see
    weights: Weights  # of the playout policy
    worths: Floats  # what the game's ``worth`` takes; for ``try_position``, by seat
    moves: Ints  # scratch space


@compiled
def _play_out(pos: Any, move: int, turns: int, weights: Weights, moves: Ints) -> int:
    """Play until the round ends, or the mover is so many turns on. Return the move then due."""
    seat = games.to_move(pos)
    for _ in range(MOVE_LIMIT):
        games.advance(pos, move)
        if pos.phase != PLAYING:
            break
        move = games.policy_move(pos, weights, moves)
        turns -= int(games.to_move(pos) == seat)
        if turns == 0:
            break
    return move


@compiled
def try_moves(
    playouts: Playouts, tried: Ints, worlds: tuple[int, int], judge: Judge | None, totals: Floats
) -> None:
    """Play each tried move in a range of worlds, and add up what it is worth to the mover.

    The totals have two rows: the chances of winning the game, and the points in this round.

    A judge values a playout a few turns on. A near judgement has less luck in it, and a far one
    less of the network's error. So later worlds are played farther, and the last right out.
    """
    slots, keeps_cards, weights, worths, moves = playouts
    root, pos, seat = slots[0], slots[1], games.to_move(slots[0])
    before = root.scores[seat]
    for world in range(*worlds):
        if keeps_cards:
            root.rng = random_bits(root)
        else:
            games.resample(root, seat)
        games.seat_players(root)
        turns = 1 + highest(1 + world // _NEAREST_WORLDS)
        is_judged = judge is not None and turns <= judge[1]
        for i in range(len(tried)):
            slots[1] = root
            move = _play_out(pos, tried[i], turns if is_judged else MOVE_LIMIT, weights, moves)
            is_cut_short = is_judged and pos.phase == PLAYING and games.to_move(pos) == seat
            if judge is not None and is_cut_short:  # With no judge, the network is not compiled.
                networks, minds = judge[0]
                chance, points = games.appraise(pos, move, networks[0], minds[0], worths)
            else:
                chance, points = games.worth(pos, seat, worths), pos.scores[seat] - before
            totals[0, i] += chance
            totals[1, i] += points


@compiled
def try_position(playouts: Playouts, times: int, totals: Floats) -> None:
    """Play the position out so many times, and add up what it is worth to each seat."""
    slots, _, weights, worths, moves = playouts
    root, pos = slots[0], slots[1]
    for _ in range(times):
        root.rng = random_bits(root)
        slots[1] = root
        _play_out(pos, games.policy_move(pos, weights, moves), MOVE_LIMIT, weights, moves)
        for seat in range(len(totals)):
            totals[seat] += games.worth(pos, seat, worths[seat])


@compiled
def neural_place(slots: Records, networks: Records, minds: Records, draw: int) -> int:
    """Return the place of the network's move. From Python, arrays pass quicker than records."""
    games.neural_move(slots[0], networks[0], minds[0], draw)
    return int(minds[0].best)


@compiled
def try_among_networks(playouts: Playouts, first: int, worlds: int, brain: Brain) -> float:
    """Make a move in some worlds, let the network play every seat, and add up what that is worth.

    This is some seventy times slower than the policy, but knows how players turn on the leader.
    """
    slots, total = playouts.slots, 0.0
    root, pos, seat = slots[0], slots[1], games.to_move(slots[0])
    for _ in range(worlds):
        games.resample(root, seat)
        slots[1] = root
        games.apply(pos, first)
        for _ in range(MOVE_LIMIT):
            if pos.phase != PLAYING:
                break
            games.apply(pos, games.neural_move(pos, brain[0][0], brain[1][0], below(root, DRAWS)))
        total += games.worth(pos, seat, playouts.worths)
    return total
