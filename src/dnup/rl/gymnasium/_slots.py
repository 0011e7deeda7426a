"""Checks of what is given for every slot of a vector environment, made before any slot moves."""

from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup.rl._terms import plain_seed

Seeds: TypeAlias = SupportsIndex | Iterable[SupportsIndex | None] | None


def checked_actions(
    actions: ArrayLike, is_live: NDArray[np.bool_], action_count: int
) -> NDArray[np.int64]:
    """Return an action for each slot. A slot whose game has ended may have any integer."""
    try:
        array = np.asarray(actions)
    except ValueError:
        array = np.empty(0, object)
    # Among integers, NumPy would take a bool for one.
    has_bool = isinstance(actions, list | tuple) and {bool, np.bool_} & {*map(type, actions)}
    if array.dtype.kind not in "iu" or has_bool:
        raise InvalidTypeError(f"actions must be integers, not {checks.quote(actions)}")
    if array.shape != is_live.shape:
        raise InvalidValueError(
            f"actions must have the shape {is_live.shape}, one a slot, not {array.shape}"
        )
    if (is_outside := ((array < 0) | (array >= action_count)) & is_live).any():
        slot = is_outside.argmax()
        checks.integer(array[slot], f"the action of slot {slot}", 0, action_count - 1)
    return array.astype(np.int64)


def slots_to_reset(options: dict[str, Any] | None, slots: int, is_first: bool) -> NDArray[np.bool_]:
    """Return whether each slot is to start a game: all are, but for a ``reset_mask``."""
    if not options or "reset_mask" not in options:
        return np.ones(slots, np.bool_)
    chosen: NDArray[np.bool_] = checks.instance(options["reset_mask"], np.ndarray, "reset_mask")
    if chosen.dtype != np.bool_ or chosen.shape != (slots,) or not chosen.any():
        raise InvalidValueError(f"reset_mask must be {slots} bools, one a slot, and not all false")
    if is_first and not chosen.all():
        raise InvalidValueError("the first reset must be of every slot")
    return chosen


def slot_seeds(seed: Seeds, slots: int) -> list[int | None]:
    """Return a seed for each slot of a vector environment: ``s`` gives slot ``i`` ``s + i``."""
    if isinstance(seed, Iterable) and getattr(seed, "ndim", None) != 0:
        seeds = checks.items(seed, "seed", "seeds")
        if len(seeds) != slots:
            raise InvalidValueError(
                f"seed must be one seed, or {slots}, one a slot, not {len(seeds)}"
            )
        return [plain_seed(each) for each in seeds]
    first = plain_seed(seed)  # type: ignore[arg-type]
    return [None if first is None else first + slot for slot in range(slots)]
