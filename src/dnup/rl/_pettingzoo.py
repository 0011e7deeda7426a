"""The PettingZoo environment: an agent in every seat."""

import logging
from typing import Any, SupportsIndex

import numpy as np
from pettingzoo import AECEnv

# isort: split
from gymnasium import spaces

from dnup import _kernel
from dnup._core import checks
from dnup._core.errors import IllegalMoveError, InvalidValueError, MissingExtraError
from dnup._core.protocols import GameState
from dnup._encoding.encoding import Encoding, codec_of
from dnup._encoding.fields import Observation
from dnup.rl._episodes import Table, Task, draw_episode, not_running, plain_seed, start_in
from dnup.rl._rendering import RenderMode, checked_render_mode, render_modes, rendered


def _quickest_table() -> type[Table]:
    if error := _kernel.obstacle():
        if not isinstance(error, MissingExtraError):
            logging.getLogger("dnup").warning("Playing without the compiled kernel: %s.", error)
        return Table
    from dnup.rl._native import NativeTable  # It needs Numba.

    return NativeTable


class TableEnv(AECEnv):  # type: ignore[misc]
    """One game between agents. A seat that is out of a round waits, and is not terminated."""

    def __init__(self, task: Task, render_mode: RenderMode | None) -> None:
        super().__init__()
        self._task = task
        encoding = task.encoding
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {
            "name": f"{encoding.game}_v{encoding.version}",
            "render_modes": render_modes(),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(encoding.players)]
        self.agents: list[str] = []
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(*encoding.bounds(), dtype=np.float32),
                action_mask=spaces.Box(0, 1, (encoding.action_count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {
            agent: spaces.Discrete(encoding.action_count) for agent in self.possible_agents
        }
        low, high = (np.tile(bound, encoding.players) for bound in encoding.bounds())
        self.state_space = spaces.Box(low, high, dtype=np.float32)
        self.np_random = np.random.default_rng()
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._no_rewards = dict.fromkeys(self.possible_agents, 0.0)
        # Views come from the engine, so an environment that renders gains nothing by the kernel.
        self._new_table = Table if self.render_mode else _quickest_table()
        self._table: Table | None = None

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._task.encoding

    @property
    def game_state(self) -> GameState[Any]:
        """The game, with all its secrets: for logs and tests, not for a policy."""
        return self._dealt().state()

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return an agent's space of ``observation`` and ``action_mask``."""
        return self.observation_spaces[self.possible_agents[self._seat_of(agent)]]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        """Return an agent's space of actions."""
        return self.action_spaces[self.possible_agents[self._seat_of(agent)]]

    def reset(self, seed: SupportsIndex | None = None, options: object = None) -> None:
        """Deal a new game, or go on from ``options["state"]``.

        Without a seed, the last seed's stream goes on.
        """
        start = start_in(options, self.encoding)
        if seed is not None:
            self.np_random = np.random.default_rng(plain_seed(seed))
        deals, _, _ = draw_episode(self.np_random, self.encoding.players)
        start = start or codec_of(self.encoding).new_game(deals)
        self._table = table = self._new_table(self._task, start)
        self.agents = agents = list(self.possible_agents)
        self.agent_selection = agents[table.to_move]
        self._skip_agent_selection = None
        self.rewards = self._no_rewards.copy()
        self._cumulative_rewards = self._no_rewards.copy()
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, bool]] = {agent: {} for agent in agents}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        """Return an agent's ``observation`` and ``action_mask``, from its view alone."""
        observation, mask = self._dealt().seen_by(self._seat_of(agent))
        return {"observation": observation, "action_mask": mask}

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, bool]]:
        """Return the selected agent's observation, reward, flags and info."""
        if not self.agents:
            raise not_running()
        return super().last(observe)  # type: ignore[no-any-return]

    def state(self) -> Observation:
        """Return every seat's observation, end to end, for a centralised critic."""
        return np.concatenate([self.observe(a)["observation"] for a in self.possible_agents])

    def step(self, action: SupportsIndex | None) -> None:
        """Make the selected agent's move. An agent that is done steps with ``None``."""
        if not self.agents:
            raise not_running()
        agent, task, table = self.agent_selection, self._task, self._dealt()
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise InvalidValueError(f"{agent} is done, so its only action is None")
            self._was_dead_step(None)
            return

        before, is_forfeit = table.scores, False
        try:
            table.play(action)
        except IllegalMoveError:
            if task.on_illegal == "raise":
                raise
            is_forfeit = True
        self._cumulative_rewards[agent] = 0.0
        self.rewards = self._no_rewards.copy()
        is_over = table.winner is not None
        if is_over or table.scores != before:
            for other, seat in self._seats.items():
                paid = task.earned(float(before[seat]), False, False)
                self.rewards[other] = table.earned(seat) - paid
            self._accumulate_rewards()
        if is_forfeit:
            self.rewards[agent] = self._cumulative_rewards[agent] = task.forfeit
            self.infos[agent] = {"illegal_action": True}
        if is_over or is_forfeit:
            self.terminations = dict.fromkeys(self.agents, True)
        elif table.has_ended:
            self.truncations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.possible_agents[table.to_move]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | Any | None:
        """Return or print what a spectator sees."""
        return rendered(self.game_state.public_view(), self.render_mode)

    def close(self) -> None:
        """Do nothing: the environment holds no resource."""

    def _dealt(self) -> Table:
        if self._table is None:
            raise not_running()
        return self._table

    def _seat_of(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            raise InvalidValueError(
                f"there is no agent {checks.quote(agent)}: "
                f"they are player_0 to {self.possible_agents[-1]}"
            ) from None
