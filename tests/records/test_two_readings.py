"""A typed file means what its writer meant, or gets a message."""

import csv
import io
import random
import re

import pytest

import dnup
from dnup import luz
from tests.records.games import FOLDER, SAMPLES, played, sheet_of
from tests.records.test_typed_games import DNUP, LUZ

P = "players: Ada, Bo, Cy / "
LUZ_ROUND = P + "1. bets 3 2+ 5, tricks 3 3 4"
TRIO = ["Ada", "Bo", "Cy"]
SHEET = dnup.ScoreSheet(3, names=TRIO).add_round(0, 1).add_round(2, 1)
LUZ_SHEET = luz.ScoreSheet(3, names=TRIO).add_round(
    [luz.Bet(3), luz.Bet(2, safety=True), luz.Bet(5)], [3, 3, 4]
)


@pytest.fixture
def typed(tmp_path):
    """Load a text in which " / " stands for a new line."""

    def load(text, loader=dnup.load_any):
        (tmp_path / "typed").write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return loader(tmp_path / "typed")

    return load


@pytest.mark.parametrize(
    "text",
    [
        "players,Ada,Bo,Cy / 1,2,1, / 2,,1,2",
        "players;Ada;Bo;Cy / 1;2;1;0 / 2;0;1;2",
        "players\tAda\tBo\tCy / 1\t2\t1 / 2\t\t1\t2",
        P + "1. 2 1 0 / 2. - 1 2",
        P + "1: 2, 1, / 2: , 1, 2",
        P + "1,0,1 / 2,2,1",
        P + "1. Ada, Bo / 2,,1,2",
        "Round,Ada,Bo,Cy / 1,2,1,0 / 2,0,1,2 / Total,2,2,2",
        "Game night,,, / ,,, / Round #,Ada,Bo,Cy / #1,2,1, / #2,,1,2 / #3,,, / Total:,2,2,2",
        ",Ada,Bo,Cy / Round 1,2.0,1.0, / Round 2,-,1,2",
        "\tAda\tBo\tCy / 1\t2\t1\t / 2\t\t1\t2",
        "Round,Date,Ada,Bo,Cy,Notes / 1.0,12/03/2026,2,1,0,close / 2.0,,0,1,2,",
        ",,Round,Ada,Bo,Cy / ,,1,2,1, / ,,2,,1,2",
        '"Runde";"Ada";"Bo";"Cy" / "1";"2,0";"1";"" / "2";"";"1";"2" / "Summe";"2";"2";"2"',
        P + "#,Cy,Ada,Bo / 1,,2,1 / 2,2,,1",
        P + "Cy,Ada,Bo / 1,,2,1 / 2,2,,1",
        P + "Round,First,Second / 1,Ada,Bo / 2,Cy,Bo / Total,2,2,2",
        P + "Round,2nd out,1st out / 1,Bo,Ada / 2,Bo,Cy",
        P + 'Round,Out / 1,"Ada, Bo" / 2,Cy and Bo',
        '"players","Ada","Bo","Cy" / "target score","4","","" / "1","Ada","Bo","" / "2","Cy","Bo"',
        '"players: Ada, Bo, Cy" / "round 1: out Ada, Bo" / "round 2: out Cy, Bo"',
        "sep=; / players;Ada;Bo;Cy / 1;Ada;Bo; / 2;Cy;Bo;",
        "sep=| / Round|Ada|Bo|Cy / 1|2|1| / 2||1|2",
        P + "1. Ada, Bo / 2. Cy, Bo",
        "Season 2026/27 / " + P + "1. Ada, Bo / 2. Cy, Bo",
        "Round,Date,Ada,Bo,Cy,Notes / 1,9/4,2,1, / 2,,,1,2,Cy went out with 8/1",
        "Date: 2026-01-01 / Date: 2026-01-02 / " + P + "1. Ada, Bo / 2. Cy, Bo",
        "#31.12.2026 / " + P + "1. Ada, Bo # points 2 1 / #20 minutes / 2. Cy, Bo",
        'Round,Ada,Bo,Cy,Notes / Round 1,2,1,, "a / b" / 2,,1,2 / Total,2,2,2,"c / d"',
        ",Club night,Friday / " + P + "1. Ada, Bo / 2. Cy, Bo",
        "Manche;Ada;Bo;Cy;Remarques / 1;2;1;0; / 2;0;1;2;",
        "Runde;Ada;Bo;Cy;Bemerkungen / 1;2;1;; / 2;;1;2;",
        P + "#1 Ada, Bo / #2 Cy, Bo",
        P + "#1: Ada, Bo / #2: Cy, Bo  # at last",
        P + "Round #1: Ada, Bo / Round #2: Cy, Bo",
    ],
)
def test_a_sheet_is_read_as_it_is_typed_or_exported(text, typed):
    assert typed(text) == typed(text, dnup.load_sheet) == SHEET


