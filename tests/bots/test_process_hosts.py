"""Programs under each kind of host, and hosts that are stopped."""

import gc
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

import pytest

import dnup
from dnup import arena, luz
from dnup._cli import main
from dnup.bots import ProcessBot, RandomBot
from tests.bots.programs import alive, command, program, started, wait_until, with_programs
from tests.helpers import ROOT

pytestmark = with_programs
full = pytest.mark.full

HOST = """
import multiprocessing, os, sys, dnup
from dnup import arena
from dnup.bots import ProcessBot, RandomBot

def forker(view, rng):
    if not os.fork():  # It holds all the host's pipes, until the test closes its input.
        os._exit(len(sys.stdin.read()))
    return view.legal_moves()[0]

other = forker if sys.argv[1] == "forks" else RandomBot()
game = dnup.new_game(2, seed=1), [ProcessBot(sys.argv[2:], seconds=100), other]
if sys.argv[1] == "has a worker":
    multiprocessing.get_context("fork").Process(target=arena.play, args=game).start()
else:
    arena.play(*game, seed=1)
"""


@pytest.mark.parametrize(
    ("stop", "send", "way"),
    [
        (signal.SIGKILL, os.kill, "plain"),
        pytest.param(signal.SIGINT, os.killpg, "plain", marks=full),
        pytest.param(signal.SIGTERM, os.kill, "plain", marks=full),
        pytest.param(signal.SIGKILL, os.killpg, "plain", marks=full),
        pytest.param(signal.SIGKILL, os.kill, "forks", marks=full),
        pytest.param(signal.SIGKILL, os.kill, "has a worker", marks=full),
    ],
)
def test_a_stopped_host_leaves_no_program_or_descendant(stop, send, way, tmp_path):
    arguments = [sys.executable, "-c", HOST, way, *command("breeds and hangs", tmp_path)]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, start_new_session=True) as host:
        wait_until(lambda: len([*tmp_path.glob("*.hanging")]) == 4)
        assert len(alive(tmp_path)) == 4
        send(host.pid, stop)
        assert host.wait(60) == -stop
        assert stop != signal.SIGINT or not alive(tmp_path)
        wait_until(lambda: not alive(tmp_path))


@contextmanager
def dask():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(n_workers=1, threads_per_worker=2, dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        yield client.get_executor()


EXECUTORS = {
    "threads": lambda: ThreadPoolExecutor(2),
    "fork": lambda: ProcessPoolExecutor(2, get_context("fork")),
    "spawn": lambda: ProcessPoolExecutor(2, get_context("spawn")),
    "dask": dask,
}


@full
@pytest.mark.parametrize("kind", EXECUTORS)
def test_every_executor_plays_the_same_games_and_leaves_nothing(kind, tmp_path):
    fresh, kept = tmp_path / "fresh", tmp_path / "kept"
    for folder in fresh, kept:
        folder.mkdir()
    bots = [program("plays", fresh), program("plays", kept, reuse=True), RandomBot()]

    def games(executor):
        return [*arena.records(luz.new_game, bots, games=3, seed=1, max_moves=9, executor=executor)]

    expected = games(None)
    with EXECUTORS[kind]() as executor:
        assert games(executor) == expected
        assert len(started(fresh)) == 6 and not alive(fresh)
        assert len(started(kept)) <= 3
        bots[0] = program("dies", fresh)
        with pytest.raises(arena.BotError, match=r"(?s)exited with code 3.*last words"):
            games(executor)
    bots.clear()
    gc.collect()  # The error's traceback holds the bots.
    wait_until(lambda: not alive(kept) and not alive(fresh))


@full
def test_a_program_is_an_opponent_in_the_gymnasium_environment(tmp_path):
    gymnasium = pytest.importorskip("gymnasium")
    env = gymnasium.make("dnup.rl:Luz-v0", players=3, opponents=program("plays", tmp_path))
    _, info = env.reset(seed=1)
    is_over = False
    while not is_over:
        *_, is_over, _, info = env.step(info["action_mask"].argmax())
    assert len(started(tmp_path)) == 2 and not alive(tmp_path)
    for seed in 2, 3:  # A reset in mid-game ends that game's programs.
        _, info = env.reset(seed=seed)
        env.step(info["action_mask"].argmax())
        assert len(alive(tmp_path)) == 2
    env.close()
    assert not alive(tmp_path)


@full
@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_javascript_bot_passes_every_check_and_beats_random_play(capsys):
    bot = ["node", ROOT / "examples" / "bot.js"]
    assert main(["check-bot", "--seconds", "60", "--start-seconds", "60", *map(str, bot)]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["ok"] * 10
    bots = [ProcessBot(bot, seconds=60, start_seconds=60, reuse=True), RandomBot(), RandomBot()]
    for game in dnup, luz:
        assert arena.compare(game.new_game, bots, games=15, seed=1).wins[0] > 9
