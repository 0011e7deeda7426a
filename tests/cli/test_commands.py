"""The command line as a whole, ``demo``, ``replay`` and ``arena``."""

import hashlib
import json
import random
import re
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

import dnup
from dnup import arena, luz
from dnup._cli import main, parser
from dnup.bots import HeuristicBot, RandomBot
from tests.helpers import ROOT, run_python

COMMANDS = ["demo", "play", "follow", "score", "replay", "analyze", "arena", "duel", "tournament"]


@pytest.fixture
def record():
    record = arena.play(
        luz.new_game(3, seed=1), [RandomBot()] * 3, seed=1, names=["Al", "Bo", "Cy"]
    )
    record.save("game.txt")
    return record


def test_help_and_version_work_without_rich_and_the_rest_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "rich", None)
    assert run("--version") == (0, f"dnup {version('dnup')}\n", "")
    for command in "", "--help", *(f"{command} --help" for command in COMMANDS):
        ran = run(command)
        assert ran.code == 0 and ("example:\n  dnup " in ran.out or "COMMAND --help" in ran.words)
        assert max(map(len, ran.out.splitlines())) <= 80
    ran = run("demo")
    assert ran.code == 1 and 'pip install ".[cli]"' in ran.err


def test_every_example_in_the_help_and_the_manual_is_understood(run):
    helps = "".join(run(f"{command} --help").out for command in ["", *COMMANDS])
    manual = (ROOT / "docs" / "command.md").read_text(encoding="utf-8")
    examples = re.findall(r"^(?:  |\$ )dnup (.+?)(?:  | \||$)", helps + manual, re.MULTILINE)
    assert len(examples) > len(COMMANDS)
    for example in examples:
        assert parser().parse_args(example.split()).command in COMMANDS
    assert set(re.findall(r"--[a-z]+", helps)) <= set(re.findall(r"--[a-z]+", manual))


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("plya", 2, "invalid choice"),
        ("play luz --players 2", 2, "LUZ is for 3 to 5 players, not 2"),
        ("play --players 2 --bots random random", 2, "do not fit in 2 seats"),
        ("play --people Al Al", 2, "two people are called 'Al'"),
        ("play --people Al luz", 2, "name the game before"),
        ("play --bots clever", 2, "choose random, heuristic, search"),
        ("play --delay nan", 2, "from 0 to 60"),
        ("play --seed -1", 2, "0 or more"),
        ("play --resume game.txt --seed 1", 2, "cannot go with --resume"),
        ("play dnup --resume game.txt", 2, "is a game of LUZ"),
        ("play --resume game.txt --bots random", 2, "room for 0"),
        ("play --save no/game.txt", 1, "no/game.txt: No such file"),
        ("replay missing.txt", 1, "missing.txt: No such file"),
        ("replay .", 1, "directory"),
        ("replay my_bots.py", 1, "my_bots.py: game 1, line 1"),
        ("replay game.txt --seat 3", 2, "seats are 0 to 2"),
        ("replay game.txt --seat Di", 2, "names are 'Al', 'Bo', 'Cy'"),
        ("analyze game.txt --seat 3", 2, "seats are 0 to 2"),
        ("analyze", 2, "FILE --position is required"),
        ("analyze --position luz|x", 2, "--position: "),
        ("play --position x --resume game.txt", 2, "for a new game"),
        pytest.param("play --bots neural:game.txt", 1, "game.txt", marks=pytest.mark.full),
        ("arena luz random random", 2, "3 to 5 players"),
        ("arena dnup random random --games 0", 2, "1 or more"),
        ("arena dnup random no_module:bot", 1, "No module named 'no_module'"),
        ("arena dnup random my_bots:absent", 1, "has no attribute 'absent'"),
        ("arena dnup random my_bots:number", 1, "is not a bot"),
        ("arena dnup random my_bots:broken", 1, "division by zero (my_bots.py, line 6)"),
        ("arena dnup random my_bots:cheat", 1, "illegal move"),
    ],
)
def test_a_mistake_gets_its_cause_and_an_exit_code(run, record, my_bots, command, code, cause):
    ran = run(command)
    assert (ran.code, ran.out) == (code, "") and cause in ran.err


@pytest.mark.parametrize("game", ["", "luz"])
def test_the_demo_plays_itself_to_the_end_without_a_terminal(run, folder, game):
    ran = run(f"demo {game} --seed 1", [AssertionError("it asked")])
    assert ran.code == 0 and "How to play" in ran.out and "won the game" in ran.out
    assert not list(folder.iterdir())
    assert ran == run(f"demo {game} --seed 1")


def test_the_demo_offers_a_seat_and_keeps_only_a_person_s_game(run, folder):
    assert run("demo", [], terminal=True).code == 0
    assert "won the game" in run("demo --delay 0 --seed 1", ["", "7", "w"], terminal=True).out
    assert not list(folder.iterdir())
    ran = run("demo --delay 0", ["2", "play", "3", "quit"], terminal=True)
    assert "How to play LUZ" in ran.out
    assert dnup.load("luz-game.txt").moves[0] == luz.Bet(3)


