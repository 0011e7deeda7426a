"""Runs with programs that hang, crash or dawdle, stopped and taken up again."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.arena.players import program

pytestmark = [
    pytest.mark.full,
    pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc"),
]

ON_DASK = """
import sys
from functools import partial
from dnup import arena, luz
from dnup.bots import HeuristicBot, ProcessBot, RandomBot

ready = '''read line; echo '{"type": "ready"}'; '''
bots = {
    "heuristic": HeuristicBot(),
    "random": RandomBot(),
    "hangs": ProcessBot(["sh", "-c", ready + "sleep 600 & sleep 600"], seconds=0.2),
    "crashes": ProcessBot(["sh", "-c", ready + "kill -SEGV $$"]),
}
play = partial(arena.tournament, luz.new_game, bots, players=3, games=18, seed=1,
               on_failure="forfeit")
if not sys.argv[1:]:
    print(play().to_json())
elif __name__ == "__main__":
    from distributed import Client, LocalCluster
    cluster = LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1",
                           dashboard_address=None, local_directory=".")
    with cluster, Client(cluster) as client:
        print(play(journal=sys.argv[-1], executor=client.get_executor()).to_json())
"""
QUITS = """read line; echo '{"type": "ready"}'"""
COMMAND = "-m dnup tournament luz heuristic random exec:./quits --players 3 --games 18 --seed 1"
OPTIONS = "--on-failure forfeit --json"


def marked(mark):
    """Return the processes that inherited a mark in their environment."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if f"DNUP_TEST_RUN={mark}\0".encode() in (process / "environ").read_bytes():
                found.append(int(process.name))
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("where", ["dask", "command"])
def test_a_tournament_survives_a_kill_and_leaves_no_process(where, tmp_path):
    if where == "dask":
        pytest.importorskip("distributed")
    (tmp_path / "on_dask.py").write_text(ON_DASK)
    (tmp_path / "quits").write_text(f"#!/bin/sh\n{QUITS}\n")
    (tmp_path / "quits").chmod(0o700)
    arguments = ["on_dask.py"] if where == "dask" else f"{COMMAND} {OPTIONS}".split()
    env = {**os.environ, "DNUP_TEST_RUN": str(tmp_path)}

    def start(*options):
        command = [sys.executable, *arguments, *options]
        return subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE)

    def finish(*options):
        with start(*options) as run:
            found = json.loads(run.stdout.read())
        wait_until(lambda: not marked(tmp_path))
        return found | {"bots": {b["name"]: b | {"seconds_per_move": 0} for b in found["bots"]}}

    journal = tmp_path / "killed.jsonl"
    spread = "--workers", "2", "--journal", journal
    with start(*spread) as run:
        try:
            # The workers are counted first, as a short run may be ending once games are in.
            wait_until(lambda: len(marked(tmp_path)) > 2)
            wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 3)
        finally:
            run.kill()
    wait_until(lambda: not marked(tmp_path))
    with journal.open("ab") as file:
        file.write(b'{"number": ')

    found = finish(*spread)
    assert found.pop("resumed") >= 2
    assert found == finish() and found["games"] == 18
    for name, bot in found["bots"].items():
        is_sound = name in ("heuristic", "random")
        assert bot["failures"] == (0 if is_sound else bot["seats"])
        assert is_sound or bot["wins"] == 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_request_to_stop_does_not_wait_for_the_workers_games(stop, tmp_path):
    # Once it is slow, each game would take the program longer than this test waits.
    choice = "time.sleep(2 * __import__('os').path.exists('slow')) or moves[0]"
    bot = f"exec:{shlex.join(program(tmp_path, choice))}"
    options = ["--games", "999", "--workers", "2", "--seconds", "60", "--journal", "j", "--json"]
    command = [sys.executable, "-m", "dnup", "arena", "luz", bot, "random", "random", *options]
    env, journal = {**os.environ, "DNUP_TEST_RUN": str(tmp_path)}, tmp_path / "j"
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE) as run:
        try:
            wait_until(lambda: journal.exists() and journal.read_bytes().count(b"\n") > 2)
            (tmp_path / "slow").touch()
            run.send_signal(stop)
            printed, _ = run.communicate(timeout=40)
        finally:
            run.kill()
    assert 0 < json.loads(printed)["games"] < 999
    wait_until(lambda: not marked(tmp_path))
