"""The same games on any executor, and what is kept when one fails or is interrupted."""

import importlib
import itertools
import json
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import attrs
import pytest

import dnup
from dnup import arena, luz
from dnup.arena import _workers
from dnup.bots import HeuristicBot, RandomBot
from tests.arena.players import (
    Homesick,
    Stubborn,
    anything,
    cheats_now_and_then,
    fails_now_and_then,
    first,
    kills_its_worker_once,
    stalls,
    tiny_game,
)
from tests.helpers import ROOT

BOTS = [HeuristicBot(), RandomBot(), anything]


def processes(workers=2):
    return ProcessPoolExecutor(workers, mp_context=multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def pool():
    with processes() as executor:
        yield executor


class Scripted(Executor):
    """Runs each batch at once, unless ``fate(index, future)`` takes it over."""

    def __init__(self, fate=lambda index, future: False):
        self.fate, self.sizes, self.futures = fate, [], []

    def submit(self, function, batch):
        future = Future()
        self.futures.append(future)
        self.sizes.append(len(batch.fixtures))
        if not self.fate(len(self.sizes) - 1, future):
            future.set_result(function(batch))
        return future


def assert_same_as_here(executor):
    for new_game, games in [(tiny_game, 80), (luz.new_game, 2)]:
        options = {"games": games, "seed": 5, "names": ["a", "b", "c"]}
        compare = partial(arena.compare, new_game, BOTS, **options)
        records = partial(arena.records, new_game, BOTS, **options)
        assert compare(executor=executor) == compare()
        assert list(records(executor=executor)) == list(records())


def failure(bots, executor):
    with pytest.raises(arena.BotError) as caught:
        arena.compare(tiny_game, bots, games=1000, seed=1, executor=executor)
    return caught.value


def assert_same_failure_as_here(bot, executor):
    here, there = (failure([anything, bot], each) for each in (None, executor))
    for field in ("args", "name", "seat", "seating", "seed", "record", "result"):
        assert getattr(here, field) == getattr(there, field)
    return there


@pytest.mark.parametrize("workers", [1, 5])
def test_threads_give_the_same_games(workers):
    with ThreadPoolExecutor(workers) as executor:
        assert_same_as_here(executor)


def test_a_process_pool_gives_the_same_games(pool):
    assert_same_as_here(pool)


def test_new_game_never_has_to_be_pickled(pool):
    result = arena.compare(lambda seed: tiny_game(3, seed=seed), BOTS, games=3, executor=pool)
    assert result.games == 3


@pytest.mark.parametrize(
    ("bot", "cause", "place"),
    [
        (fails_now_and_then, ZeroDivisionError, "in fails_now_and_then"),
        (partial(fails_now_and_then, kind=Stubborn), type(None), "in fails_now_and_then"),
        (cheats_now_and_then, dnup.IllegalMoveError, "IllegalMoveError"),
    ],
)
def test_a_bot_s_failure_survives_the_trip_from_a_worker(pool, bot, cause, place):
    error = assert_same_failure_as_here(bot, pool)
    assert isinstance(error.__cause__, cause)
    assert place in "".join(traceback.format_exception(error))
    assert pickle.loads(pickle.dumps(error)).result == error.result


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view, rng: None, "the bot '<lambda>' cannot be pickled.*top level of a module"),
        (Homesick(), "cannot unpickle the bot 'Homesick'.*notebook_cell.*top level of a module"),
    ],
)
def test_a_bot_that_cannot_travel_is_named_with_the_remedy_and_the_pool_lives(pool, bot, message):
    with pytest.raises(dnup.InvalidValueError, match=message):
        arena.compare(tiny_game, [first, bot], games=4, executor=pool)
    assert arena.compare(tiny_game, BOTS, games=3, executor=pool).games == 3


