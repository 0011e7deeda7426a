"""A running program's three streams, with a limit on every wait and on every buffer."""

import os
import select
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing import parent_process
from pathlib import Path
from time import monotonic

LONGEST_LINE = 65_536
GRACE = 1.0
"""The seconds that a program has to exit, once its input has ended."""

_LOG_BYTES, _LOG_LINES = 2_000, 20
_GUARD = str(Path(__file__).with_name("_guard.py"))


class Fault(Exception):
    """What a program did wrong, in words that follow its name."""


class Pipes:
    """Starts a program under a guard. Nothing blocks but :meth:`receive` and the two endings."""

    def __init__(self, command: Sequence[str]) -> None:
        if sys.platform in ("win32", "emscripten", "wasi"):
            raise Fault("cannot be started: programs play on Linux, macOS and WSL only")
        self._owner = os.getpid()
        self._unsent, self._unread, self._log = bytearray(), b"", b""
        self._is_ended = False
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

    def receive(self, seconds: float, awaited: str) -> bytes:
        """Return the next line that the program prints."""
        deadline, has_time = monotonic() + seconds, True
        while (end := self._unread.find(b"\n", 0, LONGEST_LINE + 1)) < 0:
            if len(self._unread) > LONGEST_LINE:
                raise Fault(f"sent a line of over {LONGEST_LINE:,} bytes")
            if self._out not in self._open:
                raise Fault(self._fate() or "closed its standard output")
            if not has_time:
                raise Fault(f"did not answer {awaited} within {seconds:g} s{self._hint()}")
            has_time = self._pump(deadline)
        if len(self._unsent) > LONGEST_LINE:
            raise Fault("answers without reading its input")
        line, self._unread = self._unread[:end], self._unread[end + 1 :]
        return line

    def finish(self) -> str | None:
        """End the program's input and let it exit. Return what was amiss, if anything."""
        if not self.is_ours:
            return None
        try:
            deadline = monotonic() + GRACE
            while self._unsent and not self._unread and self._pump(deadline):
                pass
            self._unsent.clear()
            self._streams[0].close()
            fate = self._fate()
        finally:
            self.kill()
        if self._unread:
            return f"printed {self._unread[:60].decode(errors='replace')!r} when no answer was due"
        if fate is None:
            return f"did not exit within {GRACE:g} s of the end of its input"
        return None if fate == "exited with code 0" else fate

    def kill(self) -> None:
        """End the program and all that it started, and return when they are gone."""
        if not self.is_ours:
            return
        self._is_ended = True
        try:
            with suppress(OSError):
                self._lifeline.shutdown(socket.SHUT_WR)
            with suppress(subprocess.TimeoutExpired):
                self._guard.wait(10)
            self._unsent.clear()
            self._pump(0)  # Its last words.
        finally:
            for stream in self._lifeline, *self._streams:
                stream.close()

    def _fate(self) -> str | None:
        """Return how the program ended, if it does so soon."""
        deadline = monotonic() + GRACE
        while self._open and self._pump(deadline):
            pass
        self._lifeline.settimeout(max(deadline - monotonic(), 0))
        try:
            return self._lifeline.recv(1000).decode().partition("\n")[0] or "was killed"
        except OSError:
            return None

    def _pump(self, deadline: float) -> bool:
        """Wait until any stream can move, and move it. Say whether there was time left."""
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
                self._unread += read
        return left > 0

    def _hint(self) -> str:
        if self._unsent:
            return ": it is not reading its input"
        if self._unread:
            return ": it printed a line with no newline at its end"
        return ": is it stuck, or does it not flush its output?"
