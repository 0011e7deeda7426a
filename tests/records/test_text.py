"""The text form as people type it, and what they are told when it is wrong."""

import hashlib

import pytest

import dnup
from dnup import luz
from tests.helpers import position
from tests.records.games import FOLDER, SAMPLES, played

TYPED = """\
players: 2
names: Ada, Bo
deck: 1/5 2/3 2/4 6/7
deal 1:
hand 0: 5/1 7/6
hand 1: 2/3 2/4
0: play 5/1
1: play 2/3 2/4
deal 2:
hand 0: 3/2 4/2
hand 1: 1/5 6/7
1: play 6/7
0: take 1b
"""
LUZ = """\
players: 3
R1 R2 R3 R4 R5 R6 R7 R8 Y1 Y2
G1 G2 G3 G4 G5 G6 G7 G8 Y3 Y4
B1 B2 B3 B4 B5 B6 B7 B8 Y5 Y6
bet 1
bet 2+
bet 0
play R3
play yellow[1]
"""


def test_typed_text_gives_the_game_that_it_tells_of():
    record = dnup.parse_record(TYPED)
    assert record.names == ("Ada", "Bo")
    assert (record.state.round, record.state.scores, len(record.moves)) == (2, (0, 2), 4)
    assert record.state.hands[0] == dnup.parse_cards("3/2 4/2 7/6")
    assert dnup.parse_record(str(record)) == record


def test_a_luz_play_may_name_the_card_that_was_seen():
    record = dnup.parse_record(LUZ)
    assert record.moves[3] == luz.Play(luz.Color.RED, 2)
    assert record.state.trick == luz.parse_cards("R3 Y4")


@pytest.mark.parametrize("trick", ["play R3 Y4 Y6", "0 plays red3, Y4, y6."])
def test_a_luz_trick_may_be_one_play(trick):
    short = LUZ.replace("play R3\nplay yellow[1]", trick)
    assert dnup.parse_record(short) == dnup.parse_record(LUZ + "play Y6")


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("players: Ada, Bo and Cy", ("Ada", "Bo", "Cy")),
        ("names: Ada; Sandy Land, AND Andy", ("Ada", "Sandy Land", "Andy")),
        ('players: "Ada and Bo", "a: b" and Cy // home', ("Ada and Bo", "a: b", "Cy")),
        ("players: 3\nname 1: Ada and Bo, too", ("", "Ada and Bo, too", "")),
    ],
)
def test_names_are_listed_as_people_list_them(line, names):
    assert dnup.parse_record(f"{line}\nseed: 1").names == names


@pytest.mark.parametrize(
    ("name", "target", "zone"),
    [
        ("Bo", "Bo", 0),
        ("Bo", "bo b", 1),
        ("Bo B", "Bo B", 0),
        ("Bo B", "Bo B b", 1),
        ("1b", "1b", 0),
        ("1b", "seat 1b", 1),
    ],
)
def test_a_move_may_aim_at_a_name(name, target, zone):
    text = f"players: Ada, {name}\nposition\n5/1 3/4\n9/2\ntable 1{'ab'[zone]}: 5/2\n"
    for typed, move in {
        f"add 5/1 to {target}": dnup.Add(dnup.Card(5, 1), 1, zone),
        f"take {target}": dnup.Take(1, zone),
    }.items():
        assert dnup.parse_record(text + typed).moves == (move,)