def test_a_pool_does_not_play_an_old_bot_for_one_that_was_reloaded(tmp_path, monkeypatch):
    (tmp_path / "edited.py").write_text("def bot(view, rng): return view.legal_moves()[0]")
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("edited")
    with processes(1) as executor:
        compare = partial(arena.compare, tiny_game, games=2, executor=executor)
        assert compare([module.bot, first]).games == compare([first, module.bot]).games == 2
        with pytest.raises(dnup.InvalidValueError, match=r"'bot' .* anew.*make a new pool"):
            compare([importlib.reload(module).bot, first])


def test_a_pool_takes_a_bot_whose_code_has_no_name_of_its_own(pool):
    for _ in range(2):
        bots = [partial(first).__call__, anything]
        assert arena.compare(tiny_game, bots, games=2, executor=pool).games == 2


class Unsendable:
    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, view, rng):
        return first(view, rng)

    def __deepcopy__(self, memo):
        return self


def test_any_executor_that_pickles_names_the_bot_and_threads_need_no_pickle():
    class Pickling(Executor):
        def submit(self, function, batch):
            pickle.dumps(batch)

    compare = partial(arena.compare, tiny_game, [first, Unsendable()], games=4)
    with pytest.raises(dnup.InvalidValueError, match="'Unsendable' cannot be pickled"):
        compare(executor=Pickling())
    with ThreadPoolExecutor(2) as threads:
        assert compare(executor=threads).games == 4


def test_a_killed_worker_does_not_lose_the_finished_games(tmp_path):
    killer = partial(kills_its_worker_once, flag=tmp_path / "killed", parent=os.getpid())
    compare = partial(arena.compare, tiny_game, [killer, anything], seed=1)
    with processes(1) as executor, pytest.raises(arena.ArenaError, match="worker died") as caught:
        compare(games=5000, executor=executor)
    kept = caught.value.result
    assert 0 < kept.games < 5000 and kept.wins == compare(games=kept.games).wins
    assert str(kept) in caught.value.__notes__[-1]


def test_a_batch_that_is_lost_once_is_played_again():
    def some_are_lost(index, future):
        return index in (0, 2, 3) and not future.set_exception(TypeError("lost"))

    compare = partial(arena.compare, tiny_game, BOTS, games=100, seed=1)
    assert compare(executor=Scripted(some_are_lost)) == compare()


def test_games_that_came_back_after_a_batch_that_is_lost_twice_are_kept_too():
    class LosesTheThird(Scripted):
        def submit(self, function, batch):
            if batch.fixtures[0].number != 2:
                return super().submit(function, batch)
            lost = Future()
            lost.set_exception(OSError("lost"))
            return lost

    executor = LosesTheThird()
    with pytest.raises(arena.ArenaError, match="executor failed with OSError: lost") as caught:
        arena.compare(tiny_game, BOTS, games=1000, executor=executor)
    assert caught.value.result.games == sum(executor.sizes) > 2


def test_a_closed_executor_is_an_error_that_says_so():
    with ThreadPoolExecutor() as executor:
        pass
    with pytest.raises(arena.ArenaError, match="after shutdown"):
        arena.compare(tiny_game, BOTS, games=3, executor=executor)


def test_ctrl_c_keeps_what_came_back_and_withdraws_the_rest():
    def fate(index, future):
        if index == 3:
            raise KeyboardInterrupt
        return index == 0

    executor = Scripted(fate)
    assert arena.compare(tiny_game, BOTS, games=1000, executor=executor).games == 2
    assert executor.futures[0].cancelled()


@pytest.fixture
def ctrl_c_given_back():
    yield
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize(("presses", "kept"), [(1, 3), (2, 1)])
def test_only_a_second_ctrl_c_cuts_into_an_executor_s_own_code(ctrl_c_given_back, presses, kept):
    def fate(index, future):
        for _ in range(presses * (index == 1)):
            signal.raise_signal(signal.SIGINT)

    assert arena.compare(tiny_game, BOTS, games=3, executor=Scripted(fate)).games == kept


