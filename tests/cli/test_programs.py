"""Programs in the command: ``exec:``, ``dnup bot`` and ``dnup check-bot``."""

import io
import json
import re
import shlex
import sys
from random import Random

import pytest

import dnup
from dnup import arena, luz
from dnup._cli import main
from dnup.bots import HeuristicBot, NeuralBot, ProcessBot, ProgramError, RandomBot, SearchBot
from tests.bots.programs import alive, command, started, with_programs
from tests.cli.conftest import Ran

pytestmark = with_programs

SERVE = [sys.executable, "-m", "dnup", "bot"]
START = {"type": "start", "protocol": 1, "game": "dnup", "players": 3, "seat": 0, "seed": "5"}
PATIENT = ["--seconds", "60", "--start-seconds", "60"]


def named(way, folder):
    return f"exec:{shlex.join(command(way, folder))}"


@pytest.mark.parametrize(
    ("bots", "file"),
    [(["my_bots:first"], "p.txt"), (["random", "program"], "p.txt"), (["random"], "-a b.txt")],
)
def test_the_printed_resume_command_works(bots, file, run, my_bots, folder):
    bots = [named("plays", folder) if bot == "program" else bot for bot in bots]
    first = run(["play", "luz", "--bots", *bots, "--players", "4", f"--save={file}"], ["quit"])
    printed = shlex.split(first.out.splitlines()[-1])
    assert run(printed[printed.index("play") :], ["bet 1", "quit"]).code == 0
    assert len(dnup.load(file).moves) == 4 and not alive(folder)
    assert "program.py" not in (folder / file).read_text()


def test_a_file_never_names_a_program_to_run(run, folder):
    dnup.Record(dnup.new_game(2), names=["Ada (exec:halt)", "Bo (exec:...)"]).save("p.txt")
    ran = run("play --resume p.txt")
    assert ran.code == 2 and "--bots exec:... exec:..., with the program's command" in ran.err
    ran = run("play --resume p.txt --bots exec:...")
    assert ran.code == 2 and "put a program's command after exec:" in ran.err


@pytest.mark.parametrize(
    "words",
    ["arena dnup --games 1", "duel dnup --players 2 --max-games 1", "tournament dnup --games 1"],
)
def test_very_long_commands_get_short_names_that_differ(words, run, folder):
    verb, game, *options = words.split()
    bots = [f"{named('plays', folder)}{' ' * spaces}" for spaces in (200, 201)]
    ran = run([verb, game, *bots, *options, *PATIENT])
    assert ran.code == 0 and len(set(re.findall(r"exec:.*?\.\.\. \(\w{8}\)", ran.out))) == 2


def test_undo_gives_a_program_a_fresh_process(run, folder):
    arguments = ["play", "--seed", "1", "--bots", named("plays", folder)]
    assert run(arguments, ["rotate", "undo", "rotate", "quit"]).code == 0
    assert len(started(folder)) >= 2 and not alive(folder)


@pytest.mark.parametrize("words", [["play", "--people", "--bots"], ["arena", "dnup"]])
def test_a_program_s_failure_shows_its_log_on_lines_of_its_own(words, run, folder):
    ran = run([*words, named("dies", folder), "random"])
    assert ran.code == 1 and "exited with code 3\n  The end of its log:\n    last words" in ran.err


@pytest.mark.parametrize(
    ("words", "way", "cause"),
    [
        ("arena dnup --start-seconds 0.01", "never starts", '"start" within 0.01 s'),
        ("duel dnup --seconds 0.02 --start-seconds 60", "never reads", '"choose" within 0.02 s'),
        ("tournament dnup --start-seconds 0.03", "never starts", '"start" within 0.03 s'),
    ],
)
def test_a_program_s_time_limits_can_be_set(words, way, cause, run, folder):
    command, game, *limits = words.split()
    ran = run([command, game, named(way, folder), "random", *limits])
    assert ran.code == 1 and cause in ran.err


@pytest.mark.parametrize("name", ["exec:", "exec:'node", "exec:''"])
def test_a_command_that_cannot_be_read_is_refused(name, run):
    assert run(["arena", "dnup", name, "random"]).code == 2