@pytest.mark.parametrize(
    "text",
    [
        "Deal,Ada bet,Ada tricks,Bo bet,Bo tricks,Cy bet,Cy tricks / 1,3,3,2+,3,5,4",
        "Round,Ada,,Bo,,Cy, / ,bet,won,bet,won,bet,won / 1,3,3,2+,3,5,4 / Total,,10,,5,,-5",
        ",Ada,,Bo,,Cy, / Round,bet,tricks,bet,tricks,bet,tricks / 1,3,3,2+,3,5,4",
        P + "Round;Bet Cy;Bet Bo;Bet Ada;Won (Ada);Won (Bo);Won (Cy) / 1;5;2+;3;3;3;4",
        P + "Round,Bets,,,Tricks,, / 1,3,2+,5,3,3,4 / Total,10,5,-5",
        P + "Round,Bets,Tricks,Ada,Bo,Cy / 1,3 2+ 5,3 3 4,10,5,-5 / Total,,,10,5,-5",
        "players,Ada,Bo,Cy / 1,bets,3,2+,5,tricks,3,3,4",
        P + "#1 bets 3 2+ 5, tricks 3 3 4",
    ],
)
def test_a_sheet_of_luz_is_read_as_it_is_exported(text, typed):
    assert typed(text) == LUZ_SHEET


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (
            "players,Ada,Bo,Cy / 1,2,1,",
            "line 2: .*seats .* 0 1 2, or each player's points, for 2 1 0",
        ),
        (P + "1. Cy, Ada / 2,1,2", "line 3: .*seats .* or each player's points"),
        ("Round,Ada,Bo,Cy / 1,2,1,0 / Total,2,1,1", "line 3: .*scores 2 1 1, but they are 2 1 0"),
        (P + "1. Cy, Ada / Total 2 0 1", "line 3: .*scores 2 0 1, but they are 1 0 2"),
        (P + "result: scores 1 0 2 / 1. Cy, Ada / Total 2 0 1", "line 4: .*agree with the result"),
        ("Round,Ada,Bo,Cy / 1,2,1,0 / 2,2,2,2", "line 3: a round's own points are 2 .* not 2 2 2"),
        ("Round,Ada,Bo,Cy / 1,2,1, / ,2,,", "line 3: every row needs its round's number"),
        ("Date,Round,Ada,Bo,Cy / 12 May,1,2,1,", "line 1: .* must be in the first column"),
        ("Round,Ada,Bo,Cy / 1,2,1,0,3", "line 2: '3' has no heading"),
        ("Round,Ada,Bo,Cy,Total / 1,2,1,0,", "line 1: the column 'Total' may be a player's or not"),
        ("Round,Ada,Bo,Cy,Weather / 1,2,1,0,", "line 1: the column 'Weather' may be a player's"),
        ("Round,Ada,Bo,Table / 1,2,,1 / 2,,2,1", "line 1: the column 'Table' may be a player's"),
        ("Round,Ada,Bo,Cy,Notes / 1,2,1,,slow / 2,,,,Cy won", "line 3: a round's own points"),
        ('Round,Ada,Bo,Cy,Notes / 1,2,1,,"a / b" / 2,2,2,2', "line 4: a round's own points"),
        ("Ada,Bo,Cy / 2,1,0", "line 1: .*a row of headings with 'round'"),
        ("Trumps: red / " + LUZ_ROUND, "line 1: .*is 'trump' meant"),
        ('Round,Ada,Bo,Cy,Notes / 1,2,1,0," / 2,0,2,1,"', "line 2: .* is not a setting or a round"),
        ('Round,Ada,Bo,Cy,Notes / 1,2,1,0," / Sum,9,9,9,"', "line 2: .* is not a setting or a"),
        ("Round,Ada,Bo,Cy,Notes (optional) / 1,2,1,,", "line 1: .* may be a player's or not"),
        ("Round,Ada,Bo,Cy,Player 4 / 1,2,1,,", "line 1: .* may be a player's or not"),
        ("Runde;Spiel;Ada;Bo / 1;1;2;0 / 2;1;0;2", "line 1: the column 'Spiel' may be a player's"),
        ("Round,Ada place,Bo place,Cy place / 1,1,2,", "line 1: the column 'Ada place' may be"),
        ("Runde;Platz Ada;Platz Bo;Platz Cy / 1;1;2;", "line 1: the column 'Platz Ada' may be"),
        ("Round,Ada,Bo,Cy / 1,2,1.,", "line 2: '1.' may be a place or points"),
        ("Runde;Ada;Bo;Cy / 1;;2.;1.", "line 2: '2.' may be a place or points"),
        (P + "Round,Ada,Bo / 1,2,1", "line 2: each player needs one column"),
        (P + "Round,Ada,Bo,Di / 1,2,1", "line 2: 'Di' is no seat's"),
        (P + "Round,Bets / 1,3 2 1", "line 2: the columns must be"),
        ("Friday,Cy,Ada,Bo / " + P + "1,2,1,0", "line 1: .*title or the order of the columns"),
        ("LUZ / Round,Ada,Bo,Cy / 1,10,5,-5", "line 3: .*'Ada bet' and 'Ada tricks'"),
        (P + "Round,Bets,Tricks,Points / 1,3 2+ 5,3 3 4,10 5 5", "line 3: .*make them 10 5 -5"),
        (P + "1. Cy, Ada / #2 Cy", "line 3: '#2 cy' may be a round or a comment"),
        (P + "#1 Cy, Ada / 2. Cy", "line 2: .* may be a round or a comment"),
        (P + "# 1 Cy, Ada", "line 2: .* may be a round or a comment"),
        (P + "#1 Cy, Ada #2 Cy", "line 2: '#2 cy' may be a round or a comment"),
        ("1 Cy Ada / " + P, "line 1: .* may be a title or a round"),
        ("players: Ann, Bo, Cy, Bo and Cy / 1. Ann, Cy", "several seats"),
        (
            'players: Bo, Cy, "Bo and Cy" / 1. Bo and Cy',
            "line 2: .*'bo' and then 'cy' or 'bo and cy'",
        ),
    ],
)
def test_a_sheet_in_doubt_gets_a_message(text, error, typed):
    with pytest.raises(dnup.ParseError, match=error):
        typed(text, dnup.load_sheet)