def test_a_request_to_stop_that_counts_as_ctrl_c_is_put_off_too():
    executor = Scripted(lambda index, future: index == 1 and signal.raise_signal(signal.SIGTERM))
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        assert arena.compare(tiny_game, BOTS, games=3, executor=executor).games == 3
    finally:
        assert signal.signal(signal.SIGTERM, before) is signal.default_int_handler


def test_a_handler_that_outlives_its_block_puts_nothing_off():
    with _workers.ctrl_c_put_off():
        handler = signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        handler(signal.SIGINT, None)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a worker")
def test_ctrl_c_spares_a_worker_between_batches_and_still_stops_a_later_task(ctrl_c_given_back):
    compare = partial(arena.compare, tiny_game, BOTS, games=3)
    with processes(1) as executor:
        stream = arena.outcomes(tiny_game, BOTS, games=1, executor=executor)
        next(stream)
        worker = executor.submit(os.getpid).result()
        os.kill(worker, signal.SIGINT)
        assert executor.submit(os.getpid).result() == worker
        stream.close()
        assert compare(executor=executor).games == 3
        stopped = executor.submit(signal.raise_signal, signal.SIGINT)
        assert isinstance(stopped.exception(), KeyboardInterrupt)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a worker")
def test_ctrl_c_spares_a_worker_that_has_played_only_in_an_earlier_run(pool):
    with processes(1) as idle:
        arena.compare(tiny_game, BOTS, games=1, executor=idle)
        stream = arena.outcomes(tiny_game, BOTS, games=2, executor=pool)
        next(stream)
        worker = idle.submit(os.getpid).result()
        os.kill(worker, signal.SIGINT)
        assert idle.submit(os.getpid).result() == worker and len([*stream]) == 1


def test_a_comparison_runs_outside_the_main_thread():
    compare = partial(arena.compare, tiny_game, BOTS, games=9, seed=1)
    with ThreadPoolExecutor(2) as threads:
        assert threads.submit(compare, executor=threads).result() == compare()


def test_a_worker_that_got_ctrl_c_skips_that_run_s_queued_batches_and_no_others():
    asked = []

    def interrupted_once(view, rng):
        asked.append(view)
        if len(asked) == 1:
            raise KeyboardInterrupt
        return first(view, rng)

    compare = partial(arena.compare, tiny_game, [interrupted_once] * 2, games=9, seed=1)
    assert (compare(executor=Scripted()).games, len(asked)) == (0, 1)
    assert compare(executor=Scripted()).games == 9


def test_closing_a_stream_withdraws_its_games():
    executor = Scripted(lambda index, future: index > 0)
    stream = arena.records(tiny_game, BOTS, games=1000, executor=executor)
    next(stream)
    stream.close()
    assert executor.futures[1:] and all(future.cancelled() for future in executor.futures[1:])


