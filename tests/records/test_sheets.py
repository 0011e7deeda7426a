"""Score sheets in files and as data."""

import json

import pytest

import dnup
from dnup import luz
from tests.helpers import every_game
from tests.records.games import FOLDER, NAMES, SHEET_SAMPLES, played, sheet_of
from tests.records.test_data import sent, validator

DNUP = "players: Ada, Bo Lee, Cy\nround 1: out Cy, Ada\nround 2: out Cy\n"
LUZ = "players: Ada, Bo, Cy\nfirst: Bo\nround 1: bets 3 2+ 5, tricks 3 3 4\n"


@pytest.fixture
def typed(tmp_path):
    def load(text):
        (tmp_path / "typed.txt").write_text(text, encoding="utf-8")
        return dnup.load_sheet(tmp_path / "typed.txt")

    return load


@every_game
@pytest.mark.parametrize("moves", [0, 10_000])
def test_it_survives_both_forms_and_fits_the_schema(game, players, moves, tmp_path):
    options = {"first": 1} if game is luz else {"rules": dnup.Rules(3, finish_round=True)}
    sheet = sheet_of(
        played(game.new_game(players, seed=1, **options), moves, names=NAMES[:players])
    )
    validator("score_sheet").validate(sent(sheet, dnup.ScoreSheet | luz.ScoreSheet))
    for name in ("scores.txt", "scores.json"):
        dnup.save_sheet(sheet, tmp_path / name)
        assert dnup.load_sheet(tmp_path / name, game.ScoreSheet) == sheet


@pytest.mark.parametrize("form", ["txt", "json"])
@pytest.mark.parametrize("name", SHEET_SAMPLES)
def test_the_samples_load_and_are_saved_the_same_and_not_if_cut(name, form, tmp_path, typed):
    sheet, sample = SHEET_SAMPLES[name](), FOLDER / f"{name}.{form}"
    assert dnup.load_sheet(sample) == sheet
    dnup.save_sheet(sheet, tmp_path / sample.name)
    assert (tmp_path / sample.name).read_bytes() == sample.read_bytes()
    lines = sample.read_text(encoding="utf-8").splitlines()
    for count in range(len(lines)):
        with pytest.raises(dnup.ParseError):
            typed("\n".join(lines[:count]))


@pytest.mark.parametrize(
    "row", ["round 1: out Cy, Ada", "1. Cy then Ada", "1\tCy\tAda", "1,2,0", "round\t1\tCy\tAda"]
)
def test_a_round_of_dnup_is_typed_as_who_went_out(row, typed):
    sheet = dnup.ScoreSheet(3, names=["Ada", "Bo Lee", "Cy"]).add_round(2, 0).add_round(2)
    assert typed("Game night\n" + DNUP.replace("round 1: out Cy, Ada", row)) == sheet


def test_rounds_above_the_players_are_not_taken_for_a_title(typed):
    assert typed("1. Cy, Ada\n2. Cy\nplayers: Ada, Bo Lee, Cy") == typed(DNUP)


@pytest.mark.parametrize("row", ["bets 3 2+ 5, tricks", "Bets: 3, 2+, 5; won:"])
def test_a_round_of_luz_is_typed_as_bets_and_tricks(row, typed):
    sheet = typed(LUZ.replace("bets 3 2+ 5, tricks", row))
    assert (sheet.scores, sheet.leader) == ((10, 5, -5), 2)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (DNUP.replace("Cy, Ada", "Cy, Cy"), "line 2: seat 2 cannot go out twice"),
        (DNUP.replace("out Cy, Ada", "Bo Lee, Ada, Cy"), "line 2: a round lists who went out"),
        (DNUP.replace("round 2", "round 3"), "line 3: round 2 comes next, not round 3"),
        (DNUP + "round 3: out Ada, Cy", "line 4: there is no further round"),
        (DNUP + "round 3", "line 4: a round takes one line, like 'round 1: out"),
        (DNUP + "result: scores 1 0 5", "line 4: the result says scores 1 0 5"),
        (DNUP + "start scores: 1 0 0", "line 4: a score sheet has no start scores"),
        (DNUP + DNUP, "a second game starts on line 4"),
        (LUZ.replace("3 3 4", "3 3 3"), "line 3: the tricks add up to 9"),
        (LUZ.replace(", tricks", ""), "line 3: a round lists bets and tricks"),
    ],
)
def test_a_fault_is_named_with_its_line(text, error, typed):
    with pytest.raises(dnup.ParseError, match=error):
        typed(text)


@pytest.mark.parametrize("name", SHEET_SAMPLES)
def test_points_that_the_rules_do_not_give_are_refused(name):
    data = json.loads((FOLDER / f"{name}.json").read_bytes())
    data["rounds"][0]["points"][0] += 5
    with pytest.raises(
        dnup.ParseError, match=r"rounds\[0\]: the points are given as .* rules make"
    ):
        dnup.from_data(data, dnup.ScoreSheet | luz.ScoreSheet)


@pytest.mark.parametrize("name", ["scores.txt", "scores.json"])
def test_what_could_not_be_loaded_is_not_saved(name, tmp_path, monkeypatch):
    monkeypatch.setattr("dnup._records.replay.MOST_ROUNDS", 1)
    with pytest.raises(dnup.InvalidValueError, match="over the limit of 1 rounds"):
        dnup.save_sheet(dnup.ScoreSheet(2).add_round(0).add_round(1), tmp_path / name)
    with pytest.raises(dnup.InvalidTypeError, match="must be a ScoreSheet"):
        dnup.save_sheet(dnup.new_game(2), tmp_path / name)
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("name", ["any.txt", "any.json"])
def test_load_any_reads_each_kind_of_file(name, tmp_path):
    record, path = dnup.Record(luz.new_game(3)).apply(luz.Bet(1)), tmp_path / name
    for value in record, record.seen_by(1):
        value.save(path)
        assert dnup.load_any(path) == value
    dnup.save_sheet(sheet := dnup.ScoreSheet(3).add_round(2, 0), path)
    assert dnup.load_any(path) == sheet
    path.write_text("players: 3\nseen by: 7\n")
    with pytest.raises(dnup.ParseError, match="line 2"):
        dnup.load_any(path)
