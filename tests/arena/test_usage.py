"""The manual's programs for the arena run."""

import re

import pytest

from tests.helpers import ROOT, run_python

EXAMPLE = ROOT / "examples" / "first_bot.py"


def test_the_first_bot_example_measures_three_win_rates():
    rates = [float(rate) for rate in re.findall(r"^tidy +([\d.]+)%", run_python(EXAMPLE), re.M)]
    against_random, against_greedy, against_heuristic = rates
    assert against_random > 90 > against_greedy > 35 > against_heuristic


@pytest.mark.full
def test_the_manual_s_cluster_example_runs():
    pytest.importorskip("distributed")
    assert "12 games, 0 cut short" in run_python("-m", "tests.arena.on_a_cluster", cwd=ROOT)
