"""From a trained policy to a bot."""

from collections.abc import Callable
from copy import deepcopy
from inspect import signature
from random import Random
from typing import Protocol, SupportsIndex, final, runtime_checkable

import attrs
import numpy as np

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.protocols import GameView, MoveT
from dnup._encoding.encoding import Encoding, encoding_for
from dnup._encoding.fields import Flags, Ints, Observation
from dnup.bots._base import BothGames, moves_to_choose


@runtime_checkable
class Model(Protocol):
    """sb3-contrib's ``MaskablePPO``, or its ``policy``."""

    def predict(
        self, observation: Observation, *, deterministic: bool, action_masks: Flags
    ) -> tuple[object, object]:
        """Return an action, and the state of a recurrent policy."""


@final
@attrs.frozen(eq=False)
class PolicyBot(BothGames):
    """A bot that plays a trained policy's action, and raises if that action is illegal.

    Copies of the bot share a model or a batched policy, so a game does not pay for copying a
    network. Any other policy is copied, as a bot is. One that samples needs the game's ``rng``:
    write it as a plain bot on an :class:`Encoding`.

    >>> import dnup, random
    >>> bot = PolicyBot(lambda observation, mask: mask.nonzero()[0][-1])
    >>> state = dnup.new_game(players=4, seed=1)
    >>> bot(state.view(state.to_move), random.Random(0))
    Rotate()

    :param policy: A ``MaskablePPO`` model or its ``policy``, which then plays its most likely
        action; or any function from an observation and a ``bool`` mask to an action.
    :param encoding: What the policy was trained on, so that a view of any other game is refused.
        Left out, it is the encoding that fits each view.
    :param batched: Whether the function takes a row for each of many games, and returns an array
        of actions. The vector environment then calls it once for all its slots, as it does a model.
    """

    policy: Model | Callable[[Observation, Flags], SupportsIndex]
    encoding: Encoding | None = None
    batched: bool = attrs.field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        checks.flag(self.batched, "batched")
        given: object = self.policy
        if isinstance(given, type) or not (isinstance(given, Model) or callable(given)):
            raise InvalidTypeError(
                "a policy is a model with a predict method, or a function of an observation "
                f"and a mask, not {checks.quote(self.policy)}"
            )
        if isinstance(given, Model):
            try:
                signature(given.predict).bind(None, deterministic=True, action_masks=None)
            except TypeError:
                raise InvalidTypeError(
                    "this model's predict takes no action_masks, so it would move illegally: "
                    "use MaskablePPO, or pass a function of an observation and a mask"
                ) from None
        if self.encoding is not None:
            checks.instance(self.encoding, Encoding, "encoding")

    def __deepcopy__(self, memo: dict[int, object]) -> "PolicyBot":
        return self if self._takes_rows else PolicyBot(deepcopy(self.policy, memo), self.encoding)

    @property
    def _takes_rows(self) -> bool:
        return self.batched or isinstance(self.policy, Model)

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return the policy's move for the seat whose view this is."""
        moves_to_choose(view, rng)
        encoding = self.encoding or encoding_for(view)
        observation, mask = encoding.observe(view), encoding.mask(view).view(np.bool_)
        move = encoding.move(view, self._action(observation, mask))
        view.check(move)
        return move

    def _ask(self, observation: Observation, mask: Flags) -> object:
        if isinstance(self.policy, Model):
            return self.policy.predict(observation, deterministic=True, action_masks=mask)[0]
        return self.policy(observation, mask)

    def _action(self, observation: Observation, mask: Flags) -> int:
        if self.batched:
            return int(self._actions(observation[None], mask[None])[0])
        return checks.integer(self._ask(observation, mask), "the policy's action", 0, len(mask) - 1)

    def _actions(self, observations: Observation, masks: Flags) -> Ints:
        actions = np.asarray(self._ask(observations, masks))
        if actions.shape != (len(masks),) or actions.dtype.kind not in "iu":
            raise InvalidValueError(
                f"a model or a batched policy must return integers of the shape {(len(masks),)}, "
                f"one a row, not {actions.dtype} of the shape {actions.shape}: "
                "give one that takes a single row as a plain function"
            )
        return actions
