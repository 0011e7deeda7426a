"""Compiled steps for many games and for a single one, written once for every game.

``advance`` is the one loop that plays games on. ``Slots`` owns the arrays, and checks nothing.
"""

from typing import Annotated, Any, Protocol, TypeAlias

import numpy as np

from dnup._encoding.fields import Flags, Mask, Observation
from dnup._games.dnup.options import MOST_CARDS
from dnup._kernel import chance, common, games
from dnup._kernel.common import GAME_OVER, ILLEGAL, ROUND_OVER, AnyPosition, Floats, Ints, Records
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.learned import DRAWS, Brain

#: By slot: the rewards, those accrued, the seat to move, and whether the game was won or cut.
Report: TypeAlias = tuple[Floats, Floats, Ints, Flags, Flags]
#: By legal move: its slot and action, the observation and rewards after it, and whether it wins.
Futures: TypeAlias = tuple[Ints, Ints, Observation, Floats, Flags]

NO_MOVE = -2
#: Who moves for a seat: the caller of ``advance``, or a bot that ``_bot_move`` plays.
CALLER, RANDOM, HEURISTIC, NEURAL = range(4)
#: A row of fixed deals is a deal as ``deal_given`` takes it, and in this last column its round.
ROUND = 6


class Episode(chance.Named, Protocol):
    """What a slot holds."""

    pos: AnyPosition
    seat: int  # the seat that ``Setup.drivers`` counts from
    mover: int  # the seat to move
    choice: int  # the caller's next move, NO_MOVE or ILLEGAL
    moves_left: int
    fixed: int  # how many of the slot's fixed deals belong to this game
    accrued: Annotated[list[float], np.float64, 5]  # by seat, the rewards since it last moved


class Setup(Protocol):
    """What all slots share."""

    drivers: common.BySeat
    max_moves: int
    a_point: Annotated[float, np.float64]  # the rewards
    a_win: Annotated[float, np.float64]
    a_loss: Annotated[float, np.float64]
    draw_count: int  # how many of the engine's random numbers a deal takes
    blank: AnyPosition  # a game before its first deal
    plan: Any  # where the encoding puts things

    # The rest is scratch space.
    spare: AnyPosition
    moves: Annotated[Ints, np.int64, common.MOST_MOVES]
    draws: Annotated[chance.Draws, np.uint64, 2 * MOST_CARDS]
    sponge: Annotated[chance.Draws, np.uint64, chance.SPONGE]


@inlined
def _bot_move(pos: AnyPosition, driver: int, brain: Brain | None, moves: Ints) -> Any:
    """Return the move of a compiled bot. It draws as the bot in Python does from ``Dice``."""
    if brain is not None and driver == NEURAL:  # With no brain, the network is not compiled.
        return games.neural_move(pos, brain[0][0], brain[1][0], chance.below(pos, DRAWS))
    if driver == HEURISTIC:
        return moves[chance.below(pos, games.heuristic_moves(pos, moves))]
    return moves[chance.below(pos, games.legal_moves(pos, moves))]


@inlined
def _has_ended(episode: Episode) -> bool:
    return episode.pos.phase == GAME_OVER or episode.moves_left == 0


@inlined
def _earned(pos: AnyPosition, setup: Setup, seat: int) -> float:
    outcome = setup.a_win if pos.winner == seat else setup.a_loss
    return setup.a_point * pos.scores[seat] + (outcome if pos.phase == GAME_OVER else 0.0)


@inlined
def _mask(pos: AnyPosition, setup: Setup, seat: int, cells: Mask) -> None:
    if games.to_move(pos) == seat:
        for i in range(games.legal_moves(pos, setup.moves[:])):
            cells[games.action_of(pos, setup.plan, setup.moves[i])] = 1


@compiled
def _deal(episode: Episode, setup: Setup, fixed: Ints) -> None:
    """Start the next round as the engine would: by a fixed deal, or else by the seed."""
    pos = episode.pos
    for i in range(episode.fixed):
        if fixed[i, ROUND] == pos.round_number + 1:
            games.deal_given(pos, fixed[i])
            return
    draws, given = setup.draws[: setup.draw_count], setup.moves[:ROUND]
    chance.draw(episode, pos.round_number + 1, setup.sponge[:], draws)
    common.clear(given)
    games.write_deal(pos, draws, given)
    games.deal_given(pos, given)


@inlined
def _begin(episode: Episode, setup: Setup, root: AnyPosition) -> None:
    """Put a position in a slot, with a seed of its own and the full number of moves."""
    episode.pos = root
    chance.reseed(episode)
    episode.pos.rng = chance.random_bits(episode)
    episode.choice, episode.moves_left, episode.fixed = NO_MOVE, setup.max_moves, 0


@compiled
def scatter(episodes: Records, setups: Records, roots: Records, viewer: int) -> None:
    """Put one position in every slot, with new deals to come and all that ``viewer`` cannot see."""
    for slot in range(len(episodes)):
        _begin(episodes[slot], setups[0], roots[0])
        if viewer != common.NOBODY:
            games.resample(episodes[slot].pos, viewer)


@compiled
def choose(episodes: Records, setups: Records, slots: Ints, actions: Ints) -> int:
    """Note the move that each slot's action means, and return how many are illegal."""
    illegal = 0
    for slot in slots:
        episode = episodes[slot]
        episode.choice = NO_MOVE
        if not _has_ended(episode):
            episode.choice = games.move_of(episode.pos, setups[0].plan, actions[slot])
            illegal += episode.choice == ILLEGAL
    return illegal


