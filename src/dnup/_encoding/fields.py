"""The named parts of an observation."""

from collections.abc import Mapping
from math import prod
from typing import TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from dnup._core.values import Immutable

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]

Extent: TypeAlias = tuple[tuple[int, ...], float, float]
"""A field's shape, and the least and the most that its entries can be."""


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


def laid_out(extents: Mapping[str, Extent]) -> dict[str, Field]:
    """Place fields end to end, in the order given."""
    fields, start = {}, 0
    for name, (shape, low, high) in extents.items():
        fields[name] = Field(start=start, shape=shape, low=float(low), high=float(high))
        start = fields[name].stop
    return fields
