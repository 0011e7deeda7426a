"""The arrays that learning works with, and the named parts of an observation."""

from math import prod
from typing import Any, TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from dnup._core.values import Immutable

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]
Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


@attrs.frozen(kw_only=True)
class Field(Immutable):
    """A part of an observation: ``observation[field.start : field.stop].reshape(field.shape)``."""

    start: int
    """The index of its first entry."""

    shape: tuple[int, ...]
    """Its axes. The last one varies fastest."""

    low: float
    """No entry is less."""

    high: float
    """No entry is more."""

    @property
    def stop(self) -> int:
        """The index after its last entry."""
        return self.start + prod(self.shape)


def with_own_arrays(attributes: dict[str, Any]) -> dict[str, Any]:
    """Return attributes with each array copied: Ray and joblib unpickle arrays as read-only."""
    return {
        name: np.array(value) if isinstance(value, np.ndarray) else value
        for name, value in attributes.items()
    }
