"""The notation, and printed tables."""

import pytest

import dnup
from dnup import Add, Card, Play, Rotate, Take, parse_cards, parse_move
from tests.helpers import after, position


@pytest.mark.parametrize(
    ("move", "text", "typed"),
    [
        (Play([Card(5, 2), Card(5, 1)]), "play 5/1 5/2", "  PLAY 5 / 2,5/1\n"),
        (Play([Card(2, 10), Card(2, 4)]), "play 2/4 2/10", "Play\t2/10 2/04"),
        (Add(Card(5, 1), 2), "add 5/1 to 2", "add 5/1 to seat 2"),
        (Add(Card(5, 1), 1), "add 5/1 to 1", "add 5/1 to 1a"),
        (Add(Card(5, 1), 1, 1), "add 5/1 to 1b", "ADD 5/1 TO 1 B"),
        (Take(2), "take 2", "take 2a"),
        (Take(1, zone=1), "take 1b", "Take  1B"),
        (Rotate(), "rotate", "Rotate "),
    ],
)
def test_a_move_is_written_one_way_and_read_in_many(move, text, typed):
    assert str(move) == text
    assert parse_move(text) == parse_move(typed) == move


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "like 'play 5/1 5/2' or 'add 5/1 to 2' or 'take 2' or 'rotate'"),
        ("pass", "'pass' is not a dnup move"),
        ("play", "like 'play 5/1 5/2'$"),
        ("play 5", "'5' is not a card: write its two values"),
        ("play 5/5", "two different values"),
        ("play 11/1", "from 1 to 10, not 11"),
        ("add 5/1", "like 'add 5/1 to 2'$"),
        ("add 5/1 5/2 to 1", "like 'add 5/1 to 2'$"),
        ("take 1c", "like 'take 2'$"),
        ("take -1", "like 'take 2'$"),
        ("take " + "9" * 5000, "like 'take 2'$"),
        ("rotate 2", "like 'rotate'$"),
        ("play" + " 5/1" * 5000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_unreadable_text_says_how_to_write_it(text, message):
    with pytest.raises(dnup.ParseError, match=message):
        parse_move(text)


NAMES = ["Ada", "Bo b", "0", "Zo\xeb, Jr", "Bo"]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("take ada", Take(0)),
        ("Take from  ADA b", Take(0, 1)),
        ("add 5/1 to Bo a", Add(Card(5, 1), 4)),
        ("take Bo b", Take(1)),
        ("take Bo b b", Take(1, 1)),
        ("take 0", Take(2)),
        ("take seat 0", Take(0)),
        ("take zoe\u0308, jr", Take(3)),
    ],
)
def test_a_name_may_stand_for_a_seat_and_wins_over_a_number(typed, move):
    assert parse_move(typed, NAMES) == move


@pytest.mark.parametrize("name", ["From Bo", "From 2", "A / B", "A/B", "to", "take", "b"])
def test_a_name_that_looks_like_notation_is_still_a_name(name):
    names = ["Ada", name, "Bo"]
    assert parse_move(f"take {name}", names) == parse_move(f"take from {name}", names) == Take(1)
    assert parse_move(f"take {name} b", names) == Take(1, 1)
    assert parse_move(f"add 5 / 1 to {name}", names) == Add(Card(5, 1), 1)


def test_wide_letters_and_accents_keep_a_table_s_columns():
    state, wide, accented = dnup.new_game(2, seed=1), "\u674e\u96f7", "Zoe\u0308"
    expected = state.describe(["WIDE", "ZOE"]).replace("WIDE", wide).replace("ZOE", accented)
    assert state.describe([wide, accented]) == expected


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Ada", "", "Bo"], "'cy' is no seat's number or name; the names are 'Ada', 'Bo'$"),
        (["Cy", "cy"], "'cy' is the name of several seats"),
        (["", ""], "like 'take 2'$"),
    ],
)
def test_a_name_must_be_of_one_seat(names, message):
    with pytest.raises(dnup.ParseError, match=message):
        parse_move("take Cy", names)


def test_cards_are_read_in_the_order_given():
    assert parse_cards("7/1 5/2") == (Card(7, 1), Card(5, 2))
    assert parse_cards(" ") == ()


def test_a_state_and_its_views_print_as_tables():
    rules = dnup.Rules(deck=parse_cards("1/5 1/6 1/7 2/4 2/5 3/4"))
    state = position(
        ["5/1", "6/1 7/1", ""], table={(2, 0): "2/4 2/5"}, known=["", "7/1", ""], rules=rules
    )
    lines = [
        "dnup, round 1: seat 0 to move",
        "   seat  score  table    hand",
        ">  0     0      -        5/1",
        "   1     0      -        6/1 7/1",
        "   2     2      2/4 2/5  (out)",
        "discards: 3/4",
    ]
    assert str(state) == "\n".join(lines)
    assert str(state.view(0)) == str(state).replace("6/1 7/1", "7/1 ?")
    assert str(state.public_view()) == str(state.view(0)).replace("5/1", "?")
    assert state.describe(["Ada", "", "Cy"]).splitlines()[:4] == [
        "dnup, round 1: Ada to move",
        "   seat   score  table    hand",
        ">  0 Ada  0      -        5/1",
        "   1      0      -        6/1 7/1",
    ]
    shared = "round=1 to_move=0 zone=0 scores=(0, 0, 2)"
    table = "table={(2, 0): '2/4 2/5'}"
    assert repr(state) == f"<dnup.State {shared} hands=['5/1', '6/1 7/1', ''] {table}>"
    assert repr(state.view(0)) == (
        f"<dnup.View {shared} seat=0 hand='5/1' hand_sizes=(1, 2, 0) {table}>"
    )
    assert repr(state.public_view()) == f"<dnup.PublicView {shared} hand_sizes=(1, 2, 0) {table}>"


def test_two_zones_and_the_winner_are_printed():
    state = position(["9/1", "8/1"], table={(0, 0): "3/4 3/5"}, zone=1, scores=[2, 0])
    assert str(state).startswith("dnup, round 1: seat 0 to move in zone b\n")
    state = after(state, "play 9/1")
    assert str(state).splitlines()[:3] == [
        "dnup, round 1: seat 0 has won",
        "  seat  score  table               hand",
        "  0     4      a: 3/4 3/5, b: 9/1  (out)",
    ]
    assert "winner=0" in repr(state)


def test_a_table_with_no_discards_has_no_line_for_them():
    assert "discards" not in str(dnup.new_game(3, seed=1))
