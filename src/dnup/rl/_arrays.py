"""The arrays that a batch and a stream of records give."""

from typing import Any, TypeAlias, final

import attrs
import numpy as np
from numpy.typing import NDArray

from dnup._encoding.fields import Mask, Observation

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]


class _Arrays:
    """Named arrays. They compare by their entries, which can change, so they have no hash."""

    __slots__ = ()

    def _named(self) -> dict[str, NDArray[Any]]:
        return attrs.asdict(self, recurse=False)  # type: ignore[arg-type]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return all(map(np.array_equal, self._named().values(), other._named().values()))

    def __str__(self) -> str:
        rows = self._named().items()
        return "\n".join(f"{name:14}{array.dtype!s:9}{array.shape}" for name, array in rows)


@final
@attrs.frozen(eq=False, kw_only=True)
class Step(_Arrays):
    """What a :class:`Batch` reports, with a row for each slot.

    Where a game has just ended, the first three arrays already describe the new one.
    """

    observations: Observation
    """What the seat to move sees, in the batch's encoding."""
    masks: Mask
    """1 for each of its legal actions."""
    seats: Ints
    """The seat to move."""
    rewards: Floats
    """With a column for each seat, what the last move paid it."""
    accrued: Floats
    """With a column for each seat, all that it has been paid from its own last move on."""
    terminated: Flags
    """Whether the last move ended the game with a winner."""
    truncated: Flags
    """Whether the last move reached ``max_moves`` without one."""


@final
@attrs.frozen(eq=False, kw_only=True)
class Afterstates(_Arrays):
    """A row for each legal move in a batch: by slot, and then in the order of ``legal_moves``."""

    slots: Ints
    """The slot in which the move can be made."""
    actions: Ints
    """The move."""
    observations: Observation
    """What its maker would then see. A round that the move ends is shown as it ended."""
    rewards: Floats
    """With a column for each seat, what the move would pay it."""
    terminated: Flags
    """Whether the move would end the game with a winner."""


@final
@attrs.frozen(eq=False, kw_only=True)
class Examples(_Arrays):
    """A row for each move of some records, in order."""

    observations: Observation
    """What the mover saw."""
    masks: Mask
    """1 for each of its legal actions."""
    actions: Ints
    """The move that it made."""
    seats: Ints
    """Its seat."""
    returns: Floats
    """All that it was paid from this move to the end of the record."""
    games: Ints
    """Which of the records the move is from, counting from 0."""
