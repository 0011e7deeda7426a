"""The engines' examples run as a user would run them."""

import re
import subprocess
import sys

import pytest

from tests.helpers import ROOT, run_python


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_whole_game_is_narrated(players):
    story = run_python(ROOT / "examples" / "narrate.py", players, 1)
    assert story.startswith("dnup, round 1") and " played " in story
    assert re.search(r"\w+ won the game with a score of [45]\.\n$", story)


def test_luz_is_played_and_five_cards_odds_are_shown():
    story = run_python(ROOT / "examples" / "luz_odds.py")
    assert len(re.findall(r"\w+\[\d\] is \d+: \d+%", story)) == 5
    assert "Round 4 ended" in story and "won the game" in story


def test_a_bot_that_hears_only_its_hand_and_the_moves_plays_to_the_servers_end():
    command = [sys.executable, ROOT / "examples" / "remote_bot.py", "1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=True)
    *sent, result = done.stdout.splitlines()
    assert done.stderr.strip() == result.replace("server", "guest") and result.endswith("won.")
    deals = [line.split()[2:] for line in sent if line.startswith("deal")]
    assert len(deals) > 1 and all(len(hand) == 9 for hand in deals)
    assert {line.split()[0] for line in sent} == {"sit", "deal", "move"}
