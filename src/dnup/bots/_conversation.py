"""The host's side of the protocol, for one seat of one game."""

import json
import shlex
import weakref
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, cast

from dnup._core.checks import quote
from dnup._core.errors import DnupError, ParseError
from dnup._core.game import Game
from dnup._core.protocols import GameView, MoveT
from dnup._core.values import GameEvent
from dnup._records.json import reader
from dnup._records.json.games import Kind, kind_of
from dnup._records.json.writer import to_data
from dnup.bots._base import game_seen
from dnup.bots._pipes import Fault, Pipes
from dnup.bots._shelf import Shelf
from dnup.bots._terms import ProgramError, Terms

PROTOCOL = 1
_SEED_BITS = 53
"""As many as a number in JavaScript holds."""
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Conversation:
    """Starts a program when its seat first has to move, since only a view says where it sits."""

    def __init__(self, terms: Terms, shelf: Shelf | None = None, told: bytes = b"") -> None:
        self.terms = terms
        self._shelf = shelf or (Shelf() if terms.reuse else None)
        self._told = bytearray(told)
        """The game's events so far, for a program that starts late or starts again."""
        self._pipes: Pipes | None = None
        self._place: dict[str, object] = {}
        self._asked = 0

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # A copy never shares a running program.
        return Conversation, (self.terms, self._shelf, bytes(self._told))

    def tell(self, events: Sequence[GameEvent]) -> None:
        """Send one move's events, or keep them until there is a program."""
        line = self._line("events", events=[*map(to_data, events)])
        self._told += line
        if self._pipes and self._pipes.is_ours:
            self._pipes.send(line)

    def choose(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return the program's move. After any failure it is killed, so no late answer is read."""
        game = game_seen(view)
        place = {"game": game.name, "players": view.players, "seat": view.seat}
        if place != self._place:
            self._leave()
        try:
            if not (self._pipes and self._pipes.is_ours):
                self._start(place, str(rng.getrandbits(_SEED_BITS)))
            return cast(MoveT, self._ask(game, view))
        except BaseException as error:
            pipes = self._release()
            if pipes:
                pipes.kill()
            if isinstance(error, Fault):
                raise self._error(str(error), pipes) from None
            raise

    def end(self) -> None:
        """Say that the game is over. The next move asked for is of a new one."""
        self._told.clear()
        self._leave()

    def _start(self, place: dict[str, object], seed: str) -> None:
        self._place, self._asked = place, 0
        start = self._line("start", protocol=PROTOCOL, **place, seed=seed)
        if self._shelf and (idle := self._shelf.take()):
            try:
                return self._greet(idle, start)
            except Fault as fault:
                if self.terms.strict:
                    raise Fault(f"was given a second game, and {fault}") from None
                idle.kill()  # What it did after its last game must not cost it this one.
        try:
            pipes = Pipes(self.terms.command)
        except OSError as error:
            raise Fault(f"cannot be started: {error.strerror}") from None
        return self._greet(pipes, start)

    def _greet(self, pipes: Pipes, start: bytes) -> None:
        self._release()
        self._pipes, self._if_dropped = pipes, weakref.finalize(self, pipes.kill)
        pipes.send(start)
        _answer(pipes.receive(self.terms.start_seconds, '"start"'), "ready")
        pipes.send(bytes(self._told))

    def _ask(self, game: Game, view: object) -> object:
        assert self._pipes
        self._asked += 1
        seconds = self.terms.seconds
        self._pipes.send(self._line("choose", id=self._asked, view=to_data(view), seconds=seconds))
        answer = _answer(self._pipes.receive(seconds, '"choose"'), "move")
        if (given := answer.get("id")) != self._asked or given is True:
            raise Fault(f'answered with the "id" {quote(given)} when {self._asked} was due')
        if "move" not in answer:
            raise Fault('answered with no field "move"')
        try:
            return reader.from_data(answer["move"], _moves_of(game))
        except ParseError as error:
            raise Fault(f"sent {quote(answer['move'])}, which is no move: {error}") from None

    def _leave(self) -> None:
        if not (pipes := self._release()) or not pipes.is_ours:
            return
        pipes.send(self._line("end"))
        if self._shelf:
            self._shelf.put(pipes)
        elif (fault := pipes.finish()) and self.terms.strict:
            raise self._error(fault, pipes)

    def _release(self) -> Pipes | None:
        pipes, self._pipes = self._pipes, None
        if pipes:
            self._if_dropped.detach()
        return pipes

    def _line(self, kind: str, **fields: object) -> bytes:
        message = {"type": kind, **fields}
        if self.terms.strict:
            return f'{{"type":"unknown"}}\n{_encode({**message, "unknown": 0})}\n'.encode()
        return f"{_encode(message)}\n".encode()

    def _error(self, fault: str, pipes: Pipes | None) -> DnupError:
        lines = [f"the program `{shlex.join(self.terms.command)}` {fault}"]
        if pipes and pipes.log:
            lines += ["The end of its log:", *(f"  {line}" for line in pipes.log)]
        return ProgramError("\n".join(map(_printable, lines)))


def _answer(line: bytes, kind: str) -> dict[str, Any]:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict) or answer.get("type") != kind:
        advice = "" if isinstance(answer, dict) else ": its log belongs on standard error"
        text = quote(line.decode(errors="replace"))
        raise Fault(f'printed {text} when a line of JSON with "type": "{kind}" was due{advice}')
    return answer


@cache
def _moves_of(game: Game) -> list[Kind]:
    return [kind for move in game.moves.values() if (kind := kind_of(move))]


def _printable(line: str) -> str:
    """Write out the characters that would steer a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line.expandtabs(4))
