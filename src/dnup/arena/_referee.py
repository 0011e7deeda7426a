"""Playing one game: asking the bots, telling them what happened, and timing them."""

from collections.abc import Callable, Sequence
from random import Random
from time import perf_counter
from typing import Any

import attrs

from dnup import GameEvent, GameState, IllegalMoveError, Record
from dnup._core import checks
from dnup.arena._errors import BotError, described
from dnup.arena._fixtures import Fixture, derived
from dnup.arena._lineup import Lineup


@attrs.frozen
class Outcome:
    """How a game went. Everything is in the order of the bots, not of the seats."""

    number: int
    winner: int | None
    scores: tuple[int, ...]
    moves: tuple[int, ...]
    seconds: tuple[float, ...]


def play_game(
    lineup: Lineup, fixture: Fixture, max_moves: int
) -> tuple[Record[GameState[Any]], Outcome]:
    """Play a game to its end or to ``max_moves``, with fresh copies of the bots."""
    seating = fixture.seating
    seated = [lineup.entrants[index] for index in seating]
    bots = [entrant.fresh() for entrant in seated]
    rngs = [Random(derived("seat", fixture.seed, seat)) for seat in range(len(bots))]
    observers: list[tuple[int, Callable[[Sequence[GameEvent]], object]]] = [
        (seat, observe)
        for seat, bot in enumerate(bots)
        if callable(observe := getattr(bot, "observe", None))
    ]
    moves, seconds = [0] * len(bots), [0.0] * len(bots)
    names = [entrant.name for entrant in seated]
    record = Record(fixture.start, names=names if lineup.is_named else None)

    def failure(seat: int, what: str) -> BotError:
        error = BotError(f"the bot {names[seat]!r}, in seat {seat}, {what}")
        error.name, error.seat, error.record = names[seat], seat, record
        error.seating, error.seed = seating, fixture.seed
        error.add_note(
            "error.record is the game so far. To see this again:\n"
            "play(error.record.start, [bots[i] for i in error.seating], seed=error.seed)"
        )
        return error

    for count in range(1, max_moves + 1):
        state = record.state
        if state.is_over:
            break
        seat = state.to_move
        view = state.view(seat)
        began = perf_counter()
        try:
            move = bots[seat](view, rngs[seat])
        except (Exception, SystemExit) as error:
            raise failure(seat, f"failed at move {count} with {described(error)}") from error
        seconds[seat] += perf_counter() - began
        moves[seat] += 1
        try:
            record, events = record.step(move) if observers else (record.apply(move), ())
        except IllegalMoveError as error:
            what = f"made an illegal move {count}, {_written(move)}: {error}"
            raise failure(seat, what) from error
        for seat, observe in observers:
            began = perf_counter()
            try:
                observe(events)
            except (Exception, SystemExit) as error:
                what = f"failed to observe move {count} with {described(error)}"
                raise failure(seat, what) from error
            seconds[seat] += perf_counter() - began

    end = record.state
    seats = [seating.index(index) for index in range(len(bots))]
    return record, Outcome(
        fixture.number,
        None if end.winner is None else seating[end.winner],
        tuple(end.scores[seat] for seat in seats),
        tuple(moves[seat] for seat in seats),
        tuple(seconds[seat] for seat in seats),
    )


def _written(move: object) -> str:
    """Write a move in its notation, and whatever else a bot returned as its ``repr``."""
    return checks.quote(str(move) if type(move).__module__.startswith("dnup.") else move)
