"""What every environment agrees on: rewards, the move limit, actions, starts and seeds."""

from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex, TypeAlias

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.protocols import GameState
from dnup._core.values import Immutable
from dnup._encoding.encoding import Encoding, codec_of, one_of

Reward: TypeAlias = Literal["win", "points"]
OnIllegal: TypeAlias = Literal["raise", "forfeit"]

MAX_MOVES = 10_000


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

    def earned(self, score: float, share: float, decided: float) -> float:
        """Return a seat's total reward, from its score and its share of a win, if ``decided``."""
        if self.reward == "points":
            return score
        players = self.encoding.players
        return (share * players - decided) / (players - 1)

    def earned_in(self, state: GameState[Any], seat: int) -> float:
        """Return a seat's total reward for a game so far."""
        return self.earned(float(state.scores[seat]), state.winner == seat, state.is_over)

    @property
    def prizes(self) -> tuple[float, float, float]:
        """The rewards for a point, a win and a loss, of which all that is earned is a sum."""
        return self.earned(1.0, 0.0, 0.0), self.earned(0.0, 1.0, 1.0), self.earned(0.0, 0.0, 1.0)

    @property
    def range(self) -> tuple[float, float]:
        """The least and the most that legal play can earn."""
        low, high = codec_of(self.encoding).score_range
        return self.earned(float(low), 0.0, 1.0), self.earned(float(high), 1.0, 1.0)

    @property
    def forfeit(self) -> float:
        """What an illegal action pays: never more than the worst way to play on."""
        return min(-1.0, self.range[0])


def checked_actions(
    actions: ArrayLike, slots: int, action_count: int, is_live: NDArray[np.bool_] | bool = True
) -> NDArray[np.int64]:
    """Return an action for each slot. A slot that is not live may have any integer."""
    try:
        array = np.asarray(actions)
    except ValueError:
        array = np.empty(0, object)
    # Among integers, NumPy would take a bool for one.
    has_bool = isinstance(actions, list | tuple) and {bool, np.bool_} & {*map(type, actions)}
    if array.dtype.kind not in "iu" or has_bool:
        raise InvalidTypeError(f"actions must be integers, not {checks.quote(actions)}")
    if array.shape != (slots,):
        raise InvalidValueError(
            f"actions must have the shape {(slots,)}, one a slot, not {array.shape}"
        )
    checked = array.astype(np.int64)
    is_outside = checked.view(np.uint64) >= action_count
    if np.count_nonzero(is_outside):
        for slot in np.flatnonzero(is_outside & is_live):
            checks.integer(array[slot], f"the action of slot {slot}", 0, action_count - 1)
    return checked


def check_fits(state: GameState[Any], encoding: Encoding, name: str) -> None:
    """Refuse a state of another game, number of players or rules."""
    try:
        encoding._check(state.view(0))
    except InvalidValueError as error:
        raise InvalidValueError(f"{name} does not fit: {error}") from None


def checked_start(state: object, encoding: Encoding, name: str) -> GameState[Any]:
    """Return a state from which an episode can start."""
    if not isinstance(state, GameState):
        raise InvalidTypeError(f"{name} must be a game's State, not {checks.quote(state)}")
    check_fits(state, encoding, name)
    if state.is_over:
        raise InvalidValueError(f"{name} is of a game that is over, so there is none to play")
    return state


def start_in(options: object, encoding: Encoding) -> GameState[Any] | None:
    """Return the state in a reset's options, if there is one. Other options are put up with."""
    state = options.get("state") if isinstance(options, Mapping) else None
    return None if state is None else checked_start(state, encoding, 'options["state"]')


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
