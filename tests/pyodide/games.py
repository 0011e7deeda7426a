"""Play a seeded game of each, and print what must be the same on every platform."""

import json
import random
import sys

import dnup
from dnup import arena, bots, luz, render

print(sys.platform)
for game in dnup, luz:
    start = game.new_game(3, seed=2**100 + 7)
    players = [bots.HeuristicBot(), bots.RandomBot(), bots.HeuristicBot()]
    record = arena.play(start, players, seed=1)
    record.save("game.txt")
    assert record.state.is_over and dnup.load("game.txt") == record
    print(json.dumps(dnup.to_data(record)))
    print(render.svg(record.state.view(0)))
    view = start.view(start.to_move)
    view.check(bots.SearchBot(playouts=1)(view, random.Random(0)))
