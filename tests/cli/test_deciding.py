"""``dnup duel``, ``dnup tournament``, and the options that they share with ``dnup arena``."""

import io
import json
import re
import sys

import pytest

from dnup import arena, luz
from dnup._cli import main
from dnup.bots import HeuristicBot, RandomBot
from tests.cli.conftest import room_for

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


def test_a_journal_gives_the_same_games_again_and_refuses_another_command(run):
    command = "arena luz random random random --pooled --games 3 --journal j.jsonl"
    first = run(f"{command} --seed 1")
    assert "random (each of 3)" in first.out and "journal" not in first.out
    rows = [line for line in first.out.splitlines() if "each of 3" in line]
    assert set(rows) <= set(run(command).out.splitlines())
    assert "starter + 2" in run(f"{command} --by-position").out
    other = run(f"{command} --seed 2")
    assert other.code == 1 and "seed" in other.err


@pytest.mark.parametrize(
    "command",
    [
        "arena luz random random random --games",
        "arena luz random random random --by-position --games",
        "duel luz random heuristic --players 3 --max-games",
        "tournament luz random heuristic --players 3 --games",
    ],
)
def test_a_longer_run_says_how_many_games_came_from_the_journal(run, command):
    run(f"{command} 3 --journal j.jsonl")
    longer = json.loads(run(f"{command} 6 --journal j.jsonl --json").out)
    assert (longer["games"], longer["resumed"]) == (6, 3)
    assert re.search(r"\b6\b[^.]* the journal", run(f"{command} 6 --journal j.jsonl").words)


@pytest.mark.parametrize(
    "command",
    [
        "duel luz random exec:./no-such-bot",
        "duel luz exec:./not-a-program random --json",
        "arena luz random random exec:no-such-bot",
        "tournament luz random exec:./ --json",
    ],
)
def test_a_program_that_never_starts_gives_no_verdict(run, folder, command):
    (folder / "not-a-program").write_text("")
    ran = run(f"{command} --on-failure forfeit")
    assert (ran.code, ran.out) == (1, "") and re.search(r"exec:\S+", command)[0] in ran.err


@pytest.mark.parametrize(
    "command",
    [
        "arena luz random random random --games 60",
        "duel luz random heuristic --players 3 --max-games 60 --margin 0.001",
        "tournament luz random heuristic --players 3 --games 60",
    ],
)
def test_a_full_disk_names_the_journal_and_shows_the_finished_games(run, folder, command):
    command = f"{command} --seed 1 --json --journal"
    run(f"{command.replace('60', '3')} short.jsonl")
    with room_for((folder / "short.jsonl").stat().st_size + 20):
        ran = run(f"{command} j.jsonl")
    assert ran.code == 1 and "j.jsonl" in ran.err and "File too large" in ran.err
    assert 3 <= json.loads(ran.out)["games"] <= 4
    assert json.loads(run(f"{command.replace('60', '6')} j.jsonl").out)["resumed"] == 3


def test_so_does_a_disk_with_no_room_for_the_journals_first_line(run):
    with room_for(0):
        ran = run("arena luz random random random --journal j.jsonl")
    assert (ran.code, ran.out) == (1, "") and "j.jsonl" in ran.err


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
