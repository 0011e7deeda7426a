"""The command and the tutorial's UI as real processes: pipes, encodings, terminals and pools."""

import json
import os
import select
import shlex
import signal
import subprocess
import sys
import time

import pytest

import dnup
from tests.helpers import ROOT, run_python

COMMAND = [sys.executable, "-m", "dnup"]


def test_it_runs_in_ascii_with_any_name_and_any_bytes_typed():
    arguments = ["play", "--players", "3", "--seed", "4", "--people", "Zo\xeb"]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    typed = b"\xff\xfe\n" + b"x" * 30_000 + b"1\n3\n"
    done = subprocess.run([*COMMAND, *arguments], input=typed, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b"Not understood") == 2 and b"Zo\\xeb played 1/5 1/7" in done.stdout
    assert dnup.load("dnup-game.txt").names[0] == "Zo\xeb"


def test_the_tiny_ui_explains_a_bad_move_and_plays_to_the_end(folder):
    out = run_python(ROOT / "examples" / "tiny_ui.py", input="take 0\n" + "1\n" * 2000)
    assert "opponent's set" in out and "won the game" in out
    assert dnup.load("tiny-ui-game.txt").state.is_over
    assert "Ada (you)" in (folder / "tiny-ui-table.svg").read_text()


@pytest.mark.full
def test_a_closed_pipe_ends_it_quietly_and_keeps_the_game():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "play", "luz"], **pipes) as process:
        while b"Type a number" not in process.stdout.readline():
            assert process.poll() is None
        assert process.stdout.read(11) == b"Your move> "
        process.stdout.close()
        _, errors = process.communicate(b"3\n", timeout=60)
    assert (process.returncode, errors) == (141, b"")
    assert dnup.load("luz-game.txt").state.players == 4


@pytest.mark.full
@pytest.mark.parametrize("leaving", ["Ctrl-C", "Ctrl-D", "closing the terminal"])
def test_a_game_in_a_real_terminal_outlives(leaving):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    start = "import os, sys; os.login_tty(0); os.execv(sys.executable, sys.argv[1:])"
    command = [sys.executable, "-c", start, *COMMAND, "demo", "luz", "--delay", "0"]

    def answer(prompt, keys):
        seen = b""
        while prompt not in seen:
            assert select.select([ours], [], [], 60)[0], seen
            seen += os.read(ours, 4096)
        os.write(ours, keys)

    process = subprocess.Popen(command, stdin=theirs)
    os.close(theirs)
    try:
        answer(b"Play or watch?", b"\n")
        answer(b"Your move>", b"3+\n")
        answer(b"Your move>", {"Ctrl-C": b"\x03", "Ctrl-D": b"\x04"}.get(leaving, b""))
        if leaving.startswith("Ctrl"):
            answer(b"--resume luz-game.txt", b"")
            assert process.wait(60) == (130 if leaving == "Ctrl-C" else 0)
    finally:
        os.close(ours)
        process.wait(60)
    assert str(dnup.load("luz-game.txt").moves[0]) == "bet 3+"


@pytest.mark.full
def test_workers_change_nothing_in_the_arena_s_result(my_bots):
    def wins(workers):
        line = f"arena dnup my_bots:first random --games 20 --seed 1 --json --workers {workers}"
        return [bot["wins"] for bot in json.loads(run_python("-m", "dnup", *line.split()))["bots"]]

    assert wins(1) == wins(2)


@pytest.mark.full
@pytest.mark.parametrize(
    ("line", "stop"),
    [
        ("arena luz my_bots:tiring random random --games 100000", "SIGTERM"),
        ("duel luz my_bots:tiring random --margin 0.001", "SIGINT"),
        ("tournament luz my_bots:tiring random --games 100000", "SIGHUP"),
        (
            "arena luz random random PROGRAM --games 100000 --seconds 900 --start-seconds 60",
            "SIGTERM",
        ),
    ],
)
def test_a_stopped_run_reports_its_games_and_waits_for_no_move(my_bots, folder, line, stop):
    program = "exec:" + shlex.join([*COMMAND, "bot", "my_bots:tiring"])
    words = [program if word == "PROGRAM" else word for word in line.split()]
    command = [*COMMAND, *words, "--json", "--workers", "2", "--journal", "j.jsonl"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            while not (folder / "asleep").exists():
                assert process.poll() is None
                time.sleep(0.02)
            process.send_signal(getattr(signal, stop))
            out, err = process.communicate(timeout=60)  # A worker left behind holds the pipes.
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 130 and 0 < json.loads(out)["games"] < 100_000
    assert err == b"Run the same command to go on from the journal.\n"
