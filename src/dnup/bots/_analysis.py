"""Judging the moves of a record, and telling a poor move from the noise of a search."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import SupportsIndex

from dnup._core import checks
from dnup._core.dealing import checked_seed
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.protocols import GameState, GameView, MoveT
from dnup._core.values import Review
from dnup._records.record import Record, SeatRecord
from dnup.bots._search import SearchBot, simulator_for
from dnup.bots._simple import knowledge_of

_BATCHES = 20
_FIRST_LOOK = 3
_LEAST_BATCH = 8
_STANDARD_ERRORS = 4
"""Of two equal moves, one leads by this much in 1 retest of 2,500 (Student's t, 19 degrees)."""
_DECIDED = 0.05
"""With chances this near to 0 or 1, a game is as good as decided."""
_ALL_AT_STAKE = 0.2
"""There, losing all the points at stake in a round is as bad as losing this much of a chance."""


def analyze(
    record: Record[GameState[MoveT]] | SeatRecord[GameView[MoveT]],
    *,
    seat: SupportsIndex | None = None,
    playouts: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    threshold: float = 0.05,
) -> Iterator[Review[MoveT]]:
    """Judge a record's moves in order, each by a search from what its mover knew.

    Of a seat's record, only that seat's moves can be judged. Each search runs when its review is
    asked for, and does not depend on which other moves are looked at. The chances are those of
    :meth:`SearchBot.rank`. Where they are all within 0.05 of 0 or of 1, the round's points decide.

    >>> import dnup
    >>> hands = [dnup.parse_cards("7/1 7/3"), dnup.parse_cards("2/5")]
    >>> record = dnup.Record(dnup.from_position(hands, scores=[2, 2], zone=1))
    >>> print(*analyze(record.apply(dnup.Rotate()), playouts=100))
    Move 1, seat 0: rotate wins about 0% of games. Better: play 7/1 7/3 wins about 100%.

    :param seat: Judge this seat's moves alone.
    :param playouts: For each move, as for :class:`SearchBot`. A suspect move takes about twice as
        many again.
    :param seed: Fixes the searches.
    :param threshold: The least loss of winning chance, from 0 to 1, that counts as a mistake.
        Where points decide, a quarter of those at stake in the round count as 0.05.
    :raises InvalidValueError: if ``seat`` is not the one that saw a seat's record.
    """
    given: object = record
    if not isinstance(given, Record | SeatRecord):
        raise InvalidTypeError(f"analyze takes a Record or a SeatRecord, not {checks.quote(given)}")
    searcher, seed = SearchBot(playouts=playouts), checked_seed(seed)
    threshold = checks.real(threshold, "threshold", 0, 1)
    if seat is not None:
        seat = checks.integer(seat, "seat", 0, record.start.players - 1)
    if isinstance(record, SeatRecord):
        if seat not in (None, record.start.seat):
            raise InvalidValueError(
                f"seat {record.start.seat} saw this record, so seat {seat}'s moves cannot be judged"
            )
        views, seat = record.views(), record.start.seat
    else:
        views = (state.view(state.to_move) for state in record.states())
    return (
        review(view, move, number, searcher, threshold, Random(f"analyze:{seed}:{number}"))
        for number, (view, move) in enumerate(zip(views, record.moves, strict=False), 1)
        if seat in (None, view.to_move)
    )


def review(
    view: GameView[MoveT],
    move: MoveT,
    number: int,
    searcher: SearchBot,
    threshold: float,
    rng: Random,
) -> Review[MoveT]:
    """Judge one move.

    The best of many rough estimates is too high. So the search only names a suspect, and the
    verdict comes from playing that move and the one made again, in fresh worlds.
    """
    ranking = searcher.rank(view, rng)
    best, made = ranking[0], next(estimate for estimate in ranking if estimate.move == move)
    near = min(threshold, _DECIDED)
    is_decided = best.value < near or made.value > 1 - near
    value, points_lost, is_mistake = made.value, 0.0, False
    if best is not made and (is_decided or best.value - made.value >= threshold / 2):
        worlds = max(_LEAST_BATCH, sum(estimate.playouts for estimate in ranking) // _BATCHES)
        pair = [view.legal_moves().index(each) for each in (best.move, move)]

        def batch() -> Sequence[float]:
            # Points need whole playouts: the network does not say how far off a wild bet ends.
            chances, points = simulator_for(view, rng, judged=not is_decided).run(pair, worlds)
            return [total / worlds for total in (points if is_decided else chances)]

        if is_decided:
            least = threshold / _ALL_AT_STAKE * knowledge_of(view).stake(view)
            points_lost, is_mistake = _retest(batch, least)
        else:
            loss, is_mistake = _retest(batch, threshold, best.value)
            is_close = best.value - value < threshold
            if simulator_for(view, rng, judged=True).measures_each:
                is_mistake &= not is_close  # Both kinds of player must find the loss.
            # The search's figure stands, unless it rests on few playouts or would hide the mistake.
            elif made.playouts < worlds or (is_mistake and is_close):
                value = max(0.0, best.value - loss)
    return Review(
        number=number,
        seat=view.seat,
        move=move,
        value=value,
        best=best.move if points_lost or best.value > value else move,
        best_value=best.value,
        is_mistake=is_mistake,
        points_lost=points_lost,
    )


def _retest(
    batch: Callable[[], Sequence[float]], least: float, known: float | None = None
) -> tuple[float, bool]:
    """Return what the second of two moves loses, and whether that is surely over the least.

    :param known: The first move's value, to which the loss is scaled, as a ranking's values are.
    """
    values, losses = [], []
    for done in range(1, _BATCHES + 1):
        better, worse = batch()
        values.append(better)
        losses.append(better - worse)
        if done >= _FIRST_LOOK:
            scale = known / fmean(values) if known and any(values) else 1.0
            loss, error = scale * fmean(losses), scale * stdev(losses) / sqrt(_BATCHES)
            # A suspect that falls behind is dropped early, which can only mean fewer marks.
            if loss <= max(least, _STANDARD_ERRORS * error) * sqrt(done / _BATCHES):
                return max(0.0, loss), False
    return loss, True
