"""A program as a bot: the host's side of the protocol, and the process that it is spoken to.

What only a running program needs is imported when one starts, to keep ``dnup.bots`` quick to load.
"""

import json
import os
import shlex
import sys
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from random import Random
from time import monotonic
from typing import Any, cast, final

import attrs

from dnup._core import checks
from dnup._core.checks import quote
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.game import Description
from dnup._core.protocols import GameView, MoveT
from dnup._core.values import GameEvent
from dnup._core.words import printable
from dnup._records import to_data
from dnup.bots._base import BothGames, game_seen, moves_to_choose, rules_of
from dnup.bots._host import Blame, ProgramError, is_shortage

PROTOCOL = 1
LONGEST_LINE = 65_536
MARGIN = 0.1
"""The seconds by which a move may be late, since a program's clock starts after ours."""
GRACE = 1.0
"""The seconds that a program has to exit once it has failed, or the host has been told to stop."""
LINGER = 10.0
"""The seconds that a worker keeps a shelf after a game. Its bots come and go with each task."""

_MOST_SECONDS = 10**6
_SEED_BITS = 53  # As many as a number in JavaScript holds.
_LOG_BYTES, _LOG_LINES = 2_000, 20
_GUARD = os.path.join(os.path.dirname(__file__), "_guard.py")
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _Fault(Exception):
    """What went wrong with a program, in words that follow its name."""


@attrs.frozen
class _Settings:
    command: tuple[str, ...]
    seconds: float
    start_seconds: float
    reuse: bool
    strict: bool