@pytest.mark.full
@pytest.mark.parametrize("game", [dnup, luz])
def test_a_served_bot_plays_as_it_does_in_python(game):
    served = ProcessBot([*SERVE, "heuristic"], seconds=60, start_seconds=60, strict=True)

    class Local:
        rng = None

        def __call__(self, view, rng):
            self.rng = self.rng or Random(rng.getrandbits(53))
            return HeuristicBot()(view, self.rng)

    start = game.new_game(3, seed=1)
    games = {arena.play(start, [RandomBot(), b, RandomBot()], seed=1) for b in (served, Local())}
    assert len(games) == 1


@pytest.fixture
def serve(monkeypatch, capfd):
    def serve(name, *messages):
        lines = "".join(f"{m if isinstance(m, str) else json.dumps(m)}\n" for m in messages)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        return Ran(main(["bot", name]), *capfd.readouterr())

    return serve


def test_a_served_bot_is_fresh_each_game_and_what_it_prints_is_its_log(serve, my_bots):
    state = dnup.new_game(3, seed=1)
    start = START | {"seat": state.to_move}
    events = {"type": "events", "events": [{"type": "rotated", "seat": 1}]}
    choose = {"type": "choose", "id": 7, "view": dnup.to_data(state.view(state.to_move))}
    ran = serve("my_bots:Listener", start, events, {"type": "new"}, choose, start, choose)
    move = {"type": "move", "id": 7, "move": dnup.to_data(state.legal_moves()[0])}
    assert [*map(json.loads, ran.out.splitlines())] == [{"type": "ready"}, move] * 2
    assert (ran.code, ran.err) == (0, "heard 1.\nheard 0.\n")
    assert serve("my_bots:Tidy", start, {"type": "end"}, start).err == "ended 1 time\n" * 2


@pytest.mark.parametrize(("name", "kind"), [("search", SearchBot), ("neural", NeuralBot)])
def test_a_bot_on_the_kernel_has_made_a_move_before_it_is_ready(name, kind, serve, monkeypatch):
    views = []
    monkeypatch.setattr(kind, "__call__", lambda _, view, rng: views.append(view))
    assert serve(name, START | {"game": "luz"}) == (0, '{"type": "ready"}\n', "")
    assert [*map(type, views)] == [luz.View]


@pytest.mark.full
def test_a_served_bot_s_traceback_reaches_the_host(my_bots):
    state = dnup.new_game(3)
    bot = ProcessBot([*SERVE, "my_bots:broken"], seconds=60, start_seconds=60)
    with pytest.raises(ProgramError, match=r"(?s)my_bots\.py.*ZeroDivisionError"):
        bot(state.view(state.to_move), Random())


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("hello", "Expecting value"),
        ([], 'an object with a "type"'),
        ({"type": "choose"}, '"start" must come first'),
        ({"type": "start"}, "lacks 'protocol'"),
        (START | {"protocol": 2}, "speaks protocol 1, not 2"),
        (START | {"game": "chess"}, "dnup or luz"),
        (START | {"seat": 3}, "seat"),
    ],
)
def test_a_served_bot_names_a_bad_line(message, cause, serve):
    ran = serve("random", message)
    assert ran.code == 1 and ran.err.startswith("dnup: line 1 breaks the protocol")
    assert cause in ran.err


@pytest.mark.parametrize(
    ("way", "check", "cause"),
    [
        ("cheats", "plays dnup with 2", "illegal move"),
        *(
            pytest.param(*case, marks=pytest.mark.full)
            for case in [
                ("prints a stray line", "plays dnup with 2", "standard error"),
                ("knows all types", "ignores unknown", "what is that?"),
                ("answers end", "ignores unknown", "when no answer was due"),
                ("lingers", "ignores unknown", "did not exit"),
                ("exits at end", "plays another game", "was given a second game"),
            ]
        ),
    ],
)
def test_check_bot_says_what_is_wrong(way, check, cause, run, folder):
    ran = run(["check-bot", "--game", "dnup", *PATIENT, *command(way, folder)])
    assert ran.code == 1 and cause in ran.err and not alive(folder)
    assert ran.out.splitlines()[-1].startswith(f"FAILED  {check}")


@pytest.mark.full
def test_check_bot_passes_a_sound_program_and_notes_dice_that_ignore_the_seed(run, folder):
    name = named("ignores the seed", folder)
    ran = run(["check-bot", "--game", "luz", "--json", *PATIENT, name])
    result = json.loads(ran.out)
    assert ran.code == 0 and result["ok"]
    assert [check["verdict"] for check in result["checks"]] == ["ok"] * 5 + ["note"]
