"""The Gymnasium side of the native vector environment: seeds, resets, flags and infos."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from dnup._core.errors import IllegalMoveError
from dnup._encoding.encoding import Encoding
from dnup._encoding.fields import Observation
from dnup._kernel.batch import Batch, Flags
from dnup._kernel.bits import Floats, Ints
from dnup.bots import Bot, HeuristicBot
from dnup.rl import _spaces
from dnup.rl._terms import Terms, draw_episode, not_running
from dnup.rl.gymnasium._slots import Seeds, checked_actions, slot_seeds, slots_to_reset


class NativeVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Returns what a ``SyncVectorEnv`` of plain environments would, from compiled code."""

    def __init__(
        self,
        num_envs: int,
        terms: Terms,
        opponents: Sequence[Bot],
        seat: int | None,
        autoreset_mode: AutoresetMode,
        max_episode_steps: int | None,
    ) -> None:
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": autoreset_mode, "render_modes": []}
        self.autoreset_mode = autoreset_mode
        self.single_observation_space = _spaces.observation_space(terms.encoding)
        self.single_action_space = _spaces.action_space(terms.encoding)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._terms, self._seat, self._max_steps = terms, seat, max_episode_steps
        is_heuristic = [isinstance(bot, HeuristicBot) for bot in opponents]
        self._batch = Batch(num_envs, terms.encoding, terms.max_moves, is_heuristic)
        self._generators: dict[int, np.random.Generator] = {}
        self._all = np.arange(num_envs, dtype=np.int64)
        self._steps = np.zeros(num_envs, np.int64)
        self._paid = np.zeros(num_envs)
        self._has_ended = np.zeros(num_envs, np.bool_)

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._terms.encoding

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game in each slot, or in those of ``options["reset_mask"]``.

        One seed ``s`` gives slot ``i`` the seed ``s + i``.
        """
        seeds = slot_seeds(seed, self.num_envs)
        chosen = slots_to_reset(options, self.num_envs, is_first=not self._generators)
        slots = self._all[chosen]
        for slot in slots.tolist():
            if seeds[slot] is not None or slot not in self._generators:
                self._generators[slot] = np.random.default_rng(seeds[slot])
        self._start(slots)
        return self._batch.observations(self._all), self._infos(chosen)

    def step(self, actions: ArrayLike) -> tuple[Observation, Floats, Flags, Flags, dict[str, Any]]:
        """Make each learner's move, and the bots' moves after it."""
        batch, is_live = self._batch, ~self._has_ended
        if not self._generators or (
            self.autoreset_mode is AutoresetMode.DISABLED and not is_live.all()
        ):
            raise not_running()
        live = self._all[is_live]
        checked = checked_actions(actions, is_live, self.encoding.action_count)
        is_illegal = batch.choose(live, checked)
        if self._terms.on_illegal == "raise" and is_illegal.any():
            slot = int(is_illegal.argmax())
            self._refuse(slot, int(checked[slot]))
        batch.play(live)

        is_over = batch.is_over()
        earned = self._terms.earned(*np.array([batch.scores(), batch.is_won(), is_over], float))
        rewards = np.where(is_illegal, self._terms.forfeit, earned - self._paid)
        self._paid = earned
        self._steps += 1
        terminated = (is_over | is_illegal) & is_live
        truncated = batch.is_at_limit() & ~is_over & is_live
        if self._max_steps is not None:
            truncated |= (self._steps >= self._max_steps) & is_live
        is_done, infos = terminated | truncated, {}

        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._start(self._all[self._has_ended])
            self._has_ended = is_done
        elif is_done.any():
            infos = self._final_infos(is_done, is_illegal)
            self._start(self._all[is_done])
            is_illegal = np.zeros_like(is_illegal)
        infos |= self._infos(np.ones_like(is_done), is_illegal)
        return batch.observations(self._all), rewards, terminated, truncated, infos

    def action_masks(self) -> Flags:
        """Return whether each action is legal, with a row for each slot."""
        if not self._generators:
            raise not_running()
        return self._batch.masks(self._all).view(np.bool_)

    def _start(self, slots: Ints) -> None:
        if not len(slots):
            return
        players = self.encoding.players
        episodes = [draw_episode(self._generators[slot], players) for slot in slots.tolist()]
        if self._seat is not None:
            episodes = [(deals, dice, self._seat) for deals, dice, _ in episodes]
        self._batch.start(slots, episodes)
        self._steps[slots] = self._paid[slots] = self._has_ended[slots] = 0

    def _infos(self, chosen: Flags, is_illegal: Flags | None = None) -> dict[str, Any]:
        """Return some slots' infos as Gymnasium batches them: ``_key`` says who has ``key``."""
        infos = {
            "action_mask": self._batch.masks(self._all[chosen]),
            "is_success": self._batch.is_won() & chosen,
            "illegal_action": np.zeros_like(chosen) if is_illegal is None else is_illegal,
        }
        return infos | {f"_{key}": chosen.copy() for key in infos}

    def _final_infos(self, is_done: Flags, is_illegal: Flags) -> dict[str, Any]:
        slots, last = self._all[is_done], np.full(self.num_envs, None)
        for slot, observation in zip(slots, self._batch.observations(slots), strict=True):
            last[slot] = observation
        infos = {"final_obs": last, "final_info": self._infos(is_done, is_illegal)}
        return infos | {f"_{key}": is_done.copy() for key in infos}

    def _refuse(self, slot: int, action: int) -> None:
        """Raise the engine's error for an action that the kernel found illegal."""
        view = self._batch.view(slot)
        try:
            view.check(self.encoding.move(view, action))
        except IllegalMoveError as error:
            raise IllegalMoveError(error.reason, f"slot {slot}: {error}") from None