@pytest.mark.parametrize(
    "note", ["https://club.example/r#top", 'slow, # of "cards"', "Ada is #1", "two\n\n# lines", "#"]
)
@pytest.mark.parametrize("column", [1, 4])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_cell_of_notes_holds_any_text(note, column, quoting, typed):
    rows = [["Round", *TRIO], [1, 2, 1, ""], [2, "", 1, 2]]
    for row, cell in zip(rows, ["Notes", note, ""], strict=True):
        row.insert(column, cell)
    csv.writer(text := io.StringIO(), quoting=quoting).writerows(rows)
    assert (sheet := typed(text.getvalue())) == SHEET and sheet.notes == {1: dnup.Note(note)}


@pytest.mark.parametrize("gap", ["", " / "])
def test_spreadsheets_may_stand_one_below_another(gap, typed):
    text = f'Round,Ada,Bo,Cy,Notes / 1,2,1, / 2,,1,2,"a / b" / {gap}Round,Ada,Bo,Di / 1,,1,2'
    first, second = typed(text, dnup.load_all)
    assert (first, second.scores) == (SHEET, (0, 1, 2))


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Round,Ada,Bo,Cy / 1,2,1, / Final,,2,1 / Round,Ada,Bo,Cy", "game 1, line 3"),
        *(
            (f"{DNUP} / {ending} /  / {P}1. Cy, Ada", "game 1, line")
            for ending in ["Bo concedes", " / Cy gave up", "Bo abandonne", "Ada gibt auf"]
        ),
        (f"{P}1. Cy, Ada /  / date: 1 May /  / {P}1. Bo, Ada / date: 8 May", "line 8: two dates"),
    ],
)
def test_a_line_of_one_game_does_not_go_to_the_next(text, error, typed):
    with pytest.raises(dnup.ParseError, match=error):
        [*typed(text, dnup.load_all)]


