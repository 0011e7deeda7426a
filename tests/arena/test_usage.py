"""The guide's example, and what a user's type checker makes of the arena."""

import re
import sys

import pytest

from tests.helpers import ROOT, run_python

EXAMPLE = ROOT / "examples" / "first_bot.py"
TYPED = [ROOT / "tests" / "arena" / "typed_usage.py", EXAMPLE]


def test_the_first_bot_example_measures_three_win_rates():
    rates = [float(rate) for rate in re.findall(r"^tidy +([\d.]+)%", run_python(EXAMPLE), re.M)]
    against_random, against_greedy, against_heuristic = rates
    assert against_random > 90 > against_greedy > 35 > against_heuristic


@pytest.mark.full
def test_mypy_matches_bots_to_their_game(tmp_path):
    pytest.importorskip("mypy")
    assert "Success" in run_python("-m", "mypy", "--strict", "--cache-dir", tmp_path, *TYPED)


@pytest.mark.full
def test_pyright_matches_bots_to_their_game():
    pytest.importorskip("pyright")
    assert "0 errors" in run_python("-m", "pyright", "--pythonpath", sys.executable, *TYPED)


@pytest.mark.full
def test_the_manual_s_cluster_example_runs():
    pytest.importorskip("distributed")
    assert "12 games, 0 cut short" in run_python("-m", "tests.arena.on_a_cluster", cwd=ROOT)
