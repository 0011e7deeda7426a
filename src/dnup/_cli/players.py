"""Who plays: bots by their names, and the seats of people and bots.

A record keeps its seats in its names, where a bot's reads ``Bo (search)``.
"""

import os
import re
import shlex
import sys
import traceback
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from itertools import cycle
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, cast

from dnup import bots
from dnup._cli.arguments import CommandError, UsageError
from dnup._cli.games.base import AnyRecord, Record
from dnup.bots._host import described

YOU = "you"
LONGEST_NAME = 40
PROGRAM, NETWORK = "exec:", "neural:"
BOTS_HELP = """A BOT is random, heuristic, neural, neural:FILE, search, search:PLAYOUTS,
my_module:my_bot for a callable or class of your own, or "exec:node bot.js" for a program"""

_UNNAMED = {f"{PROGRAM}...": "the program's command", f"{NETWORK}...": "the network's file"}
"""What a saved game says in place of a command or a path, and what that stands for."""
_BUILT_IN = {
    "random": bots.RandomBot(),
    "heuristic": bots.HeuristicBot(),
    "search": bots.SearchBot(),
    "neural": bots.NeuralBot(),
}
_DEFAULT_BOT = "heuristic"
_SEARCH = re.compile(r"search:([1-9][0-9]{0,8})")
_OWN = re.compile(r"(\w+(?:\.\w+)*):((?!\d)\w+(?:\.\w+)*)")
_BOT_NAMES = ("Ada", "Bo", "Cy", "Di", "Eli")


def load_bot(name: str, game: str | None = None, **limits: Any) -> bots.Bot:
    """Return the bot that a name stands for, if it can play ``game``. A class is called."""
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    if found := _SEARCH.fullmatch(name):
        return bots.SearchBot(playouts=int(found[1]))
    if name.startswith(PROGRAM):
        return bots.ProcessBot(command_of(name), **limits)
    if name.startswith(NETWORK):
        network = bots.Network.load(os.path.expanduser(name.removeprefix(NETWORK)))
        if game not in (None, network.game):
            raise UsageError(f"{name} is a network for {network.game}, not for {game}")
        return bots.NeuralBot(network=network)
    if not (found := _OWN.fullmatch(name)):
        raise UsageError(
            f"there is no bot {name!r}: choose {', '.join(_BUILT_IN)}, "
            "neural:FILE, search:PLAYOUTS, my_module:my_bot or exec:COMMAND"
        )
    if os.getcwd() not in sys.path:  # As python -m has it.
        sys.path.insert(0, os.getcwd())
    try:
        named = attrgetter(found[2])(import_module(found[1].removesuffix(".py")))
        bot = named() if isinstance(named, type) else named
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise CommandError(f"cannot load the bot {name}: {failure_of(error)}") from error
    if not callable(bot):
        raise CommandError(f"{name} is not a bot: a bot is called as bot(view, rng)")
    return cast("bots.Bot", bot)


def command_of(name: str) -> list[str]:
    """Return the words of a program's command line, as a shell would split them."""
    try:
        words = shlex.split(name.removeprefix(PROGRAM))
    except ValueError as error:
        raise UsageError(f"cannot read the command in {name!r}: {str(error).lower()}") from None
    if name in _UNNAMED or not words or not words[0]:
        raise UsageError(f"put a program's command after {PROGRAM}, as in 'exec:node bot.js'")
    return words


def limits_in(options: Namespace) -> dict[str, Any]:
    """Return the time limits for programs that were given, as arguments of ``ProcessBot``."""
    return {key: limit for key in ("seconds", "start_seconds") if (limit := getattr(options, key))}


def failure_of(error: BaseException) -> str:
    """Say in a line what went wrong in a user's code, and where."""
    is_plain = isinstance(error, bots.ProgramError)
    return str(error) if is_plain else described(error) + place_of(error)


def place_of(error: BaseException | None) -> str:
    """Return the file and line of the user's code that raised an error, in brackets, if any did."""
    ours = Path(__file__).parent.parent
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__ if error else None)
        if ours not in Path(frame.filename).parents and "importlib" not in frame.filename
    ]
    return f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""


class Seat(NamedTuple):
    """A player's name, and for a bot which one it is."""

    name: str
    bot: str | None = None

    def __str__(self) -> str:
        return f"{self.name} ({_in_a_file(self.bot)})" if self.bot else self.name


def new_seats(people: Sequence[str], named: Sequence[str] | None, players: int) -> list[Seat]:
    """Seat the people first, and fill the table with the bots in turn."""
    for name in people:
        if not name.strip() or len(name) > LONGEST_NAME:
            raise UsageError(f"a name has 1 to {LONGEST_NAME} characters, unlike {name[:60]!r}")
        if people.count(name) > 1:
            raise UsageError(f"two people are called {name!r}: give each a name of their own")
        if _read(name).bot:
            raise UsageError(f"{name!r} is how a bot is named in a saved game: drop the brackets")
    if (taken := len(people) + len(named or ())) > players:
        raise UsageError(f"{taken} people and bots do not fit in {players} seats")
    free_names = (name for name in _BOT_NAMES if name not in people)
    others = map(Seat, free_names, cycle(named or [_DEFAULT_BOT]))
    return [*map(Seat, people), *others][:players]


def saved_seats(record: AnyRecord) -> list[Seat]:
    """Return the seats that a record names; the others go by their numbers."""
    names = record.names or [""] * record.start.players
    return [_read(name or f"Seat {seat}") for seat, name in enumerate(names)]


def resumed_seats(record: Record, named: Sequence[str] | None) -> list[Seat]:
    """Return a saved game's seats, with any bots that are ``named`` in place of its own."""
    seats = saved_seats(record)
    if not record.names:
        seats = [Seat(name, _DEFAULT_BOT) for name in _BOT_NAMES[: len(seats)]]
        seats[record.state.to_move] = Seat(YOU)
    if named:
        if len(named) > (room := sum(seat.bot is not None for seat in seats)):
            raise UsageError(
                f"--bots names {len(named)}, and the saved game has room for {room}: "
                "in its file, a bot's seat has a name like 'Bo (search)'"
            )
        given = cycle(named)
        return [Seat(seat.name, seat.bot and next(given)) for seat in seats]
    # A file may come from anyone, so what it says is never enough to run code.
    if wanted := bots_option(seats):
        advice = "".join(
            f", with {what} for the dots" for it, what in _UNNAMED.items() if it in wanted
        )
        raise UsageError(
            f"this game has a bot that is not built in; to run it, add {shlex.join(wanted)}{advice}"
        )
    return seats


def bots_option(seats: Sequence[Seat]) -> list[str]:
    """Return the arguments that ``--resume`` needs to seat these bots again, if it needs any."""
    named = [seat.bot for seat in seats if seat.bot]
    return [] if all(map(_is_built_in, named)) else ["--bots", *named]


def _is_built_in(name: str) -> bool:
    """Say whether a name is of a bot that takes no import."""
    return name in _BUILT_IN or bool(_SEARCH.fullmatch(name))


def _in_a_file(bot: str) -> str:
    return f"{bot.partition(':')[0]}:..." if bot.startswith((PROGRAM, NETWORK)) else bot


def _read(name: str) -> Seat:
    found = re.fullmatch(r"(.+) \(([\w.:]+)\)", name)
    is_bot = found and (_is_built_in(found[2]) or ":" in found[2])
    return Seat(found[1], _in_a_file(found[2])) if found and is_bot else Seat(name)
