"""Many games in one file, streamed both ways."""

import errno
import os
import re
import tracemalloc

import pytest

import dnup
from tests.records.games import FOLDER, NEW_SAMPLES
from tests.records.test_files import RESAVED
from tests.records.test_notes import texts, whole
from tests.records.test_typed_games import DNUP, LUZ, LUZ_SEAT

both_forms = pytest.mark.parametrize("name", ["club.txt", "club.jsonl"])
SHEET = "players: Ada, Bo, Cy\n1. Cy, Ada\n2. Bo, Cy\n"
TABLE = "Round,Ada,Bo,Cy\n1,2,1,\n2,,1,2\nTotal,2,2,2\n"


@pytest.fixture(scope="module")
def games():
    return [dnup.ScoreSheet(2), *(sample() for sample in NEW_SAMPLES.values())]


@pytest.fixture
def loaded(tmp_path):
    def load(content):
        (tmp_path / "all").write_bytes(content if isinstance(content, bytes) else content.encode())
        return [*dnup.load_all(tmp_path / "all")]

    return load


@both_forms
def test_a_file_can_be_rewritten_as_it_is_read(games, name, tmp_path):
    dnup.save_all(games, path := tmp_path / name)
    assert [*map(whole, dnup.load_all(path))] == [*map(whole, games)]
    dnup.save_all((game.annotate(0, "seen") for game in dnup.load_all(path)), path)
    assert [game.notes[0].text for game in dnup.load_all(path)] == ["seen"] * len(games)
    dnup.save_all([], path)
    assert [*dnup.load_all(path)] == []


@both_forms
@pytest.mark.parametrize("change", [name for name in RESAVED if name != "commented"])
def test_a_file_saved_again_loads_the_same(games, name, change, tmp_path, loaded):
    dnup.save_all(games[:2] * 2, tmp_path / name)
    content = RESAVED[change]((tmp_path / name).read_text(encoding="utf-8"))
    assert [*map(whole, loaded(content))] == [*map(whole, games[:2] * 2)]


@pytest.mark.parametrize("suffix", ["txt", "json"])
def test_saved_files_may_be_joined(suffix, loaded):
    paths = sorted([*FOLDER.glob(f"*-position.{suffix}"), *FOLDER.glob(f"*-sheet.{suffix}")])
    joined = "".join("\ufeff" + path.read_text(encoding="utf-8") for path in paths)
    assert [*map(whole, loaded(joined))] == [whole(dnup.load_any(path)) for path in paths]


@pytest.mark.parametrize("gap", ["", "\n", "end\n", "\n---\n\n"])
def test_typed_games_need_no_end(gap, loaded):
    games = [
        f"Club night\n2026-12-30\n{DNUP}# Well played\n",
        f"Game 2\ndate: today\n{LUZ}Ada resigns\n",
        "event: Cup\ngame: luz\nseen by: Ada\n" + LUZ_SEAT.removesuffix("seen by: Ada\n"),
        f"12 March 2026\n{SHEET}",
        f"title: Last\ntarget score: 6\n{SHEET}",
    ]
    singly = [whole(loaded(game)[0]) for game in games]
    assert [*map(whole, loaded(gap.join(games)))] == singly
    assert [sheet.scores for sheet in loaded(gap.join([TABLE] * 2))] == [(2, 2, 2)] * 2


