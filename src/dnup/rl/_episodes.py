"""An episode, as every environment has it: its task, its table, and checks of what users pass."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

import attrs
import numpy as np
from numpy.typing import ArrayLike

from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidValueError
from dnup._core.protocols import GameState
from dnup._core.values import GameEvent, Immutable
from dnup._encoding.encoding import Encoding, codec_of, one_of
from dnup._encoding.fields import Flags, Ints, Mask, Observation
from dnup.bots import Bot, HeuristicBot, NeuralBot, RandomBot
from dnup.bots._base import check_is_bot
from dnup.rl._policy_bot import PolicyBot

Reward: TypeAlias = Literal["win", "points"]
OnIllegal: TypeAlias = Literal["raise", "forfeit"]
Seeds: TypeAlias = SupportsIndex | Iterable[SupportsIndex | None] | None

MAX_MOVES = 10_000
DRIVERS = PolicyBot, RandomBot, HeuristicBot, NeuralBot
"""The bots that the kernel seats, as it numbers them. A subclass may play otherwise, so is none."""


def _max_moves(max_moves: SupportsIndex) -> int:
    return checks.integer(max_moves, "max_moves", 1)


@attrs.frozen
class Task(Immutable):
    """What an agent plays, and for what. A step pays the change in what it has ``earned``."""

    encoding: Encoding
    reward: Reward
    max_moves: int = attrs.field(converter=_max_moves)
    on_illegal: OnIllegal = "raise"

    def __attrs_post_init__(self) -> None:
        one_of(self.reward, "reward", "win", "points")
        one_of(self.on_illegal, "on_illegal", "raise", "forfeit")

    def earned(self, score: float, share: float, decided: float) -> float:
        """Return a seat's total reward, from its score and its share of a win, if ``decided``."""
        if self.reward == "points":
            return score
        players = self.encoding.players
        return (share * players - decided) / (players - 1)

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


class Table:
    """One episode's game on the engine, from a state on. A subclass plays it on the kernel."""

    def __init__(self, task: Task, state: GameState[Any]) -> None:
        self._task, self._state, self._moves_left = task, state, task.max_moves
        self.to_move, self.scores, self.winner = state.to_move, state.scores, state.winner

    @property
    def has_ended(self) -> bool:
        """Whether someone has won, or no more moves may be made."""
        return self.winner is not None or not self._moves_left

    def earned(self, seat: int) -> float:
        """Return a seat's total reward so far."""
        winner = self.winner
        return self._task.earned(float(self.scores[seat]), winner == seat, winner is not None)

    def state(self) -> GameState[Any]:
        """Return the engine's state."""
        return self._state

    def seen_by(self, seat: int) -> tuple[Observation, Mask]:
        """Return a seat's observation and mask."""
        codec, view = codec_of(self._task.encoding), self._state.view(seat)
        return codec.observe(view), codec.actions[seat].mask(view.legal_moves())

    def move(self, action: object) -> Any:
        """Return what an action means for the seat to move, and refuse what is no action."""
        return codec_of(self._task.encoding).actions[self.to_move].move(action)

    def play(self, action: object) -> None:
        """Make an action's move, or raise the engine's error and change nothing."""
        self.make(self.move(action))

    def make(self, move: object, with_events: bool = False) -> Sequence[GameEvent]:
        """Do the same with a move, and return its events if they are wanted."""
        state, events = self._state.step(move) if with_events else (self._state.apply(move), ())
        self._state, self._moves_left = state, self._moves_left - 1
        self.to_move, self.scores, self.winner = state.to_move, state.scores, state.winner
        return events


def draw_episode(generator: np.random.Generator, players: int) -> tuple[int, int, int]:
    """Return an episode's seed for the deals, another for the bots, and a seat."""
    high, low, bots, seat = generator.bit_generator.random_raw(4).tolist()
    return high << 64 | low, bots, seat % players


def not_running() -> InvalidValueError:
    """Return the error for using an environment before a reset, or after its episode."""
    return InvalidValueError("no episode is running: call reset() first")


def checked_actions(
    actions: ArrayLike, slots: int, action_count: int, is_live: Flags | bool = True
) -> Ints:
    """Return an action for each slot. A slot that is not live may have any integer."""
    try:
        array = np.asarray(actions)
    except ValueError:
        array = np.empty(0, object)
    # Among integers, NumPy would take a bool for one.
    has_bool = isinstance(actions, list | tuple) and {bool, np.bool_} & {*map(type, actions)}
    if array.dtype.kind not in "iu" or has_bool:
        raise checks.wrong_type(actions, "actions", "integers")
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
        raise checks.wrong_type(state, name, "a game's State")
    check_fits(state, encoding, name)
    if state.is_over:
        raise InvalidValueError(f"{name} is of a game that is over, so there is none to play")
    return state


def start_in(options: object, encoding: Encoding) -> GameState[Any] | None:
    """Return the state in a reset's options, if there is one. Other keys are put up with."""
    if not isinstance(options, Mapping | None):
        raise checks.wrong_type(options, "options", 'a dict, such as {"state": state}')
    state = options.get("state") if options else None
    return None if state is None else checked_start(state, encoding, 'options["state"]')


def plain_seed(seed: SupportsIndex | None) -> int | None:
    """Return a seed as Gymnasium takes it, which is not as a NumPy integer."""
    return None if seed is None else checked_seed(seed)


def slot_seeds(seed: Seeds, slots: int) -> list[int | None]:
    """Return a seed for each slot of a vector environment: ``s`` gives slot ``i`` ``s + i``."""
    if not isinstance(seed, Iterable) or getattr(seed, "ndim", None) == 0:
        return [None if seed is None else checked_seed(seed) + slot for slot in range(slots)]  # type: ignore[arg-type]
    seeds = checks.items(seed, "seed", "seeds")
    if len(seeds) != slots:
        raise InvalidValueError(f"seed must be one seed, or {slots}, one a slot, not {len(seeds)}")
    return [*map(plain_seed, seeds)]


def slots_to_reset(options: dict[str, Any] | None, slots: int, is_first: bool) -> Flags:
    """Return whether each slot is to start a game: all are, but for a ``reset_mask``."""
    given = (options or {}).get("reset_mask", np.ones(slots, np.bool_))
    chosen: Flags = checks.instance(given, np.ndarray, "reset_mask")
    if chosen.dtype != np.bool_ or chosen.shape != (slots,) or not chosen.any():
        raise InvalidValueError(f"reset_mask must be {slots} bools, one a slot, and not all false")
    if is_first and not chosen.all():
        raise InvalidValueError("the first reset must be of every slot")
    return chosen


def checked_opponents(opponents: Bot | Iterable[Bot] | None, count: int) -> tuple[Bot, ...]:
    """Return a bot for each of so many seats, in turn order from the learner's."""
    given = RandomBot() if opponents is None else opponents
    bots = (given,) * count if callable(given) else checks.items(given, "opponents", "bots")
    if len(bots) != count:
        raise InvalidValueError(
            f"opponents must be one bot, or a bot for each of the {count} other seats, "
            f"not {len(bots)} bots"
        )
    for index, bot in enumerate(bots):
        check_is_bot(bot, f"opponents[{index}]")
    return bots
