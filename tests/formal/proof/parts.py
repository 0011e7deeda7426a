"""The parts of the proof, by name. Each returns its counts, or raises at its first failure."""

import time
from functools import partial
from importlib import import_module
from types import SimpleNamespace

from tests.formal.proof import games
from tests.formal.proof.solver import Unproved

PLAYERS = {"dnup": range(2, 6), "luz": range(3, 6)}


def modules(game):
    names = ("helpers", "induction", "real")
    return SimpleNamespace(**{n: import_module(f"{__package__}.{game}.{n}") for n in names})


def prove_game(name, players):
    game = modules(name)
    contracts, deals = game.helpers.prove_for(players), game.induction.prove_deal(players)
    cases = game.induction.cases(players)
    moves = {case: game.induction.prove_move(players, *case) for case in cases}
    return {
        "paths": len(deals) + sum(map(len, moves.values())),
        "cases of contracts": contracts,
        "real moves": games.check(game, players, deals, moves),
    }


def prove_helpers(name):
    return {"cases of contracts": modules(name).helpers.prove_all()}


def try_groups():
    helpers = modules("dnup").helpers
    return {"groups": sum(len(helpers.try_groups(value)) for value in helpers.VALUES)}


# The longest come first, so that the processes finish at about the same time.
PARTS = {
    **{f"dnup-{n}": partial(prove_game, "dnup", n) for n in reversed(PLAYERS["dnup"])},
    "dnup-groups": try_groups,
    "dnup-helpers": partial(prove_helpers, "dnup"),
    **{f"luz-{n}": partial(prove_game, "luz", n) for n in reversed(PLAYERS["luz"])},
    "luz-helpers": partial(prove_helpers, "luz"),
}


def report(name):
    """Run a part. Return whether it is proved, the words to print, and its seconds of CPU."""
    began = time.process_time()
    try:
        counts = ", ".join(f"{count:,} {what}" for what, count in PARTS[name]().items())
    except AssertionError as error:
        return False, f"{name}: REFUTED that {error}", 0
    except Unproved as error:
        return False, f"{name}: NOT PROVED, since {error}", 0
    seconds = time.process_time() - began
    return True, f"{name}: proved in {seconds:.0f} s ({counts})", seconds