def test_what_stands_between_two_games_goes_with_its_paragraph(loaded):
    one, two = loaded(f"{DNUP}# Last move\n\n# Next game\n\ntarget score: 6\n{DNUP}")
    assert (texts(one), one.start.rules.target_score) == ({4: "Last move"}, 4)
    assert (texts(two), two.start.rules.target_score) == ({0: "Next game"}, 6)
    sheets = loaded(f"{SHEET}target score: 6\n\n{SHEET}")
    assert [sheet.rules.target_score for sheet in sheets] == [6, 4]


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (f"{DNUP}\n{DNUP.replace('plays 8/1', 'plays 9/9')}", "game 2, line 17: '9/9' is not a"),
        (f"{DNUP}\nBo rotats\n\n{DNUP}", "game 1, line 11: .* is 'rotate' meant"),
        (f"{SHEET}target score: 6\n{SHEET}", "line 4: this may belong to the game above or"),
        (f"{SHEET}\ntarget score: 6\n\n{SHEET}", "line 5: this may belong to the game above or"),
        (f"{DNUP}end\nplayers: 3\n", "game 2, from line 11: the record has neither a deal"),
        (f"{DNUP}\nZoë's\n{DNUP}".encode("cp1252"), "game 2, line 11: .* save it as UTF-8"),
        (f"{DNUP}\n{DNUP}".encode("utf-16")[:-1], "game 2, line .* save it as UTF-8"),
        (f"{DNUP}\n{DNUP}\0x", "game 2, line 20: there is a NUL"),
    ],
    ids=lambda value: value if len(value) < 70 else "",
)
def test_an_error_names_the_game_and_the_line(content, error, loaded):
    with pytest.raises(dnup.ParseError, match=error):
        loaded(content)


@both_forms
def test_the_games_before_a_cut_are_read(games, name, tmp_path):
    dnup.save_all(games[:3], path := tmp_path / name)
    path.write_bytes(path.read_bytes()[:-40])
    stream = dnup.load_all(path)
    assert [next(stream), next(stream)] == games[:2]
    with pytest.raises(dnup.ParseError, match=r"^game 3, line [0-9]+: "):
        next(stream)


@both_forms
def test_the_limits_are_for_each_game(games, name, tmp_path, monkeypatch):
    dnup.save_all([games[0]] * 20 + [games[1]], path := tmp_path / name)
    for module in ("files", "splitting"):
        monkeypatch.setattr(f"dnup._records.{module}.MOST_BYTES", 600)
    with pytest.raises(dnup.ParseError, match=r"^game 21, from line .* over the limit"):
        [*dnup.load_all(path)]
    for load in (dnup.load, dnup.load_sheet, dnup.load_any):
        with pytest.raises(dnup.ParseError, match=r"a second game .* dnup\.load_all reads"):
            load(path)


@both_forms
@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.EIO, "Bad", "other.txt")])
def test_a_failed_save_loses_nothing(games, name, error, tmp_path):
    def failing():
        yield games[0]
        raise error

    dnup.save_all(games[:2], path := tmp_path / name)
    with pytest.raises(type(error)) as caught:
        dnup.save_all(failing(), path)
    assert caught.value is error
    for items in ([games[0], games[1].state], games[1], "text"):
        with pytest.raises(dnup.InvalidTypeError):
            dnup.save_all(items, path)
    assert os.listdir(tmp_path) == [name] and [*dnup.load_all(path)] == games[:2]


def test_load_never_takes_two_saved_games_for_one(tmp_path):
    dnup.save_all([dnup.ScoreSheet(2)] * 2, tmp_path / "two.txt")
    with pytest.raises(dnup.ParseError, match="load_all"):
        dnup.load_sheet(tmp_path / "two.txt")


def test_a_missing_file_and_a_json_name_are_refused_at_once(tmp_path):
    with pytest.raises(FileNotFoundError):
        dnup.load_all(tmp_path / "missing.txt")
    with pytest.raises(dnup.InvalidValueError, match=re.escape(".jsonl")):
        dnup.save_all([], tmp_path / "club.json")


@pytest.mark.full
@both_forms
def test_neither_way_holds_the_whole_file(name, tmp_path):
    sheet = dnup.ScoreSheet(2).annotate(0, "x" * 20_000)
    dnup.save_all([sheet] * 60, path := tmp_path / name)
    tracemalloc.start()
    try:
        dnup.save_all(dnup.load_all(path), path)
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()