def test_a_missing_seed_follows_from_the_first_deal():
    digest = hashlib.shake_256(b"dnup:5/1 7/6|2/3 2/4").digest(16)
    assert dnup.parse_record(TYPED).start.seed == int.from_bytes(digest)


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_whole_game_needs_only_players_deals_and_moves(game):
    record = played(game.new_game(4, seed=9))
    kept = [line for line in str(record).splitlines() if line.startswith(("  hand", *"0123"))]
    typed = dnup.parse_record("\n".join(["players 4", *(x.partition(":")[2] for x in kept)]))
    assert [state.key for state in typed.states()] == [state.key for state in record.states()]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("players: 2\nnames: Ada, Bo", "Players: Ada, Bo  # the usual two"),
        ("names: Ada, Bo", 'Name 1 = \u201cBo\u201d\nname 0: "Ada"'),
        ("players: 2", "```text\n# Friday\n\nVersion = 1\nGAME: Dnup\nplayers 2\nplayers: 2\n---"),
        ("players: 2", "DNUP\n2 players"),
        ("0: play 5/1\n1: play", "Ada plays 5/1, Bo plays"),
        ("0: play 5/1\n1:", "1. Ada - play 5/1 // the star\n1"),
        ("0: take 1b", "Ada takes from Bo b"),
        ("take 1b", "take from 1b"),
        ("hand 0", "Ada"),
        ("hand 1:", "seat 1"),
        ("hand ", ""),
        ("hand 0: 5/1 7/6\nhand 1: 2/3 2/4", "1: 2/4, 2/3\n0: 7 / 6, 5/1"),
        ("deal 1:\nhand 0: 5/1 7/6\nhand 1:", "deal: 5/1 7/6 |"),
        ("deal 1:\nhand 0: 5/1 7/6\nhand 1:", "deal 5/1 7/6;"),
        ("deal 2:", "Round 2"),
        ("deal 2:", "round 2\ndeal"),
        ("deal 2:\n", ""),
        ("0: play 5/1\n1:", "moves:\n1. Ada: Play 5/1.\n2) BO:"),
        ("0: play 5/1\n1:", "play 5/1, bo:"),
        ("0: play 5/1\n1:", "seat 0: play 5/1;"),
        ("play 2/3 2/4", "play\t2/4,\u00a02/3 # out"),
        ("0: take 1b", "\uff10\uff1atake\u200b 1B\nresult: unfinished\n```"),
        ("0: take 1b", "\x1b[32m0: take 1b\x1b[0m\nResult: scores 0, 2, 4 moves\x1a"),
        ("\n", "\n> "),
        ("\n", "  \r\r\n\n"),
    ],
)
def test_other_spellings_read_the_same(old, new):
    assert old in TYPED
    assert dnup.parse_record(TYPED.replace(old, new)) == dnup.parse_record(TYPED)


def test_deals_may_stand_above_or_below_all_the_moves():
    lines = TYPED.splitlines()
    head, deals, moves = lines[:3], lines[3:6] + lines[8:11], lines[6:8] + lines[11:]
    for order in (head + deals + moves, moves + deals + head):
        assert dnup.parse_record("\n".join(order)) == dnup.parse_record(TYPED)


def test_a_typed_position_has_the_defaults_of_from_position():
    text = "players: 3\nseed: 0\nposition\n8/1 3/4\n-\n9/2\ntable 1: 7/3\nto move: 2"
    start = position(["8/1 3/4", "", "9/2"], table={(1, 0): "7/3"}, to_move=2)
    assert dnup.parse_record(text).start == start


def test_start_here_makes_the_moves_above_it_part_of_the_start():
    whole = dnup.parse_record(TYPED)
    record = dnup.parse_record(TYPED.replace("0: take", "start here\n0: take"))
    assert (record.start, record.state) == (whole.undo().state, whole.state)