@final
class ProcessBot(BothGames):
    """A program in any language, which plays by :doc:`the protocol </protocol>`.

    The program starts at its seat's first move, and ends at :meth:`end_game` with all that it
    started. It runs with your rights: this is no sandbox.

    >>> ProcessBot(["node", "bot.js"], seconds=1)
    ProcessBot(['node', 'bot.js'], seconds=1.0)

    :param command: The program and its arguments. No shell reads them.
    :param seconds: The time allowed for each move. An answer may be 0.1 s later than that.
    :param start_seconds: The time allowed to start and say ``ready``, and again to exit.
    :param reuse: Keep the process between games, for a slow starter that can be trusted to forget
        deals. It ends when this bot and its copies are gone.
    :param strict: Also send a type and a field that the protocol lacks, and fail a program that
        does not end its game cleanly, as ``dnup check-bot`` does.
    """

    def __init__(
        self,
        command: Iterable[str | os.PathLike[str]],
        *,
        seconds: float = 5.0,
        start_seconds: float = 10.0,
        reuse: bool = False,
        strict: bool = False,
    ) -> None:
        self._settings = _Settings(
            _checked_command(command),
            checks.real(seconds, "seconds", 0, _MOST_SECONDS, above=True),
            checks.real(start_seconds, "start_seconds", 0, _MOST_SECONDS, above=True),
            checks.flag(reuse, "reuse"),
            checks.flag(strict, "strict"),
        )
        self._shelf = _Shelf(self._settings.start_seconds) if reuse else None
        self._told = bytearray()  # The events so far, for a program that starts late or again.
        self._process: _Process | None = None
        self._place: tuple[object, ...] = ()
        self._asked = 0

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return the program's move.

        :raises ProgramError: having ended the program, so that no late answer is ever read.
            Asking again starts a new one.
        """
        moves_to_choose(view, rng)
        game = game_seen(view)
        place = game.name, view.players, view.seat, rules_of(view)
        if place != self._place:
            self._leave()
        try:
            if not (self._process and self._process.is_ours):
                self._place, self._asked = place, 0
                self._start(view, str(rng.getrandbits(_SEED_BITS)))
            return cast(MoveT, self._ask(game, view))
        except BaseException as error:
            if process := self._release():
                process.kill()
            if isinstance(error, _Fault | OSError):
                raise self._error(error, process) from None
            raise

    def observe(self, events: Sequence[GameEvent]) -> None:
        """Pass on one move's events."""
        line = self._line("events", events=[*map(to_data, events)])
        self._told += line
        if self._process and self._process.is_ours:
            self._process.send(line)

    def end_game(self) -> None:
        """Tell the program that its game is over, and end it unless it is to be reused."""
        self._told.clear()
        self._leave()

    def __getstate__(self) -> dict[str, object]:
        # A copy never shares a running program.
        return vars(self) | {"_process": None, "_if_dropped": None, "_told": self._told.copy()}

    def __repr__(self) -> str:
        usual = ProcessBot.__init__.__kwdefaults__ or {}
        given = {name: getattr(self._settings, name) for name in usual}
        changed = [f", {name}={value}" for name, value in given.items() if value != usual[name]]
        return f"ProcessBot({list(self._settings.command)}{''.join(changed)})"

    def _start(self, view: GameView[Any], seed: str) -> None:
        data = to_data(view)
        place = {name: data[name] for name in ("game", "players", "seat")}
        rules = data.get("rules", {})
        start = self._line("start", protocol=PROTOCOL, **place, seed=seed, rules=rules)
        if self._shelf and (idle := _take(self._shelf.idle)):
            try:
                return self._greet(idle, start)
            except _Fault as fault:
                if self._settings.strict:
                    raise _Fault(f"was given a second game, and {fault}") from None
                self._release()
                idle.kill()  # What it did after its last game must not cost it this one.
        return self._greet(_Process(self._settings.command), start)

    def _greet(self, process: "_Process", start: bytes) -> None:
        self._process, self._if_dropped = process, weakref.finalize(self, process.kill)
        process.send(start)
        _answer(process.receive('"start"', self._settings.start_seconds), "ready")
        process.has_spoken = True
        process.send(bytes(self._told))

    def _ask(self, game: Description, view: object) -> object:
        assert self._process
        self._asked += 1
        seconds = self._settings.seconds
        question = self._line("choose", id=self._asked, view=to_data(view), seconds=seconds)
        self._process.send(question)
        answer = _answer(self._process.receive('"choose"', seconds, MARGIN), "move")
        if (given := answer.get("id")) != self._asked or given is True:
            raise _Fault(f'answered with the "id" {quote(given)} when {self._asked} was due')
        if "move" not in answer:
            raise _Fault('answered with no field "move"')
        try:
            return _move_reader(game)(answer["move"])
        except ParseError as error:
            raise _Fault(f"sent {quote(answer['move'])}, which is no move: {error}") from None

    def _leave(self) -> None:
        if process := self._release():
            process.send(self._line("end"))
        seconds = self._settings.start_seconds
        # A game that Ctrl-C has cut short is ended while that exception is being handled.
        if is_stopping := isinstance(sys.exception(), KeyboardInterrupt | SystemExit):
            seconds = min(seconds, GRACE)
        if self._shelf:
            if process:
                self._shelf.put(process)
            if is_stopping:
                _finish(self._shelf.idle, seconds)
        elif process and (fault := process.finish(seconds)) and self._settings.strict:
            raise self._error(_Fault(fault), process)

    def _release(self) -> "_Process | None":
        """Let go of the program, and return it if it is still running for this process."""
        process, self._process = self._process, None
        if process:
            self._if_dropped.detach()
        return process if process and process.is_ours else None

    def _line(self, kind: str, **fields: object) -> bytes:
        message = {"type": kind, **fields}
        if self._settings.strict:
            return f'{{"type":"unknown"}}\n{_encode({**message, "unknown": 0})}\n'.encode()
        return f"{_encode(message)}\n".encode()

    def _error(self, fault: Exception, process: "_Process | None") -> ProgramError:
        """Return the error for a program that has been ended, with who is to blame."""
        blame: Blame = "bot" if process and process.has_spoken else "start"
        what = str(fault)
        if isinstance(fault, OSError):
            blame, what = "host", f"cannot be run by this host: {fault.strerror}"
        elif process and process.is_unguarded:
            blame, what = "host", "was lost, as the host's guard process failed or was stopped"
        lines = [f"the program `{shlex.join(self._settings.command)}` {what}"]
        if process and process.log:
            lines += ["The end of its log:", *(f"  {line}" for line in process.log)]
        error = ProgramError("\n".join(printable(line.expandtabs(4)) for line in lines))
        error._blame = blame
        return error


def _checked_command(given: Iterable[str | os.PathLike[str]]) -> tuple[str, ...]:
    parts = checks.items(given, "command", "strings, such as ['node', 'bot.js']")
    words = tuple(os.fspath(part) if isinstance(part, os.PathLike) else part for part in parts)
    for word in words:
        if "\0" in checks.instance(word, str, "each word of command"):
            raise InvalidValueError(f"a command cannot hold a null character: {quote(word)}")
    if not words or not words[0]:
        raise InvalidValueError("command must start with the program to run")
    return words


