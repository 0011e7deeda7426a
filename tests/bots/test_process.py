"""Programs as bots: what they are sent, and each way in which they can go wrong."""

import copy
import errno
import json
import os
import pickle
import signal
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random

import attrs
import pytest

import dnup
from dnup import arena, luz
from dnup.bots import Host, ProcessBot, ProgramError, RandomBot, SeatError, _program
from tests.bots.programs import alive, command, program, started, wait_until, with_programs
from tests.formal.twins import twin_of
from tests.helpers import run_python

pytestmark = with_programs
full = partial(pytest.param, marks=pytest.mark.full)

START = dnup.new_game(3, seed=1)
VIEW = START.view(START.to_move)


def sent(folder):
    (path,) = folder.glob("*.sent")
    return path.read_bytes()


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_program_is_sent_the_protocol_s_messages_in_order(game, tmp_path):
    bots = [RandomBot(), RandomBot(), program("plays", tmp_path)]
    record = arena.play(game.new_game(3, seed=1), bots, seed=1, max_moves=60)
    start, *rest = map(json.loads, sent(tmp_path).splitlines())
    assert int(start.pop("seed")) < 2**53
    name = game.__name__.rpartition(".")[2]
    assert start.pop("rules") == dnup.to_data(game.new_game(3).view(0)).get("rules", {})
    assert start == {"type": "start", "protocol": 1, "game": name, "players": 3, "seat": 2}
    expected, asked = [], 0
    for state, move, events in zip(record.states(), record.moves, record.events(), strict=False):
        if state.to_move == 2:
            asked += 1
            view = dnup.to_data(state.view(2))
            expected.append({"type": "choose", "id": asked, "view": view, "seconds": 60})
            assert move == state.legal_moves()[0]
        expected.append({"type": "events", "events": [*map(dnup.to_data, events)]})
    assert asked and rest == [*expected, {"type": "end"}]
    assert not alive(tmp_path)


def test_a_program_is_told_the_house_rules_and_starts_again_when_they_change(tmp_path):
    bot, rules = program("plays", tmp_path), luz.Rules(trump=None, hand_size=3)
    for each in luz.Rules(), rules:
        bot(luz.new_game(3, seed=1, rules=each).view(0), Random(0))
    bot.end_game()
    starts = [json.loads(path.read_bytes().splitlines()[0]) for path in tmp_path.glob("*.sent")]
    published, house = sorted((start["rules"] for start in starts), key=len)
    assert published == {}
    assert house == {"rounds": 4, "trump": None, "penalty": 5, "hand_size": 3, "highest": None}


def heard_by(seat, record, folder):
    folder.mkdir()
    bots = [program("plays", folder) if s == seat else None for s in range(record.state.players)]
    with Host(bots, seed=1) as host:
        for state, events in zip(record.states(), record.events(), strict=False):
            if state.to_move == seat:
                host.choose(state.view(seat))
            host.tell(events)
    return sent(folder)


@pytest.mark.parametrize(
    ("game", "players", "moves"), [(dnup, 2, 9), full(dnup, 4, 150), full(luz, 4, 60)]
)
def test_twins_send_a_program_the_same_bytes(game, players, moves, tmp_path):
    start = game.new_game(players, seed=3)
    record = arena.play(start, [RandomBot()] * players, seed=3, max_moves=moves)
    twin = twin_of(record, 1, Random(0))
    assert twin.state.hands != record.state.hands
    assert heard_by(1, record, tmp_path / "a") == heard_by(1, twin, tmp_path / "b")
    assert heard_by(0, record, tmp_path / "c") != heard_by(0, twin, tmp_path / "d")


def test_a_move_may_be_notation(tmp_path):
    with Host([program("writes notation", tmp_path)] * 3) as host:
        assert host.choose(VIEW) == dnup.Rotate()


def impatient(bot, monkeypatch):
    """Return a bot that has made its one good move, and gets little time for the rest."""
    bot(VIEW, Random())
    monkeypatch.setattr(bot, "_settings", attrs.evolve(bot._settings, seconds=0.1))
    return bot


def assert_fails(bot, cause, folder):
    tracemalloc.start()
    try:
        with pytest.raises(ProgramError, match=cause) as caught:
            for _ in range(2):
                bot(VIEW, Random())
        assert tracemalloc.get_traced_memory()[1] < 8_000_000  # A line of brackets takes 3 MB.
    finally:
        tracemalloc.stop()
    message = str(caught.value)
    assert "program.py" in message and "last words" in message.partition("its log:\n")[2]
    assert "\x1b" not in message and len(message) < 3000
    assert started(folder) and not alive(folder)


