"""What ``gymnasium.make_vec`` builds: the native environment where it can, else plain copies."""

import warnings
from collections.abc import Iterable
from copy import copy, deepcopy
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.wrappers import TimeLimit
from numpy.typing import ArrayLike, NDArray

from dnup import _kernel
from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._encoding.encoding import Encoding
from dnup._encoding.unpickling import with_own_arrays
from dnup.bots import Bot
from dnup.rl._terms import checked_actions, not_running
from dnup.rl.gymnasium._learner import LearnerEnv, checked_opponents
from dnup.rl.gymnasium._slots import Seeds, slot_seeds, slots_to_reset


class PlainVectorEnv(SyncVectorEnv):
    """Plain environments stepped in turn, with the native one's checks and extra names."""

    _has_ended: NDArray[np.bool_] | None = None
    """Which slots wait for a reset; ``None`` before the first."""

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(with_own_arrays(attributes))

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return checks.instance(self.envs[0].unwrapped, LearnerEnv, "a slot").encoding

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Start a game in each slot, or in those of ``options["reset_mask"]``."""
        chosen = slots_to_reset(options, self.num_envs, is_first=self._has_ended is None)
        # Gymnasium takes no NumPy seed, and pops the mask from the caller's options.
        told = super().reset(seed=slot_seeds(seed, self.num_envs), options=copy(options))
        self._has_ended = ~chosen if self._has_ended is None else self._has_ended & ~chosen
        return told

    def step(self, actions: ArrayLike) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Make each learner's move, and the bots' moves after it."""
        ended, mode = self._has_ended, self.autoreset_mode
        if ended is None or (mode is AutoresetMode.DISABLED and ended.any()):
            raise not_running()
        count = self.encoding.action_count
        told = super().step(checked_actions(actions, self.num_envs, count, ~ended))
        if mode is not AutoresetMode.SAME_STEP:
            self._has_ended = np.logical_or(told[2], told[3])
        return told

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, with a row for each slot."""
        return np.stack(self.call("action_masks"))

    def set_opponents(self, opponents: Bot | Iterable[Bot]) -> None:
        """Let other bots make the opponents' moves in every slot, from the next step on."""
        self.call("set_opponents", checked_opponents(opponents, self.encoding.players - 1))


def make_vector_env(
    num_envs: SupportsIndex = 1,
    *,
    autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    max_episode_steps: SupportsIndex | None = None,
    disable_env_checker: bool | None = None,
    **options: Any,
) -> VectorEnv[Any, Any, Any]:
    """Return so many environments as one. ``options`` are the plain environment's.

    :param disable_env_checker: Taken as ``gymnasium.make`` takes it. No checker runs either way.
    """
    slots = checks.integer(num_envs, "num_envs", 1)
    mode = _checked_mode(autoreset_mode)
    limit = None
    if max_episode_steps is not None:
        limit = checks.integer(max_episode_steps, "max_episode_steps", 1)
    model = LearnerEnv(**options)
    if _can_be_native(model):
        from dnup.rl.gymnasium._native import NativeVectorEnv

        return NativeVectorEnv(
            slots, model._terms, model._opponents, model._fixed_seat, mode, limit
        )

    slot = model if limit is None else TimeLimit(model, limit)
    return PlainVectorEnv([partial(deepcopy, slot)] * slots, autoreset_mode=mode)


def _checked_mode(mode: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = ", ".join(repr(known.value) for known in AutoresetMode)
        raise InvalidValueError(
            f"autoreset_mode must be an AutoresetMode or one of {names}, not {checks.quote(mode)}"
        ) from None


def _can_be_native(model: LearnerEnv) -> bool:
    if model.render_mode:
        return False
    try:
        _kernel.require()
    except ImportError as error:
        warnings.warn(f"stepping plain environments, slowly: {error}", stacklevel=4)
        return False
    from dnup.rl.gymnasium._opponents import DRIVERS  # It loads Numba.

    return all(type(bot) in DRIVERS for bot in model._opponents)