def test_typographic_minus_signs_are_read():
    text = (FOLDER / "luz-position.txt").read_text(encoding="utf-8")
    assert " -" in text
    assert dnup.parse_record(text.replace(" -", " \u2212")) == SAMPLES["luz-position"]()


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("play 5/1", "play 1/5", "line 7: seat 0 has no 1/5; .* the other way up"),
        ("0: play 5/1", "1: play 5/1", "line 7: it is seat 0's turn, not seat 1's"),
        ("0: play 5/1", "Cy: play 5/1", "line 7: 'cy' is no seat's number or name"),
        ("0: play 5/1", "2: play 5/1", "line 7: there is no seat 2"),
        ("0: play 5/1", "0: paly 5/1", "line 7: .* is 'play' meant"),
        ("take 1b", "take Cy", "line 13: 'cy' is no seat's number or name"),
        ("players: 2", "scores: 0 0", "line 1: .* scores belong in the result"),
        ("hand 0: 5/1 7/6", "hand 0: ? 7/6", "line 5: .* none can be left as '.'"),
        ("0: play 5/1", "0: 5/1", "line 7: seat 0 already has a hand.* a word like 'play'"),
        ("Ada, Bo", "Ada Bo", "line 2: .* commas between them"),
        ("players: 2\nnames: Ada, Bo", "players: 2 (Ada, Bo)", "line 1: .* a whole number"),
        ("names: Ada, Bo", "names: Ada, seed: 1", "line 2: 'seed: 1' looks like a setting"),
        ("names: Ada, Bo", "name 0: Ada, name 1: Bo", "line 2: .* looks like a setting"),
        ("players: 2", "winner: Bo", "line 1: the winner belongs in the result"),
        ("0: play 5/1", "play 5", "line 7: '5' is not a card"),
        ("0: play 5/1", "Friday night", "line 7: .* a comment starts with #"),
        ("1: play 2/3 2/4", "1: rotate", "line 9: round 2 does not begin here"),
        ("deal 2:\nhand 0: 3/2 4/2\nhand 1: 1/5 6/7\n", "", "line 9: round 2 .* has no deal"),
        ("take 1b", "take 1b\nround 3", "line 14: round 3 does not begin here"),
        ("deal 2", "deal 1", "line 9: deal 1 is already given, on line 4"),
        ("deal 1", "deal 5", "neither a deal for round 1 nor a seed"),
        ("hand 0: 3/2 4/2", "hand 0: 3/2", "line 9: deal 2 gives seat 0 1 card"),
        ("hand 0: 5/1 7/6", "hand 0: 5/1 5/1", "line 4: .* leaves out 6/7"),
        ("hand 0: 5/1 7/6", "hand 0: 5/1 7/11", "line 5: '7/11' is not a card"),
        ("hand 1: 2/3 2/4\n", "", "line 4: this deal has no hand for seat 1"),
        ("hand 1: 2/3", "hand 0: 2/3", "line 6: seat 0 already has a hand, on line 5"),
        ("hand 1: 2/3 2/4", "2/3\n2/4", "line 7: this is one hand more"),
        ("players: 2", "players: 2\nplayers: 3", "line 2: players is '3' here, but '2' on line 1"),
        ("players: 2", "players: 3", "line 2: 3 play, but there are 2 names"),
        ("players: 2", "players: 6", "line 1: the number of players must be from 2 to 5"),
        ("players: 2", "players: 2, seed: 1, game: dnup", "line 1: .* a line of their own"),
        ("players: 2\nnames: Ada, Bo", "", "does not say how many play"),
        ("players: 2", "name 0: Al", "line 2: the name of seat 0 is 'Ada' here"),
        ("Ada, Bo", "A, B, C, D, E, F", "line 2: .* at most 5 play"),
        ("players: 2", "name 2: Al", "line 1: there is no seat 2"),
        ("Ada", "A" * 201, "line 2: a name has at most 200"),
        ("Ada", r'"A\d"', "line 2: in the quoted name"),
        ("players: 2", "format: 3\nwhatever", "line 1: this is format version 3.* newer"),
        ("players: 2", "game: chess", "line 1: the game is dnup or luz"),
        ("players: 2", "seeed: 2", "line 1: .* is 'seed' meant"),
        ("players: 2", "seed: 1.2E+38", "line 1: the seed must be a whole number"),
        ("players: 2", "seed: -1", "line 1: the seed cannot be negative"),
        ("players: 2", "seed: " + "9" * 350, "line 1: seed must be from 0 to"),
        ("players: 2", "seed: " + "9" * 5000, "line 1: .* limit of 400 digits"),
        ("players: 2", "first: 0", "line 1: dnup has no setting 'first'"),
        ("players: 2", "to move: 0", "line 1: .* belongs under a 'position:'"),
        ("players: 2", "finish round: maybe", "line 1: the finish round must be yes or no"),
        ("players: 2", "start card: 1/9", "line 3: the deck must hold the start card"),
        ("players: 2", "published deck: 1/5 2/3", "line 3: there is another deck on line 1"),
        ("players: 2", "start scores: 4 0", "line 1: .* the game would be over"),
        ("players: 2", "result: Bo won", "line 1: .* says that seat 1 won, but the game is unf"),
        (
            "players: 2",
            "result: scores 2 0",
            "line 1: the result says scores 2 0, but they are 0 2",
        ),
        ("players: 2", "result: 5 moves", "line 1: the result says 5 moves, but there are 4"),
        ("players: 2", "result: 1-0", "line 1: '1-0' is not a result"),
        ("players: 2", "start here\nstart here", "line 2: a record has only one start"),
        ("deal 2", "position", "line 9: a record has one position at most, before its moves"),
        ("take 1b", "take\0 1b", "line 13: there is a NUL"),
        ("take 1b", "take " + "1" * 10_000, "line 13: .* limit of 10,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_its_line(old, new, error):
    assert old in TYPED
    with pytest.raises(dnup.ParseError, match=error):
        dnup.parse_record(TYPED.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("play R3", "play G3", "line 8: seat 0 has no G3"),
        ("play R3", "play R3 Y6 Y4", "line 8: seat 1 has no Y6"),
        ("play R3", "play red 3", "line 8: .* give the card, like 'play Y7', or its position"),
        ("play R3", "R3", r"line 8 \(read as a deal, for want of 'play'\)"),
        ("bet 0\n", "", "line 7: seat 2 must bet"),
        ("Y2", "Y3", "line 2: the deal has Y3 more than once"),
        ("bet 1", "start scores: 5 0 0\nbet 1", "line 5: seat 0 cannot start round 1 with 5"),
        ("bet 1", "target score: 4\nbet 1", "line 5: luz has no setting 'target score'"),
        ("bet 1", "starter: 1\nbet 1", "line 5: luz has no setting .starter.; .first. says"),
        ("players: 3", "players: 3\nposition", "line 2: a position of LUZ takes one line"),
        ("players: 3", "players: 3\nseed: 1\ndeal 5", "line 3: there is no deal 5"),
    ],
)
def test_a_fault_in_luz_is_named_with_its_line(old, new, error):
    with pytest.raises(dnup.ParseError, match=error):
        dnup.parse_record(LUZ.replace(old, new))


