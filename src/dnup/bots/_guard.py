"""A script that runs one program, and ends it and all that it started when the host lets go.

It is a process of its own so that it can do so after the host is killed. It imports little,
since it starts once a game. Its arguments are the host's process id, that of the process that
the host works for, a socket to the host, and the command. It writes to the socket how the program
ended: ``error``, ``exit`` or ``signal``, and a number. If it writes nothing, it has itself failed.
"""

import os
import select
import signal
import sys
from _thread import start_new_thread

_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36


def main(host: int, employer: int, lifeline: int, command: list[str]) -> None:
    """Return once the program and its descendants are gone."""
    os.set_inheritable(lifeline, False)
    _ask_linux(_SET_CHILD_SUBREAPER, 1)  # Orphans become our children, and so can be found.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if not (program := os.fork()):
        _become(command, lifeline)
    stops: list[int] = []

    def on_stop(number: int, frame: object) -> None:
        stops.append(number)
        _kill(program)

    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, on_stop)
    os.closerange(0, 3)  # The streams are the program's alone, so that the host sees them close.
    start_new_thread(_kill_when_let_go, (program, host, employer, lifeline))
    while (ended := os.wait())[0] != program:
        pass
    _kill(-program)
    while orphans := [child for child in _children() if _kill(child)]:
        for orphan in orphans:
            os.waitpid(orphan, 0)
    code = os.waitstatus_to_exitcode(ended[1])
    if not stops:
        os.write(lifeline, b"exit %d\n" % code if code >= 0 else b"signal %d\n" % -code)


def _become(command: list[str], lifeline: int) -> None:
    try:
        os.setpgid(0, 0)
        _ask_linux(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        os.execvp(command[0], command)
    except OSError as error:
        os.write(lifeline, b"error %d\n" % (error.errno or 0))
    finally:
        os._exit(1)


def _kill_when_let_go(program: int, host: int, employer: int, lifeline: int) -> None:
    watch = select.poll()
    watch.register(lifeline, select.POLLIN)
    # The socket stays open if a fork outlives the host, or if the host is a killed pool's worker.
    while os.getppid() == host and _kill(employer, 0) and not watch.poll(250):
        pass
    _kill(program)


def _kill(process: int, how: int = signal.SIGKILL) -> bool:
    try:
        os.kill(process, how)
    except PermissionError:
        return not how  # It exists, which is all that signal 0 asks.
    except OSError:
        return False
    return True


def _children() -> list[int]:
    try:
        with open(f"/proc/self/task/{os.getpid()}/children", "rb") as listed:
            return [*map(int, listed.read().split())]
    except OSError:
        return []


def _ask_linux(option: int, value: int) -> None:
    if sys.platform == "linux":
        try:
            import ctypes
        except ImportError:
            return
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), sys.argv[4:])
