"""``dnup bot`` and ``dnup check-bot``: each side of the protocol for bots that are programs."""

import json
import os
import sys
import traceback
from argparse import REMAINDER, Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TextIO

import dnup
from dnup._cli import signals
from dnup._cli.games import GAMES
from dnup._cli.games.base import AnyGame, Record
from dnup._cli.players import BOTS_HELP, PROGRAM, add_time_limits, command_of, limits_in, load_bot
from dnup._cli.subcommand import CommandError, NewSubcommand, add_json, print_json
from dnup.bots import Bot, Host, ProcessBot, ProgramError, RandomBot, SearchBot, SeatError

_PROTOCOL = 1
_MOST_MOVES = 1000
_UNSEEDED = 'it chose otherwise the second time: draw its dice from the "seed" of "start"'
_SERVE_EXAMPLES = f"""
  dnup bot heuristic
  dnup arena luz "exec:old-venv/bin/dnup bot my_module:my_bot" random random
{BOTS_HELP}"""
_CHECK_EXAMPLES = """
  dnup check-bot node bot.js
  dnup check-bot --game luz --seconds 1 ./my-bot --fast

Options go before the program. The exit code is 1 if a check fails.
"""

_Check = Callable[[], str | None]
"""Raises at a fault, and returns any advice."""


def declare(new: NewSubcommand) -> None:
    """Add ``bot`` and ``check-bot`` to the command line."""
    summary = "serve a Python bot as a program, on standard input and output"
    serve = new("bot", _serve, summary, _SERVE_EXAMPLES)
    serve.add_argument("bot", metavar="BOT", help="the bot to serve")

    summary = "try a program as a bot, and say what is wrong"
    check = new("check-bot", _check, summary, _CHECK_EXAMPLES)
    add = check.add_argument
    add("--game", type=str.lower, choices=GAMES, help="try this game alone (default: both)")
    add_time_limits(check)
    add("program", metavar="PROGRAM", help="the program, or its whole command line in quotes")
    add("arguments", nargs=REMAINDER, metavar="ARGUMENT", help="its arguments").required = False
    add_json(check)


def _serve(options: Namespace) -> None:
    """Answer a host until its input ends."""
    try:
        with _stdout_to_ourselves() as answers, signals.interrupting(), ExitStack() as game:
            server = _Server(load_bot(options.bot), game)
            for number, line in enumerate(sys.stdin.buffer, 1):
                try:
                    answer = server.answer(json.loads(line)) if line.strip() else None
                except (ValueError, TypeError, LookupError, RecursionError) as error:
                    cause = f"it lacks {error}" if isinstance(error, KeyError) else error
                    raise CommandError(f"line {number} breaks the protocol: {cause}") from None
                if answer:
                    print(json.dumps(answer), file=answers, flush=True)
    except SeatError as error:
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
    """Gives each game a fresh copy of the bot, which closing ``game`` lets go."""

    def __init__(self, bot: Bot, game: ExitStack) -> None:
        self._bot, self._game = bot, game
        self._host: Host | None = None

    def answer(self, message: object) -> dict[str, object] | None:
        if not isinstance(message, dict):
            raise ValueError('a message is an object with a "type"')
        match message["type"]:
            case "start":
                self._start(message)
                return {"type": "ready"}
            case "events":
                self._playing().tell([dnup.from_data(e, self._event) for e in message["events"]])
            case "choose":
                move: object = self._playing().choose(dnup.from_data(message["view"], self._view))
                return {"type": "move", "id": message["id"], "move": dnup.to_data(move)}
            case "end":
                self._end()
        return None

    def _start(self, fields: dict[str, Any]) -> None:
        self._end()
        if (protocol := fields["protocol"]) != _PROTOCOL:
            raise ValueError(f"this release speaks protocol {_PROTOCOL}, not {protocol!r}")
        if (name := fields["game"]) not in GAMES:
            raise ValueError(f"the game is {' or '.join(GAMES)}, not {name!r}")
        self._view, self._event = GAMES[name].engine.view, GAMES[name].event
        state = GAMES[name].engine.new_game(fields["players"], seed=0)
        mine, seats = state.view(fields["seat"]).seat, range(state.players)
        if isinstance(self._bot, SearchBot):  # Its kernel loads now, and not on a move's clock.
            SearchBot(playouts=1)(state.view(state.to_move), Random(0))
        bots = [self._bot if seat == mine else None for seat in seats]
        rngs = [Random(int(fields["seed"])) for _ in seats]
        self._host = self._game.enter_context(Host(bots, rngs=rngs))

    def _playing(self) -> Host:
        if self._host is None:
            raise ValueError('"start" must come first')
        return self._host

    def _end(self) -> None:
        self._host = None
        self._game.close()


def _check(options: Namespace) -> None:
    """Play seeded games against a program up to its first fault, and print each check."""
    from dnup import arena  # Here, so that the other subcommands start sooner.

    words = [options.program, *options.arguments]
    if not Path(options.program).is_file() and (len(words) == 1 or words[0].startswith(PROGRAM)):
        words[:1] = command_of(options.program)
    program = partial(ProcessBot, words, **limits_in(options))
    games = [GAMES[options.game]] if options.game else [*GAMES.values()]
    results, fault = [], None
    with signals.interrupting():
        for title, check in _checks(program, games):
            try:
                detail = check()
                verdict = "note" if detail else "ok"
            except arena.BotError as error:
                cause = error.__cause__
                detail = fault = str(cause if isinstance(cause, ProgramError) else error)
                verdict = "FAILED"
            results.append({"check": title, "verdict": verdict.lower(), "detail": detail})
            if not options.json:
                note = f" ({detail})" if verdict == "note" else ""
                print(f"{verdict:8}{title}{note}", flush=True)
            if fault:
                break
    if options.json:
        print_json({"ok": not fault, "checks": results})
    if fault:
        raise CommandError(fault)


def _checks(
    program: Callable[..., ProcessBot], games: list[AnyGame]
) -> Iterator[tuple[str, _Check]]:
    for game in games:
        for players in game.engine.seats:
            title = f"plays {game.engine.title} with {players} players"
            yield title, partial(_plays, program(), game, players)
    game = games[0]
    yield (
        "ignores unknown types and fields, and exits quietly when its input ends",
        partial(_plays, program(strict=True), game, 3),
    )
    yield (
        "plays another game in the same process",
        lambda: _plays(program(strict=True, reuse=True), game, 3, 4),
    )
    yield "repeats a seeded game", partial(_repeats, program(), game)


def _plays(bot: Bot, game: AnyGame, *tables: int) -> None:
    for players in tables:
        _play(bot, game, players)


def _repeats(bot: Bot, game: AnyGame) -> str | None:
    return None if _play(bot, game, 3) == _play(bot, game, 3) else _UNSEEDED


def _play(bot: Bot, game: AnyGame, players: int) -> Record:
    from dnup import arena

    bots: list[Bot] = [RandomBot()] * players
    bots[7 % players] = bot  # A different seat at most sizes of table.
    return arena.play(
        game.engine.new_game(players, seed=players), bots, seed=0, max_moves=_MOST_MOVES
    )
