"""``score`` keeps a sheet."""

import pytest

import dnup
from dnup import luz
from tests.cli.test_follow import printed_command

TABLE = "--names Ada Bo Cy --save sheet.txt"


def test_a_game_of_dnup_asks_for_the_second_out_only_if_there_is_one(run):
    ran = run(f"score {TABLE}", ["c", "c", "a", "1 0", "undo", "cy", "bo", ""])
    assert "out twice" in ran.words and "Cy has won" in ran.out
    assert dnup.load_sheet("sheet.txt").outs == ((2, 0), (2,))
    run("score --resume sheet.txt", ["u", "bo, ada"])
    assert dnup.load_sheet("sheet.txt").outs == ((2, 0), (1, 0))


def test_the_bets_and_tricks_of_luz_go_in_the_order_that_the_prompt_gives(run):
    ran = run(f"score luz {TABLE}", ["bo", "3 2", "3 11 5", "3 x 5", "3 2+ 5", "3 3 3", "3 3 4"])
    for words in "bets of Bo, Cy, Ada>", "one number for each", "not 11", "'x'", "add up to 9":
        assert words in ran.words
    bets = [luz.Bet(5), luz.Bet(3), luz.Bet(2, safety=True)]
    sheet = luz.ScoreSheet(3, first=1, names=["Ada", "Bo", "Cy"]).add_round(bets, [4, 3, 3])
    assert (
        dnup.load_sheet("sheet.txt") == sheet
        and "1 bet 5 3 2+ won 4 3 3 points -5 +10 +5" in ran.words
    )


@pytest.mark.parametrize("file", ["sheet.txt", "sheet.json"])
def test_bets_outlast_ctrl_c_and_rounds_can_be_undone_after_a_resume(run, folder, file):
    ran = run(
        f"score luz --players 3 --save {file}",
        ["1", "1 2 3", "1 2 7", "4 5 6", KeyboardInterrupt()],
    )
    run(printed_command(ran), ["4 5 1"])
    sheet = dnup.load_sheet(file)
    assert ran.code == 130 and sheet.tricks_won == ((7, 1, 2), (5, 1, 4))
    run(f"score --resume {file}", ["u", "u", "u", "", "", ""])
    assert dnup.load_sheet(file) == sheet and [path.name for path in folder.iterdir()] == [file]


def test_a_typed_sheet_sets_the_rules_and_is_not_written_over(run, folder):
    (folder / "sheet.txt").write_text(text := "players: 2\ntarget score: 6\n")
    run("score --resume sheet.txt", ["0", "0"])
    assert not dnup.load_sheet("dnup-scores.txt").is_over
    assert (folder / "sheet.txt").read_text() == text


@pytest.mark.parametrize(
    ("names", "typed", "out"),
    [
        ("1 2 3", ["1", "2"], (0, 1)),
        ("1 2 3", ["3, 1"], (2, 0)),
        ("2 1 0", ["0", "2"], (2, 0)),
        ("Ada 0 Cy", ["0", "seat 0"], (1, 0)),
        ("Ada Bo Émile", ["emi", "1"], (2, 1)),
    ],
)
def test_a_name_wins_over_a_seats_number_after_a_resume_too(run, names, typed, out):
    run(f"score --names {names} --save sheet.txt", typed)
    assert dnup.load_sheet("sheet.txt").outs == (out,)
    run("score --resume sheet.txt", ["u", "u", "", ""])
    assert dnup.load_sheet("sheet.txt").outs == (out,)


def test_a_name_wins_for_the_first_player_card_too(run):
    run("score luz --names 1 2 3 --save sheet.txt", ["1"])
    assert dnup.load_sheet("sheet.txt").first == 0
