"""Outputs that must not change by accident: saved files, seeded games and transcripts.

``python -m tests.frozen.outputs`` rewrites their digests, after a change that was meant.
With a case's name it prints that output, to compare with another commit's.
"""

import contextlib
import hashlib
import io
import json
import os
import sys
import tempfile
from functools import cache, partial
from pathlib import Path
from random import Random
from unittest import mock

import dnup
from dnup import arena, bots, luz, render
from dnup._cli import main

DIGESTS = Path(__file__).with_name("digests.json")
GAMES = {"dnup": dnup, "luz": luz}
NAMES = ["Ada", "Bo", "Zoë O'Hara", "Di, Jr.", "Eli"]


@cache
def played(game, players):
    seated = [bots.HeuristicBot()] * (players - 1) + [bots.RandomBot()]
    start = GAMES[game].new_game(players, seed=players)
    return arena.play(start, seated, seed=1, names=NAMES[:players])


def files():
    for path in sorted(Path().iterdir()):
        yield path.name, path.read_bytes().decode()


def saved(game, players):
    record = played(game, players)
    middle = dnup.Record(list(record.states())[9]).apply(record.moves[9])
    for name, value in {"whole": record, "seen": record.seen_by(1), "middle": middle}.items():
        value.save(f"{name}.txt")
        value.save(f"{name}.json")
    yield from files()


def shown(game, players):
    record = played(game, players)
    for state, events in list(zip(record.states(), record.events(), strict=False))[::17]:
        view = state.view(state.to_move)
        yield state.key, view.sample(Random(0)).key, view.legal_moves()
        yield json.dumps([dnup.to_data(each) for each in (view, state.public_view(), *events)])
        for language in dnup.LANGUAGES:
            yield [each.describe(record.names, language=language) for each in (view, *events)]
        yield render.svg(view, record.names)


def compared(game):
    seated = [bots.HeuristicBot(), bots.RandomBot(), bots.RandomBot()]
    for each in arena.outcomes(GAMES[game].new_game, seated, games=6, seed=1):
        yield each.number, each.deal, each.seating, each.winner, each.scores, each.moves


def transcript(*sessions, game=None):
    """Run commands in turn. Each is its arguments and then its answers, parted by ``|``."""
    if game:
        played(game, 3).save("whole.txt")
        played(game, 3).seen_by(1).save("seen.json")
    for session in sessions:
        command, *answers = session.split("|")
        keys, screen = io.StringIO("".join(f"{answer}\n" for answer in answers)), io.StringIO()
        with (
            mock.patch.multiple(sys, stdin=keys, stdout=screen, stderr=screen),
            mock.patch.dict(os.environ, {"COLUMNS": "80", "NO_COLOR": "1"}, clear=True),
        ):
            code = main(command.split())
        yield f"$ dnup {command}", screen.getvalue(), code
    yield from files()


def searched(game):
    states = list(played(game, 4).states())
    for state in states[:-1:23]:
        view = state.view(state.to_move)
        yield bots.NeuralBot()(view, Random(0))
        estimates = bots.estimate_moves(view, Random(0), playouts_each=8)
        for each in (*estimates, *bots.SearchBot(playouts=200).rank(view, Random(0))):
            yield each.move, round(each.value, 2), each.playouts


def stepped(game):
    from dnup.rl import Batch

    batch, rng = Batch(game, size=4, seed=1), Random(0)
    step = batch.reset()
    for _ in range(250):
        yield digest([step.observations.tobytes(), step.masks.tobytes()]), step.rewards.tolist()
        step = batch.step([rng.choice(mask.nonzero()[0].tolist()) for mask in step.masks])


TABLE = "--names Ada Bo Cy"
FOLLOW = f"{TABLE} --seat bo --no-advice"
SESSIONS = {
    "play dnup": [
        "play --people Ann --players 3 --seed 1|help|rules|moves|play 9/9|what|1|2|undo|1|quit",
        "play --resume dnup-game.txt|save other.json|undo|quit",
    ],
    "play luz": [
        "play luz --people Ann Ben --bots random --seed 2 --language fr||11|3||2+||1||1|undo|quit"
    ],
    "follow dnup": [
        f"follow {FOLLOW}|help|25 29 38 52 63 64 76 81 84 102|a|15|81 84|t|0|fix 25 26"
        "|table|u|quit",
        "follow --resume dnup-seat.txt --no-advice|r|odds",
    ],
    "follow luz": [
        f"follow luz {FOLLOW} --language de|a|r4 7 y3 g1 3 b1 4 8 p1 7|r1 y2 4 5 6 7 g7 b3 6 p3"
        "|rrgggbbppp|3 2+ 4|r4|r1|r5|odds|undo|help|quit"
    ],
    "score dnup": [f"score {TABLE}|help|c|c|a|1 0|undo|cy|bo"],
    "score luz": [f"score luz {TABLE} --save s.json|bo|3 2|3 2+ 5|3 3 3|3 3 4|1 2 3|quit"],
}

PLAIN = {name: partial(transcript, *sessions) for name, sessions in SESSIONS.items()}
COMPILED = {}
for game, seats in {"dnup": (2, 4), "luz": (3, 5)}.items():
    for players in seats:
        PLAIN[f"saved {game} {players}"] = partial(saved, game, players)
        PLAIN[f"shown {game} {players}"] = partial(shown, game, players)
    PLAIN[f"compared {game}"] = partial(compared, game)
    replays = "replay whole.txt", "replay seen.json --language de", "replay whole.txt --json"
    PLAIN[f"replay {game}"] = partial(transcript, *replays, game=game)
    COMPILED[f"searched {game}"] = partial(searched, game)
    COMPILED[f"stepped {game}"] = partial(stepped, game)
CASES = PLAIN | COMPILED


def digest(value):
    return hashlib.sha256(str(value).encode()).hexdigest()[:16]


def output(name):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        rows = (row if isinstance(row, tuple) else [row] for row in CASES[name]())
        return "\n".join(str(part) for row in rows for part in row)


if __name__ == "__main__":
    if sys.argv[1:]:
        print(output(sys.argv[1]))
    else:
        digests = {name: digest(output(name)) for name in CASES}
        DIGESTS.write_text(json.dumps(digests, indent=2) + "\n")