def _answer(line: bytes, kind: str) -> dict[str, Any]:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    if not isinstance(answer, dict) or answer.get("type") != kind:
        advice = "" if isinstance(answer, dict) else ": its log belongs on standard error"
        text = quote(line.decode(errors="replace"))
        raise _Fault(f'printed {text} when a line of JSON with "type": "{kind}" was due{advice}')
    return answer


@cache
def _move_reader(game: Description) -> Callable[[object], object]:
    from dnup._records.json import from_data, kinds_in

    kinds = [kind for move in game.moves.values() for kind in kinds_in(move, {})]
    return lambda data: from_data(data, kinds)


class _Process:
    """A program's three streams, under a guard, with a limit on every wait and on every buffer."""

    def __init__(self, command: Sequence[str]) -> None:
        if sys.platform in ("win32", "emscripten", "wasi"):
            raise _Fault("cannot be started: programs play on Linux, macOS and WSL only")
        import socket
        import subprocess
        from multiprocessing import parent_process

        self.has_spoken = False
        self._owner = os.getpid()
        self._unsent, self._unread, self._log = bytearray(), b"", b""
        self._is_ended = False
        self._report: bytes | None = None
        self._lifeline, theirs = socket.socketpair()
        with theirs:
            employer = parent.pid if (parent := parent_process()) else self._owner
            arguments = [_GUARD, *map(str, (self._owner, employer, theirs.fileno())), *command]
            try:
                self._guard = subprocess.Popen(
                    [sys.executable, "-I", "-S", *arguments],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,  # A terminal's Ctrl-C is for the host alone.
                )
            except BaseException:
                self._lifeline.close()
                raise
        assert self._guard.stdin and self._guard.stdout and self._guard.stderr
        self._streams = self._guard.stdin, self._guard.stdout, self._guard.stderr
        self._in, self._out, self._err = (stream.fileno() for stream in self._streams)
        self._open = {self._out, self._err}
        for stream in self._in, self._out, self._err:
            os.set_blocking(stream, False)

    @property
    def is_ours(self) -> bool:
        """Whether the program is this process's to use. A fork leaves its parent's alone."""
        return not self._is_ended and self._owner == os.getpid()

    @property
    def is_unguarded(self) -> bool:
        """Whether the guard has gone without saying how the program ended."""
        return self._report == b""

    @property
    def log(self) -> list[str]:
        """The last lines of its standard error."""
        return self._log.decode(errors="replace").rstrip().splitlines()[-_LOG_LINES:]

    def send(self, lines: bytes) -> None:
        """Write as much as the program takes now. The rest goes while the host next waits."""
        self._unsent += lines
        try:
            del self._unsent[: os.write(self._in, self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # Why it has stopped reading shows when an answer is due.
            self._unsent.clear()

    def receive(self, awaited: str, seconds: float, margin: float = 0) -> bytes:
        """Return the next line that the program prints, passing over empty ones."""
        deadline, has_time = monotonic() + seconds + margin, True
        while (end := self._unread.find(b"\n", 0, LONGEST_LINE + 1)) < 0:
            if len(self._unread) > LONGEST_LINE:
                raise _Fault(f"sent a line of over {LONGEST_LINE:,} bytes")
            if self._out not in self._open:
                raise _Fault(self._fate(monotonic() + GRACE) or "closed its standard output")
            if not has_time:
                raise _Fault(f"did not answer {awaited} within {seconds:g} s: {self._hint()}")
            has_time = self._pump(deadline)
        if len(self._unsent) > LONGEST_LINE:
            raise _Fault("answers without reading its input")
        line, self._unread = self._unread[:end], self._unread[end:].lstrip()
        return line

    def finish(self, seconds: float) -> str | None:
        """End the program's input and let it exit. Return what was amiss, if anything."""
        try:
            deadline = monotonic() + seconds
            while self._unsent and not self._unread and self._pump(deadline):
                pass
            self._unsent.clear()
            self._streams[0].close()
            fate = self._fate(deadline)
        finally:
            self.kill()
        if self._unread:
            return f"printed {self._unread[:60].decode(errors='replace')!r} when no answer was due"
        if fate is None:
            return f"did not exit within {seconds:g} s of the end of its input"
        return None if self._report == b"exit 0" else fate

    def kill(self) -> None:
        """End the program and all that it started, and return when they are gone."""
        if not self.is_ours:
            return
        from socket import SHUT_WR
        from subprocess import TimeoutExpired

        self._is_ended = True
        try:
            with suppress(OSError):
                self._lifeline.shutdown(SHUT_WR)
            with suppress(TimeoutExpired):
                self._guard.wait(10)
            self._unsent.clear()
            self._pump(0)  # Its last words.
            self._hear_guard(0)
        finally:
            for stream in self._lifeline, *self._streams:
                stream.close()

    def _fate(self, deadline: float) -> str | None:
        """Return how the program ended, if it does so in time."""
        while self._open and self._pump(deadline):
            pass
        self._hear_guard(deadline)
        match (self._report or b"").split():
            case [b"error", number]:
                error = OSError(int(number), os.strerror(int(number)))
                if is_shortage(error):
                    raise error
                return f"cannot be started: {error.strerror}"
            case [b"exit", code]:
                return f"exited with code {int(code)}"
            case [b"signal", number]:
                return f"was ended by signal {int(number)}"
        return None

    def _hear_guard(self, deadline: float) -> None:
        if self._report is None:
            self._lifeline.settimeout(max(deadline - monotonic(), 0))
            with suppress(OSError):
                self._report = self._lifeline.recv(1000).partition(b"\n")[0]

    def _pump(self, deadline: float) -> bool:
        """Wait until any stream can move, and move it. Say whether there was time left."""
        import select

        streams = select.poll()
        for stream in self._open:
            streams.register(stream, select.POLLIN)
        if self._unsent:
            streams.register(self._in, select.POLLOUT)
        left = deadline - monotonic()
        for stream, _ in streams.poll(1000 * min(max(left, 0), 60)):
            if stream == self._in:
                self.send(b"")
            elif not (read := os.read(stream, LONGEST_LINE)):
                self._open.remove(stream)
            elif stream == self._err:
                self._log = (self._log + read)[-_LOG_BYTES:]
            elif len(self._unread) <= LONGEST_LINE:
                self._unread = (self._unread + read).lstrip()
        return left > 0

    def _hint(self) -> str:
        if self._unsent:
            return "it is not reading its input"
        if self._unread:
            return "it printed a line with no newline at its end"
        return "is it stuck, or does it not flush its output?"


class _Shelf:
    """Idle programs. All copies of a shelf in one process are one, and its programs end with it."""

    def __init__(self, seconds: float, key: bytes | None = None) -> None:
        from multiprocessing.util import Finalize

        self._seconds = seconds
        self._key, self._is_in_worker = key or os.urandom(16), key is not None
        self.idle: list[_Process] = []
        self._holder: threading.Timer | None = None
        # Unlike weakref's finalizers, this one also runs when a pool's worker exits.
        Finalize(self, _finish, (self.idle, seconds), exitpriority=0)
        _SHELVES[os.getpid(), self._key] = self

    def __reduce__(self) -> tuple[Callable[[float, bytes], "_Shelf"], tuple[float, bytes]]:
        return _shelf, (self._seconds, self._key)

    def put(self, process: _Process) -> None:
        """Keep a program for a later game."""
        self.idle.append(process)
        if self._is_in_worker:
            holder = threading.Timer(LINGER, self._let_go)
            holder.daemon = True
            earlier, self._holder = self._holder, holder
            holder.start()
            if earlier:
                earlier.cancel()

    def _let_go(self) -> None:
        self._holder = None


_SHELVES: weakref.WeakValueDictionary[tuple[int, bytes], _Shelf] = weakref.WeakValueDictionary()


def _shelf(seconds: float, key: bytes) -> _Shelf:
    return _SHELVES.get((os.getpid(), key)) or _Shelf(seconds, key)


def _take(idle: list[_Process]) -> _Process | None:
    try:  # Another thread may take the last one at any moment.
        while not (process := idle.pop()).is_ours:
            pass
    except IndexError:
        return None
    return process


def _finish(idle: list[_Process], seconds: float) -> None:
    while process := _take(idle):
        process.finish(seconds)