@pytest.mark.parametrize("title", ["Double or quits", "Rematch after the forfeit"])
def test_a_later_game_s_title_may_speak_of_giving_up(title, typed):
    _, second = typed(f"{P}1. Cy, Ada /  / {title} / {P}1. Bo, Ada", dnup.load_all)
    assert second.tags == {"title": title}


def test_a_row_may_set_the_number_of_rounds(typed):
    rows = "Round,Ada bet,Bo bet,Cy bet,Ada won,Bo won,Cy won / 1,3,2+,5,3,3,4"
    assert typed(f"Rounds,3,,,,, / {rows}").rules == luz.Rules(rounds=3)


def numbered(text, mark):
    numbers = iter(range(1, 99))
    return re.sub(r"(?m)^(?=\w+ \w+s )", lambda _: mark.format(next(numbers)), text)


@pytest.mark.parametrize("text", [DNUP, LUZ], ids=["dnup", "luz"])
@pytest.mark.parametrize("mark", ["#{}: ", "#{}) ", "#{} - ", "Move #{}: ", "{},"])
def test_moves_that_are_numbered_with_a_hash_are_moves(text, mark):
    assert dnup.parse_record(numbered(text, mark)) == dnup.parse_record(text)


@pytest.mark.parametrize(
    "moves",
    [
        "#1: play 4/2 / #2: play 8/1",
        "#0 Ada plays 4/2 / #1 Bo plays 8/1",
        "Ada plays 4/2 / #2 Bo plays 8/1",
        "#1 Ada plays 4/2 / Bo plays 8/1",
        "#1 Ada plays 4/2 #2 Bo plays 8/1",
        "# 1 Ada plays 4/2 / # 2 Bo plays 8/1",
        "format: 1 / #1 Ada plays 4/2",
    ],
)
def test_a_hash_that_may_number_a_move_gets_a_message(moves, typed):
    with pytest.raises(dnup.ParseError, match="may be a move or a comment"):
        typed(P + "seed: 1 / " + moves)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("players: Ada, Bo, Tom #2, Di", "'#2, Di' may belong to a name or be a comment"),
        ("players: Ada, Bo, Tom # 2 and Di", "may belong to a name or be a comment"),
        ("players: Ada, Bo, Tom #B", "may belong to a name or be a comment"),
        ("name 1: Tom #2", "may belong to a name or be a comment"),
        ("players,Ada,Bo and Cy", "'and' may be part of a name or not"),
        ("players;Ada;Bo # at home", "'#' may be part of a name or not"),
        ("players: Lee, Ada; Kim, Bo", "may be 4 players, or fewer"),
        ("players: Ada, Bo and Di, Cy", "may be 4 players, or fewer"),
        ("players: Ada, Bo, Cy 1. Cy, Ada", "a name and then a round"),
    ],
)
def test_a_list_of_names_in_doubt_gets_a_message(line, error):
    with pytest.raises(dnup.ParseError, match=f"line 1: .*{error}"):
        dnup.parse_record(f"{line}\nseed: 1")


