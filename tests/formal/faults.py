"""Plant a fault in a copy of the package, and see which property catches it.

Only the general properties are run, and none of the tests written for one rule. Run as a module,
this tries them on whichever dnup it imports, and prints the first that fails.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings

import tests.conftest  # noqa: F401  It loads the suite's Hypothesis settings.

ROOT = Path(__file__).parents[2]
PROPERTIES = [f"tests/formal/test_{kind}.py" for kind in ("exhaustive", "leaks", "machines")]

# Each fault is some edits: a file, the code that is there, and the code to put in its place.
FAULTS = {
    "a returned card is not rotated": [
        (
            "_games/dnup/turn.py",
            "_receive(board, hands, group, place.seat)",
            "_receive(board, hands, group, place.seat)\n"
            "    hands[place.seat] += group.pile - group.rotated\n"
            "    board.known[place.seat] += group.pile - group.rotated",
        )
    ],
    "a card is lost on Add": [
        ("_games/dnup/turn.py", "board.lift(target).pile + move._pile", "board.lift(target).pile")
    ],
    "a tie beats": [
        ("_games/dnup/piles.py", "in range(1, value + 1))", "in range(1, max(value, 2)))"),
    ],
    "a finished player's set is returned": [
        (
            "_games/dnup/turn.py",
            "if not hands[place.seat] and place.seat != board.place.seat",
            "if False",
        )
    ],
    "the empty hand is checked before returns": [
        (
            "_games/dnup/turn.py",
            "    if type(move) is Play:\n",
            "    shown = move._group.pile if type(move) is Play else getattr(move, '_pile', 0)\n"
            "    if type(move) is Play:\n",
        ),
        (
            "_games/dnup/turn.py",
            "not hands[place.seat] and _go",
            "held[place.seat] == shown and _go",
        ),
    ],
    "the seed is in a view": [
        (
            "_games/dnup/view.py",
            "    _hand: Pile\n",
            "    _hand: Pile\n    _seed: int = attrs.field(eq=False)\n",
        ),
        ("_games/dnup/state.py", "seat, hands[seat])", "seat, hands[seat], self.seed)"),
    ],
    "the bead covers one trick fewer": [
        ("_games/luz/scoring.py", "bet.safety and surplus == 1", "bet.safety and abs(surplus) == 1")
    ],
}


def caught_by(edits):
    """Return the property that fails first once these edits are made, or nothing if all hold."""
    with tempfile.TemporaryDirectory() as folder:
        package = shutil.copytree(
            ROOT / "src" / "dnup", Path(folder, "dnup"), ignore=shutil.ignore_patterns("__py*")
        )
        for file, old, new in edits:
            source = (package / file).read_text(encoding="utf-8")
            assert source.count(old) == 1, f"{file} no longer has exactly one {old!r}"
            (package / file).write_text(source.replace(old, new), encoding="utf-8")
        command = [sys.executable, "-m", __name__]
        environment = os.environ | {"PYTHONPATH": folder}
        return subprocess.check_output(command, cwd=ROOT, env=environment, text=True).strip()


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
