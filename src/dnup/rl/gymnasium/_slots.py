"""Checks of what is given for every slot of a vector environment, made before any slot moves."""

from collections.abc import Iterable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup.rl._terms import plain_seed

Seeds: TypeAlias = SupportsIndex | Iterable[SupportsIndex | None] | None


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
