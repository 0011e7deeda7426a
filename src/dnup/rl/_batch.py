"""Many games on the kernel, with the caller in every seat."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from itertools import combinations
from random import Random
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike

from dnup import _kernel
from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidValueError
from dnup._core.game import GameName
from dnup._core.protocols import GameState, GameView
from dnup._encoding.encoding import AnyRules, Encoding, codec_of
from dnup._encoding.fields import Ints, Mask
from dnup.bots import Bot, NeuralBot, SearchBot
from dnup.rl._arrays import Afterstates, Step
from dnup.rl._episodes import (
    DRIVERS,
    MAX_MOVES,
    Reward,
    Task,
    checked_actions,
    checked_start,
    not_running,
)


@final
class Batch:
    """So many games at once, each in a *slot*. It needs the ``fast`` extra, and no framework.

    Its work is done without the GIL, so threads with a batch each run side by side. Threads that
    share a batch take turns.

    >>> batch = Batch("luz", players=3, size=256, seed=1)
    >>> step = batch.reset()
    >>> step = batch.step(step.masks.argmax(axis=1))
    >>> step.observations.shape, int(step.seats[0])
    ((256, 388), 1)

    :param size: The number of slots.
    :param seed: Fixes the games of each slot, whatever the moves and the size. ``None`` draws one.
    :param rules: That game's ``Rules``, by default the published ones.
    :param reward: ``"win"`` or ``"points"``, as in :func:`pettingzoo_env`.
    :param max_moves: A game is truncated after so many moves in its slot.
    """

    def __init__(
        self,
        game: GameName = "dnup",
        players: SupportsIndex = 4,
        *,
        size: SupportsIndex,
        seed: SupportsIndex | None = None,
        rules: AnyRules | None = None,
        reward: Reward = "win",
        max_moves: SupportsIndex = MAX_MOVES,
    ) -> None:
        encoding = Encoding(game, players, rules=rules)
        task, size = Task(encoding, reward, max_moves), checks.integer(size, "size", 1)
        seed = checked_seed(seed)
        _kernel.require()
        from dnup._kernel.slots import Slots  # It loads Numba.

        self._slots = Slots(size, encoding, task.max_moves, task.prizes)
        words = np.random.SeedSequence(seed).generate_state(size, np.uint64).view(np.int64)
        self._slots.episodes["rng"], self._slots.positions["rng"] = words, ~words
        self._rng, self._is_running = Random(seed), False
        self._forms: dict[str, tuple[tuple[int, ...], type[Any]]] = {
            "observations": ((size, encoding.observation_size), np.float32),
            "masks": ((size, encoding.action_count), np.int8),
            "seats": ((size,), np.int64),
            "rewards": ((size, encoding.players), np.float64),
            "accrued": ((size, encoding.players), np.float64),
            "terminated": ((size,), np.bool_),
            "truncated": ((size,), np.bool_),
        }

    @property
    def encoding(self) -> Encoding:
        """What the observations and actions mean."""
        return self._slots.encoding

    @property
    def size(self) -> int:
        """The number of slots."""
        return len(self._slots.all)

    def reset(self, states: Iterable[GameState[Any]] | None = None) -> Step:
        """Start a new game in each slot, or go on from one unfinished state for each.

        A state keeps the deals that it has to come. Loading states is slow.
        """
        if states is None:
            return self._started(None)
        given = checks.items(states, "states", "states")
        if len(given) != self.size:
            raise InvalidValueError(f"states must be {self.size}, one a slot, not {len(given)}")
        for slot, state in enumerate(given):
            checked_start(state, self.encoding, f"the state of slot {slot}")
        return self._started(None, given)

    def sample(self, view: GameView[Any]) -> Step:
        """Fill each slot with its own draw of a state that gives this view, as ``view.sample``.

        The draws come from the view and the batch's own random numbers, so a search may play in
        them. Each call draws anew.
        """
        self.encoding._check(view)
        if view.is_over or getattr(view, "awaits_deal", False):
            raise InvalidValueError("the view's round is over, so there is no move to make in it")
        return self._started(view)

    def step(self, actions: ArrayLike, *, out: Step | None = None) -> Step:
        """Make one move in each slot. A game that ends is replaced by a new one.

        :param out: An earlier step, to be overwritten and returned in place of new arrays; or a
            :class:`Step` of your own, whose arrays are contiguous and do not overlap.
        :raises IllegalMoveError: naming the first slot whose action is illegal. No game moves.
        """
        slots = self._slots
        with self._in_play():
            checked = checked_actions(actions, len(slots.all), self.encoding.action_count)
            step = self._blank() if out is None else self._checked(out)
            if not slots.choose(slots.all, checked):
                slots.refuse(slots.all, checked)
            return self._advanced(step)

    def hands(self) -> Mask:
        """Return every seat's cards, for a central critic. Keep these secrets from a policy.

        By slot and by seat from 0, the ``int8`` array counts each of ``encoding.cards``.
        """
        with self._in_play():
            return self._slots.hands()

    def actions_of(self, bot: Bot) -> Ints:
        """Return the action that a built-in bot chooses from the mover's view in each slot.

        No game moves. What the bot leaves to chance follows from the batch's seed.

        :param bot: A ``RandomBot``, ``HeuristicBot``, ``SearchBot`` or ``NeuralBot``.
        """
        encoding, kinds = self.encoding, (*DRIVERS[1:], SearchBot)
        if type(bot) not in kinds:
            names = ", ".join(f"{kind.__name__}()" for kind in kinds)
            raise checks.wrong_type(bot, "bot", f"one of {names} (ask any other about states())")
        with self._in_play():
            if isinstance(bot, SearchBot):  # Its playouts take far longer than making the views.
                views = [state.view(state.to_move) for state in self.states()]
                return np.array([encoding.action(view, bot(view, self._rng)) for view in views])
            brain = bot._brain(encoding.game, encoding.rules) if type(bot) is NeuralBot else None
            return self._slots.suggest(self._slots.all, DRIVERS.index(type(bot)), brain)

    def afterstates(self) -> Afterstates:
        """Return the position after each legal move of dnup, for a value network to choose by.

        No game moves, and nothing is shown that the mover could not work out from its view.
        """
        if not self._slots.arrays.HAS_AFTERSTATES:
            raise InvalidValueError(
                f"{codec_of(self.encoding).game.title} has no afterstates: "
                "they would show the mover its own hidden cards"
            )
        with self._in_play():
            return Afterstates(**self._slots.look_ahead())

    def states(self) -> tuple[GameState[Any], ...]:
        """Return the engine's state of each slot, with all its secrets. This is slow."""
        with self._in_play():
            return tuple(map(self._slots.state, range(self.size)))

    def _in_play(self) -> AbstractContextManager[bool]:
        """Return the lock of games that have been started."""
        if not self._is_running:
            raise not_running()
        return self._slots.lock

    def _started(self, view: GameView[Any] | None, states: Sequence[GameState[Any]] = ()) -> Step:
        """Begin with some states, or else with samples of a view, or else with new games."""
        slots = self._slots
        with slots.lock:
            for slot, state in enumerate(states):
                slots.load(slots.all[slot : slot + 1], state)
            if not states:
                slots.scatter(view)
            slots.episodes["accrued"], self._is_running = 0, True
            return self._advanced(self._blank())

    def _advanced(self, step: Step) -> Step:
        slots = self._slots
        step.rewards.fill(0)
        slots.advance(slots.all, step.rewards)
        told = step.rewards, step.accrued, step.seats, step.terminated, step.truncated
        slots.report(told, step.observations, step.masks)
        return step

    def _blank(self) -> Step:
        return Step(**{name: np.empty(*form) for name, form in self._forms.items()})

    def _checked(self, out: Step) -> Step:
        """Return arrays that the kernel, which checks no index, can write into."""
        checks.instance(out, Step, "out")
        owners = set()
        for name, (shape, dtype) in self._forms.items():
            array = getattr(out, name)
            fits = isinstance(array, np.ndarray) and array.shape == shape and array.dtype == dtype
            if not (fits and array.flags.carray):
                raise InvalidValueError(
                    f"out.{name} must be a writable, contiguous {dtype.__name__} array "
                    f"of the shape {shape}"
                )
            if array.flags.owndata:
                owners.add(id(array))
        if len(owners) < len(self._forms):  # Else none can overlap, and asking is slow.
            for one, other in combinations(self._forms, 2):
                if np.may_share_memory(getattr(out, one), getattr(out, other)):
                    raise InvalidValueError(f"out.{one} and out.{other} must not share memory")
        return out

    def __repr__(self) -> str:
        return f"<Batch game={self.encoding.game} players={self.encoding.players} size={self.size}>"
