"""Holding states and moves of either game to its invariants."""

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any

import dnup
from dnup import DnupError, GameState, IllegalMoveError, Record, luz
from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError
from dnup._core.protocols import MoveT
from dnup.testing import _dnup, _luz

_BY_STATE: dict[type, ModuleType] = {dnup.State: _dnup, luz.State: _luz}


class InvariantError(DnupError, AssertionError):
    """Something that the rules guarantee is not so. The message names it and shows the state."""


def check_invariants(value: GameState[Any] | Record[GameState[Any]], /) -> None:
    """Hold a state and each move from it, or a record and each move made, to the invariants.

    >>> import dnup
    >>> check_invariants(dnup.new_game(players=4, seed=1))

    :raises InvariantError: naming the first invariant that fails.
    """
    if isinstance(value, Record):
        state, seats = value.start, range(value.start.players)
        for move in value.moves:
            state, _ = check_move(state, check_state(state, seats), move)
        check_state(state, seats)
    elif type(value) in _BY_STATE:
        now = check_state(value, range(value.players))
        for move in value.legal_moves():
            check_move(value, now, move)
    else:
        raise InvalidTypeError(f"check_invariants takes a state or a record, not {quote(value)}")


def invariants_of(state: object) -> ModuleType:
    """Return the module with the invariants of a state's game."""
    return _BY_STATE[type(state)]


def hold(
    invariants: Iterable[Callable[..., bool]], state: object, move: object, *about: object
) -> None:
    """Raise for the first invariant that is not true. ``state`` and ``move`` say where."""
    for invariant in invariants:
        if not invariant(*about):
            where = "In this state" if move is None else f"After '{move}' in this state"
            raise InvariantError(
                f"{invariant.__name__} fails: {invariant.__doc__}\n{where}:\n{state}"
            )


def check_state(state: GameState[MoveT], seats: Iterable[int]) -> object:
    """Check a state, its list of moves and some seats' views, and return its facts."""
    game = invariants_of(state)
    now = game.facts(state)
    hold(game.OF_POSITIONS, state, None, now)
    hold(OF_MOVE_LISTS, state, None, state, game.near_misses(now))
    for seat in seats:
        view = state.view(seat)
        hold(game.OF_VIEWS, state, None, now, view)
        hold([only_the_movers_view_has_moves], state, None, state, view)
    return now


def check_move(state: GameState[MoveT], now: object, move: MoveT) -> tuple[Any, object]:
    """Check a legal move from a state whose facts are ``now``. Return the next state and facts."""
    game = invariants_of(state)
    following, events = state.step(move)
    after = game.facts(following)
    hold(game.OF_POSITIONS, state, move, after)
    hold(game.OF_CHANGES, state, move, game.change(now, move, events, after))
    hold([apply_and_step_agree], state, move, state, move, following)
    hold([the_old_state_is_unchanged], state, move, state, now)
    return following, after


def a_move_is_listed_exactly_when_legal(state: GameState[MoveT], near: Sequence[MoveT]) -> bool:
    """``legal_moves`` has each move that ``is_legal`` allows, once, until the game is over."""
    moves = state.legal_moves()
    listed = set(moves)
    return (
        len(listed) == len(moves)
        and bool(moves) != state.is_over
        and all(map(state.is_legal, moves))
        and listed.issuperset([move for move in near if state.is_legal(move)])
    )


def apply_and_check_refuse_alike(state: GameState[MoveT], near: Sequence[MoveT]) -> bool:
    """``apply`` takes just the legal moves, and the mover's view refuses the others as it does."""
    view = state.view(state.to_move)
    for move in near:
        error = refusal(state.apply, move)
        if (error is None) != state.is_legal(move) or error != refusal(view.check, move):
            return False
    return True


def refusal(attempt: Callable[[MoveT], object], move: MoveT) -> tuple[object, str] | None:
    """Return why a move is refused, if it is."""
    try:
        attempt(move)
    except IllegalMoveError as error:
        return error.reason, str(error)
    return None


def only_the_movers_view_has_moves(state: GameState[MoveT], view: dnup.GameView[MoveT]) -> bool:
    """A view lists the state's moves when its seat is to move, and otherwise none."""
    return list(view.legal_moves()) == list(state.legal_moves()) * (view.seat == state.to_move)


def apply_and_step_agree(state: GameState[MoveT], move: MoveT, following: object) -> bool:
    """``apply`` and ``step`` give equal states."""
    return state.apply(move) == following


def the_old_state_is_unchanged(state: object, was: object) -> bool:
    """A move leaves the state that it was made from as it was."""
    return bool(invariants_of(state).facts(state) == was)


OF_MOVE_LISTS = (a_move_is_listed_exactly_when_legal, apply_and_check_refuse_alike)