@pytest.mark.parametrize(
    ("names", "label", "name"),
    [
        ("players: T.J., Bo, Cy", "T.J.", "T.J."),
        ("players: T.J., Bo, Cy", "TJ", "T.J."),
        ("players: O'Hara, Bo, Cy", "O\u2019Hara", "O'Hara"),
        ("players: O\u2019Hara, Bo, Cy", "o'hara", "O\u2019Hara"),
        ("players: Émile, Bo, Cy", "emile", "Émile"),
        ("players: Zoe, Bo, Cy", "Zoë", "Zoe"),
        ("players: Emile, Émile, Cy", "emile", "Emile"),
        ("players: P1, P2, Cy", "P1", "P1"),
        ("players: Y7, R2, Cy", "Y7", "Y7"),
        ("players: Bet, Bo, Cy", "Bet", "Bet"),
        ("names: 1, 2, Cy", "1", "1"),
        ("names: 1, 2, Cy", "seat 0", "1"),
        ('players: "Tom #2", Tom, Cy', "Tom #2", "Tom #2"),
        ("players,Tom #2,Tom,Cy", "Tom #2", "Tom #2"),
        ("players;Lee, Ada;Bo;Cy", "Lee, Ada", "Lee, Ada"),
        ('"players","Bo ""B""","Bo","Cy"', 'Bo "B"', 'Bo "B"'),
    ],
)
def test_a_name_is_found_where_only_one_fits(names, label, name, typed):
    for row, scores in [(f"Cy, {label}", (1, 0, 2)), (f"{label}, Cy", (2, 0, 1))]:
        sheet = typed(f"{names} / 1. {row}")
        assert (type(sheet), sheet.names[0], sheet.scores) == (dnup.ScoreSheet, name, scores)


@pytest.mark.parametrize(
    ("names", "label"), [("Émile, Emilé", "emile"), ("Jr., Jr", "Jr."), ("Seat 1, Bo", "seat 1")]
)
def test_a_name_that_fits_two_players_is_refused(names, label, typed):
    with pytest.raises(dnup.ParseError, match="several seats: give its number, 0 or 1"):
        typed(f"players: {names}, Cy / 1. Cy, {label}")


def test_a_last_name_keeps_the_dot_of_its_initials():
    assert dnup.parse_record("players: Bo, T.J.\nseed: 1").names == ("Bo", "T.J.")


def test_a_name_wins_over_a_number_in_a_typed_game():
    text = DNUP.replace("players", "names")
    for number, name in enumerate(TRIO, 1):
        text = text.replace(name, str(number))
    assert dnup.parse_record(text).moves == dnup.parse_record(DNUP).moves
    with pytest.raises(
        dnup.ParseError, match=r"line 2: '1' may stand for this player or for seat 1"
    ):
        dnup.parse_record("players: 3\nname 0: 1\nseed: 1")


@pytest.mark.parametrize(
    "names",
    [
        ["1", "2", "3", "0"],
        ["1b", "0b", "0", "1"],
        ["Seat 1", "seat 0", "hand 3", "2."],
        ["out 0", "out 1", "0, 1", "out 1, 0"],
        ["deck", "starter", "first", "known 1"],
        ["#", "# Y2", "# points", "//"],
    ],
)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_saved_file_opens_whatever_its_names(name, names, tmp_path):
    sample = dnup.load(FOLDER / f"{name}.txt")
    record, path = dnup.Record(sample.start, names=names[: sample.start.players]), tmp_path / "a"
    for move in sample.moves:
        record = record.apply(move)
    assert dnup.parse_record(str(record)) == record
    assert dnup.parse_seat(str(record.seen_by(1))) == record.seen_by(1)
    if "game" in name:
        dnup.save_sheet(sheet_of(record), path)
        assert dnup.load_sheet(path) == sheet_of(record)


