"""The environments on the kernel, which give the engine's values. Importing this needs Numba."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.protocols import GameState
from dnup._encoding.encoding import Encoding, codec_of
from dnup._encoding.fields import Flags, Floats, Ints, Mask, Observation, with_own_arrays
from dnup._kernel import loops
from dnup._kernel.common import GAME_OVER, ILLEGAL, ROUND_OVER
from dnup._kernel.learned import Brain
from dnup._kernel.slots import Slots
from dnup.bots import Bot, NeuralBot
from dnup.rl import _episodes
from dnup.rl._episodes import DRIVERS, Seeds, Table, Task, checked_actions, not_running
from dnup.rl._policy_bot import PolicyBot


class NativeTable(Table):
    """A table that is played by actions alone. The engine catches up only when it is asked."""

    def __init__(self, task: Task, state: GameState[Any]) -> None:
        super().__init__(task, state)
        encoding = task.encoding
        self._slots = slots = Slots(1, encoding, max_moves=1, prizes=(0, 0, 0))  # It only deals.
        slots.load(slots.all, state)
        self._sizes = encoding.observation_size, encoding.action_count
        self._unmade: list[int] = []

    def state(self) -> GameState[Any]:
        with self._slots.lock:
            actions = codec_of(self._task.encoding).actions
            for action in self._unmade:
                self._state = self._state.apply(actions[self._state.to_move].moves[action])
            self._unmade.clear()
            return self._state

    def seen_by(self, seat: int) -> tuple[Observation, Mask]:
        observation, mask = np.zeros(self._sizes[0], np.float32), np.zeros(self._sizes[1], np.int8)
        slots = self._slots
        with slots.lock:
            loops.look_at_one(slots.episodes, slots.setups, seat, observation, mask)
        return observation, mask

    def play(self, action: object) -> None:
        slots = self._slots
        with slots.lock:
            number = checks.integer(action, "an action", 0, self._sizes[1] - 1)
            seat, has_news = loops.act(slots.episodes, slots.setups, number)
            if seat == ILLEGAL:
                codec_of(slots.encoding).refuse(self.state(), number)
            self._unmade.append(number)
            self.to_move, self._moves_left = seat, self._moves_left - 1
            if not has_news:
                return
            position = slots.positions[0]
            self.scores = tuple(position["scores"][: len(self.scores)].tolist())
            if position["phase"] == GAME_OVER:
                self.winner = int(position["winner"])
            elif position["phase"] == ROUND_OVER:
                slots.advance(slots.all, np.zeros((1, len(self.scores))))
                self.to_move = int(slots.episodes["mover"][0])


class Opponents:
    """The bots in the seats after each slot's learner.

    The kernel's loop seats one network. Any other is asked for its actions, as a policy is.
    """

    def __init__(self, games: Slots, bots: Sequence[Bot]) -> None:
        self._games, drivers = games, [loops.CALLER] * (len(bots) + 1)
        self._neural = next((bot for bot in bots if isinstance(bot, NeuralBot)), None)
        # For each bot that is asked, whether it has each seat, counted from the learner's.
        self._seats: dict[PolicyBot | NeuralBot, Flags] = {}
        for ahead, bot in enumerate(bots, 1):
            if type(bot) not in DRIVERS:
                names = ", ".join(kind.__name__ for kind in DRIVERS)
                raise InvalidValueError(
                    f"the kernel seats only {names}, not {type(bot).__name__}: "
                    "make a new environment for that bot"
                )
            if isinstance(bot, PolicyBot) and bot.encoding not in (None, games.encoding):
                raise InvalidValueError(
                    f"the policy is for {bot.encoding}, and the games are {games.encoding}"
                )
            if isinstance(bot, NeuralBot):
                self._brain(bot)  # It refuses a network of the other game.
            if isinstance(bot, PolicyBot | NeuralBot) and bot != self._neural:
                self._seats.setdefault(bot, np.zeros(len(drivers), np.bool_))[ahead] = True
            else:
                drivers[ahead] = DRIVERS.index(type(bot))
        # A policy that takes one row may remember its game, so each seat of a game has a copy.
        self._copies: dict[int, dict[int, PolicyBot]] = {}
        games.drive(drivers)

    def _brain(self, bot: NeuralBot) -> Brain:
        return bot._brain(self._games.encoding.game, self._games.encoding.rules)

    def forget(self, slots: Ints) -> None:
        """Let the games that start in these slots have fresh copies."""
        for slot in slots.tolist() if self._copies else ():
            self._copies.pop(slot, None)

    def play(self, slots: Ints, rewards: Floats) -> None:
        """Play on in some slots until each has ended or its learner has to choose."""
        games, episodes = self._games, self._games.episodes
        brain = self._brain(self._neural) if self._neural else None
        games.advance(slots, rewards, brain)
        while self._seats:
            ahead = (episodes["mover"] - episodes["seat"]) % games.encoding.players
            slots = slots[((ahead != 0) & ~games.is_over() & ~games.is_at_limit())[slots]]
            if not len(slots):
                return
            actions = np.zeros_like(games.all)
            for bot, has_seat in self._seats.items():
                if len(own := slots[has_seat[ahead[slots]]]):
                    actions[own] = self._actions(bot, own)
            try:
                actions = checked_actions(actions, len(actions), games.encoding.action_count)
                if not games.choose(slots, actions):
                    games.refuse(slots, actions)
            except InvalidValueError as error:
                error.add_note("An opponent's policy chose this action, and not the learner.")
                raise
            games.advance(slots, rewards, brain)

    def _actions(self, bot: PolicyBot | NeuralBot, slots: Ints) -> Ints | list[int]:
        if isinstance(bot, NeuralBot):
            return self._games.suggest(slots, loops.NEURAL, self._brain(bot))
        seats = self._games.episodes["mover"][slots]
        observations, bytes_ = self._games.seen(slots, seats)
        masks = bytes_.view(np.bool_)
        if bot._takes_rows:
            return bot._actions(observations, masks)
        actions = []
        for row, (slot, seat) in enumerate(zip(slots.tolist(), seats.tolist(), strict=True)):
            copies = self._copies.setdefault(slot, {})
            if seat not in copies:
                copies[seat] = deepcopy(bot)
            actions.append(copies[seat]._action(observations[row], masks[row]))
        return actions


class NativeVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Returns what a ``SyncVectorEnv`` of plain environments would, from compiled code."""

    def __init__(
        self,
        num_envs: int,
        task: Task,
        opponents: Sequence[Bot],
        seat: int | None,
        autoreset_mode: AutoresetMode,
        max_episode_steps: int | None,
    ) -> None:
        self.num_envs = num_envs
        self.metadata = {"autoreset_mode": autoreset_mode, "render_modes": []}
        self.autoreset_mode = autoreset_mode
        self.single_observation_space = spaces.Box(*task.encoding.bounds(), dtype=np.float32)
        self.single_action_space = spaces.Discrete(task.encoding.action_count)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._task, self._seat, self._max_steps = task, seat, max_episode_steps
        self._games = Slots(num_envs, task.encoding, task.max_moves, task.prizes)
        self._opponents = Opponents(self._games, opponents)
        self._streams: dict[int, tuple[np.random.Generator, int]] = defaultdict(seeding.np_random)
        self._all = self._games.all
        self._seats, self._steps = np.zeros((2, num_envs), np.int64)
        self._unpaid = np.zeros((num_envs, task.encoding.players))
        self._has_ended = np.zeros(num_envs, np.bool_)
        self._is_running = False

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        vars(self).update(with_own_arrays(attributes))

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._task.encoding

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """Each slot's generator."""
        return tuple(self._streams[slot][0] for slot in range(self.num_envs))

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """The seed of each slot's generator."""
        return tuple(self._streams[slot][1] for slot in range(self.num_envs))

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game in each slot, or in those of ``options["reset_mask"]``.

        One seed ``s`` gives slot ``i`` the seed ``s + i``. Each goes on from ``options["state"]``,
        if there is one.
        """
        seeds = _episodes.slot_seeds(seed, self.num_envs)
        start = _episodes.start_in(options, self.encoding)
        with self._games.lock:
            chosen = _episodes.slots_to_reset(options, self.num_envs, not self._is_running)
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
        if not games.choose(live, checked) and self._task.on_illegal == "raise":
            games.refuse(live, checked)
        is_illegal = games.is_illegal() & is_live
        self._play(live)

        rewards = np.where(is_illegal, self._task.forfeit, self._unpaid[self._all, self._seats])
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
            return self._games.seen(self._all, self._seats, only_masks=True)[1].view(np.bool_)

    def set_opponents(self, opponents: Bot | Iterable[Bot]) -> None:
        """Let other bots make the opponents' moves in every slot, from the next step on."""
        bots = _episodes.checked_opponents(opponents, self.encoding.players - 1)
        with self._games.lock:
            self._opponents = Opponents(self._games, bots)

    def render(self) -> tuple[Any, ...]:
        """Return ``None`` for each slot, as environments without a ``render_mode`` do."""
        return (None,) * self.num_envs

    def _start(self, slots: Ints, start: GameState[Any] | None = None) -> None:
        if not len(slots):
            return
        games, players = self._games, self.encoding.players
        draws = [_episodes.draw_episode(self._streams[at][0], players) for at in slots.tolist()]
        seeds, dice, seats = zip(*draws, strict=True)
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

    def _infos(self, chosen: Flags, masks: Mask, is_illegal: Flags) -> dict[str, Any]:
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