@compiled
def advance(
    episodes: Records, setups: Records, fixed: Ints, slots: Ints, gains: Floats, brain: Brain | None
) -> None:
    """Play on in each slot until it ends or the caller has to choose, and add to its rewards."""
    setup = setups[0]
    for slot in slots:
        episode, pos = episodes[slot], episodes[slot].pos
        for seat in range(pos.players):
            gains[slot, seat] -= _earned(pos, setup, seat)
        while True:
            if pos.phase == ROUND_OVER:
                _deal(episode, setup, fixed[slot])
            if _has_ended(episode):
                break
            driver = setup.drivers[common.ahead_of(episode.seat, games.to_move(pos), pos.players)]
            if driver != CALLER:
                move = _bot_move(pos, driver, brain, setup.moves[:])
            elif episode.choice >= 0:
                move, episode.choice = episode.choice, NO_MOVE
            else:
                break
            games.apply(pos, move)
            episode.moves_left -= 1
        episode.mover = games.to_move(pos)
        for seat in range(pos.players):
            gains[slot, seat] += _earned(pos, setup, seat)


@compiled
def settle(episodes: Records, setups: Records, fixed: Ints, report: Report) -> None:
    """Given one move's rewards, fill in the rest, and replace each game that has ended."""
    rewards, accrued, seats, terminated, truncated = report
    for slot in range(len(episodes)):
        episode, pos = episodes[slot], episodes[slot].pos
        has_ended = _has_ended(episode)
        terminated[slot] = pos.phase == GAME_OVER
        truncated[slot] = has_ended and pos.phase != GAME_OVER
        for seat in range(pos.players):
            accrued[slot, seat] = episode.accrued[seat] + rewards[slot, seat]
            episode.accrued[seat] = 0.0 if has_ended else accrued[slot, seat]
        if has_ended:
            _begin(episode, setups[0], setups[0].blank)
            _deal(episode, setups[0], fixed[slot])
        seats[slot] = episode.mover = games.to_move(pos)
        episode.accrued[episode.mover] = 0.0


@compiled
def look(
    episodes: Records, setups: Records, slots: Ints, seats: Ints, seen: Observation, masks: Mask
) -> None:
    """Write a row of each array for each slot, as its seat sees it. An empty array is skipped."""
    for i in range(len(slots)):
        pos = episodes[slots[i]].pos
        if len(seen):
            common.clear(seen[i])
            games.write_observation(pos, setups[0].plan, seats[i], seen[i])
        common.clear(masks[i])
        _mask(pos, setups[0], seats[i], masks[i])


@compiled
def look_at_hands(episodes: Records, setups: Records, hands: Mask) -> None:
    """Write each seat's cards in each slot into an array of zeros."""
    for slot in range(len(episodes)):
        for seat in range(episodes[slot].pos.players):
            games.write_hand(episodes[slot].pos, setups[0].plan, seat, hands[slot, seat])


@compiled
def suggest(
    episodes: Records, setups: Records, slots: Ints, driver: int, brain: Brain | None, actions: Ints
) -> None:
    """Write the action that a bot takes in each of some slots, and make no move."""
    for i in range(len(slots)):
        pos, moves = episodes[slots[i]].pos, setups[0].moves[:]
        actions[i] = games.action_of(pos, setups[0].plan, _bot_move(pos, driver, brain, moves))


@compiled
def count_moves(episodes: Records, setups: Records) -> int:
    """Return the number of legal moves in all slots together."""
    total = 0
    for slot in range(len(episodes)):
        total += games.legal_moves(episodes[slot].pos, setups[0].moves[:])
    return total


@compiled
def look_ahead(episodes: Records, setups: Records, rows: Futures) -> None:
    """Write a row for each legal move of each slot: what its mover sees after it, with no deal."""
    slots, actions, observations, rewards, terminated = rows
    row, setup, after = 0, setups[0], setups[0].spare
    for slot in range(len(episodes)):
        pos = episodes[slot].pos
        for i in range(games.legal_moves(pos, setup.moves[:])):
            setup.spare = pos
            games.apply(after, setup.moves[i])
            slots[row], actions[row] = slot, games.action_of(pos, setup.plan, setup.moves[i])
            common.clear(observations[row])
            games.write_observation(after, setup.plan, games.to_move(pos), observations[row])
            for seat in range(pos.players):
                rewards[row, seat] = _earned(after, setup, seat) - _earned(pos, setup, seat)
            terminated[row] = after.phase == GAME_OVER
            row += 1


@compiled
def act(episodes: Records, setups: Records, action: int) -> tuple[int, bool]:
    """Make an action's move in the first slot, with no deal.

    Return the seat to move or ``ILLEGAL``, and whether anyone scored or the round ended.
    """
    pos = episodes[0].pos
    move, before = games.move_of(pos, setups[0].plan, action), sum(pos.scores)
    if move == ILLEGAL:
        return ILLEGAL, False
    games.apply(pos, move)
    return games.to_move(pos), pos.phase != common.PLAYING or sum(pos.scores) != before


@compiled
def look_at_one(
    episodes: Records, setups: Records, seat: int, observation: Observation, mask: Mask
) -> None:
    """Write a seat's observation and mask of the first slot into arrays of zeros."""
    games.write_observation(episodes[0].pos, setups[0].plan, seat, observation)
    _mask(episodes[0].pos, setups[0], seat, mask)
