"""The command and the tutorial's UI as real processes: pipes, encodings, terminals and pools."""

import json
import os
import select
import signal
import subprocess
import sys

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
def test_a_terminated_arena_reports_its_games_and_leaves_no_worker(my_bots):
    line = "arena luz my_bots:slow random random --games 100000 --json --workers 2"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *line.split()], start_new_session=True, **pipes) as process:
        try:
            for _ in range(500):
                assert process.stderr.readline() == b"thinking\n"
            process.terminate()
            out, _ = process.communicate(timeout=60)  # A worker left behind would hold the pipes.
        except BaseException:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == 130 and 0 < json.loads(out)["games"] < 100_000