def test_a_replay_tells_every_move_and_can_keep_to_one_seat_s_view(run, record):
    own = " ".join(map(str, record.start.hands[0]))
    everything, seen = run("replay game.txt"), run("replay game.txt --seat 0")
    assert re.findall(r"^ *(\d+)\. ", everything.out, re.MULTILINE) == [
        str(n) for n in range(1, 133)
    ]
    assert f"{record.names[record.state.winner]} won the game" in everything.out
    assert own in everything.out and own not in seen.out
    assert run("replay game.txt --seat al").out == seen.out


def test_a_replay_shows_tags_notes_and_the_ending_as_text(run):
    record = dnup.Record(dnup.new_game(3, seed=4), names=["Al", "Bo", "Cy"]).apply(dnup.Rotate())
    record = record.annotate(
        1, "[red]\x1b[2J\n2. Bo won", variations=[[dnup.parse_move("play 1/5")]]
    )
    record = (
        record.annotate(0, "a secret").with_tags({"event": "Cup\u202e"}).end("resigned", seat=1)
    )
    dnup.save_all([dnup.ScoreSheet(2), record], "club.txt")
    ran = run("replay club.txt --game 2")
    assert ran.out.startswith("event: Cup\\u202e\n# a secret\n") and ran.out.isascii()
    assert "   # [red]\\x1b[2J\n   # 2. Bo won\n   # Instead: play 1/5\n" in ran.out
    assert ran.out.endswith("Bo resigned.\nRanking: 1. Al, 1. Cy, 3. Bo\n")
    assert "secret" not in run("replay club.txt --game 2 --seat 0").out
    data = json.loads(run("replay club.txt --game 2 --json").out)
    assert (data["ending"], data["ranking"]) == ({"reason": "resigned", "seat": 1}, [1, 3, 1])
    assert data["notes"][1]["variations"] == [["play 1/5"]] and data["tags"] == record.tags
    for number, cause in ("", "several games"), ("--game 3", "holds 2"), ("--game 1", "a score"):
        assert cause in run(f"replay club.txt {number}").err


def test_a_replay_steps_at_each_enter(run, record):
    assert run("replay game.txt --step", ["", "", "q"], terminal=True).out.count("-- LUZ") == 3


def test_a_replay_as_json_has_the_moves_and_events(run, record):
    result = json.loads(run("replay game.txt --json").out)
    assert [luz.parse_move(turn["move"]) for turn in result["log"]] == list(record.moves)
    last = dnup.from_data(result["log"][-1]["events"][-1], luz.Event)
    assert (last.winner, list(last.scores)) == (result["winner"], result["scores"])


def test_the_arena_reports_what_the_library_does(run):
    ran = run("arena dnup heuristic random --games 4 --seed 1")
    result = arena.compare(dnup.new_game, [HeuristicBot(), RandomBot()], games=4, seed=1)
    assert ran.code == 0 and f"heuristic {result.win_rates[0]:.1%}" in ran.words


def test_the_arena_takes_functions_and_classes_and_their_prints_do_not_spoil_json(run, my_bots):
    result = json.loads(run("arena luz my_bots:first my_bots:Listener random --games 3 --json").out)
    assert [bot["name"] for bot in result["bots"]] == [
        "my_bots:first",
        "my_bots:Listener",
        "random",
    ]
    assert sum(bot["wins"] for bot in result["bots"]) == 3


def test_ctrl_c_in_the_arena_reports_the_games_so_far(run):
    Path("my_bots.py").write_text(
        "calls = iter(range(100))\n"
        "def tired(view, rng):\n"
        "    if next(calls, None) is None:\n"
        "        raise KeyboardInterrupt\n"
        "    return view.legal_moves()[0]\n"
    )
    ran = run("arena luz my_bots:tired random random")
    assert ran.code == 130 and "2 of 120 games" in ran.out


def test_closed_output_is_an_exit_code(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["demo"]) == 141


def test_a_narrow_terminal_keeps_the_tables_whole(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    assert "purple[0]" in run("play luz --players 5 --seed 2").out


def test_a_bot_that_exits_has_failed(run, my_bots, folder):
    ran = run("play --people --bots my_bots:quitter my_bots:quitter")
    assert ran.code == 1 and "my_bots:quitter failed: SystemExit" in ran.err
    (folder / "leaver.py").write_text("raise SystemExit")
    ran = run("arena dnup leaver:bot random")
    assert ran.code == 1 and "cannot load the bot leaver:bot" in ran.err


def test_each_bot_has_an_rng_of_its_own_from_a_hash_of_the_seed(run, my_bots):
    ran = run("play --players 3 --seed 4 --bots my_bots:roller", ["3"])
    rngs = [random.Random(hashlib.sha256(b"bot:%d:4" % seat).digest()) for seat in (1, 2)]
    assert re.findall(r"rolled (\S+)", ran.out) == [str(rng.random()) for rng in rngs]


def test_a_name_wins_over_a_seats_number(run, record):
    renamed = dnup.Record(record.start, names=["1", "2", "3"]).apply(record.moves[0])
    renamed.save("numbers.txt")
    own = " ".join(map(str, record.start.hands[0]))
    assert own not in run("replay numbers.txt --seat 1").out
    assert own in run("replay numbers.txt --seat 2").out


def test_the_help_imports_no_extra():
    code = "import sys, dnup._cli; dnup._cli.main(['play', '--help']); print(*sys.modules)"
    assert not {"rich", "tqdm", "numpy", "dnup.arena"} & set(run_python("-c", code).split())
