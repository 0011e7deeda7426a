"""Counting move sequences, to compare two engines by."""

from collections.abc import Mapping
from typing import SupportsIndex

from dnup._core import checks
from dnup._core.protocols import GameState, MoveT


def perft(state: GameState[MoveT], depth: SupportsIndex) -> Mapping[MoveT, int]:
    """Return, by their first move, how many sequences of exactly ``depth`` legal moves there are.

    One that the game's end cuts short does not count. Later rounds are dealt as the state has them.

    >>> import dnup
    >>> counts = perft(dnup.from_line("dnup | 7/1 | 2/5 3/4", dnup.State, seed=1), 1)
    >>> {str(move): count for move, count in counts.items()}
    {'play 7/1': 1, 'rotate': 1}
    """
    below = checks.integer(depth, "depth", 1, 100) - 1
    if not isinstance(state, GameState):
        raise checks.wrong_type(state, "state", "a GameState")
    return {move: _leaves(state.apply(move), below) if below else 1 for move in state.legal_moves()}


def _leaves(state: GameState[MoveT], depth: int) -> int:
    moves = state.legal_moves()
    return len(moves) if depth == 1 else sum(_leaves(state.apply(m), depth - 1) for m in moves)
