"""However a game is left, it can be resumed, and no other file is harmed."""

import errno
import json
import os
import shutil
import signal
import stat
import sys
import tempfile
from pathlib import Path

import pytest

import dnup
from dnup._cli.saving import SaveFile
from tests.cli.conftest import room_for
from tests.cli.test_follow import HAND
from tests.cli.test_play import DNUP, LUZ, WIPE, saved_moves

GAMES = [
    (DNUP, ["3"]),
    ("follow --players 3 --seat 1 --no-advice", [HAND, "0", "58"]),
    ("score --names Ada Bo Cy", ["cy", "ada"]),
    ("score luz --players 3", ["1", "1 2 3", "1 2 7"]),
]
on_unix = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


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


@pytest.fixture
def spare(folder, monkeypatch):
    """The folder for temporary files. Nothing else keeps other users from a new file."""
    (folder / "spare").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "spare"))
    before = os.umask(0)
    yield folder / "spare"
    os.umask(before)


@pytest.fixture
def read_only(folder, monkeypatch):
    touch = Path.touch

    def refuse_here(path, *mode, **options):  # Permissions would not stop root.
        if path.resolve().parent == folder.resolve():
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        touch(path, *mode, **options)

    monkeypatch.setattr(Path, "touch", refuse_here)


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def test_a_folder_that_cannot_be_written_loses_nothing(run, read_only, spare):
    run(DNUP, ["3"])
    assert len(saved_moves(spare / "dnup-game.txt")) == 3
    shutil.rmtree(spare)
    assert len(dnup.parse_record(run(DNUP, ["3"]).err).moves) == 3


@on_unix
@pytest.mark.parametrize(("command", "answers"), GAMES)
def test_a_temporary_file_is_private_from_its_first_byte(
    run, read_only, spare, monkeypatch, command, answers
):
    # With no chmod, a file is left with the mode that it was made with.
    for owner, name in (os, "chmod"), (os, "fchmod"), (Path, "chmod"):
        monkeypatch.setattr(owner, name, lambda *_, **__: None)
    run(command, answers)
    (path,) = spare.iterdir()
    assert mode(path) == 0o600 and dnup.load_any(path)


@on_unix
def test_so_is_any_file_in_a_folder_that_all_users_share_and_no_other(run, spare, monkeypatch):
    spare.chmod(0o1777)
    run(f"{DNUP} --save spare/named.json", ["3", "save spare/typed.txt", "save own.txt"])
    monkeypatch.chdir(spare)
    run(DNUP, ["3"])
    run("play --resume dnup-game.txt", ["rotate"])
    assert [*map(mode, spare.iterdir())] == [0o600] * 3 and mode("../own.txt") == 0o666


@pytest.mark.parametrize(("command", "answers"), GAMES)
def test_a_full_disk_gets_the_text_that_the_file_would_have(run, folder, spare, command, answers):
    with room_for(0):
        ran = run(command, answers)
    assert "cannot be saved" in ran.words and "File too large" in ran.words
    assert [*folder.rglob("*")] == [spare]
    run(command, answers)
    (path,) = folder.glob("*.txt")
    assert ran.err.strip() == path.read_text().strip() and dnup.load_any(path)


def test_a_disk_that_fills_keeps_the_old_file_and_prints_the_whole_sheet(run, spare):
    run("score --players 3 --save sheet.txt", ["0", "1"])
    with room_for(0):
        ran = run("score --resume sheet.txt", ["2", "1"])
    Path("copy.txt").write_text(ran.err)
    assert dnup.load_sheet("copy.txt") == dnup.load_sheet("sheet.txt").add_round(2, 1)


def test_a_real_game_is_saved_on_leaving_if_its_file_has_gone(run):
    run("score --players 3 --save sheet.txt", ["0", "1", Path("sheet.txt").unlink])
    assert dnup.load_sheet("dnup-scores.txt").outs == ((0, 1),)


def test_no_wipe_of_a_shared_screen_follows_the_text_to_copy(run, spare):
    def on_one_screen():
        sys.stderr = sys.stdout
        return "quit"

    with room_for(0):
        ran = run(f"{DNUP} --people Ann Ben", ["", on_one_screen], terminal=True)
    assert "seed: 4" in ran.out.split(WIPE)[-1]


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


def test_a_typed_file_goes_on_with_all_its_words(run, folder):
    Path("typed.txt").write_text("Cup\n# Friday's game\nplayers: 3\nseed: 1\nrotate # timid\n")
    assert "play --resume typed.txt" in run("play --resume typed.txt", ["rotate", "quit"]).out
    record = dnup.load("typed.txt")
    assert [note.text for note in record.notes.values()] == ["Friday's game", "timid"]
    assert record.tags == {"title": "Cup"} and saved_moves("typed.txt")[:2] == ["rotate"] * 2
    assert len([*folder.iterdir()]) == 1


