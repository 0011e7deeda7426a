"""A game played by actions, one seat after another, on the kernel."""

from typing import Any

import numpy as np

from dnup._core.protocols import GameState
from dnup._encoding.encoding import Encoding, codec_of
from dnup._encoding.fields import Mask, Observation
from dnup._kernel import loops
from dnup._kernel.common import GAME_OVER, ILLEGAL, ROUND_OVER
from dnup._kernel.slots import Slots
from dnup.rl._pettingzoo.table import Table


class NativeTable(Table):
    """The same game as a :class:`Table`'s. The engine catches up only when it is asked."""

    def __init__(self, encoding: Encoding, state: GameState[Any]) -> None:
        super().__init__(encoding, state)
        self._slots = slots = Slots(1, encoding, max_moves=1, prizes=(0, 0, 0))  # It only deals.
        slots.load(slots.all, state)
        self._sizes = encoding.observation_size, encoding.action_count
        self._unmade: list[Any] = []

    def state(self) -> GameState[Any]:
        with self._slots.lock:
            for move in self._unmade:
                self._state = self._state.apply(move)
            self._unmade.clear()
            return self._state

    def seen_by(self, seat: int) -> tuple[Observation, Mask]:
        observation, mask = np.zeros(self._sizes[0], np.float32), np.zeros(self._sizes[1], np.int8)
        slots, plans = self._slots, self._slots.layout.plans
        with slots.lock:
            loops.look_at_one(slots.positions, plans, seat, observation, mask, slots.moves)
        return observation, mask

    def play(self, action: object) -> None:
        with self._slots.lock:
            self._play(self._slots, action)

    def _play(self, slots: Slots, action: object) -> None:
        actions = codec_of(self._encoding).actions[self.to_move]
        number = actions.checked(action)
        move = actions.moves[number]
        seat, has_news = loops.act(slots.positions, slots.layout.plans, number)
        if seat == ILLEGAL:
            self.state().view(self.to_move).check(move)
            raise AssertionError(f"the kernel refused {move}, which the engine allows")
        self._unmade.append(move)
        self.to_move = seat
        if has_news:
            position = slots.positions[0]
            self.scores = tuple(position["scores"][: len(self.scores)].tolist())
            if position["phase"] == GAME_OVER:
                self.winner = int(position["winner"])
            elif position["phase"] == ROUND_OVER:
                slots.advance(slots.all, np.zeros((1, len(self.scores))))
                self.to_move = int(slots.episodes["mover"][0])
