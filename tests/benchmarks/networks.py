"""Train the shipped networks again, and overwrite them: ``python -m tests.benchmarks networks``.

Add ``dnup`` or ``luz`` for one alone. Each takes about 45 minutes.
"""

import sys

from dnup.bots import train
from tests.helpers import ROOT

MOVES = {"luz": 85_196_800, "dnup": 78_643_200}


def main():
    for game in sys.argv[1:] or MOVES:
        network = train(game, moves=MOVES[game], seed=1)
        network.save(ROOT / "src" / "dnup" / "_kernel" / game / "network.npz")