@pytest.mark.parametrize(
    ("way", "cause"),
    [
        ("dies", "exited with code 3"),
        ("breeds and dies", "exited with code 3"),
        ("crashes", "ended by signal 9"),
        ("closes its output", "closed its standard output"),
        ("floods its output", "printed 'noise'"),
        ("sends an endless line", "a line of over 65,536 bytes"),
        ("prints a stray line", "printed 'thinking .*standard error"),
        ("prints bytes", "printed '\ufffd"),
        ("nests", r"printed '\[\[\["),
        ("repeats an answer", '"id" 1 when 2 was due'),
        ("omits the move", 'no field "move"'),
        ("sends no move", "'dance', which is no move"),
    ],
)
def test_a_misbehaving_program_is_named_with_the_cause_and_its_log(way, cause, tmp_path):
    assert_fails(program(way, tmp_path), cause, tmp_path)


@pytest.mark.parametrize(
    "way", ["breeds and hangs", "floods empty lines", full("hangs"), full("floods its log")]
)
def test_a_program_that_does_not_answer_runs_out_of_time(way, tmp_path, monkeypatch):
    bot = impatient(program(way, tmp_path), monkeypatch)
    assert_fails(bot, 'did not answer "choose" within 0.1 s', tmp_path)


def test_starting_has_its_own_allowance(tmp_path):
    with pytest.raises(ProgramError, match=r'did not answer "start" within 0\.05 s'):
        program("never starts", tmp_path, start_seconds=0.05)(VIEW, Random())
    with pytest.raises(ProgramError, match=r'did not answer "choose" within 1e-06 s'):
        program("never reads", tmp_path, seconds=1e-6)(VIEW, Random())
    assert not alive(tmp_path)


def test_a_program_that_never_reads_cannot_block_the_host(tmp_path):
    bot = program("never reads", tmp_path, seconds=0.05)
    events = START.step(dnup.Rotate())[1]
    for _ in range(3000):
        bot.observe(events)
    assert_fails(bot, "it is not reading its input", tmp_path)


def test_a_long_log_does_not_stall_a_program(tmp_path):
    with Host([program("logs much", tmp_path)] * 3) as host:
        assert host.choose(VIEW) == host.choose(VIEW) == VIEW.legal_moves()[0]


@pytest.mark.parametrize("reuse", [full(False), True])
def test_a_late_answer_is_never_taken_for_the_next_move(reuse, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        bot = impatient(program("answers late", tmp_path, reuse=reuse), patch)
        assert_fails(bot, "did not answer", tmp_path)
    (tmp_path / "go").touch()
    state = START
    for _ in range(3):
        state, events = state.step(dnup.Rotate())
        bot.observe(events)
    assert state.legal_moves()[0] != START.legal_moves()[0]
    assert bot(state.view(state.to_move), Random()) == state.legal_moves()[0]
    assert sorted(p.read_text().count('"events":') for p in tmp_path.glob("*.sent")) == [0, 3]
    bot.end_game()


@pytest.mark.parametrize(("way", "processes"), [("lingers", 1), ("breeds", 4)])
def test_nothing_outlives_its_game(way, processes, tmp_path):
    with Host([program(way, tmp_path)] * 3) as host:
        host.choose(VIEW)
        assert len(alive(tmp_path)) == processes
    assert not alive(tmp_path)


def test_a_bot_that_is_dropped_in_mid_game_ends_its_program(tmp_path):
    program("breeds", tmp_path)(VIEW, Random())
    assert started(tmp_path) and not alive(tmp_path)


def test_a_missing_program_is_named(tmp_path):
    with pytest.raises(ProgramError, match="`no-such-bot -x` cannot be started: No such file"):
        ProcessBot(["no-such-bot", "-x"])(VIEW, Random())
    with pytest.raises(ProgramError, match="cannot be started: Permission denied"):
        ProcessBot([tmp_path])(VIEW, Random())


def failure_of(bot):
    with pytest.raises(SeatError) as caught, Host([bot] * 3) as host:
        for _ in range(2):
            host.choose(VIEW)
    return caught.value


def shell(script, **settings):
    return ProcessBot(["sh", "-c", script], **{"seconds": 60, "start_seconds": 60} | settings)


READY = """read line; echo '{"type": "ready"}'; read line; """


@pytest.mark.parametrize(
    ("bot", "blame", "cause"),
    [
        (ProcessBot(["./no-such-bot"]), "start", "No such file"),
        (ProcessBot([os.devnull]), "start", "Permission denied"),
        (shell("exec no-such-interpreter"), "start", "exited with code 127"),
        (shell("echo usage: bot"), "start", "printed 'usage"),
        (shell("sleep 60", start_seconds=0.05), "start", 'did not answer "start"'),
        (shell(READY + "exit 3"), "bot", "exited with code 3"),
        (shell(READY + "kill -KILL $$"), "bot", "signal 9"),
        (shell(READY + "kill -KILL $PPID; read line"), "host", "guard process"),
        (shell(READY + "kill -TERM $PPID; read line"), "host", "guard process"),
    ],
)
def test_a_failure_says_who_is_to_blame(bot, blame, cause):
    failure = failure_of(bot)
    assert failure._blame == pickle.loads(pickle.dumps(failure))._blame == blame
    assert isinstance(failure.__cause__, ProgramError) and cause in str(failure)


@pytest.mark.parametrize("spare", [0, 2, 5])
def test_a_host_with_no_descriptors_left_does_not_blame_the_program(spare, tmp_path):
    resource, bot = pytest.importorskip("resource"), program("plays", tmp_path)
    bot(VIEW, Random())
    bot.end_game()
    limits, taken = resource.getrlimit(resource.RLIMIT_NOFILE), []
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(limits[0], 512), limits[1]))
    try:
        with pytest.raises(OSError, match="Too many open files"):
            while True:
                taken.append(os.open(os.devnull, os.O_RDONLY))
        for _ in range(spare):
            os.close(taken.pop())
        failure = failure_of(bot)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        for descriptor in taken:
            os.close(descriptor)
    assert failure._blame == "host" and "by this host: Too many open files" in str(failure)


