"""A table as a value: a record, and who may act in it. It knows nothing of files or sockets."""

import secrets
from collections.abc import Sequence
from typing import Any, Self, TypeAlias, cast

import attrs
from attrs.validators import instance_of, min_len, optional

import dnup
from dnup import luz

from . import limits
from .games import bots_for
from .limits import Refusal
from .words import N_

Events: TypeAlias = Sequence[dnup.GameEvent | dnup.Ending]

_SECRET = attrs.validators.and_(instance_of(str), min_len(1))


@attrs.frozen
class Seat:
    """A bot, by its key in ``BOTS``, or a person, by the secret in their link."""

    bot: str | None = attrs.field(validator=optional(instance_of(str)))
    token: str | None = attrs.field(validator=optional(_SECRET), repr=False)


@attrs.frozen
class Opening:
    """A seat's link was opened, and so its cards were seen."""

    seat: int = attrs.field(validator=instance_of(int))
    after: int = attrs.field(validator=instance_of(int))
    """The number of events before it."""
    by_host: bool
    """Whether the browser had the table's key."""
    browser: str | None = attrs.field(repr=False)


@attrs.frozen
class Table:
    id: str
    """Whoever knows it may watch."""
    key: str = attrs.field(validator=_SECRET, repr=False)
    """Whoever knows it may close the table."""
    seats: tuple[Seat, ...]
    record: dnup.Record[dnup.GameState[Any]]
    follows: str | None = None
    """The id of the table whose rematch this is."""
    asked_by: int | None = None
    """The seat that asked for this rematch."""
    number: int = attrs.field(default=1, validator=instance_of(int))
    """Its place in its series: a table and all its rematches, which share their secrets."""
    openings: tuple[Opening, ...] = ()

    @classmethod
    def new(cls, rules: Any, names: Sequence[str], bots: Sequence[str | None]) -> Self:
        """Deal a game. Its seed is left to the operating system, so that nobody can guess it."""
        record = dnup.Record(dnup.game_of(rules).new_game(len(names), rules=rules), names=names)
        seats = tuple(Seat(bot, None if bot else secrets.token_urlsafe(16)) for bot in bots)
        return cls(secrets.token_hex(12), secrets.token_urlsafe(16), seats, record)

    def rematch(self, seat: int) -> Self:
        """Deal again. The secrets stay, so that each link needs only the new table's id."""
        self.check_bots()
        dealt = self.new(self.rules, self.record.names, [seat.bot for seat in self.seats])
        dealt = attrs.evolve(dealt, key=self.key, seats=self.seats)
        return attrs.evolve(dealt, follows=self.id, asked_by=seat, number=self.number + 1)

    @property
    def game(self) -> dnup.Game[Any]:
        return dnup.game_of(self.record)

    @property
    def rules(self) -> Any:
        return cast(dnup.State | luz.State, self.record.state).rules

    @property
    def turn(self) -> int:
        """The number of moves so far. A move must quote it, so none counts twice or late."""
        return len(self.record.moves)

    @property
    def is_cut_short(self) -> bool:
        return self.turn >= limits.MOVES and not self.record.is_over

    @property
    def has_ended(self) -> bool:
        return self.record.is_over or self.is_cut_short

    @property
    def ending(self) -> Events:
        """An early end, if there was one, as the last of the events."""
        return [self.record.ending] if self.record.ending else []

    def check_ended(self) -> None:
        if not self.has_ended:
            raise Refusal("not_over", N_("That has to wait until the game is over."))

    def check_in_play(self) -> None:
        if self.record.is_over:
            raise Refusal("game_over", N_("The game is over."))
        if self.is_cut_short:
            text = N_("This table has reached its limit of moves, with no winner.")
            raise Refusal("move_limit", text)

    def check_bots(self) -> None:
        """Refuse a table that was saved with a bot that the server does not have now."""
        for seat in self.seats:
            if seat.bot not in (None, *bots_for(self.game.name)):
                text = N_("This table is safe, but waits for a server started with --bot {bot}=…")
                raise Refusal("no_table", text, bot=seat.bot)

    def seat_of(self, token: str | None) -> int | None:
        """Return the seat that a token is for, if any."""
        return next((n for n, seat in enumerate(self.seats) if _is_same(seat.token, token)), None)

    def with_opening(self, opening: Opening) -> Self:
        """Note an opening. It can push out only the oldest one of the same link."""
        openings = [*self.openings, opening]
        alike = [each for each in openings if each.seat == opening.seat]
        if len(alike) > limits.OPENINGS:
            openings.remove(alike[0])
        return attrs.evolve(self, openings=tuple(openings))

    def has_key(self, key: str | None) -> bool:
        return _is_same(self.key, key)

    def view_to_act(self, seat: int, turn: int | None) -> dnup.GameView[Any]:
        """Return a seat's view, if a request made at ``turn`` is still in time."""
        if turn != self.turn:
            raise Refusal("stale", N_("The game has moved on since then."))
        self.check_in_play()
        return self.record.state.view(seat)

    def step(self, seat: int, turn: int, move: object) -> tuple[Self, Events]:
        """Return the table after a seat's move, and what happened."""
        self.view_to_act(seat, turn).check(move)  # A state cannot know who is asking; a view can.
        record, events = self.record.step(move)
        return attrs.evolve(self, record=record), events

    def resign(self, seat: int) -> tuple[Self, Events]:
        """Return the table after a seat has given up, in its turn or not, and what happened."""
        self.check_in_play()
        table = attrs.evolve(self, record=self.record.end("resigned", seat=seat))
        return table, table.ending


def _is_same(secret: str | None, guess: str | None) -> bool:
    if not (secret and guess and guess.isascii()):
        return False
    return secrets.compare_digest(secret.encode(), guess.encode())
