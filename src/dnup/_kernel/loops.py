"""Compiled steps for a batch of positions and for a single one, written once for every game."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dnup._encoding.fields import Mask, Observation
from dnup._kernel.bits import Ints, Records, below
from dnup._kernel.common import GAME_OVER, ROUND_OVER, Draws, ahead_of
from dnup._kernel.compiler import compiled, inlined, record_type
from dnup._kernel.games import of_the_game

NO_MOVE = -1
ILLEGAL = -2


class Episode(Protocol):
    """What the environment keeps beside a position."""

    seat: int
    moves_left: int
    choice: int  # the learner's next move, NO_MOVE or ILLEGAL


EPISODE = record_type(Episode)

_to_move, _apply, _legal_moves = map(of_the_game, ("to_move", "apply", "legal_moves"))
_heuristic_moves, _deal = map(of_the_game, ("heuristic_moves", "deal_drawn"))
_action_of, _observe = map(of_the_game, ("action_of", "write_observation"))


@inlined
def _has_ended(pos: Any, episode: Episode) -> bool:
    return bool(pos.phase == GAME_OVER or episode.moves_left == 0)


@inlined
def _move_of(pos: Any, plan: Any, action: int, moves: Ints) -> int:
    """Return the legal move that an action means, or ``ILLEGAL``."""
    for i in range(_legal_moves(pos, moves)):
        if _action_of(pos, plan, moves[i]) == action:
            return moves[i]  # type: ignore[no-any-return]
    return ILLEGAL


@inlined
def _mask(pos: Any, plan: Any, seat: int, cells: Mask, moves: Ints) -> None:
    if _to_move(pos) == seat:
        for i in range(_legal_moves(pos, moves)):
            cells[_action_of(pos, plan, moves[i])] = 1


@inlined
def _total(pos: Any) -> int:
    total = 0
    for seat in range(pos.players):
        total += pos.scores[seat]
    return total


@compiled
def deal(positions: Records, draws: Draws, moves: Ints) -> int:
    """Start the next round of a single position, and return the seat to move."""
    _deal(positions[0], draws[0], moves)
    return _to_move(positions[0])  # type: ignore[no-any-return]


@compiled
def act(positions: Records, plans: Records, action: int, moves: Ints) -> tuple[int, bool]:
    """Make an action's move in a single position.

    Return the seat to move or ``ILLEGAL``, and whether anyone scored or the round ended.
    """
    pos = positions[0]
    move, before = _move_of(pos, plans[0], action, moves), _total(pos)
    if move == ILLEGAL:
        return ILLEGAL, False
    _apply(pos, move)
    return _to_move(pos), pos.phase in (ROUND_OVER, GAME_OVER) or _total(pos) != before


@compiled
def look(
    positions: Records, plans: Records, seat: int, observation: Observation, mask: Mask, moves: Ints
) -> None:
    """Write a seat's observation and mask of a single position into arrays of zeros."""
    _observe(positions[0], plans[0], seat, observation)
    _mask(positions[0], plans[0], seat, mask, moves)


@compiled
def choose(
    positions: Records, episodes: Records, plans: Records, slots: Ints, actions: Ints, moves: Ints
) -> None:
    """Note the move that each slot's action means, or that it is illegal."""
    for slot in slots:
        pos, episode = positions[slot], episodes[slot]
        episode.choice = NO_MOVE
        if not _has_ended(pos, episode):
            episode.choice = _move_of(pos, plans[0], actions[slot], moves)


@compiled
def advance(
    positions: Records,
    episodes: Records,
    slots: Ints,
    draws: Draws,
    is_heuristic: NDArray[np.bool_],
    moves: Ints,
) -> int:
    """Play on in each slot until its learner has to choose, it ends, or it needs a deal.

    A slot that needs one on entry takes its row of ``draws``. Those that need one on exit go to
    the front of ``slots``, and their number is returned.
    """
    waiting = 0
    for i in range(len(slots)):
        pos, episode = positions[slots[i]], episodes[slots[i]]
        if pos.phase == ROUND_OVER:
            _deal(pos, draws[i], moves)
        while pos.phase != ROUND_OVER and not _has_ended(pos, episode):
            ahead = ahead_of(episode.seat, _to_move(pos), pos.players)
            if ahead:
                if is_heuristic[ahead - 1]:
                    move = moves[below(pos, _heuristic_moves(pos, moves))]
                else:
                    move = moves[below(pos, _legal_moves(pos, moves))]
            elif episode.choice >= 0:
                move, episode.choice = episode.choice, NO_MOVE
            else:
                break
            _apply(pos, move)
            episode.moves_left -= 1
        if pos.phase == ROUND_OVER:
            slots[waiting] = slots[i]
            waiting += 1
    return waiting


@compiled
def observe(
    positions: Records, episodes: Records, plans: Records, slots: Ints, observations: Observation
) -> None:
    """Write the observation of each slot's learner into a row of zeros."""
    for i in range(len(slots)):
        _observe(positions[slots[i]], plans[0], episodes[slots[i]].seat, observations[i])


@compiled
def mask(
    positions: Records, episodes: Records, plans: Records, slots: Ints, masks: Mask, moves: Ints
) -> None:
    """Write the legal actions of each slot's learner into that slot's row of zeros."""
    for slot in slots:
        _mask(positions[slot], plans[0], episodes[slot].seat, masks[slot], moves)