@pytest.mark.parametrize(
    ("title", "text", "line"),
    [
        ("Game to 6", DNUP, "target score: 6"),
        ("Friday, playing up to 10", P + "1. Cy, Ada", "target score: 10"),
        ("A 6-point match", P + "1. Cy, Ada", "target score: 6"),
        ("Spiel bis 8", DNUP, "target score: 8"),
        *((row, P + "1. Cy, Ada", "target score: 6") for row in ["Game to,6,", '"Ziel";"6";;']),
        ("Startspieler;Bo", LUZ_ROUND, "first: bo"),
        ("Runden;2", LUZ_ROUND, "rounds: 2"),
        ("Abzug;3", LUZ_ROUND, "penalty: 3"),
        ("Last hand played out", DNUP, "finish round: yes"),
        ("Bo starts", "game: luz / " + P + "seed: 1 / bet 1", "first: bo"),
        ("Cy goes first", P + "1. bets 3 2+ 5, tricks 3 3 4", "first: cy"),
        ("Opened by Bo", P + "luz / seed: 1", "first: bo"),
        ("Puzzle, Bo's turn", P + "position / 1/5 / 2/4 / 3/4", "to move: bo"),
        ("Continued from Monday", DNUP, "start scores: 2 0 1"),
        ("Suite de lundi", DNUP, "start scores: 2 0 1"),
        ("Fortsetzung vom Montag", DNUP, "start scores: 2 0 1"),
        ("Partie en six points", DNUP, "target score: 6"),
        ("Sieben Punkte gewinnen", DNUP, "target score: 7"),
        ("On joue jusqu'au bout", DNUP, "finish round: yes"),
        ("Letzte Runde wird ausgespielt", DNUP, "finish round: yes"),
        ("Bo a commencé", LUZ_ROUND, "first: bo"),
        ("Cy eröffnet", LUZ_ROUND, "first: cy"),
        ("Problème, à Bo de jouer", P + "position / 1/5 / 2/4 / 3/4", "to move: bo"),
        ("Bo ist am Zug", P + "position / 1/5 / 2/4 / 3/4", "to move: bo"),
        *((title, LUZ_ROUND, "trump: none") for title in ["No trump", "Sans atout", "Ohne Trumpf"]),
        *((title, LUZ_ROUND, "rounds: 2") for title in ["Two deals", "Deux donnes", "Zwei Runden"]),
        ("Red is trump", LUZ_ROUND, "trump: red"),
        ("No trump at the Red Lion", LUZ_ROUND, "trump: none"),
        ("Penalty of 8 on 3 May", LUZ_ROUND, "penalty: 8"),
        ("Atout vert", LUZ_ROUND, "trump: green"),
        ("Minus 3 per trick", LUZ_ROUND, "penalty: 3"),
        ("-20 per miss", LUZ_ROUND, "penalty: 20"),
        ("Zwei Punkte pro Stich", LUZ_ROUND, "penalty: 2"),
        ("Double penalty", LUZ_ROUND, "penalty: 10"),
        ("Pénalité doublée", LUZ_ROUND, "penalty: 10"),
        ("Doppelte Strafe", LUZ_ROUND, "penalty: 10"),
        ("Five cards each", P + "luz / seed: 1", "hand size: 5"),
        ("Mains de trois", P + "luz / seed: 1", "hand size: 3"),
        ("Mit fünf Karten", P + "luz / seed: 1", "hand size: 5"),
        ("Values up to 9", LUZ_ROUND, "highest: 9"),
        ("Valeurs jusqu'à neuf", LUZ_ROUND, "highest: 9"),
        ("Werte bis 9", LUZ_ROUND, "highest: 9"),
    ],
    ids=lambda text: text[:20],
)
def test_a_title_that_may_be_a_setting_needs_the_line(title, text, line, typed):
    with pytest.raises(dnup.ParseError, match=f"line 1: .* a title or a setting: .*'{line}'"):
        typed(f"{title} / {text}")
    line = line.replace("2 0 1", "0 0 0")
    assert typed(f"{title} / {line} / {text}") == typed(f"{line} / {text}")


@pytest.mark.parametrize(
    "title",
    [
        "Game 3",
        "Week 12, at 8",
        "12 March 2026",
        "Club final",
        "Table 3, round 2",
        "Ada, Bo, Cy, first evening",
        "Season 2, points count double",
        "No, really, last game",
        "#12/31/2026",
        "Bo's first game",
        "Welcome to Bo's",
        "Soirée chez Bo",
        "Première partie de Bo",
        "Spieleabend bei Bo",
        "Eine Partie am Freitag",
    ],
)
def test_other_titles_are_passed_over(title, typed):
    for text in DNUP, LUZ.replace("first: Bo", "").partition("Bo bets")[0], P + "1. Cy, Ada":
        assert typed(f"{title} / {text}") == typed(text)


@pytest.mark.parametrize(
    ("name", "old", "new", "error"),
    [
        ("luz-game", "# Y2", "# Y4", "shows Y2, not Y4"),
        ("luz-game", "# Y4", "# B4 was timid", "line 19: .* shows Y4, not B4"),
        ("luz-game", "yellow[1]  # Y4", "yellow[0]  # Y4", "line 19: .* shows Y2, not Y4"),
        ("luz-sheet", "# points -15 -25 -15", "# points 15 -25 -15", "line 11: the points"),
        ("dnup-sheet", "# points 2 1 0", "# points 1 2 0", "line 14: the points"),
    ],
)
def test_what_we_write_as_a_comment_is_checked(name, old, new, error, typed):
    with pytest.raises(dnup.ParseError, match=error):
        typed((FOLDER / f"{name}.txt").read_text("utf-8").replace(old, new, 1))


