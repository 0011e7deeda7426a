"""A game played by actions, one seat after another, on the kernel."""

from typing import Any

import numpy as np

from dnup._core.protocols import GameState
from dnup._encoding.encoding import Encoding, codec_of
from dnup._encoding.fields import Mask, Observation
from dnup._kernel import loops
from dnup._kernel.common import GAME_OVER, ROUND_OVER
from dnup._kernel.games import layout_of
from dnup.rl._pettingzoo.table import Table


class NativeTable(Table):
    """The same game as a :class:`Table`'s. The engine catches up only when it is asked."""

    def __init__(self, encoding: Encoding, seed: int) -> None:
        super().__init__(encoding, seed)
        self._layout = layout = layout_of(encoding)
        self._seed, self._positions, self._plans = seed, layout.blank.copy(), layout.plans
        self._sizes = encoding.observation_size, encoding.action_count
        self._moves = layout.scratch()
        self._unmade: list[Any] = []
        self._deal()

    def state(self) -> GameState[Any]:
        for move in self._unmade:
            self._state = self._state.apply(move)
        self._unmade.clear()
        return self._state

    def seen_by(self, seat: int) -> tuple[Observation, Mask]:
        observation, mask = np.zeros(self._sizes[0], np.float32), np.zeros(self._sizes[1], np.int8)
        loops.look(self._positions, self._plans, seat, observation, mask, self._moves)
        return observation, mask

    def play(self, action: object) -> None:
        actions = codec_of(self._encoding).actions[self.to_move]
        number = actions.checked(action)
        move = actions.moves[number]
        seat, has_news = loops.act(self._positions, self._plans, number, self._moves)
        if seat == loops.ILLEGAL:
            self.state().view(self.to_move).check(move)
            raise AssertionError(f"the kernel refused {move}, which the engine allows")
        self._unmade.append(move)
        self.to_move = seat
        if has_news:
            position = self._positions[0]
            self.scores = tuple(position["scores"][: len(self.scores)].tolist())
            if position["phase"] == GAME_OVER:
                self.winner = int(position["winner"])
            elif position["phase"] == ROUND_OVER:
                self._deal()

    def _deal(self) -> None:
        round = int(self._positions["round_number"][0]) + 1
        draws = self._layout.draws([(self._seed, round)])
        self.to_move = loops.deal(self._positions, draws, self._moves)
