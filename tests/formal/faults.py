"""Plant a fault in a copy of the package, and see which property catches it, and what it refutes.

Only the general properties are run, and none of the tests written for one rule. Run as a module,
this tries them on whichever dnup it imports, and prints the first that fails.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import Phase, settings

import tests.conftest  # noqa: F401  It loads the suite's Hypothesis settings.

ROOT = Path(__file__).parents[2]
PROPERTIES = [
    f"tests/formal/test_{kind}.py" for kind in ("exhaustive", "leaks", "machines", "following")
]

# Each fault is some edits: a file, the code that is there, and the code to put in its place.
FAULTS = {
    "a returned card is not rotated": [
        (
            "_games/dnup/turn.py",
            "_receive(board, group, place.seat)",
            "_receive(board, group_of(group.rotated) if group.size == 1 else group, place.seat)",
        )
    ],
    "a card is lost on Add": [
        ("_games/dnup/turn.py", "board.lift(target).pile + card.pile", "board.lift(target).pile")
    ],
    "a tie beats": [
        ("_games/dnup/legality.py", "sets.value > to_beat", "sets.value >= to_beat"),
        ("_games/dnup/legality.py", "cards.value <= board.to_beat", "cards.value < board.to_beat"),
    ],
    "a finished player's set is returned": [
        (
            "_games/dnup/turn.py",
            "if is_out:",
            "if False:",
        )
    ],
    "the empty hand is checked before returns": [
        (
            "_games/dnup/turn.py",
            "    if not board.sizes[place.seat]:\n        _go_out",
            "    shown = getattr(move, '_group', None)\n"
            "    if shown and shown.size == before.sizes[place.seat]:\n        _go_out",
        ),
        ("_games/dnup/turn.py", "board.out())", "[*dict.fromkeys([*board.out(), seat])])"),
    ],
    "the seed is in a view": [
        (
            "_games/dnup/state.py",
            "    _hidden: Pile\n",
            "    _hidden: Pile\n    _seed: int = attrs.field(default=0, eq=False)\n",
        ),
        (
            "_games/dnup/state.py",
            "seat, hidden[seat])",
            "seat, hidden[seat], self.seed)",
        ),
    ],
    "a cache of other seats' cards is within a view's reach": [
        ("_games/dnup/board.py", '"seat", "take"', '"seat", "seen", "take"'),
        ("_games/dnup/board.py", "self.zone = zone", "self.zone, self.seen = zone, {}.setdefault"),
        (
            "_games/dnup/legality.py",
            "    takes: list",
            "    board.place.seen(hand)\n    takes: list",
        ),
    ],
    "a view takes the star from any seat": [
        ("_games/dnup/unseen.py", "holder not in (None, mover)", "False"),
    ],
    "a view takes an own card out of order": [
        ("_games/luz/unseen.py", "candidates[below : len", "candidates[0 : len"),
    ],
    "the bead covers one trick fewer": [
        ("_games/luz/scoring.py", "bet.safety and surplus == 1", "bet.safety and abs(surplus) == 1")
    ],
}


# The proof alone is tried on these. The first shows only with more cards than any search deals.
FOR_THE_PROOF = {
    "a hand of over 12 cards gets a set unrotated": [
        (
            "_games/dnup/turn.py",
            "+= group.rotated",
            "+= group.pile if board.sizes[seat] > 12 else group.rotated",
        )
    ],
    "the turn never leaves a seat that is out": [
        (
            "_games/dnup/turn.py",
            "place = place.next",
            "place = place.next if board.sizes[place.seat] else place",
        )
    ],
    "a lone card need not follow": [
        (
            "_games/luz/legality.py",
            "if board.trick else shape",
            "if board.trick and held_in(shape, board.trick[0].color) > 1 else shape",
        )
    ],
    "yellow is trump under any rules": [
        ("_games/luz/turn.py", "board.standing.setup.rules.trump", "scoring.DEFAULT_RULES.trump")
    ],
    "the penalty is 5 under any rules": [
        ("_games/luz/scoring.py", "-rules.penalty * abs", "-5 * abs")
    ],
    "a game has four deals under any rules": [
        ("_games/luz/scoring.py", "if round == rules.rounds else", "if round == 4 else")
    ],
}

# The part of the proof that must refute each fault in a rule. It says nothing about views.
REFUTED_BY = {
    "a returned card is not rotated": "dnup-2",
    "a card is lost on Add": "dnup-2",
    "a tie beats": "dnup-2",
    "a finished player's set is returned": "dnup-3",
    "the empty hand is checked before returns": "dnup-2",
    "the bead covers one trick fewer": "luz-helpers",
    "a hand of over 12 cards gets a set unrotated": "dnup-2",
    "the turn never leaves a seat that is out": "dnup-3",
    "a lone card need not follow": "luz-3",
    "yellow is trump under any rules": "luz-3",
    "the penalty is 5 under any rules": "luz-helpers",
    "a game has four deals under any rules": "luz-3",
}


@contextmanager
def planted(edits):
    """Give the arguments with which a subprocess imports a dnup that has these edits."""
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.copytree(
            ROOT / "src" / "dnup", Path(folder, "dnup"), ignore=shutil.ignore_patterns("__py*")
        )
        for file, old, new in edits:
            source = (package / file).read_text(encoding="utf-8")
            assert source.count(old) == 1, f"{file} no longer has exactly one {old!r}"
            (package / file).write_text(source.replace(old, new), encoding="utf-8")
        yield {"cwd": ROOT, "env": os.environ | {"PYTHONPATH": folder}, "text": True}


def caught_by(edits):
    """Return the property that fails first once these edits are made, or nothing if all hold."""
    with planted(edits) as options:
        return subprocess.check_output([sys.executable, "-m", __name__], **options).strip()


def refutation(fault):
    """Return how the proof refutes a fault, or nothing if it passes or merely cannot go on."""
    command = [sys.executable, "-m", "tests.formal.proof", "--processes=1", REFUTED_BY[fault]]
    with planted((FAULTS | FOR_THE_PROOF)[fault]) as options:
        output = subprocess.run(command, stdout=subprocess.PIPE, **options).stdout
    return output.partition("REFUTED that ")[2]


def refute(pool):
    """Try the proof on each fault in a rule. Return what is wrong."""
    found = dict(zip(REFUTED_BY, pool.map(refutation, REFUTED_BY), strict=True))
    for fault, words in found.items():
        print(f"  {fault}: {words.splitlines()[0] if words else 'not refuted'}", flush=True)
    return [f"the proof does not refute that {fault}" for fault in found if not found[fault]]


def run(pool):
    """Try each fault alone, and the true code too. Return what is wrong."""
    failure, *catchers = pool.map(caught_by, [[], *FAULTS.values()])
    if failure:
        return [f"fails with no fault planted: {failure}"]
    found = dict(zip(FAULTS, catchers, strict=True))
    for fault, catcher in found.items():
        print(f"  {fault}: {catcher or 'not caught'}", flush=True)
    return [f"no property catches that {fault}" for fault in FAULTS if not found[fault]]


class FirstFailure:
    """A pytest plugin that prints the test that fails, and its invariant. A crash is no catch."""

    def pytest_runtest_makereport(self, item, call):
        if call.excinfo:
            if not call.excinfo.errisinstance(AssertionError):
                print(call.excinfo.exconly(), file=sys.stderr)
                pytest.exit("crashed", pytest.ExitCode.INTERNAL_ERROR)
            named = re.match(r"(\w+) fails: ", str(call.excinfo.value))
            print(f"{named[1]}, in {item.name}" if named else item.name)
            pytest.exit("caught", pytest.ExitCode.OK)


if __name__ == "__main__":
    unshrunk = settings(phases=[Phase.generate], report_multiple_bugs=False)
    settings.register_profile("faults", unshrunk)
    settings.load_profile("faults")
    quiet = ["-p", "no:terminal", "-p", "no:cacheprovider", "--assert=plain", "-s"]
    sys.exit(pytest.main([*quiet, *PROPERTIES], plugins=[FirstFailure()]))
