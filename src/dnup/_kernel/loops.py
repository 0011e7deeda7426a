"""Compiled steps for many positions and for a single one, written once for every game.

``advance`` is the one loop that plays games on. ``Slots`` owns the arrays, and checks nothing.
"""

from typing import Annotated, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from dnup._encoding.fields import Mask, Observation
from dnup._games.dnup.options import MOST_CARDS
from dnup._kernel.common import (
    GAME_OVER,
    ILLEGAL,
    NOBODY,
    ROUND_OVER,
    Floats,
    Ints,
    Records,
    ahead_of,
    below,
    random_bits,
)
from dnup._kernel.compiler import compiled, inlined, record_type
from dnup._kernel.games import of_the_game
from dnup._kernel.learned import DRAWS
from dnup._kernel.seeds import SPONGE, Named, draw, reseed

Flags = NDArray[np.bool_]
#: A network and a mind, each as an array of one.
Brain = tuple[Records, Records]

NO_MOVE = -2
#: Who moves for a seat: the caller of ``advance``, or a bot that ``_bot_move`` plays.
CALLER, RANDOM, HEURISTIC, NEURAL = range(4)
#: A row of fixed deals is a deal as ``deal_given`` takes it, and in this last column its round.
ROUND = 6


class Episode(Named, Protocol):
    """What a slot keeps beside its position."""

    seat: int  # the seat that ``Setup.drivers`` counts from
    mover: int  # the seat to move
    choice: int  # the caller's next move, NO_MOVE or ILLEGAL
    moves_left: int
    is_fresh: int  # whether the round has had no move yet
    fixed: int  # how many of the slot's fixed deals belong to this game
    accrued: Annotated[list[float], np.float64, 5]  # by seat, the rewards since it last moved


class Setup(Protocol):
    """What all slots share."""

    drivers: Annotated[list[int], np.int64, 5]
    max_moves: int
    a_point: Annotated[float, np.float64]  # the rewards
    a_win: Annotated[float, np.float64]
    a_loss: Annotated[float, np.float64]
    draw_count: int
    draws: Annotated[Any, np.uint64, 2 * MOST_CARDS]
    sponge: Annotated[Any, np.uint64, SPONGE]


EPISODE, SETUP = record_type(Episode), record_type(Setup)

_to_move, _apply, _legal_moves = map(of_the_game, ("to_move", "apply", "legal_moves"))
_deal_drawn, _deal_given, _resample = map(of_the_game, ("deal_drawn", "deal_given", "resample"))
_action_of, _move_of, _observe = map(of_the_game, ("action_of", "move_of", "write_observation"))
_heuristic_moves, _neural_move = map(of_the_game, ("heuristic_moves", "neural_move"))


@inlined
def _bot_move(pos: Any, driver: int, brain: Brain | None, moves: Ints) -> int:
    """Return the move of a compiled bot. It draws as the bot in Python does from ``Dice``."""
    if brain is not None and driver == NEURAL:  # With no brain, the network is not compiled.
        return _neural_move(pos, brain[0][0], brain[1][0], below(pos, DRAWS))  # type: ignore[no-any-return]
    if driver == HEURISTIC:
        return moves[below(pos, _heuristic_moves(pos, moves))]  # type: ignore[no-any-return]
    return moves[below(pos, _legal_moves(pos, moves))]  # type: ignore[no-any-return]


@inlined
def _has_ended(pos: Any, episode: Episode) -> bool:
    return bool(pos.phase == GAME_OVER or episode.moves_left == 0)


@inlined
def _earned(pos: Any, setup: Setup, seat: int) -> float:
    outcome = setup.a_win if pos.winner == seat else setup.a_loss
    points: float = setup.a_point * pos.scores[seat]
    return points + (outcome if pos.phase == GAME_OVER else 0.0)


@inlined
def _clear(cells: NDArray[Any]) -> None:
    for i in range(len(cells)):
        cells[i] = 0


@inlined
def _mask(pos: Any, plan: Any, seat: int, cells: Mask, moves: Ints) -> None:
    if _to_move(pos) == seat:
        for i in range(_legal_moves(pos, moves)):
            cells[_action_of(pos, plan, moves[i])] = 1


@compiled
def _deal(pos: Any, episode: Episode, setup: Setup, fixed: Ints, moves: Ints) -> None:
    """Start the next round as the engine would: by a fixed deal, or else by the seed."""
    episode.is_fresh = True
    for i in range(episode.fixed):
        if fixed[i, ROUND] == pos.round_number + 1:
            _deal_given(pos, fixed[i])
            return
    draws = setup.draws[: setup.draw_count]
    draw(episode, pos.round_number + 1, setup.sponge[:], draws)
    _deal_drawn(pos, draws, moves)


@inlined
def _begin(pos: Any, episode: Episode, setup: Setup) -> None:
    """Give a slot's new position a seed of its own, and the full number of moves."""
    reseed(episode)
    pos.rng = random_bits(episode)
    episode.choice, episode.moves_left, episode.fixed = NO_MOVE, setup.max_moves, 0


@compiled
def scatter(
    positions: Records, episodes: Records, setups: Records, roots: Records, viewer: int
) -> None:
    """Put one position in every slot, with new deals to come and all that ``viewer`` cannot see."""
    for slot in range(len(positions)):
        positions[slot] = roots[0]
        _begin(positions[slot], episodes[slot], setups[0])
        if viewer != NOBODY:
            _resample(positions[slot], viewer)


