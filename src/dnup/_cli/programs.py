"""``dnup bot`` and ``dnup check-bot``: each side of the protocol for bots that are programs."""

import json
import os
import sys
import traceback
from argparse import REMAINDER, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from random import Random
from typing import Any, TextIO

import dnup
from dnup import bots
from dnup._cli import signals
from dnup._cli.arguments import CommandError, NewSubcommand, add_shared, print_json
from dnup._cli.games import GAMES
from dnup._cli.games.base import AnyGame
from dnup._cli.players import BOTS_HELP, PROGRAM, command_of, limits_in, load_bot
from dnup.bots import Bot, Host

_PROTOCOL = 1
_MOST_MOVES = 1000
_FAILED = "FAILED"
_UNSEEDED = 'it chose otherwise the second time: draw its dice from the "seed" of "start"'


def declare(new: NewSubcommand) -> None:
    summary = "serve a Python bot as a program, on standard input and output"
    serve = new("bot", _serve, summary, "my_module:my_bot")
    serve.add_argument("bot", metavar="BOT", help=BOTS_HELP)

    summary = "try a program as a bot, and say what is wrong"
    check = new("check-bot", _check, summary, "--game luz --seconds 1 node bot.js")
    add = check.add_argument
    add("--game", type=str.lower, choices=GAMES, help="try this game alone (default: both)")
    add("program", metavar="PROGRAM", help="the program, or its whole command line in quotes")
    add("arguments", nargs=REMAINDER, metavar="ARGUMENT", help="all that follows").required = False
    add_shared(check, "--seconds", "--start-seconds", "--json")


def _serve(options: Namespace) -> None:
    """Answer a host until its input ends."""
    try:
        with _stdout_to_ourselves() as answers, signals.interrupting(), ExitStack() as hosting:
            server = _Server(load_bot(options.bot), hosting)
            for number, line in enumerate(sys.stdin.buffer, 1):
                try:
                    answer = server.answer(json.loads(line)) if line.strip() else None
                except (ValueError, TypeError, LookupError, RecursionError) as error:
                    cause = f"it lacks {error}" if isinstance(error, KeyError) else error
                    raise CommandError(f"line {number} breaks the protocol: {cause}") from None
                if answer:
                    print(json.dumps(answer), file=answers, flush=True)
    except bots.SeatError as error:
        if error.stage != "check":
            traceback.print_exception(error.__cause__)
        raise


@contextmanager
def _stdout_to_ourselves() -> Iterator[TextIO]:
    """Yield standard output, and send whatever else is printed to the log, even from C."""
    with open(os.dup(1), "w", encoding="utf-8") as ours, redirect_stdout(sys.stderr):
        os.dup2(2, 1)
        try:
            yield ours
        finally:
            os.dup2(ours.fileno(), 1)


class _Server:
    """Gives each game a fresh copy of the bot, which closing ``hosting`` lets go."""

    def __init__(self, bot: Bot, hosting: ExitStack) -> None:
        self._bot, self._hosting = bot, hosting
        self._host: Host | None = None

    def answer(self, message: object) -> dict[str, object] | None:
        if not isinstance(message, dict):
            raise ValueError('a message is an object with a "type"')
        match message["type"], self._host:
            case "start", _:
                self._hosting.close()
                self._host = self._start(message)
                return {"type": "ready"}
            case "events" | "choose", None:
                raise ValueError('"start" must come first')
            case "events", Host() as host:
                host.tell([dnup.from_data(event, self._game.event) for event in message["events"]])
            case "choose", Host() as host:
                move: object = host.choose(dnup.from_data(message["view"], self._game.engine.view))
                return {"type": "move", "id": message["id"], "move": dnup.to_data(move)}
            case "end", _:
                self._hosting.close()
                self._host = None
        return None

    def _start(self, fields: dict[str, Any]) -> Host:
        if (protocol := fields["protocol"]) != _PROTOCOL:
            raise ValueError(f"this release speaks protocol {_PROTOCOL}, not {protocol!r}")
        if (name := fields["game"]) not in GAMES:
            raise ValueError(f"the game is {' or '.join(GAMES)}, not {name!r}")
        self._game = GAMES[name]
        state = self._game.engine.new_game(fields["players"], seed=0)
        mine, seats = state.view(fields["seat"]).seat, range(state.players)
        for quick in bots.SearchBot(playouts=1), bots.NeuralBot():
            if isinstance(self._bot, type(quick)):  # Its kernel loads now, off a move's clock.
                quick(state.view(state.to_move), Random(0))
        seated = [self._bot if seat == mine else None for seat in seats]
        rngs = [Random(int(fields["seed"])) for _ in seats]
        return self._hosting.enter_context(Host(seated, rngs=rngs))


def _check(options: Namespace) -> None:
    """Play seeded games against a program up to its first fault, and print each check."""
    words = [options.program, *options.arguments]
    if not Path(options.program).is_file() and (len(words) == 1 or words[0].startswith(PROGRAM)):
        words[:1] = command_of(options.program)
    games = [GAMES[options.game]] if options.game else [*GAMES.values()]
    results = []
    with signals.interrupting():
        for title, terms, game, tables in _checks(games):
            program = bots.ProcessBot(words, **limits_in(options), **terms)
            verdict, detail = _verdict(program, game, tables)
            results.append({"check": title, "verdict": verdict.lower(), "detail": detail})
            if not options.json:
                note = f" ({detail})" if verdict == "note" else ""
                print(f"{verdict:8}{title}{note}", flush=True)
            if verdict == _FAILED:
                break
    if options.json:
        print_json({"ok": verdict != _FAILED, "checks": results})
    if verdict == _FAILED:
        raise CommandError(detail)


def _checks(games: list[AnyGame]) -> Iterator[tuple[str, dict[str, Any], AnyGame, list[int]]]:
    """Yield each check's title, the terms for the program, the game, and each table's size."""
    for game in games:
        for players in game.engine.seats:
            yield f"plays {game.engine.title} with {players} players", {}, game, [players]
    game, strict = games[0], {"strict": True}
    title = "ignores unknown types and fields, and exits quietly when its input ends"
    yield title, strict, game, [3]
    yield "plays another game in the same process", strict | {"reuse": True}, game, [3, 4]
    yield "repeats a seeded game", {}, game, [3, 3]


def _verdict(bot: Bot, game: AnyGame, tables: list[int]) -> tuple[str, str | None]:
    """Play a seeded game at each table, and return the verdict with any fault or advice."""
    from dnup import arena  # Here, so that the other subcommands start sooner.

    records = set()
    for players in tables:
        seated: list[Bot] = [bots.RandomBot()] * players
        seated[7 % players] = bot  # A different seat at most sizes of table.
        start = game.engine.new_game(players, seed=players)
        try:
            records.add(arena.play(start, seated, seed=0, max_moves=_MOST_MOVES))
        except arena.BotError as error:
            cause = error.__cause__
            return _FAILED, str(cause if isinstance(cause, bots.ProgramError) else error)
    return ("ok", None) if len(records) == len(set(tables)) else ("note", _UNSEEDED)
