"""The Gymnasium side of the native vector environment: seeds, resets, flags and infos."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from dnup._core.protocols import GameState
from dnup._encoding.encoding import Encoding
from dnup._encoding.fields import Observation
from dnup._encoding.unpickling import with_own_arrays
from dnup._kernel.slots import Slots
from dnup.bots import Bot
from dnup.rl import _spaces
from dnup.rl._arrays import Flags, Floats, Ints
from dnup.rl._terms import Terms, checked_actions, draw_episode, not_running, start_in
from dnup.rl.gymnasium._learner import checked_opponents
from dnup.rl.gymnasium._opponents import Opponents
from dnup.rl.gymnasium._slots import Seeds, slot_seeds, slots_to_reset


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
        self._games = Slots(num_envs, terms.encoding, terms.max_moves, terms.prizes)
        self._opponents = Opponents(self._games, opponents)
        self._streams: dict[int, tuple[np.random.Generator, int]] = {}
        self._all = self._games.all
        self._seats, self._steps = np.zeros((2, num_envs), np.int64)
        self._unpaid = np.zeros((num_envs, terms.encoding.players))
        self._has_ended = np.zeros(num_envs, np.bool_)
        self._is_running = False

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(with_own_arrays(attributes))

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._terms.encoding

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each slot's generator."""
        return tuple(self._stream(slot)[0] for slot in range(self.num_envs))

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each slot's generator."""
        return tuple(self._stream(slot)[1] for slot in range(self.num_envs))

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game in each slot, or in those of ``options["reset_mask"]``.

        One seed ``s`` gives slot ``i`` the seed ``s + i``. Each goes on from ``options["state"]``,
        if there is one.
        """
        seeds, start = slot_seeds(seed, self.num_envs), start_in(options, self.encoding)
        with self._games.lock:
            chosen = slots_to_reset(options, self.num_envs, is_first=not self._is_running)
            slots = self._all[chosen]
            for slot in slots.tolist():
                if seeds[slot] is not None:
                    self._streams[slot] = seeding.np_random(seeds[slot])
            self._start(slots, start)
            return self._report(chosen, np.zeros_like(chosen))

    def step(self, actions: ArrayLike) -> tuple[Observation, Floats, Flags, Flags, dict[str, Any]]:
        """Make each learner's move, and the bots' moves after it."""
        with self._games.lock:
            return self._step(actions)

    def _step(self, actions: ArrayLike) -> tuple[Observation, Floats, Flags, Flags, dict[str, Any]]:
        games, is_live = self._games, ~self._has_ended
        if not self._is_running or (
            self.autoreset_mode is AutoresetMode.DISABLED and not is_live.all()
        ):
            raise not_running()
        live = self._all[is_live]
        checked = checked_actions(actions, self.num_envs, self.encoding.action_count, is_live)
        if not games.choose(live, checked) and self._terms.on_illegal == "raise":
            games.refuse(live, checked)
        is_illegal = games.is_illegal() & is_live
        self._play(live)

        rewards = np.where(is_illegal, self._terms.forfeit, self._unpaid[self._all, self._seats])
        self._unpaid.fill(0)
        self._steps += 1
        is_over = games.is_over()
        terminated = (is_over | is_illegal) & is_live
        truncated = games.is_at_limit() & ~is_over & is_live
        if self._max_steps is not None:
            truncated |= (self._steps >= self._max_steps) & is_live
        is_done, finals = terminated | truncated, {}

        if self.autoreset_mode is not AutoresetMode.SAME_STEP:
            self._start(self._all[self._has_ended])
            self._has_ended = is_done
        elif is_done.any():
            finals = self._final_infos(is_done, is_illegal)
            self._start(self._all[is_done])
            is_illegal = np.zeros_like(is_illegal)
        observations, infos = self._report(np.ones_like(is_done), is_illegal)
        return observations, rewards, terminated, truncated, finals | infos

    def action_masks(self) -> Flags:
        """Return whether each action is legal, with a row for each slot."""
        with self._games.lock:
            if not self._is_running:
                raise not_running()
            return self._games.masks(self._seats).view(np.bool_)

    def set_opponents(self, opponents: Bot | Iterable[Bot]) -> None:
        """Let other bots make the opponents' moves in every slot, from the next step on."""
        bots = checked_opponents(opponents, self.encoding.players - 1)
        with self._games.lock:
            self._opponents = Opponents(self._games, bots)

    def render(self) -> tuple[Any, ...]:
        """Return ``None`` for each slot, as environments without a ``render_mode`` do."""
        return (None,) * self.num_envs

    def _stream(self, slot: int) -> tuple[np.random.Generator, int]:
        if slot not in self._streams:
            self._streams[slot] = seeding.np_random()
        return self._streams[slot]

    def _start(self, slots: Ints, start: GameState[Any] | None = None) -> None:
        if not len(slots):
            return
        games, players = self._games, self.encoding.players
        episodes = [draw_episode(self._stream(slot)[0], players) for slot in slots.tolist()]
        seeds, dice, seats = zip(*episodes, strict=True)
        if start is None:
            games.start(slots, seeds)
        else:
            games.load(slots, start)
            seats = (start.to_move,)
        self._seats[slots] = seats if self._seat is None else self._seat
        games.episodes["seat"] = self._seats
        games.positions["rng"][slots] = np.array(dice, np.uint64).view(np.int64)
        self._steps[slots] = self._unpaid[slots] = self._has_ended[slots] = 0
        self._opponents.forget(slots)
        self._play(slots)

    def _play(self, slots: Ints) -> None:
        # A policy that raises leaves games in another seat's turn, where they cannot go on.
        self._is_running = False
        self._opponents.play(slots, self._unpaid)
        self._is_running = True

    def _report(self, chosen: Flags, is_illegal: Flags) -> tuple[Observation, dict[str, Any]]:
        """Return every slot's observation, and the infos of some."""
        observations, masks = self._games.seen(self._all, self._seats)
        masks[~chosen] = 0
        return observations, self._infos(chosen, masks, is_illegal)

    def _infos(self, chosen: Flags, masks: NDArray[np.int8], is_illegal: Flags) -> dict[str, Any]:
        """Return some slots' infos as Gymnasium batches them: ``_key`` says who has ``key``."""
        is_won = (self._games.positions["winner"] == self._seats) & chosen
        infos = {"action_mask": masks, "is_success": is_won, "illegal_action": is_illegal}
        return infos | {f"_{key}": chosen.copy() for key in infos}

    def _final_infos(self, is_done: Flags, is_illegal: Flags) -> dict[str, Any]:
        slots, last = self._all[is_done], np.full(self.num_envs, None)
        masks = np.zeros((self.num_envs, self.encoding.action_count), np.int8)
        observations, masks[slots] = self._games.seen(slots, self._seats[slots])
        for slot, observation in zip(slots, observations, strict=True):
            last[slot] = observation
        infos = {"final_obs": last, "final_info": self._infos(is_done, masks, is_illegal)}
        return infos | {f"_{key}": is_done.copy() for key in infos}
