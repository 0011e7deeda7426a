"""What every environment agrees on: rewards, the move limit, illegal actions and seeds."""

from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar

import attrs
import numpy as np
from numpy.typing import NDArray

from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.protocols import GameState
from dnup._core.values import Immutable
from dnup._encoding.encoding import Encoding, codec_of, one_of

Reward: TypeAlias = Literal["win", "points"]
OnIllegal: TypeAlias = Literal["raise", "forfeit"]
RenderMode: TypeAlias = Literal["ansi", "human"]

Numbers = TypeVar("Numbers", float, NDArray[np.float64])

MAX_MOVES = 10_000
RENDER_MODES = ("ansi", "human")


def _reward(reward: Reward) -> Reward:
    return one_of(reward, "reward", "win", "points")


def _max_moves(max_moves: SupportsIndex) -> int:
    return checks.integer(max_moves, "max_moves", 1)


def _on_illegal(on_illegal: OnIllegal) -> OnIllegal:
    return one_of(on_illegal, "on_illegal", "raise", "forfeit")


@attrs.frozen
class Terms(Immutable):
    """The terms on which an agent plays. A step pays the change in what it has ``earned``."""

    encoding: Encoding
    reward: Reward = attrs.field(converter=_reward)
    max_moves: int = attrs.field(converter=_max_moves)
    on_illegal: OnIllegal = attrs.field(default="raise", converter=_on_illegal)

    def earned(self, score: Numbers, share: Numbers, decided: Numbers) -> Numbers:
        """Return a seat's total reward, from its score and its share of a win, if ``decided``."""
        if self.reward == "points":
            return score
        players = self.encoding.players
        return (share * players - decided) / (players - 1)

    def earned_in(self, state: GameState[Any], seat: int) -> float:
        """Return a seat's total reward for a game so far."""
        return self.earned(float(state.scores[seat]), state.winner == seat, state.is_over)

    @property
    def range(self) -> tuple[float, float]:
        """The least and the most that legal play can earn."""
        low, high = codec_of(self.encoding).score_range
        return self.earned(float(low), 0.0, 1.0), self.earned(float(high), 1.0, 1.0)

    @property
    def forfeit(self) -> float:
        """What an illegal action pays: never more than the worst way to play on."""
        return min(-1.0, self.range[0])


def checked_render_mode(mode: RenderMode | None) -> RenderMode | None:
    """Return a render mode that the environments have."""
    try:
        return one_of(mode, "render_mode", None, *RENDER_MODES)
    except InvalidValueError as error:
        # Stable-Baselines3 asks for "rgb_array", and does without only after a TypeError.
        raise InvalidTypeError(str(error)) from None


def rendered(view: object, mode: RenderMode | None) -> str | None:
    """Return a view's text, or for a human print it."""
    if mode == "human":
        print(view, end="\n\n")
    return str(view) if mode == "ansi" else None


def plain_seed(seed: SupportsIndex | None) -> int | None:
    """Return a seed as Gymnasium takes it, which is not as a NumPy integer."""
    return None if seed is None else checked_seed(seed)


def draw_episode(generator: np.random.Generator, players: int) -> tuple[int, int, int]:
    """Return an episode's seed for the deals, another for the bots, and a seat."""
    high, low, bots, seat = generator.bit_generator.random_raw(4).tolist()
    return high << 64 | low, bots, seat % players


def not_running() -> InvalidValueError:
    """Return the error for using an environment before a reset, or after its episode."""
    return InvalidValueError("no episode is running: call reset() first")
