"""Bots for the arena's tests, where a worker process can import them."""

import os
import signal
import sys
import time
from functools import partial
from pathlib import Path

import dnup

# One round of two cards each: a game of a few moves.
TINY_DECK = dnup.parse_cards("1/5 2/5 1/2 2/3 1/3 3/5")
tiny_game = partial(dnup.new_game, rules=dnup.Rules(target_score=1, deck=TINY_DECK))


PROGRAM = """
import json, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print('{"type": "ready"}', flush=True)
    elif message["type"] == "choose":
        moves = message["view"]["legal_moves"]
        print(json.dumps({"type": "move", "id": message["id"], "move": CHOICE}), flush=True)
"""


def program(folder, choice="moves[0]", at_exit=""):
    """Write a program that makes this choice, and return its command."""
    (folder / "bot.py").write_text(PROGRAM.replace("CHOICE", choice) + at_exit)
    return [sys.executable, "-S", str(folder / "bot.py")]


def anything(view, rng):
    return rng.choice(view.legal_moves())


def first(view, rng):
    return view.legal_moves()[0]


def stalls(view, rng):
    return dnup.Rotate()


def dawdles(view, rng):
    time.sleep(0.01)
    return anything(view, rng)


class Stubborn(Exception):
    """Pickles, but does not unpickle."""

    def __init__(self, one, two):
        super().__init__(f"{one} and {two}")


def fails_now_and_then(view, rng, kind=ZeroDivisionError):
    if rng.random() < 0.02:
        raise kind("unlucky", "again")
    return anything(view, rng)


def cheats_now_and_then(view, rng):
    return dnup.Take(view.seat) if rng.random() < 0.02 else anything(view, rng)


def kills_its_worker_once(view, rng, flag, parent):
    """Play as ``anything`` does; the first time that a rare number comes up, die."""
    move = anything(view, rng)
    if rng.random() < 0.002 and os.getpid() != parent and not Path(flag).exists():
        Path(flag).touch()
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    return move


def _refuse_to_load():
    raise ImportError("no module named 'notebook_cell'")


class Homesick:
    """Pickles, but no worker can load it, like a bot defined in a notebook."""

    def __call__(self, view, rng):
        return anything(view, rng)

    def __deepcopy__(self, memo):
        return self

    def __reduce__(self):
        return _refuse_to_load, ()


class Deaf:
    """Fails as soon as it hears of a move."""

    __call__ = staticmethod(first)

    def observe(self, events):
        raise OSError("deaf")


def broken(view, rng):
    raise ZeroDivisionError("\x1b[2Jbroken")
