"""The manual's programs for the arena run."""

import re
import shutil

import pytest

from tests.helpers import ROOT, run_python

EXAMPLE = ROOT / "examples" / "first_bot.py"


@pytest.mark.full
def test_the_first_bot_example_accepts_its_change_and_rates_every_bot():
    printed = run_python(EXAMPLE)
    assert "Accepted: tidy is better than greedy." in printed
    rated = re.findall(r"^(\w+) +[+-]\d+ ", printed, re.M)
    assert rated[:2] == ["heuristic", "tidy"] and len(rated) == 3 + bool(shutil.which("node"))


@pytest.mark.full
def test_the_manual_s_cluster_example_runs():
    pytest.importorskip("distributed")
    assert "12 games, 0 cut short" in run_python("-m", "tests.arena.on_a_cluster", cwd=ROOT)
