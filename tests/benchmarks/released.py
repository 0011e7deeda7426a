"""Matches against release 0.1.0: ``python -m tests.benchmarks released [MATCH ...]``.

The release is taken from git, and three copies of its ``SearchBot(playouts=1000)`` play as
programs. The matches are ``neural-dnup``, ``neural-luz``, ``search-dnup`` and ``search-luz``.
"""

import io
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

import numpy as np

import dnup
from dnup import arena, luz
from dnup.bots import NeuralBot, ProcessBot, SearchBot
from tests.helpers import ROOT

RELEASE = "fa93611"


def compare(game, new, old):
    bots = [new, old, old, old]
    names = ["new", *["released"] * 3]
    return arena.compare(game.new_game, bots, games=1000, seed=20261227, names=names, pooled=True)


def duel(game, new, old):
    return arena.duel(game.new_game, new, old, players=4, seed=20261228, names=["new", "released"])


#: No tuning used their seeds. The searches take no longer over a move than the release's does.
MATCHES = {
    "neural-dnup": (compare, dnup, NeuralBot()),
    "neural-luz": (compare, luz, NeuralBot()),
    "search-dnup": (duel, dnup, SearchBot(playouts=1000)),
    "search-luz": (duel, luz, SearchBot(playouts=750)),
}


def released_search(log):
    if not (folder := ROOT / "build" / RELEASE).exists():
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    command = [sys.executable, Path(__file__).with_name("searcher.py"), folder / "src", log]
    return ProcessBot(command, seconds=60, start_seconds=300, reuse=True)


def play(match, game, bot):
    def timed(view, rng):
        start = time.process_time()
        move = bot(view, rng)
        ours.append(time.process_time() - start)
        return move

    ours = []
    bot((state := game.new_game(4)).view(state.to_move), random.Random())  # This loads the kernel.
    with tempfile.NamedTemporaryFile("r") as log:
        print(match(game, timed, released_search(log.name)))
        decisions, seconds = np.loadtxt(log).sum(axis=0)
    print(f"A move took {np.mean(ours):.5f} s, and {seconds / decisions:.5f} s in the release.")


def main():
    for name in sys.argv[1:] or MATCHES:
        print(name, flush=True)
        play(*MATCHES[name])
