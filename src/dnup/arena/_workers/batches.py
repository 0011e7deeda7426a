"""What a worker is sent, and what it sends back."""

import os
from collections import deque
from collections.abc import Sequence
from functools import partial
from time import perf_counter

import attrs

from dnup.arena._errors import BotError
from dnup.arena._fixtures import Fixture
from dnup.arena._lineup import Entrant, Lineup
from dnup.arena._outcome import Outcome
from dnup.arena._referee import Terms, play_game
from dnup.arena._workers.interrupts import shield_queues
from dnup.arena._workers.parcels import Parcel


@attrs.frozen
class Report:
    """The games of a batch that ended, and what stopped the rest, if anything did."""

    games: tuple[Outcome, ...]
    seconds: float
    stop: BotError | KeyboardInterrupt | None


@attrs.frozen
class Batch:
    """Some games in a row, and all that it takes to play them."""

    bots: Sequence[Entrant | Parcel]
    is_named: bool
    terms: Terms
    fixtures: tuple[Fixture, ...] = ()
    run: bytes = attrs.field(factory=lambda: os.urandom(16))
    """The same for all the batches of one call."""


# A pool cannot withdraw batches that it has queued for a worker, so the worker skips them.
_interrupted_runs: deque[bytes] = deque(maxlen=16)


def play_batch(batch: Batch) -> Report:
    """Play a batch. A failing bot or Ctrl-C ends it early, and the games before are kept."""
    if isinstance(batch.bots[0], Parcel):  # Only a process pool is sent parcels.
        shield_queues(partial(_interrupted_runs.append, batch.run))
    if batch.run in _interrupted_runs:
        return Report((), 0.0, KeyboardInterrupt())
    began = perf_counter()
    games: list[Outcome] = []
    stop: BotError | KeyboardInterrupt | None = None
    try:
        entrants = (bot.opened() if isinstance(bot, Parcel) else bot for bot in batch.bots)
        lineup = Lineup(tuple(entrants), batch.is_named)
        for fixture in batch.fixtures:
            games.append(play_game(lineup, fixture, batch.terms))
    except BotError as error:
        error.add_note(f"This was game {batch.fixtures[len(games)].number}, counting from 0.")
        stop = error
    except KeyboardInterrupt as interrupt:
        _interrupted_runs.append(batch.run)
        stop = interrupt
    return Report(tuple(games), perf_counter() - began, stop)
