"""The habits of people who type a game, in a whole record and in one seat's."""

import re

import pytest

import dnup
from dnup import luz

DNUP = """\
players: Ada, Bo and Cy
deal 1
Ada: 1/5 1/6 1/6 1/9 3/6 3/7 4/2 4/7 5/8 7/1
Bo: 2/5 2/9 3/8 5/2 6/3 6/4 7/6 8/1 8/4 10/2
Cy: 1/7 2/4 2/6 3/4 3/5 3/9 5/4 7/5 8/2 10/1
Ada plays 4/2
Bo plays 8/1
Cy adds 8/2 to Bo
Ada takes from Bo
"""
LUZ = """\
players: Ada, Bo and Cy
first: Bo
deal 1
Ada: R1 Y2 Y4 Y5 Y6 Y7 G7 B3 B6 P3
Bo: R5 R6 G5 G6 G8 B2 B7 P4 P5 P6
Cy: R4 R7 Y3 G1 G3 B1 B4 B8 P1 P7
Bo bets 2
Cy bets 3+
Ada bets 5
Bo plays G8
Cy plays G1
Ada plays G7
"""
DNUP_SEAT = re.sub("(Ada|Bo): .*\n", "", DNUP) + "seen by: Cy\n"
LUZ_SEAT = re.sub("Ada: .*", "Ada: R? Y? Y? Y? Y? Y? G? B? B? P?", LUZ) + "seen by: Ada\n"

every_text = pytest.mark.parametrize(
    ("text", "parse"),
    [
        pytest.param(DNUP, dnup.parse_record, id="dnup"),
        pytest.param(LUZ, dnup.parse_record, id="luz"),
        pytest.param(DNUP_SEAT, dnup.parse_seat, id="dnup-seat"),
        pytest.param(LUZ_SEAT, dnup.parse_seat, id="luz-seat"),
    ],
)


def test_a_typed_seat_record_is_what_that_seat_saw():
    assert dnup.parse_seat(DNUP_SEAT) == dnup.parse_record(DNUP).seen_by(2)
    assert dnup.parse_seat(LUZ_SEAT) == dnup.parse_record(LUZ).seen_by(0)


@every_text
@pytest.mark.parametrize("mark", ["#{} ", "#{}. ", "{} ", "{}: ", "{}\t", "Turn {}: ", "\u2022 "])
def test_moves_may_be_counted_or_bulleted(text, parse, mark):
    numbers = iter(range(1, 99))
    marked = re.sub(r"(?m)^(?=\w+ \w+s )", lambda _: mark.format(next(numbers)), text)
    assert marked != text and parse(marked) == parse(text)


@every_text
def test_a_move_that_is_commented_out_stays_out(text, parse):
    comments = "# 1. Bo plays 2/5\n#Bo plays 2/5\n//1 Bo plays 2/5"
    assert parse(text + comments) == parse(text)


def test_saved_moves_that_are_all_commented_out_stay_out():
    assert not dnup.parse_record("format: 1\nplayers: 3\nseed: 1\n#0: rotate\n#1: rotate").moves


def test_a_misspelt_first_move_is_not_taken_for_a_title():
    with pytest.raises(dnup.ParseError, match=r"line 1: .* is 'rotate' meant"):
        dnup.parse_record("Ada rotats\nrotate\nplayers: Ada, Bo\nseed: 1")


@every_text
@pytest.mark.parametrize(
    "title",
    [
        "Game night",
        "Scores",
        "12/03/2026",
        "Date: 2026-03-12",
        "LUZ & dnup at Bo's\n12 March, 19:30",
    ],
)
def test_a_title_or_a_date_may_stand_on_top(text, parse, title):
    assert parse(f"{title}\n{text}") == parse(text)


@every_text
@pytest.mark.parametrize(
    ("top", "error"),
    [
        ("targte score: 6", "is 'target score' meant"),
        ("target 6", "not a setting"),
        ("frist Bo", "is 'first' meant"),
        ("dealer: Ada", "'first: 1' says who bets first"),
        ("Ada: 1-5 1-6", "like 7/1 in dnup and Y7 in LUZ"),
        ("7Y 8Y", "like 7/1 in dnup and Y7 in LUZ"),
    ],
)
def test_a_slip_is_not_taken_for_a_title(text, parse, top, error):
    with pytest.raises(dnup.ParseError, match=f"line 1: .*{error}"):
        parse(f"{top}\n{text}")


@every_text
@pytest.mark.parametrize("names", ["Ada, Bo et Cy", "Ada, Bo und Cy", "\tAda\tBo\tCy"])
def test_names_are_listed_in_other_ways(text, parse, names):
    assert parse(text.replace("Ada, Bo and Cy", names)) == parse(text)


@every_text
@pytest.mark.parametrize(("label", "gap"), [("\t", "\t"), (": ", "; "), (";", ";"), (",", ",")])
def test_a_hand_may_be_a_row_of_a_spreadsheet(text, parse, label, gap):
    rows = re.sub(
        r"(?m)^(Ada|Bo|Cy): (.*)", lambda it: it[1] + label + gap.join(it[2].split()), text
    )
    assert rows != text and parse(rows) == parse(text)


