"""The native vector environment's opponents: bots that the kernel plays, and policies."""

import warnings
from collections.abc import Sequence
from copy import deepcopy

import numpy as np

from dnup._core.errors import InvalidValueError
from dnup._encoding.fields import Observation
from dnup._kernel import loops
from dnup._kernel.slots import Slots
from dnup.bots import Bot, HeuristicBot, NeuralBot, RandomBot
from dnup.rl._arrays import Flags, Floats, Ints
from dnup.rl._policy_bot import Model, PolicyBot
from dnup.rl._terms import checked_actions

# A subclass of a bot may play differently, so only these very types count.
DRIVERS: dict[type, int] = {
    RandomBot: loops.RANDOM,
    HeuristicBot: loops.HEURISTIC,
    NeuralBot: loops.NEURAL,
    PolicyBot: loops.CALLER,
}


class Opponents:
    """The bots in the seats after each slot's learner."""

    def __init__(self, games: Slots, bots: Sequence[Bot]) -> None:
        self._games = games
        # For each policy, whether it has each seat, counted from the learner's.
        self._seats: dict[PolicyBot, Flags] = {}
        for ahead, bot in enumerate(bots, 1):
            if type(bot) not in DRIVERS:
                names = ", ".join(kind.__name__ for kind in DRIVERS)
                raise InvalidValueError(
                    f"the kernel seats only {names}, not {type(bot).__name__}: "
                    "make a new environment for that bot"
                )
            if isinstance(bot, PolicyBot):
                if bot.encoding not in (None, games.encoding):
                    raise InvalidValueError(
                        f"the policy is for {bot.encoding}, and the games are {games.encoding}"
                    )
                self._seats.setdefault(bot, np.zeros(len(bots) + 1, np.bool_))[ahead] = True
        self._batched = {bot for bot in self._seats if bot.batched or isinstance(bot.policy, Model)}
        # A policy that takes one row may remember its game, so each seat of a game has a copy.
        self._copies: dict[int, dict[int, PolicyBot]] = {}
        games.drive([loops.CALLER, *(DRIVERS[type(bot)] for bot in bots)])

    def forget(self, slots: Ints) -> None:
        """Let the games that start in these slots have fresh copies."""
        for slot in slots.tolist() if self._copies else ():
            self._copies.pop(slot, None)

    def play(self, slots: Ints, rewards: Floats) -> None:
        """Play on in some slots until each has ended or its learner has to choose."""
        games, episodes = self._games, self._games.episodes
        games.advance(slots, rewards)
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
            games.advance(slots, rewards)

    def _actions(self, bot: PolicyBot, slots: Ints) -> Ints | list[int]:
        seats = self._games.episodes["mover"][slots]
        observations, bytes_ = self._games.seen(slots, seats)
        masks = bytes_.view(np.bool_)
        if bot in self._batched:
            try:
                return bot._actions(observations, masks)
            except Exception as error:
                if bot.batched:
                    raise
                # A model need not take many rows. If it fails on one too, that is raised.
                actions = self._row_by_row(bot, slots, seats, observations, masks)
                warnings.warn(f"asking a model row by row, slowly: {error}", stacklevel=2)
                self._batched.remove(bot)
                return actions
        return self._row_by_row(bot, slots, seats, observations, masks)

    def _row_by_row(
        self, bot: PolicyBot, slots: Ints, seats: Ints, observations: Observation, masks: Flags
    ) -> list[int]:
        actions = []
        for row, (slot, seat) in enumerate(zip(slots.tolist(), seats.tolist(), strict=True)):
            copies = self._copies.setdefault(slot, {})
            if seat not in copies:
                copies[seat] = deepcopy(bot)
            actions.append(copies[seat]._action(observations[row], masks[row]))
        return actions
