"""Arrays to learn from: those that a batch gives, and those made from records."""

from collections.abc import Iterable
from typing import Any, final

import attrs
import numpy as np
from numpy.typing import NDArray

from dnup import Record
from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._encoding.encoding import Encoding, codec_of, encoding_for
from dnup._encoding.fields import Flags, Floats, Ints, Mask, Observation
from dnup.rl._episodes import MAX_MOVES, Reward, Task, check_fits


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


def examples(
    records: Iterable[Record[Any]], encoding: Encoding | None = None, *, reward: Reward = "win"
) -> Examples:
    """Return every move of some records as an example. This needs NumPy alone.

    >>> import dnup
    >>> record = dnup.Record(dnup.new_game(players=4, seed=1)).apply(dnup.Rotate())
    >>> examples([record]).actions
    array([1677])

    :param records: Any stream of them, finished or not. It is read once, a record at a time.
    :param encoding: The one that all records must fit. Left out, it is the first record's.
    :param reward: What ``returns`` adds up, as in the environments. A record's ``winner`` counts,
        so a game can be won by a resignation.
    """
    if not isinstance(records, Iterable):
        raise checks.wrong_type(records, "records", "a stream of records")
    if encoding is not None:
        checks.instance(encoding, Encoding, "encoding")
    observations, masks = bytearray(), bytearray()
    labels: list[tuple[int, int, int]] = []
    returns: list[float] = []
    for game, record in enumerate(records):
        name = f"record {game}"
        start = checks.instance(record, Record, name).start
        encoding = encoding or encoding_for(start.view(0))
        check_fits(start, encoding, name)
        codec, task = codec_of(encoding), Task(encoding, reward, MAX_MOVES)
        scores, winner = record.state.scores, record.winner
        for state, move in zip(record.states(), record.moves, strict=False):
            seat = state.to_move
            view, actions = state.view(seat), codec.actions[seat]
            observations += codec.observe(view).data
            masks += actions.mask(view.legal_moves()).data
            labels.append((actions.numbers[move], seat, game))
            points = float(scores[seat] - state.scores[seat])
            returns.append(task.earned(points, winner == seat, winner is not None))
    if encoding is None:
        raise InvalidValueError("there are no records: give an encoding to get empty arrays")
    made, seats, games = np.array(labels, np.int64).reshape(-1, 3).T.copy()
    return Examples(
        observations=np.frombuffer(observations, np.float32).reshape(-1, encoding.observation_size),
        masks=np.frombuffer(masks, np.int8).reshape(-1, encoding.action_count),
        actions=made,
        seats=seats,
        returns=np.array(returns),
        games=games,
    )
