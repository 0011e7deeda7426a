"""However a game is left, it can be resumed, and no other file is harmed."""

import errno
import json
import signal
import tempfile
from pathlib import Path

import pytest

import dnup
from dnup._cli.saving import SaveFile
from tests.cli.test_play import DNUP, LUZ, saved_moves


@pytest.mark.parametrize(
    ("leaving", "code"),
    [
        ("quit", 0),
        (None, 0),
        (KeyboardInterrupt(), 130),
        (lambda: signal.raise_signal(signal.SIGTERM), 130),
    ],
    ids=["quit", "end of input", "Ctrl-C", "SIGTERM"],
)
def test_leaving_saves_beside_an_unrelated_file(run, leaving, code):
    Path("dnup-game.txt").write_text("mine")
    ran = run(DNUP, ["3", leaving])
    assert ran.code == code and "play --resume dnup-game-2.txt" in ran.out
    assert len(saved_moves("dnup-game-2.txt")) == 3
    assert Path("dnup-game.txt").read_text() == "mine"


def test_a_signal_on_the_heels_of_the_end_of_input_loses_nothing(run, monkeypatch):
    save = SaveFile.save

    def signalled_first(file, record):
        signal.raise_signal(signal.SIGTERM)
        return save(file, record)

    monkeypatch.setattr(SaveFile, "save", signalled_first)
    assert run(DNUP, ["3"]).code == 130
    assert len(saved_moves("dnup-game.txt")) == 3


def test_ctrl_c_cannot_cut_a_save_short(run, monkeypatch):
    save = dnup.Record.save

    def interrupted(record, path):
        signal.raise_signal(signal.SIGINT)
        save(record, path)

    monkeypatch.setattr(dnup.Record, "save", interrupted)
    assert run(DNUP, ["3", "quit"]).code == 130
    assert len(saved_moves("dnup-game.txt")) == 3


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_a_resumed_game_has_its_seats_and_goes_on_in_its_file(run, folder, name):
    run(f"{LUZ} --people Ann --bots random search:5 --save {name}", ["2"])
    ran = run(f"play --resume {name} --json", ["1"])
    assert json.loads(ran.out)["names"] == ["Ann", "Ada (random)", "Bo (search:5)"]
    assert saved_moves(name)[0:4:3] == ["bet 2", "play red[0]"]
    assert [path.name for path in folder.iterdir()] == [name]


def test_a_game_with_a_file_is_saved_after_every_move(run):
    seen = []
    run(DNUP, ["save mine.txt", "3", lambda: seen.extend(saved_moves("mine.txt"))])
    assert len(seen) == 3


def test_no_save_writes_over_an_unrelated_file(run):
    Path("notes.txt").write_text("mine")
    refused = run(f"{DNUP} --save notes.txt")
    assert refused.code == 1 and "notes.txt already exists" in refused.err
    ran = run(DNUP, ["save notes.txt", "save no/such/folder.txt", "save \0", "save ."])
    assert ran.out.count("Not saved") == 4 and ran.code == 0
    assert Path("notes.txt").read_text() == "mine"


def test_a_file_that_is_changed_meanwhile_is_left_alone(run):
    def meddle():
        Path("game.txt").write_text("mine")
        return "3"

    assert "Saving to dnup-game.txt" in run(f"{DNUP} --save game.txt", [meddle]).words
    assert Path("game.txt").read_text() == "mine" and len(saved_moves("dnup-game.txt")) == 3


def test_a_folder_that_cannot_be_written_loses_nothing(run, folder, monkeypatch):
    touch = Path.touch

    def read_only_here(path, **options):  # Permissions would not stop root.
        if path.resolve().parent == folder.resolve():
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        touch(path, **options)

    monkeypatch.setattr(Path, "touch", read_only_here)
    (folder / "spare").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "spare"))
    run(DNUP, ["3"])
    assert len(saved_moves(folder / "spare" / "dnup-game.txt")) == 3
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "gone"))
    assert len(dnup.parse_record(run(DNUP, ["3"]).err).moves) == 3


def test_a_file_alone_never_runs_code(run, my_bots):
    run(f"{DNUP} --bots my_bots:first")
    ran = run("play --resume dnup-game.txt", ["3"])
    assert ran.code == 2 and "add --bots my_bots:first" in ran.err
    assert "thinking" in run("play --resume dnup-game.txt --bots my_bots:first", ["3"]).out


@pytest.mark.parametrize(("answer", "files"), [("y", 1), ("", 0)])
def test_a_finished_game_is_kept_on_request(run, folder, answer, files):
    ran = run("play --players 2 --seed 1 --delay 0", [answer, "1"] * 500, terminal=True)
    assert "Save this game" in ran.out and ("analyze dnup-game.txt" in ran.out) == bool(files)
    assert [dnup.load(path).state.is_over for path in folder.iterdir()] == [True] * files


def test_resuming_a_typed_file_leaves_it_as_it_was_typed(run):
    typed = "# Friday's game\nplayers: 3\nseed: 1\nrotate\n"
    Path("typed.txt").write_text(typed)
    assert "play --resume dnup-game.txt" in run("play --resume typed.txt", ["rotate", "quit"]).out
    assert Path("typed.txt").read_text() == typed
    assert saved_moves("dnup-game.txt")[:2] == ["rotate", "rotate"]