def test_a_deal_that_nobody_held_reaches_neither_a_real_games_file_nor_its_replay(run):
    text = "players: Al, Bo, Cy\ngame: luz\nhand size: 1\nAl: R1\nBo: R2\nCy: R3\n"
    text += "bet 0\nbet 0\nbet 1\nplay R1\nplay R2\nplay R3\n"
    Path("real.txt").write_text(text)
    for command in "replay real.txt", "replay real.txt --seat 1":
        assert "round 2" not in run(command).out.lower()
    assert "has no deal for round 2" in run("play --resume real.txt").words
    assert Path("real.txt").read_text() == text and not dnup.load("luz-game.txt").awaits_deal


def test_a_file_of_several_games_is_not_resumed(run):
    dnup.save_all([dnup.Record(dnup.new_game(3))] * 2, "club.txt")
    assert "holds several games" in run("play --resume club.txt").err


def test_a_typed_game_that_is_only_looked_at_keeps_its_bytes(run):
    Path("typed.txt").write_text(text := "players: 3\nseed: 1\n\nrotate   # timid\n")
    assert "play --resume typed.txt" in run("play --resume typed.txt", ["quit"]).out
    assert Path("typed.txt").read_text() == text


def test_json_by_another_name_is_not_turned_into_text(run):
    Path("sheet.dat").write_text(text := json.dumps(dnup.to_data(dnup.ScoreSheet(3))))
    run("score --resume sheet.dat", ["0 1"])
    assert Path("sheet.dat").read_text() == text
    assert dnup.load_sheet("dnup-scores.txt").outs == ((0, 1),)


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("play", "players: 3\nseed: 1\nrotate # timid\nrotate\nrotate # adjourned\n"),
        ("score", "players: Ada, Bo, Cy\n1. Cy, Ada # timid\n# adjourned\n"),
    ],
)
def test_undo_loses_no_comment(run, command, text):
    Path("typed.txt").write_text(f"# Friday\n{text}")
    run(f"{command} --resume typed.txt", ["undo", "undo", "quit"])
    (note,) = dnup.load_any("typed.txt").notes.values()
    assert note.text.startswith("Friday\nOn step 1, taken back: timid") and "adjourned" in note.text


@pytest.mark.parametrize(
    ("command", "text", "answers"),
    [
        ("score", "1. Cy, Ada # timid", ["undo", "undo", "Bo Ada"]),
        (
            "follow",
            "seen by: Ada\nAda: 1/5 1/6 1/6 1/9 3/6 3/7 4/2 4/7 5/8 7/1\nAda plays 4/2 # timid",
            ["undo", "r"],
        ),
    ],
)
def test_a_step_does_not_get_the_note_of_the_one_that_it_replaces(run, command, text, answers):
    Path("typed.txt").write_text(f"# Friday\nplayers: Ada, Bo, Cy\n{text}")
    before = dnup.load_any("typed.txt")
    run(f"{command} --resume typed.txt", [*answers, "quit"])
    saved = dnup.load_any("typed.txt")
    assert saved != before
    assert saved.notes == {0: dnup.Note("Friday\nOn step 1, taken back: timid")}


def test_a_variation_that_is_taken_back_can_be_typed_in_again(run):
    text = "players: 3\nseed: 1\nrotate\nvariation: rotate; rotate\nrotate\nrotate\n"
    Path("typed.txt").write_text(text)
    run("play --resume typed.txt", ["undo", "quit"])
    assert dnup.load("typed.txt").notes[0].text.endswith("back: variation: rotate; rotate")


def test_a_sheet_among_several_games_is_named_as_one_with_no_moves(run):
    dnup.save_all([dnup.ScoreSheet(3)] * 2, "season.txt")
    assert "game 2 of season.txt is a score sheet" in run("replay season.txt --game 2").err


def test_a_deal_that_is_played_out_has_no_next_trick(run):
    text = "players: 3\nhand size: 1\nG7 | Y2 | Y4\nbet 0, bet 0, bet 1\nplay G7 Y2 Y4\n"
    Path("typed.txt").write_text(text)
    shown = run("replay typed.txt --seat 1").out
    assert "LUZ, round 1 --" in shown and "trick 2" not in shown


def test_a_comment_longer_than_annotate_takes_survives_resuming(run):
    comment = "\n".join(["x" * 1000] * 101)
    lines = comment.replace("\n", "\n# ")
    Path("typed.txt").write_text(f"players: Ada, Bo, Cy\n1. Cy, Ada\n# {lines}\n")
    assert run("score --resume typed.txt", ["Bo Ada", "quit"]).code == 0
    sheet = dnup.load_sheet("typed.txt")
    assert len(sheet.outs) == 2 and sheet.notes == {1: dnup.Note(comment)}