@pytest.mark.parametrize("text", [DNUP, LUZ], ids=["dnup", "luz"])
@pytest.mark.parametrize("label", [r"\1 - ", "\\1 \u2013 ", r"\1-", r"- \1: ", r'"\1",'])
def test_a_hand_may_follow_a_dash(text, label):
    changed = re.sub("(?m)^(Ada|Bo|Cy): ", label, text)
    assert dnup.parse_record(changed) == dnup.parse_record(text)


@pytest.mark.parametrize("name", ["Winner", "Deck", "First", "P1"])
def test_a_player_may_be_called_as_a_setting_or_a_card_is(name):
    record = dnup.parse_record(DNUP.replace("Ada", name))
    assert (record.names[0], record.moves) == (name, dnup.parse_record(DNUP).moves)


@pytest.mark.parametrize("name", ["dnup-game", "luz-seat-game", "dnup-sheet"])
@pytest.mark.parametrize(("gap", "times"), [(" ", 1), ("\t", 1), (" ", 20)])
def test_a_text_that_has_lost_its_line_ends_is_told_so(name, gap, times, typed):
    with pytest.raises(dnup.ParseError, match=r"line 1: .*lost its line ends"):
        typed((FOLDER / f"{name}.txt").read_text("utf-8").replace("\n", gap) * times)


NAMES = [
    *["Ada", "Bo", "Cy", "Di Lee", "T.J.", "O'Hara", "Émile", "Анна", "Tom", "Tom #2", "P1", "P2"],
    *["1", "2", "3", "Winner", "Bet", "Out", "Lee, Ada", "Bo and Cy", "Total", "C#", "Seat 1"],
]
NUMBERINGS = ["{}. ", "{}) ", "{}: ", "{} ", "#{} ", "#{}: ", "# {} ", "{} - ", "({}) ", "- ", ""]
TITLES = ["Game night", "12/03/2026", "Game 2", "Scores", "Friday, at {}'s", "{} and friends"]


