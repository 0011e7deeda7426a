"""A game in progress: its record, its bots and its log. Nothing here prints or reads."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from hashlib import sha256
from random import Random
from typing import NamedTuple, cast

import dnup
from dnup._cli.bots import described, load_bot
from dnup._cli.errors import CommandError
from dnup._cli.games import Move, Record, State
from dnup._cli.seats import Seat
from dnup.bots import Bot


class Turn(NamedTuple):
    """One move of a game, and what came of it."""

    seat: int
    move: Move
    events: Sequence[dnup.GameEvent]


def turns(record: Record) -> Iterator[tuple[State, Turn]]:
    """Yield each move of a record, with the state before it."""
    for state, move, events in zip(record.states(), record.moves, record.events(), strict=False):
        yield state, Turn(state.to_move, move, events)


def _rng_for(seat: int, seed: int | None) -> Random:
    """Return a bot's own generator. Its seed can be read back from it, so that is a hash."""
    return Random(None if seed is None else sha256(f"bot:{seat}:{seed}".encode()).digest())


class Match:
    """Makes the moves of people and bots, and takes them back."""

    def __init__(
        self, start: State, moves: Sequence[Move], seats: Sequence[Seat], seed: int | None
    ) -> None:
        self.seats = seats
        self.people = [index for index, seat in enumerate(seats) if not seat.bot]
        self._blank: Record = dnup.Record(start, names=map(str, seats))
        self._models = {index: load_bot(seat.bot) for index, seat in enumerate(seats) if seat.bot}
        self._rngs = [_rng_for(index, seed) for index in range(len(seats))]
        self._replay(moves)

    @property
    def state(self) -> State:
        """The position now."""
        state: State = self.record.state
        return state

    def make(self, move: Move) -> None:
        """Make a move for the seat whose turn it is, and tell the bots that listen."""
        record, events = self.record.step(move)
        self.log.append(Turn(self.state.to_move, move, events))
        self.record: Record = record
        for seat, bot in self._bots.items():
            if observe := getattr(bot, "observe", None):
                with self._blaming(seat):
                    observe(events)

    def bot_move(self) -> Move:
        """Return the legal move that the bot to act chooses."""
        seat = self.state.to_move
        view = self.state.view(seat)
        with self._blaming(seat):
            move = self._bots[seat](view, self._rngs[seat])
        try:
            view.check(move)
        except dnup.IllegalMoveError as error:
            raise CommandError(
                f"the bot {self.seats[seat].bot} made an illegal move: {error}"
            ) from None
        return cast("Move", move)

    def undo(self, seat: int) -> Move | None:
        """Go back to a seat's last choice and return it, or ``None`` if it has made none."""
        for index, turn in reversed(list(enumerate(self.log))):
            if turn.seat == seat:
                whole = self.record
                try:
                    self._replay([earlier.move for earlier in self.log[:index]])
                except BaseException:
                    self.record = whole  # What is saved next must not be half a replay.
                    raise
                return turn.move
        return None

    def _replay(self, moves: Sequence[Move]) -> None:
        """Start again with fresh bots, so that none remembers a move that was taken back."""
        self.record = self._blank
        self._bots: dict[int, Bot] = {}
        self.log: list[Turn] = []
        for seat, model in self._models.items():
            with self._blaming(seat):
                self._bots[seat] = deepcopy(model)
        for move in moves:
            self.make(move)

    @contextmanager
    def _blaming(self, seat: int) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise CommandError(
                f"the bot {self.seats[seat].bot} failed: {described(error)}"
            ) from error