@pytest.mark.parametrize("call", ["fork", "execvp"])
def test_a_guard_with_no_process_or_memory_left_does_not_blame_the_program(
    call, tmp_path, monkeypatch
):
    guard = tmp_path / "guard.py"
    guard.write_text(
        "import os, runpy\n"
        f"def fail(*_): raise OSError({errno.ENOMEM}, 'no memory')\n"
        f"os.{call} = fail\n"
        f"runpy.run_path({_program._GUARD!r}, run_name='__main__')\n"
    )
    monkeypatch.setattr(_program, "_GUARD", str(guard))
    assert failure_of(program("plays", tmp_path))._blame == "host"


@pytest.mark.parametrize("blank", ["\n", "\r\n", " \t\n", "\n" * 70_000], ids=len)
def test_empty_lines_are_passed_over(blank, tmp_path):
    (tmp_path / "blank").write_bytes(blank.encode())
    with Host([program("prints empty lines", tmp_path, strict=True)] * 3) as host:
        assert host.choose(VIEW) == host.choose(VIEW) == VIEW.legal_moves()[0]


@pytest.mark.parametrize("seconds", [1e-6, 0.01, 0.05])
def test_a_program_may_use_all_the_seconds_that_it_was_told(seconds, tmp_path, monkeypatch):
    assert f"{_program.MARGIN} s" in ProcessBot.__doc__
    monkeypatch.setattr(_program, "MARGIN", 60)  # However busy the machine is.
    with Host([program("uses its time", tmp_path, seconds=seconds)] * 3) as host:
        assert host.choose(VIEW) == host.choose(VIEW) == VIEW.legal_moves()[0]


def short_game(bot):
    arena.play(START, [bot, RandomBot(), RandomBot()], max_moves=3)


@pytest.mark.parametrize(
    "case", ["fresh", "strict", "reused", "another bot fails", full("reused in a worker")]
)
def test_a_program_has_as_long_to_exit_as_to_start(case, tmp_path, monkeypatch):
    monkeypatch.setattr(_program, "GRACE", 0)
    bot = program("saves as it exits", tmp_path, reuse="reused" in case, strict=case == "strict")
    if case == "reused in a worker":
        with ProcessPoolExecutor(1, get_context("fork")) as pool:
            pool.submit(short_game, bot).result()
    elif case == "another bot fails":
        with pytest.raises(ZeroDivisionError), Host([bot] * 3) as host:
            host.choose(VIEW)
            raise ZeroDivisionError
    else:
        short_game(bot)
    del bot
    assert (tmp_path / "saved").exists() and not alive(tmp_path)