@pytest.mark.parametrize("new_executor", [partial(ThreadPoolExecutor, 2), processes])
def test_a_run_that_stops_also_stops_the_games_under_way(new_executor, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    over = arena.play(tiny_game(2, seed=1), [first, first]).state
    starts = iter([over])  # The first game is over at once, and the others would never be.

    def new_game(seed):
        return next(starts, None) or tiny_game(2, seed=seed)

    with new_executor() as executor:
        options = {"games": 9, "max_moves": 10**9, "share_deals": False, "executor": executor}
        stream = arena.outcomes(new_game, [stalls, stalls], **options)
        next(stream)
        stream.close()
    assert not list(tmp_path.glob("dnup-*"))


@pytest.fixture
def clock(monkeypatch):
    """The arena's time, which passes only when a test says so, on a machine with two cores."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(_workers, "perf_counter", lambda: clock.now)
    return clock


@pytest.mark.parametrize("stall", [0, 0.5])
def test_work_goes_out_in_batches_and_only_a_little_ahead(clock, stall):
    asked = itertools.count(1)

    def stalls_once(view, rng):
        clock.now += stall if next(asked) == 300 else 1e-4
        return first(view, rng)

    executor = Scripted()
    stream = arena.records(
        tiny_game, [stalls_once] * 2, games=10**9, executor=executor, max_moves=1
    )
    for taken in range(1, 1500):
        next(stream)
        assert sum(executor.sizes) - taken <= 9 * _workers.MOST_RECORDS_A_BATCH
    assert executor.sizes[-1] == _workers.MOST_RECORDS_A_BATCH


def test_slow_games_go_out_one_at_a_time(monkeypatch):
    monkeypatch.setattr(_workers, "BATCH_SECONDS", 1e-9)
    executor = Scripted()
    arena.compare(tiny_game, BOTS, games=50, executor=executor)
    assert executor.sizes == [1] * 50


def test_more_batches_go_out_to_more_workers_than_this_machine_has_cores(clock):
    def takes_a_second_elsewhere(index, future):
        future.set_result(attrs.evolve(game, seconds=1.0))
        return True

    here = Scripted()
    next(arena.records(tiny_game, BOTS, games=1, executor=here))
    game = here.futures[0].result()
    executor = Scripted(takes_a_second_elsewhere)
    stream = arena.records(tiny_game, BOTS, games=10**9, executor=executor)
    for _ in range(100):  # Ten batches a second come back, so there are ten workers at least.
        clock.now += 0.1
        next(stream)
    assert len(executor.sizes) - 100 >= 30


CTRL_C_SCRIPT = """
import sys
from dnup import arena
from tests.arena.players import dawdles, tiny_game
from tests.arena.test_executors import processes

dealt = []

def announcing(seed):
    dealt.append(seed)
    if len(dealt) == int(sys.argv[2]):
        print("under way", flush=True)
    return tiny_game(2, seed=seed)

with processes() as pool:
    executor = pool if sys.argv[1] == "pool" else None
    print(arena.compare(announcing, [dawdles] * 2, games=10**6, executor=executor).to_json())
"""


@pytest.mark.full
@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
@pytest.mark.parametrize(("where", "deals"), [("here", 3), ("pool", 4 * (os.cpu_count() or 1) + 9)])
def test_a_real_ctrl_c_ends_the_run_with_a_result(where, deals):
    command = [sys.executable, "-c", CTRL_C_SCRIPT, where, str(deals)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=ROOT, start_new_session=True, **pipes) as child:
        try:
            assert child.stdout.readline() == "under way\n"
            os.killpg(child.pid, signal.SIGINT)  # As a terminal does: the workers get it too.
            printed, errors = child.communicate(timeout=60)
        finally:
            child.kill()
    assert child.returncode == 0, errors
    assert 0 < json.loads(printed)["games"] < 10**6


@pytest.mark.full
def test_dask_gives_the_same_games_though_a_worker_is_killed(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.syspath_prepend(ROOT)
    # Or a cluster gives up its only worker, if a busy machine is slow to start that again.
    deploy = sys.modules["dask"].config.get("distributed.deploy")
    monkeypatch.setitem(deploy, "lost-worker-timeout", "1h")
    flag = tmp_path / "killed"
    killer = partial(kills_its_worker_once, flag=flag, parent=os.getpid())
    cluster = distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=tmp_path,
    )
    with cluster, distributed.Client(cluster) as client:
        assert cluster.scheduler.http_server.address == "127.0.0.1"
        executor = client.get_executor()
        bots = [killer, lambda view, rng: anything(view, rng)]
        compare = partial(arena.compare, tiny_game, bots, games=500, seed=1)
        assert compare(executor=executor) == compare()
        assert flag.exists()
        assert_same_as_here(executor)
        assert_same_failure_as_here(fails_now_and_then, executor)
        with pytest.raises(dnup.InvalidValueError, match="'Unsendable' cannot be pickled"):
            arena.compare(tiny_game, [bots[1], Unsendable()], games=2, executor=executor)
        with pytest.raises(dnup.InvalidValueError, match=r"client.get_executor\(\)"):
            compare(executor=client)
