"""Who sits where. A record keeps this in its names: a bot's reads ``Bo (search)``."""

import re
import shlex
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from dnup._cli.bots import DEFAULT_BOT, PROGRAM, UNNAMED_PROGRAM, is_built_in
from dnup._cli.errors import UsageError
from dnup._cli.games.base import AnyGame, AnyRecord, Record

YOU = "you"
_BOT_NAMES = ("Ada", "Bo", "Cy", "Di", "Eli")
_LONGEST_NAME = 40
_USUAL_PLAYERS = 4


class Seat(NamedTuple):
    """A player's name, and for a bot which one it is."""

    name: str
    bot: str | None = None

    def __str__(self) -> str:
        return f"{self.name} ({_in_a_file(self.bot)})" if self.bot else self.name


def new_seats(
    game: AnyGame, people: Sequence[str], bots: Sequence[str] | None, players: int | None
) -> list[Seat]:
    """Seat the people first, and fill the table with the bots in turn."""
    for name in people:
        if not name.strip() or len(name) > _LONGEST_NAME:
            raise UsageError(
                f"a name has 1 to {_LONGEST_NAME} characters: {name[:60]!r} will not do"
            )
        if people.count(name) > 1:
            raise UsageError(f"two people are called {name!r}: give each a name of their own")
        if _read(name).bot:
            raise UsageError(f"{name!r} is how a bot is named in a saved game: drop the brackets")
    named = len(people) + len(bots or ())
    if players is None:
        players = max(named, game.players[0] if bots else _USUAL_PLAYERS)
    game.check_players(players)
    if named > players:
        raise UsageError(f"{named} people and bots do not fit in {players} seats")
    free_names = (name for name in _BOT_NAMES if name not in people)
    others = map(Seat, free_names, cycle(bots or [DEFAULT_BOT]))
    return [*map(Seat, people), *others][:players]


def saved_seats(record: AnyRecord) -> list[Seat]:
    """Return the seats that a record names; the others go by their numbers."""
    names = record.names or [""] * record.start.players
    return [_read(name or f"Seat {seat}") for seat, name in enumerate(names)]


def chosen_seat(record: AnyRecord, given: str | None) -> int | None:
    """Return the seat that ``--seat`` gives by its number or its player's name."""
    if given is None:
        return None
    names = [seat.name for seat in saved_seats(record)]
    for labels in map(str, range(len(names))), map(str.casefold, names):
        found = [seat for seat, label in enumerate(labels) if label == given.casefold()]
        if len(found) == 1:
            return found[0]
    called = f", called {', '.join(names)}" if record.names else ""
    raise UsageError(
        f"{given[:_LONGEST_NAME]!r} is not one of this game's seats 0 to {len(names) - 1}{called}"
    )


def resumed_seats(record: Record, bots: Sequence[str] | None) -> list[Seat]:
    """Return a saved game's seats, with ``bots`` in place of its own if they are given."""
    seats = saved_seats(record)
    if not record.names:
        seats = [Seat(name, DEFAULT_BOT) for name in _BOT_NAMES[: len(seats)]]
        seats[record.state.to_move] = Seat(YOU)
    if bots:
        if len(bots) > (room := sum(seat.bot is not None for seat in seats)):
            raise UsageError(
                f"--bots names {len(bots)}, and the saved game has room for {room}: "
                "in its file, a bot's seat has a name like 'Bo (search)'"
            )
        given = cycle(bots)
        return [Seat(seat.name, seat.bot and next(given)) for seat in seats]
    # A file may come from anyone, so what it says is never enough to run code.
    if wanted := bots_option(seats):
        advice = ", with the program's command for the dots" if UNNAMED_PROGRAM in wanted else ""
        raise UsageError(
            f"this game has a bot that is not built in; to run it, add {shlex.join(wanted)}{advice}"
        )
    return seats


def bots_option(seats: Sequence[Seat]) -> list[str]:
    """Return the arguments that ``--resume`` needs to seat these bots again, if it needs any."""
    bots = [seat.bot for seat in seats if seat.bot]
    return [] if all(map(is_built_in, bots)) else ["--bots", *bots]


def _in_a_file(bot: str) -> str:
    return UNNAMED_PROGRAM if bot.startswith(PROGRAM) else bot


def _read(name: str) -> Seat:
    found = re.fullmatch(r"(.+) \(([\w.:]+)\)", name)
    is_bot = found and (is_built_in(found[2]) or ":" in found[2])
    return Seat(found[1], _in_a_file(found[2])) if found and is_bot else Seat(name)
