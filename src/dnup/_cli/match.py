"""A game in progress: its record, its bots and its log. Nothing here prints or reads."""

from collections.abc import Sequence
from contextlib import ExitStack
from hashlib import sha256
from random import Random
from typing import NamedTuple, Self

import dnup
from dnup._cli.bots import described, load_bot
from dnup._cli.errors import CommandError
from dnup._cli.games.base import Record, State
from dnup._cli.seats import Seat
from dnup.bots import Host, SeatError


class Turn(NamedTuple):
    """One move of a game, and what came of it."""

    seat: int
    move: object
    events: Sequence[dnup.GameEvent]


def _rng_for(seat: int, seed: int | None) -> Random:
    """Return a bot's own generator. Its seed can be read back from it, so that is a hash."""
    return Random(None if seed is None else sha256(f"bot:{seat}:{seed}".encode()).digest())


class Match:
    """Makes the moves of people and bots, and takes them back.

    Use it in a ``with`` block, whose end lets the bots go and names any that failed.
    """

    def __init__(
        self, start: State, moves: Sequence[object], seats: Sequence[Seat], seed: int | None
    ) -> None:
        self.seats = seats
        self.people = [index for index, seat in enumerate(seats) if not seat.bot]
        self._blank: Record = dnup.Record(start, names=map(str, seats))
        self._bots = [load_bot(seat.bot) if seat.bot else None for seat in seats]
        self._rngs = [_rng_for(index, seed) for index in range(len(seats))]
        self._host = Host(())
        with ExitStack() as if_it_fails:
            if_it_fails.push(self)
            self._replay(moves)
            if_it_fails.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            self._host.__exit__(kind, error, trace)
        except SeatError as failure:
            error = failure
        if isinstance(error, SeatError) and (cause := error.__cause__):
            bot = self.seats[error.seat].bot
            if error.stage == "check":
                raise CommandError(f"the bot {bot} made an illegal move: {cause}") from None
            raise CommandError(f"the bot {bot} failed: {described(cause)}") from cause

    @property
    def state(self) -> State:
        """The position now."""
        return self.record.state

    def make(self, move: object) -> None:
        """Make a move for the seat whose turn it is, and tell the bots that listen."""
        record, events = self.record.step(move)
        self.log.append(Turn(self.state.to_move, move, events))
        self.record: Record = record
        self._host.tell(events)

    def bot_move(self) -> object:
        """Return the legal move that the bot to act chooses."""
        return self._host.choose(self.state.view(self.state.to_move))

    def undo(self, seat: int) -> object:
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

    def _replay(self, moves: Sequence[object]) -> None:
        """Start again with fresh bots, so that none remembers a move that was taken back."""
        self.record = self._blank
        self.log: list[Turn] = []
        self._host.close()
        self._host = Host(self._bots, rngs=self._rngs)
        for move in moves:
            self.make(move)
