"""From records of games to arrays to learn from."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._encoding.encoding import Encoding, codec_of, encoding_for
from dnup._records.record import Record
from dnup.rl._arrays import Examples
from dnup.rl._terms import MAX_MOVES, Reward, Terms, check_fits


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
    :param reward: What ``returns`` adds up, as in the environments.
    """
    if not isinstance(records, Iterable):
        raise InvalidTypeError(f"records must be a stream of records, not {checks.quote(records)}")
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
        codec, terms = codec_of(encoding), Terms(encoding, reward, MAX_MOVES)
        for state, move in zip(record.states(), record.moves, strict=False):
            seat = state.to_move
            view, actions = state.view(seat), codec.actions[seat]
            observations += codec.observe(view).data
            masks += actions.mask(view.legal_moves()).data
            labels.append((actions.numbers[move], seat, game))
            returns.append(terms.earned_in(record.state, seat) - terms.earned_in(state, seat))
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
