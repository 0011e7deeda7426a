"""What ``gymnasium.make`` and ``make_vec`` call, under names that a saved ``EnvSpec`` can keep."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from copy import copy, deepcopy
from functools import partial, wraps
from random import Random
from typing import Any, ParamSpec, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from dnup import _kernel
from dnup._core import checks
from dnup._core.errors import IllegalMoveError, needs
from dnup._core.game import GameName
from dnup._core.protocols import GameState
from dnup._core.values import GameEvent
from dnup._encoding.codec import from_seat
from dnup._encoding.encoding import AnyRules, Encoding, codec_of, one_of
from dnup._encoding.fields import Flags, Observation, with_own_arrays
from dnup.bots import Bot, Host, SeatError
from dnup.rl import _episodes
from dnup.rl._episodes import MAX_MOVES, OnIllegal, Reward, Seeds, Table, Task, not_running
from dnup.rl._rendering import RenderMode, checked_render_mode, render_modes, rendered

with needs("gymnasium"):
    import gymnasium
    from gymnasium.envs.registration import EnvSpec
    from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv

__all__ = ["LearnerEnv", "make_vector_env"]

P = ParamSpec("P")
T = TypeVar("T")
_WORD = (1 << 64) - 1


class _Dice(Random):
    """The kernel's SplitMix64, as a ``random.Random``.

    Because ``choice`` draws as the kernel does, a seed gives the same game in a plain
    environment as in the native vector one.
    """

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._word: int = a & _WORD if isinstance(a, int) else Random(a).getrandbits(64)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        return self._word, self.gauss_next

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._word, self.gauss_next = state

    def _next(self) -> int:
        z = self._word = self._word + 0x9E3779B97F4A7C15 & _WORD
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _WORD
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _WORD
        return z ^ z >> 31

    def random(self) -> float:
        return (self._next() >> 11) / (1 << 53)

    def getrandbits(self, k: int, /) -> int:
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        bits = 0
        for _ in range(-(-k // 64)):
            bits = bits << 64 | self._next()
        return bits >> -k % 64

    def choice(self, seq: Any) -> Any:
        return seq[(self._next() >> 24) * len(seq) >> 40]


def _with_bots_errors(method: Callable[P, T]) -> Callable[P, T]:
    """Let a method raise a bot's own exception, and not the host's account of it."""

    @wraps(method)
    def unwrapping(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(*args, **kwargs)
        except SeatError as failure:
            error = failure.__cause__ or failure
        raise error

    return unwrapping


class LearnerEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game in one seat. A step is the learner's move, and the bots' until its next turn."""

    metadata = {"render_modes": render_modes(), "render_fps": 1}  # noqa: RUF012
    render_mode: RenderMode | None

    def __init__(
        self,
        game: GameName = "dnup",
        players: SupportsIndex = 4,
        *,
        opponents: Bot | Iterable[Bot] | None = None,
        seat: SupportsIndex | None = None,
        rules: AnyRules | None = None,
        reward: Reward = "win",
        max_moves: SupportsIndex = MAX_MOVES,
        on_illegal: OnIllegal = "forfeit",
        render_mode: RenderMode | None = None,
    ) -> None:
        encoding = Encoding(game, players, rules=rules)
        self._task, last = Task(encoding, reward, max_moves, on_illegal), encoding.players - 1
        self._opponents = _episodes.checked_opponents(opponents, last)
        self._fixed_seat = None if seat is None else checks.integer(seat, "seat", 0, last)
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = dict(self.metadata)  # Some versions of SyncVectorEnv write into it.
        self.observation_space = gymnasium.spaces.Box(*encoding.bounds(), dtype=np.float32)
        self.action_space = gymnasium.spaces.Discrete(encoding.action_count)
        self._table: Table | None = None
        self._host = Host([])
        self._is_running = self._needs_bots = False

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._task.encoding

    @property
    def game_state(self) -> GameState[Any]:
        """The game, with all its secrets: for logs and tests, not for a policy."""
        return self._dealt().state()

    @property
    def seat(self) -> int:
        """The learner's seat in this episode."""
        self._dealt()
        return self._seat

    @_with_bots_errors
    def reset(
        self, *, seed: SupportsIndex | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal a new game or take ``options["state"]``, and play on to the learner's turn."""
        start = _episodes.start_in(options, self.encoding)
        super().reset(seed=_episodes.plain_seed(seed))
        self._end()
        deals, dice, seat = _episodes.draw_episode(self.np_random, self.encoding.players)
        seat = seat if start is None else start.to_move
        self._seat: int = seat if self._fixed_seat is None else self._fixed_seat
        self._dice = _Dice(dice)
        self._seat_bots()
        self._table = table = Table(self._task, start or codec_of(self.encoding).new_game(deals))
        self._paid = table.earned(self._seat)
        self._let_bots_play(table)
        return self._report(table, is_forfeit=False)

    @_with_bots_errors
    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and the bots' moves after it."""
        if not self._is_running:
            raise not_running()
        task, table = self._task, self._dealt()
        move = table.move(action)
        # If the bots ended the game before the learner's first turn, there is no move to make.
        if not table.has_ended:
            if self._needs_bots:
                self._seat_bots()
            try:
                events = table.make(move, self._host.listens)
            except IllegalMoveError:
                if task.on_illegal == "raise":
                    raise
                self._end()
                observation, info = self._report(table, is_forfeit=True)
                return observation, task.forfeit, True, False, info
            self._let_bots_play(table, events)
        earned, is_won = table.earned(self._seat), table.winner is not None
        reward, self._paid = earned - self._paid, earned
        self._is_running = not table.has_ended
        observation, info = self._report(table, is_forfeit=False)
        return observation, reward, is_won, table.has_ended and not is_won, info

    def action_masks(self) -> Flags:
        """Return whether each action is legal, as sb3-contrib's ``MaskablePPO`` asks."""
        self._dealt()
        return self._mask.astype(np.bool_)

    def render(self) -> str | Any | None:
        """Return what the learner sees, as text or as an array of pixels, or print it."""
        return rendered(self.game_state.view(self._seat), self.render_mode)

    def set_opponents(self, opponents: Bot | Iterable[Bot]) -> None:
        """Let other bots make the opponents' moves, from the next step on."""
        self._opponents = _episodes.checked_opponents(opponents, self.encoding.players - 1)
        self._dismiss_bots()

    def close(self) -> None:
        """Call ``end_game()`` on each bot that has it. A later step seats fresh copies."""
        if any(hasattr(bot, "end_game") for bot in self._opponents):
            self._dismiss_bots()

    def _dealt(self) -> Table:
        if self._table is None:
            raise not_running()
        return self._table

    def _seat_bots(self) -> None:
        seated = from_seat((None, *self._opponents), -self._seat)
        self._host, self._needs_bots = Host(seated, rngs=[self._dice] * len(seated)), False

    @_with_bots_errors
    def _dismiss_bots(self) -> None:
        self._needs_bots = True
        self._host.close()

    def _end(self) -> None:
        self._is_running = False
        self._host.close()

    def _let_bots_play(self, table: Table, events: Sequence[GameEvent] = ()) -> None:
        """Tell the bots the last move's events, and play on to the learner's turn."""
        # A bot that raises leaves the game in another seat's turn, where it cannot go on.
        self._is_running, host = False, self._host
        try:
            while True:
                if events:
                    host.tell(events)
                if table.has_ended or (seat := table.to_move) == self._seat:
                    break
                events = table.make(host._ask(seat, table.state().view(seat)), host.listens)
        except BaseException:
            with host:  # Leaving it closes it, and keeps the first exception.
                raise
        if table.has_ended:
            host.close()
        self._is_running = True

    def _report(self, table: Table, is_forfeit: bool) -> tuple[Observation, dict[str, Any]]:
        observation, self._mask = table.seen_by(self._seat)
        if self.render_mode == "human":
            self.render()
        return observation, {
            "action_mask": self._mask.copy(),
            "is_success": table.winner == self._seat,
            "illegal_action": is_forfeit,
        }


class _PlainVectorEnv(SyncVectorEnv):
    """Plain environments stepped in turn, with the native one's checks and extra names."""

    _has_ended: Flags | None = None
    """Which slots wait for a reset; ``None`` before the first."""

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(with_own_arrays(attributes))

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._learner(0).encoding

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a game in each slot, or in those of ``options["reset_mask"]``."""
        _episodes.start_in(options, self.encoding)
        chosen = _episodes.slots_to_reset(options, self.num_envs, self._has_ended is None)
        # Gymnasium takes no NumPy seed, and pops the mask from the caller's options.
        told = super().reset(seed=_episodes.slot_seeds(seed, self.num_envs), options=copy(options))
        self._has_ended = ~chosen if self._has_ended is None else self._has_ended & ~chosen
        return told

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Make each learner's move, and the bots' moves after it."""
        ended, mode = self._has_ended, self.autoreset_mode
        if ended is None or (mode is AutoresetMode.DISABLED and ended.any()):
            raise not_running()
        count = self.encoding.action_count
        checked = _episodes.checked_actions(actions, self.num_envs, count, ~ended)
        if self._learner(0)._task.on_illegal == "raise":
            # No slot moves before all are checked, lest the others' rewards be lost.
            for slot in np.flatnonzero(~ended).tolist():
                env, action = self._learner(slot), checked[slot]
                if env._is_running and not env._mask[action] and not env._dealt().has_ended:
                    codec_of(self.encoding).refuse(env.game_state, action, slot)
        told = super().step(checked)
        if mode is not AutoresetMode.SAME_STEP:
            self._has_ended = np.logical_or(told[2], told[3])
        return told

    def action_masks(self) -> Flags:
        """Return whether each action is legal, with a row for each slot."""
        return np.stack(self.call("action_masks"))

    def set_opponents(self, opponents: Bot | Iterable[Bot]) -> None:
        """Let other bots make the opponents' moves in every slot, from the next step on."""
        bots = _episodes.checked_opponents(opponents, self.encoding.players - 1)
        self.call("set_opponents", bots)

    def _learner(self, slot: int) -> LearnerEnv:
        return cast("LearnerEnv", self.envs[slot].unwrapped)


def make_vector_env(
    num_envs: SupportsIndex = 1,
    *,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    max_episode_steps: SupportsIndex | None = None,
    disable_env_checker: bool | None = None,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """Return so many environments as one. The options mean what they do to ``gymnasium.make``.

    :param disable_env_checker: ``False`` runs Gymnasium's checker on any plain environments.
    """
    slots, limit = checks.integer(num_envs, "num_envs", 1), _checked_limit(max_episode_steps)
    word = autoreset_mode.value if isinstance(autoreset_mode, AutoresetMode) else autoreset_mode
    mode = AutoresetMode(one_of(word, "autoreset_mode", *(each.value for each in AutoresetMode)))
    spec = EnvSpec("LearnerEnv", f"{__name__}:LearnerEnv", order_enforce=False)
    slot = gymnasium.make(spec, limit, disable_env_checker is not False, **options)
    model = cast("LearnerEnv", slot.unwrapped)
    model.spec = None  # Else each slot would carry a second copy of the options.
    if model.render_mode is None and (error := _kernel.obstacle()):
        warnings.warn(f"stepping plain environments, slowly: {error}", stacklevel=3)
    elif model.render_mode is None:
        from dnup.rl._native import NativeVectorEnv  # It needs Numba.

        bots = model._opponents
        if all(type(bot) in _episodes.DRIVERS for bot in bots):
            return NativeVectorEnv(slots, model._task, bots, model._fixed_seat, mode, limit)
    return _PlainVectorEnv([partial(deepcopy, slot)] * slots, autoreset_mode=mode)


def _checked_limit(steps: SupportsIndex | None) -> int | None:
    limit = -1 if steps is None else checks.whole_number(steps, "max_episode_steps")
    if limit < 1 and limit != -1:
        raise checks.wrong_value(limit, "max_episode_steps", "1 or more, or -1 for no limit")
    return None if limit == -1 else limit