@compiled
def choose(
    positions: Records, episodes: Records, plans: Records, slots: Ints, actions: Ints
) -> int:
    """Note the move that each slot's action means, and return how many are illegal."""
    illegal = 0
    for slot in slots:
        pos, episode = positions[slot], episodes[slot]
        episode.choice = NO_MOVE
        if not _has_ended(pos, episode):
            episode.choice = _move_of(pos, plans[0], actions[slot])
            illegal += episode.choice == ILLEGAL
    return illegal


@compiled
def advance(
    positions: Records,
    episodes: Records,
    setups: Records,
    fixed: Ints,
    slots: Ints,
    rewards: Floats,
    brain: Brain | None,
    moves: Ints,
) -> None:
    """Play on in each slot until it ends or the caller has to choose, and add to its rewards."""
    setup = setups[0]
    for slot in slots:
        pos, episode = positions[slot], episodes[slot]
        for seat in range(pos.players):
            rewards[slot, seat] -= _earned(pos, setup, seat)
        while True:
            if pos.phase == ROUND_OVER:
                _deal(pos, episode, setup, fixed[slot], moves)
            if _has_ended(pos, episode):
                break
            driver = setup.drivers[ahead_of(episode.seat, _to_move(pos), pos.players)]
            if driver != CALLER:
                move = _bot_move(pos, driver, brain, moves)
            elif episode.choice >= 0:
                move, episode.choice = episode.choice, NO_MOVE
            else:
                break
            _apply(pos, move)
            episode.moves_left -= 1
            episode.is_fresh = False
        episode.mover = _to_move(pos)
        for seat in range(pos.players):
            rewards[slot, seat] += _earned(pos, setup, seat)


@compiled
def settle(
    positions: Records,
    episodes: Records,
    setups: Records,
    fixed: Ints,
    blanks: Records,
    rewards: Floats,
    accrued: Floats,
    seats: Ints,
    terminated: Flags,
    truncated: Flags,
    moves: Ints,
) -> None:
    """After one move in every slot, report on it, and replace each game that has ended."""
    for slot in range(len(positions)):
        pos, episode = positions[slot], episodes[slot]
        has_ended = _has_ended(pos, episode)
        terminated[slot] = pos.phase == GAME_OVER
        truncated[slot] = has_ended and pos.phase != GAME_OVER
        for seat in range(pos.players):
            accrued[slot, seat] = episode.accrued[seat] + rewards[slot, seat]
            episode.accrued[seat] = 0.0 if has_ended else accrued[slot, seat]
        if has_ended:
            positions[slot] = blanks[0]
            _begin(pos, episode, setups[0])
            _deal(pos, episode, setups[0], fixed[slot], moves)
        seats[slot] = episode.mover = _to_move(pos)
        episode.accrued[episode.mover] = 0.0


@compiled
def look(
    positions: Records,
    plans: Records,
    slots: Ints,
    seats: Ints,
    observations: Observation,
    masks: Mask,
    moves: Ints,
) -> None:
    """Write a row of each array for each slot, as its seat sees it. An empty array is skipped."""
    for i in range(len(slots)):
        pos = positions[slots[i]]
        if len(observations):
            _clear(observations[i])
            _observe(pos, plans[0], seats[i], observations[i])
        _clear(masks[i])
        _mask(pos, plans[0], seats[i], masks[i], moves)


@compiled
def count_moves(positions: Records, moves: Ints) -> int:
    """Return the number of legal moves in all positions together."""
    total = 0
    for slot in range(len(positions)):
        total += _legal_moves(positions[slot], moves)
    return total


@compiled
def look_ahead(
    positions: Records,
    plans: Records,
    setups: Records,
    spares: Records,
    slots: Ints,
    actions: Ints,
    observations: Observation,
    rewards: Floats,
    terminated: Flags,
    moves: Ints,
) -> None:
    """Write a row for each legal move of each slot: what its mover sees after it, with no deal."""
    row, after = 0, spares[0]
    for slot in range(len(positions)):
        pos = positions[slot]
        for i in range(_legal_moves(pos, moves)):
            spares[0] = pos
            _apply(after, moves[i])
            slots[row], actions[row] = slot, _action_of(pos, plans[0], moves[i])
            _clear(observations[row])
            _observe(after, plans[0], _to_move(pos), observations[row])
            for seat in range(pos.players):
                rewards[row, seat] = _earned(after, setups[0], seat) - _earned(pos, setups[0], seat)
            terminated[row] = after.phase == GAME_OVER
            row += 1


@inlined
def _total(pos: Any) -> int:
    total = 0
    for seat in range(pos.players):
        total += pos.scores[seat]
    return total


@compiled
def act(positions: Records, plans: Records, action: int) -> tuple[int, bool]:
    """Make an action's move in a single position, with no deal.

    Return the seat to move or ``ILLEGAL``, and whether anyone scored or the round ended.
    """
    pos = positions[0]
    move, before = _move_of(pos, plans[0], action), _total(pos)
    if move == ILLEGAL:
        return ILLEGAL, False
    _apply(pos, move)
    return _to_move(pos), pos.phase in (ROUND_OVER, GAME_OVER) or _total(pos) != before


@compiled
def look_at_one(
    positions: Records, plans: Records, seat: int, observation: Observation, mask: Mask, moves: Ints
) -> None:
    """Write a seat's observation and mask of a single position into arrays of zeros."""
    _observe(positions[0], plans[0], seat, observation)
    _mask(positions[0], plans[0], seat, mask, moves)