@pytest.mark.parametrize(
    ("stop", "reuse"), [(KeyboardInterrupt, False), (KeyboardInterrupt, True), (SystemExit, False)]
)
def test_a_host_that_is_stopping_does_not_wait_for_an_exit(stop, reuse, tmp_path, monkeypatch):
    monkeypatch.setattr(_program, "GRACE", 0.01)
    bot = program("saves after a minute", tmp_path, start_seconds=100, reuse=reuse)
    with pytest.raises(stop), Host([bot] * 3) as host:
        host.choose(VIEW)
        raise stop
    assert not alive(tmp_path) and not (tmp_path / "saved").exists()


def test_ctrl_c_while_one_program_exits_hurries_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(_program, "GRACE", 0.01)
    script = f'"$@"; kill -{signal.SIGINT:d} {os.getpid()}; sleep 60'
    first = ProcessBot(["sh", "-c", script, "sh", *command("plays", tmp_path)], seconds=60)
    slow = program("saves after a minute", tmp_path, start_seconds=100)
    later = START.apply(dnup.Rotate())
    with pytest.raises(KeyboardInterrupt), Host([first, slow, None]) as host:
        host.choose(START.view(0))
        host.choose(later.view(1))
    assert not alive(tmp_path) and not (tmp_path / "saved").exists()


def test_a_copy_starts_nothing_and_shares_no_running_program(tmp_path):
    bot = program("plays", tmp_path)
    bot(VIEW, Random())
    copies = [copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))]
    for other in copies:
        other.end_game()
    assert len(started(tmp_path)) == len(alive(tmp_path)) == 1
    copies[0](VIEW, Random())
    assert len(alive(tmp_path)) == 2


def test_one_process_never_sees_two_seats_of_a_game(tmp_path):
    bot, later = program("plays", tmp_path), START.apply(dnup.Rotate())
    for view in VIEW, later.view(later.to_move):
        bot(view, Random())
    assert len(started(tmp_path)) == 2 and len(alive(tmp_path)) == 1


@pytest.mark.parametrize(
    ("way", "reuse", "processes"),
    [("plays", False, 2), ("plays", True, 1), ("exits at end", True, 2), ("answers end", True, 2)],
)
def test_reuse_keeps_a_sound_process_as_long_as_its_bot(way, reuse, processes, tmp_path):
    bots = [program(way, tmp_path, reuse=reuse), RandomBot(), RandomBot()]
    assert len({arena.play(START, bots, seed=1, max_moves=6) for _ in range(2)}) == 1
    assert len(started(tmp_path)) == processes
    del bots
    assert not alive(tmp_path)


def test_a_worker_keeps_a_reused_program_from_task_to_task_and_then_lets_it_go(
    tmp_path, monkeypatch
):
    parcel = pickle.dumps(program("plays", tmp_path, reuse=True))
    for linger in 60, 60, 0:
        monkeypatch.setattr(_program, "LINGER", linger)
        arena.play(START, [pickle.loads(parcel), RandomBot(), RandomBot()], max_moves=3)
    assert len(started(tmp_path)) == 1
    wait_until(lambda: not alive(tmp_path))


@pytest.mark.parametrize(
    ("words", "settings", "cause"),
    [
        ("node bot.js", {}, r"such as \['node', 'bot.js'\]"),
        ([], {}, "must start with the program"),
        (["node", 3], {}, "must be a str"),
        (["no\0de"], {}, "null character"),
        (["node"], {"seconds": 0}, "seconds must be above 0"),
        (["node"], {"seconds": float("nan")}, "seconds must be above 0"),
        (["node"], {"start_seconds": "1"}, "start_seconds must be a number"),
        (["node"], {"reuse": "no"}, "True or False"),
    ],
)
def test_bad_arguments_are_refused(words, settings, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        ProcessBot(words, **settings)


def test_a_platform_with_no_processes_says_so_when_one_is_needed(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    bot = ProcessBot(["node"])
    with pytest.raises(ProgramError, match="Linux, macOS and WSL only"):
        bot(VIEW, Random())


def test_importing_the_bots_loads_nothing_for_processes():
    loaded = run_python("-c", "import sys, dnup.bots; print(*sys.modules)").split()
    assert "dnup.bots" in loaded
    assert not {"subprocess", "socket", "select", "dnup._records.json"} & set(loaded)
