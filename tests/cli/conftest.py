"""Running the command in this process, in an empty folder, on a pipe or a pretend terminal."""

import io
import sys
from contextlib import contextmanager
from typing import NamedTuple

import pytest

from dnup._cli import main
from dnup.bots import _search


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def words(self):
        """The output with its wrapping undone."""
        return " ".join(self.out.split())


class Stream(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty = lambda: is_terminal


class Keyboard(Stream):
    """Types each answer in turn. A function among them is called, and an exception is raised."""

    def __init__(self, answers, is_terminal):
        super().__init__(is_terminal)
        self.answers = iter(answers)

    def readline(self, size=-1):
        answer = next(self.answers, None)
        if isinstance(answer, BaseException):
            raise answer
        answer = answer() if callable(answer) else answer
        return "" if answer is None else f"{answer}\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(_search, "has_kernel", lambda: False)
    for name in "FORCE_COLOR", "TTY_COMPATIBLE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.delenv(name, raising=False)
    for name, value in {"COLUMNS": "80", "TERM": "xterm", "NO_COLOR": "1"}.items():
        monkeypatch.setenv(name, value)
    yield tmp_path
    sys.modules.pop("my_bots", None)


@pytest.fixture
def run(monkeypatch):
    def run(command, answers=(), *, terminal=False):
        out, err = Stream(terminal), Stream(False)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", Keyboard(answers, terminal))
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            code = main(command.split() if isinstance(command, str) else command)
        return Ran(code, out.getvalue(), err.getvalue())

    return run


@contextmanager
def room_for(size):
    """Let no file grow beyond so many bytes, as on a disk that is filling up."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def my_bots(folder):
    (folder / "my_bots.py").write_text(MY_BOTS)


MY_BOTS = """\
def first(view, rng):
    print("thinking")
    return view.legal_moves()[0]

def broken(view, rng):
    return 1 / 0

def cheat(view, rng):
    return "rotate"

def quitter(view, rng):
    raise SystemExit

def tiring(view, rng):  # It falls asleep once a game is in the journal.
    import os, time
    if os.path.exists("j.jsonl") and open("j.jsonl").read().count("\\n") > 1:
        open("asleep", "w").close()
        time.sleep(600)
    return rng.choice(view.legal_moves())

def staller(view, rng):
    return view.legal_moves()[-1]

class Listener:
    def __init__(self):
        self.moves = 0
    def observe(self, events):
        self.moves += 1
    def __call__(self, view, rng):
        print(f"heard {self.moves}.")
        return view.legal_moves()[0]

class Tidy:
    ends = 0
    __call__ = staticmethod(first)
    def end_game(self):
        self.ends += 1
        print(f"ended {self.ends} time")

class Untidy(Tidy):
    def end_game(self):
        raise OSError("stuck")

def roller(view, rng):
    print("rolled", rng.random())
    return view.legal_moves()[0]

number = 3
"""
