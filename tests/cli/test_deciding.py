"""``dnup duel``, ``dnup tournament``, and the options that they share with ``dnup arena``."""

import io
import json
import sys

import pytest

from dnup import arena, luz
from dnup._cli import main
from dnup.bots import HeuristicBot, RandomBot

DUEL = "duel luz heuristic random --players 3 --margin 0.4 --seed 1"


def test_a_duel_gives_the_library_s_verdict(run):
    verdict = arena.duel(luz.new_game, HeuristicBot(), RandomBot(), players=3, margin=0.4, seed=1)
    data = json.loads(run(f"{DUEL} --json").out)
    assert (data["is_better"], data["games"]) == (True, verdict.games)
    assert "Undecided after 2 games" in run(f"{DUEL} --max-games 2").out


def test_a_tournament_goes_on_past_a_broken_bot_only_if_asked_to(run, my_bots):
    command = "tournament luz random my_bots:first my_bots:broken --players 3 --games 3"
    stopped = run(command)
    assert stopped.code == 1 and "my_bots.py, line" in stopped.err
    worst = json.loads(run(f"{command} --on-failure forfeit --json").out)["bots"]
    assert {bot["name"]: bot["failures"] for bot in worst}["my_bots:broken"] == 3


def test_a_journal_gives_the_same_report_again_and_refuses_another_command(run):
    command = "arena luz random random random --pooled --journal j.jsonl --games"
    first = run(f"{command} 3")
    assert "random (each of 3)" in first.out and run(f"{command} 3") == first
    assert "starter + 2" in run(f"{command} 3 --by-position").out
    other = run(f"{command} 6")
    assert other.code == 1 and "games has changed from 3 to 6" in other.err


@pytest.mark.parametrize(
    ("command", "shown"),
    [(f"{DUEL} --max-games 3", "evidence"), ("tournament luz random heuristic --games 2", "leads")],
)
def test_progress_says_how_things_stand(command, shown, monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    assert main(command.split()) == 0 and shown in terminal.getvalue()


@pytest.mark.parametrize(
    "command",
    [
        "tournament luz random",
        "tournament luz random heuristic random",
        "duel luz random random --players 2",
        "duel luz random random --margin 3",
        "duel luz random random --seconds 1",
        "duel luz random exec:bot --seconds 0",
    ],
)
def test_bad_arguments_exit_with_2(run, command):
    assert run(command).code == 2


@pytest.mark.parametrize(
    ("command", "option", "value"),
    [
        ("duel luz random random", "--alpha", 0.7),
        ("duel luz random random", "--beta", "nan"),
        ("duel luz random random", "--margin", 0),
        ("duel dnup random random --players 2", "--margin", 0.6),
        ("duel luz random random", "--max-games", 10**10),
        ("tournament luz random heuristic", "--games", 10**10),
        pytest.param("arena dnup random random", "--seed", 10**2000, id="arena-seed"),
        pytest.param("play", "--seed", 10**2000, id="play-seed"),
    ],
)
def test_a_number_that_the_library_refuses_is_a_bad_argument(run, command, option, value):
    ran = run(f"{command} {option} {value}")
    assert (ran.code, ran.out) == (2, "") and ran.err.startswith(f"dnup: {option} must be")
