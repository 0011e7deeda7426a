"""Programs as bots: what they are sent, and each way in which they can go wrong."""

import copy
import json
import pickle
import sys
import tracemalloc
from functools import partial
from random import Random

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import Host, ProcessBot, ProgramError, RandomBot, _pipes, _shelf
from tests.bots.programs import alive, program, started, wait_until, with_programs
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
    receive = _pipes.Pipes.receive
    monkeypatch.setattr(_pipes.Pipes, "receive", lambda self, _, what: receive(self, 0.1, what))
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


@pytest.mark.parametrize("way", ["breeds and hangs", full("hangs"), full("floods its log")])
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
        monkeypatch.setattr(_shelf, "LINGER", linger)
        arena.play(START, [pickle.loads(parcel), RandomBot(), RandomBot()], max_moves=3)
    assert len(started(tmp_path)) == 1
    wait_until(lambda: not alive(tmp_path))


@pytest.mark.parametrize(
    ("command", "settings", "cause"),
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
def test_bad_arguments_are_refused(command, settings, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        ProcessBot(command, **settings)


def test_a_platform_with_no_processes_says_so_when_one_is_needed(monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    bot = ProcessBot(["node"])
    with pytest.raises(ProgramError, match="Linux, macOS and WSL only"):
        bot(VIEW, Random())


def test_importing_the_bots_loads_nothing_for_processes():
    loaded = run_python("-c", "import sys, dnup.bots; print(*sys.modules)").split()
    assert "dnup.bots" in loaded and not {"subprocess", "socket", "select"} & set(loaded)