@every_text
def test_a_second_game_is_pointed_out(text, parse, tmp_path):
    record = parse(text)
    record.save(tmp_path / "game.json")
    for one in (text, str(record), (tmp_path / "game.json").read_text(encoding="utf-8")):
        line = one.count("\n") + 1
        with pytest.raises(dnup.ParseError, match=f"^a second game starts on line {line},"):
            parse(one + one)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (DNUP_SEAT, "seen by: Cy", "seat: 2"),
        (DNUP_SEAT, "Cy: ", "hand: "),
        (DNUP_SEAT, "deal 1\nCy: ", "Ada: ? ? ?\nCy: "),
        (DNUP_SEAT, "Ada plays", "starter: Ada\nplay"),
        (LUZ_SEAT, "R? Y? Y? Y? Y? Y? G? B? B? P?", "RYYYYYGBBP"),
        (LUZ_SEAT, "R? Y? Y? Y? Y? Y? G? B? B? P?", "purple, red, y y y y y green blue blue"),
        (LUZ_SEAT, "plays G7", "plays green[0] G7"),
        (LUZ_SEAT, "plays G7", "plays g[0] = 7"),
        (LUZ_SEAT, "plays G8", "plays green[2]"),
        (LUZ_SEAT, "G8\nCy plays G1\nAda plays G7", "G8 G1 G7[0]"),
    ],
)
def test_other_spellings_of_a_seat_record_read_the_same(text, old, new):
    assert old in text and dnup.parse_seat(text.replace(old, new)) == dnup.parse_seat(text)


@pytest.mark.parametrize(
    ("text", "old", "new", "error"),
    [
        (DNUP_SEAT, "seen by: Cy", "", "add a line like 'seen by: 0'"),
        (DNUP_SEAT, "seen by: Cy", "seen by: Bo", "line 3: seat 1 sees only its own hand"),
        (DNUP_SEAT, "Ada plays", "play", "line 2: say who starts this round"),
        (DNUP_SEAT, "plays 4/2", "plays 10/1", "line 4: .*10/1"),
        (DNUP_SEAT, "deal 1", "seed: 1", "line 2: one seat's record has no seed"),
        (DNUP_SEAT, "seen", "deal 2\n2/4\nseen", "line 8: round 2 does not begin here"),
        (DNUP_SEAT, "Ada plays", "deal 2\n2/4\nAda plays", "line 4: deal 2 is not due"),
        (LUZ_SEAT, "R? Y?", "R1 Y?", "line 4: seat 0 sees only its own colours"),
        (LUZ_SEAT, "plays G7", "plays green[0]", "line 12: .* which card this turned out to be"),
        (LUZ_SEAT, "plays G7", "plays G6", "line 12: .*G6"),
        (LUZ_SEAT, "plays G8", "plays green[0] G8", "line 10: .* is G5, not G8"),
        (LUZ_SEAT, "plays G1", "plays G2", "line 11: seat 2 has no G2"),
    ],
)
def test_a_fault_in_a_seat_record_is_named_with_its_line(text, old, new, error):
    with pytest.raises(dnup.ParseError, match=error):
        dnup.parse_seat(text.replace(old, new))


def test_an_own_card_that_fits_two_positions_needs_its_position():
    record = dnup.parse_seat(LUZ_SEAT + "Bo plays B2, Cy plays B1")
    with pytest.raises(dnup.ParseError, match=r"'play B5\[0\]', 'play B5\[1\]'"):
        record.parse_move("play B5")
    card = luz.Card(luz.Color.BLUE, 6)
    assert record.parse_move("Play B6") == (luz.Play(card.color, 1), card)


@pytest.mark.parametrize(
    "name", ["Ortega y Gasset", "Bo + Di", "Bo ET Smith", "Bo\tDiddley", "Et Al", "Bo und Di"]
)
def test_a_word_that_can_join_names_stays_inside_one(name):
    assert dnup.parse_record(f"players: Ada, {name}, Cy\nseed: 1").names == ("Ada", name, "Cy")


def test_a_player_may_be_called_as_a_setting_of_seat_records_is():
    assert dnup.parse_record(DNUP.replace("Ada", "Discards")).names[0] == "Discards"


@pytest.mark.parametrize("comment", ["#2 Bo takes notes", "#2nd game, Ada plays", "# 2: rotate"])
def test_a_comment_that_starts_with_a_number_is_no_move(comment):
    typed = "players: Ada, Bo\nseed: 1\n"
    record = dnup.parse_record(typed)
    assert dnup.parse_record(typed + comment) == record
    assert dnup.parse_record(f"{record}#1 Bo takes notes") == record


@pytest.mark.parametrize(
    ("moves", "error"),
    [("#1 rotate\n#2 rotat\n#3 rotate", "line 4: .*'rotate'"), ("#1 rotate\n#3 rotate", "by one")],
)
def test_a_slip_among_moves_listed_with_a_hash_is_refused(moves, error):
    with pytest.raises(dnup.ParseError, match=error):
        dnup.parse_record(f"players: 3\nseed: 1\n{moves}")


@pytest.mark.parametrize("top", ["game lux", "Bo first", "winning score 6"])
def test_a_setting_in_other_words_is_not_taken_for_a_title(top):
    with pytest.raises(dnup.ParseError, match="line 1"):
        dnup.parse_record(f"{top}\nplayers: Ada, Bo, Cy\nseed: 1")


@pytest.mark.parametrize("title", ["Game of LUZ", "game LUZ!", "LUZ night"])
def test_a_title_that_names_one_game_says_which_it_is(title):
    assert dnup.parse_record(f"{title}\nplayers: 3\nseed: 1").start == luz.new_game(3, seed=1)


def test_a_seat_record_reads_a_verb_as_a_file_has_it():
    assert dnup.parse_seat(DNUP_SEAT).parse_move("Rotates") == (dnup.Rotate(), None)


def test_a_name_on_a_score_sheet_may_start_with_out(tmp_path):
    path = tmp_path / "sheet.txt"
    path.write_text("score sheet\nplayers: Law, Out Law, Cy\n1. Out Law et Cy", encoding="utf-8")
    assert dnup.load_sheet(path).scores == (0, 2, 1)
