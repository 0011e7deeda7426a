"""The kernel, as a user's typed program has it. It is never run."""

from typing import assert_type

import numpy as np
from numpy.typing import NDArray

import dnup
from dnup import kernel, luz


def wins(view: NDArray[np.void], seat: int, games: int) -> int:
    position, moves, won = view.copy(), np.empty(kernel.MOST_MOVES, np.int64), 0
    for game in range(games):
        position[0] = view[0]
        kernel.seed(position[0], game)
        kernel.resample(position[0], seat)
        while not kernel.is_over(position[0]):
            count = kernel.legal_moves(position[0], moves)
            kernel.apply(position[0], moves[np.random.randint(count)])
        won += kernel.winner(position[0]) == seat
    return won


def choose(state: luz.State) -> luz.Move:
    view = kernel.pack(state.view(0))
    assert_type(wins(view, 0, 10), int)
    assert_type(kernel.unpack(kernel.pack(dnup.new_game(4))[0]).scores, tuple[int, ...])
    kernel.pack(state.public_view())  # rejected
    kernel.apply(view[0], luz.Bet(1))  # rejected
    kernel.to_move(state)  # rejected
    move: luz.Move = kernel.unpack_move(view[0], kernel.pack_move(view[0], luz.Bet(1)))
    return move