def test_an_illegal_move_keeps_its_reason_as_the_cause():
    with pytest.raises(dnup.ParseError) as caught:
        dnup.parse_record(TYPED + "take 0")
    assert caught.value.__cause__.reason is dnup.Reason.OWN_SET


def test_the_game_asked_for_is_checked():
    assert dnup.parse_record("players: 3\nseed: 1", luz.State).start == luz.new_game(3, seed=1)
    with pytest.raises(dnup.ParseError, match="line 5: this is a game of dnup, but luz was asked"):
        dnup.parse_record(TYPED, luz.State)
    with pytest.raises(dnup.InvalidValueError, match=r"dnup\.State or luz\.State"):
        dnup.parse_record(TYPED, luz.View)


@pytest.mark.parametrize("name", ["dnup-position", "luz-position"])
def test_a_file_that_has_lost_its_last_lines_is_refused(name):
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    for count in range(len(lines)):
        with pytest.raises(dnup.ParseError):
            dnup.parse_record("\n".join(lines[:count]))


def test_an_error_says_whose_seats_it_speaks_of():
    with pytest.raises(dnup.ParseError) as caught:
        dnup.parse_record("players: Ada, Bo, Cy\nseed: 1\nBo bets 2")
    assert str(caught.value) == (
        "line 3: it is seat 0's turn, not seat 1's; a line 'first:' says who bets first "
        "(seat 0 is 'Ada', seat 1 is 'Bo', seat 2 is 'Cy')"
    )


@pytest.mark.parametrize(
    "listed", ["Ada, Bo, Cy.", "Ada, Bo & Cy", "Ada, Bo, & Cy. # us", "Ada, Bo, Cy, # us"]
)
def test_a_list_of_names_may_be_written_as_a_sentence(listed):
    assert dnup.parse_record(f"players: {listed}\nseed: 1").names == ("Ada", "Bo", "Cy")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("players: Ada,, Bo\nseed: 1", "line 1: a name is missing"),
        ("players: 3\nseed: 1\n```rotate```", "line 3: "),
        ("players: 3\nseed: 1\n```0: rotate\n```", "line 3: "),
    ],
)
def test_nothing_typed_is_dropped_in_silence(text, cause):
    with pytest.raises(dnup.ParseError, match=cause):
        dnup.parse_record(text)


def test_a_last_deal_shows_that_the_move_before_it_was_left_out():
    record = dnup.Record(dnup.new_game(3, seed=1))
    while record.state.round == 1:
        record = record.apply(record.state.legal_moves()[0])
    lines = [line for line in str(record).splitlines() if not line.startswith("result")]
    assert dnup.parse_record("\n".join(lines)) == record
    del lines[lines.index("deal 2:") - 2]
    with pytest.raises(dnup.ParseError, match="round 2 does not begin here"):
        dnup.parse_record("\n".join(lines))