class Typist:
    """Types a game or a sheet with one person's habits, which come from a seed."""

    def __init__(self, seed):
        self.pick, self.rng = (rng := random.Random(seed)).choice, rng
        self.game = self.pick([dnup, luz])
        self.names = rng.sample(NAMES[: self.pick([4, 8, len(NAMES)])], rng.randint(3, 4))
        self.option = self.pick([None, rng.randint(1, 2)])
        self.separator, self.numbering = self.pick(",;\t"), self.pick(NUMBERINGS)
        self.quotes_all = rng.random() < 0.3

    def start(self):
        if self.game is luz:
            return luz.new_game(len(self.names), seed=1, first=self.option or 0)
        return dnup.new_game(len(self.names), seed=1, rules=dnup.Rules(4 + (self.option or 0)))

    def row(self, *cells):
        def written(cell):
            return f'"{cell}"' if self.quotes_all or self.separator in cell else cell

        return self.separator.join(written(str(cell)) for cell in cells)

    def name(self, seat):
        name = self.names[seat]
        return self.pick([name, name.lower(), name.replace("'", "\u2019").replace("É", "E")])

    def top(self, *, lists_names=True):
        """Return the title, the players, and the option as a setting or else only as a title."""
        lines = [self.pick(TITLES).format(self.names[0])] * self.pick([0, 1])
        if self.option:
            who, score = self.names[self.option], 4 + self.option
            ways = [f"Game to {score}", f"{score} points wins", *[f"target score: {score}"] * 4]
            if self.game is luz:
                ways = [f"{who} starts", f"{who} goes first", *[f"first: seat {self.option}"] * 4]
            lines.append(self.pick(ways))
        # A name with a comma or an "and" in it cannot be told from two, unless it is in quotes.
        safe = [f'"{name}"' if re.search(", | and ", name) else name for name in self.names]
        lists = [
            f"players: {', '.join(safe)}",
            f"names: {', '.join(safe[:-1])} and {safe[-1]}",
            "Names = " + "; ".join(f'"{name}"' for name in self.names),
            self.row("names", *self.names),
        ]
        return [*lines, self.pick(lists)] if lists_names else lines

    def record(self):
        record = played(
            self.start(), self.rng.randint(1, 12), seed=self.rng.random(), names=self.names
        )
        lines, after_name = self.top(), self.pick([": ", " - ", "\t", " "])
        for seat, hand in enumerate(record.start.hands):
            lines.append(self.name(seat) + after_name + self.pick([" ", ", "]).join(map(str, hand)))
        shape = self.pick(["{0} {1}s {2}", "{0}: {1} {2}", "{1} {2}"])
        for number, (state, move) in enumerate(zip(record.states(), record.moves, strict=False), 1):
            verb, _, rest = str(move).partition(" ")
            if isinstance(move, dnup.Add | dnup.Take):
                rest = rest[:-1] + self.name(move.seat)
            said = shape.format(self.name(state.to_move), verb, rest)
            lines.append(self.numbering.format(number) + said)
        return lines, record

    def sheet(self):
        sheet, seats = self._rounds(), range(len(self.names))
        shape = self.pick(["lines", "cells", "table", "bare table"])
        lines = self.top(lists_names=shape != "table")
        if shape == "table":
            holds = [" bet", " tricks"] if self.game is luz else [""]
            headings = [name + word for name in self.names for word in holds]
            lines.append(self.row(self.pick(["Round", "#", ""]), *headings))
        for index, points in enumerate(sheet.points):
            if self.game is luz:
                bets, won = [str(bet)[4:] for bet in sheet.bets[index]], sheet.tricks_won[index]
                told = ["bets", *bets, "tricks", *map(str, won)]
                cells = [cell for seat in seats for cell in (bets[seat], won[seat])]
            else:
                told = [*map(self.name, sheet.outs[index])]
                cells = [each or self.pick(["", 0, "-"]) for each in points]
            if shape == "lines":
                lines.append(self.numbering.format(index + 1) + ", ".join(told))
            else:
                lines.append(self.row(index + 1, *(told if shape == "cells" else cells)))
        if self.game is dnup and self.pick([False, True]):
            lines.append(self.row("Total", *sheet.scores))
        return lines, sheet

    def _rounds(self):
        start, count = self.start(), len(self.names)
        if self.game is luz:
            sheet = luz.ScoreSheet(count, first=start.first, names=self.names)
        else:
            sheet = dnup.ScoreSheet(count, rules=start.rules, names=self.names)
        for _ in range(self.rng.randint(1, 4)):
            if self.game is luz:
                won = self.rng.choices(range(count), k=10)
                bets = [
                    luz.Bet(self.rng.randint(0, 5), self.pick([False, True])) for _ in self.names
                ]
                sheet = sheet.add_round(bets, map(won.count, range(count)))
            elif not sheet.is_over:
                out = self.rng.sample(range(count), 2)
                wins = sheet.scores[out[0]] + 2 >= sheet.rules.target_score
                sheet = sheet.add_round(*out[: 2 - wins])
        return sheet


def facts(value):
    if isinstance(value, dnup.Record):
        return value.names, value.moves, [state.key for state in value.states()]
    return value


@pytest.mark.parametrize("kind", ["record", "sheet"])
@pytest.mark.parametrize("count", [100, pytest.param(1000, marks=pytest.mark.full)])
def test_what_people_type_is_the_same_game_or_a_message(kind, count, typed):
    read = 0
    for seed in range(count):
        lines, meant = getattr(Typist(seed), kind)()
        try:
            found = typed("\n".join(lines))
        except dnup.ParseError:
            continue
        assert facts(found) == facts(meant), "\n".join(lines)
        read += 1
    assert read > count / 2  # Refusing everything would be no way to pass.


@pytest.mark.parametrize("name", ["Date", "Place", "Note"])
def test_a_move_above_the_names_is_not_taken_for_a_tag_or_a_note(name):
    with pytest.raises(dnup.ParseError, match=r"line 2.*list the players first"):
        dnup.parse_record(f"seed: 1\n{name}: rotate\nplayers: {name}, Bo\n")
