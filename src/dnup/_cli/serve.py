"""``dnup bot``: the program's side of the protocol, for any Python bot."""

import json
import os
import sys
import traceback
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from random import Random
from typing import Any, TextIO

import dnup
from dnup._cli import signals
from dnup._cli.bots import load_bot
from dnup._cli.errors import CommandError
from dnup._cli.games import GAMES
from dnup.bots import Bot, Host, SearchBot, SeatError

_PROTOCOL = 1


def run(options: Namespace) -> None:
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
                move = self._playing().choose(dnup.from_data(message["view"], self._view))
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
        self._view, self._event = GAMES[name].view, GAMES[name].event
        state = GAMES[name].new_game(fields["players"], seed=0)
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
