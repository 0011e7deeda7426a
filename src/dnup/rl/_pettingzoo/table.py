"""A game played by actions, one seat after another, on the engine."""

from typing import Any

from dnup._core.protocols import GameState
from dnup._encoding.encoding import Encoding, codec_of
from dnup._encoding.fields import Mask, Observation


class Table:
    """One game, from a state on."""

    def __init__(self, encoding: Encoding, state: GameState[Any]) -> None:
        self._encoding = encoding
        self._state = state
        self.to_move = self._state.to_move
        self.scores = self._state.scores
        self.winner: int | None = None

    def state(self) -> GameState[Any]:
        """Return the engine's state."""
        return self._state

    def seen_by(self, seat: int) -> tuple[Observation, Mask]:
        """Return a seat's observation and mask."""
        codec, view = codec_of(self._encoding), self._state.view(seat)
        return codec.observe(view), codec.actions[seat].mask(view.legal_moves())

    def play(self, action: object) -> None:
        """Make the mover's move, or raise the engine's error and change nothing."""
        move = codec_of(self._encoding).actions[self.to_move].move(action)
        self._state = state = self._state.apply(move)
        self.to_move, self.scores, self.winner = state.to_move, state.scores, state.winner
