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


def test_a_typed_sheet_goes_on_in_its_file_with_all_its_words(run, folder):
    text = "# Club night\nplayers: 2\nplace: Lyon\ntarget score: 6\n1. 1 # close\n"
    (folder / "sheet.txt").write_text(text)
    run("score --resume sheet.txt")
    assert (folder / "sheet.txt").read_text() == text
    run("score --resume sheet.txt", ["0", "u", "0", "fix 1", "0"])
    sheet = dnup.load_sheet("sheet.txt")
    assert sheet.scores == (4, 0) and not sheet.is_over and len([*folder.iterdir()]) == 1
    assert (sheet.tags, sheet.notes[1].text) == ({"place": "Lyon"}, "close")
    assert "# Club night" in (folder / "sheet.txt").read_text()


def test_a_spreadsheets_file_is_not_written_over(run, folder):
    (folder / "sheet.csv").write_text(text := "round,Ada,Bo,Cy\n1,2,1,\n")
    run("score --resume sheet.csv", ["cy bo"])
    assert dnup.load_sheet("dnup-scores.txt").scores == (2, 2, 2)
    assert (folder / "sheet.csv").read_text() == text


def test_fix_types_an_early_round_again_unless_a_later_one_forbids(run):
    ran = run(f"score {TABLE}", ["a b", "b c", "c", "fix 3", "fix 1", "b a", "a c"])
    assert "round 2 would then be impossible" in ran.words and "number of a round" in ran.words
    assert dnup.load_sheet("sheet.txt").outs == ((0, 2), (1, 2), (2,))


def test_fix_mends_a_finished_game(run):
    ran = run(f"score {TABLE}", ["a b", "a", "fix 1", "a", "", "c", ""])
    assert "Ranking: 1. Ada, 2. Cy, 3. Bo" in ran.words
    assert dnup.load_sheet("sheet.txt").outs == ((0, 2), (0,))


def test_an_answer_that_was_left_half_typed_goes_to_no_later_round(run):
    run(f"score {TABLE}", ["a", "b", "c", "quit"])
    dnup.save_sheet(dnup.load_sheet("sheet.txt").add_round(2, 1), "sheet.txt")
    run("score --resume sheet.txt", ["quit"])
    sheet = dnup.load_sheet("sheet.txt")
    assert sheet.outs == ((0, 1), (2, 1)) and sheet.tags == {"answers for step 2": "c"}


@pytest.mark.parametrize(("rounds", "bets"), [(4, "4 5 6"), (2, None)])
def test_bets_that_were_typed_outlast_a_fix_unless_it_changes_who_bet_first(run, rounds, bets):
    typed = ["a", "1 2 7", "1 0 9", "4 5 6", "fix 1", "1 2 7", "0 2 8"]
    run(f"score luz {TABLE} --rounds {rounds}", typed)
    sheet = dnup.load_sheet("sheet.txt")
    assert sheet.tricks_won == ((0, 2, 8),) and sheet.tags.get("answers for step 2") == bets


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
