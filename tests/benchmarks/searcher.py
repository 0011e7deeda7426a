"""An earlier release's ``SearchBot(playouts=1000)`` as a program: ``searcher.py SOURCE LOG``.

After each game it adds to the log how many decisions it made, and their seconds of CPU time.
"""

import json
import random
import sys
import time

if __name__ == "__main__":
    source, log = sys.argv[1:]
    sys.path.insert(0, source)

    import dnup.bots
    import dnup.luz

    assert dnup.__file__.startswith(source)
    bot, game = dnup.bots.SearchBot(playouts=1000), None
    for message in map(json.loads, sys.stdin):
        if message["type"] == "start":
            if game is None:  # Loading the kernel is no part of a decision.
                game = dnup.luz if message["game"] == "luz" else dnup
                bot((state := game.new_game(4)).view(state.to_move), random.Random())
            rng, decisions, seconds = random.Random(int(message["seed"])), 0, 0.0
            print('{"type": "ready"}', flush=True)
        elif message["type"] == "choose":
            view, start = dnup.from_data(message["view"], game.View), time.process_time()
            move = bot(view, rng)
            decisions, seconds = decisions + 1, seconds + time.process_time() - start
            print(json.dumps({"type": "move", "id": message["id"], "move": str(move)}), flush=True)
        elif message["type"] == "end":
            with open(log, "a") as file:
                print(decisions, seconds, file=file)
