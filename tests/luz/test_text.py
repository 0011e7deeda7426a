"""The notation, and printed tables."""

import pytest

from dnup.luz import Bet, Card, Color, Play, parse_cards, parse_move
from tests.helpers import after, random_states
from tests.luz.tables import MIXED, dealt, playing


@pytest.mark.parametrize(
    ("move", "text", "typed"),
    [
        (Bet(3), "bet 3", " BET3 "),
        (Bet(10, True), "bet 10+", "Bet 10 +"),
        (Play(Color.YELLOW, 0), "play yellow[0]", "PLAY Y [ 0 ]"),
        (Play(Color.PURPLE, 9), "play purple[9]", "play\tPurple[9]\r\n"),
    ],
)
def test_a_move_is_written_one_way_and_read_in_many(move, text, typed):
    assert str(move) == text
    assert parse_move(text) == parse_move(typed) == move


def test_cards_sort_by_colour_then_value():
    cards = parse_cards("p1, b1 G1 Y10 yellow7 R12")
    assert " ".join(map(str, sorted(cards))) == "R12 Y7 Y10 G1 B1 P1"
    assert cards[0] == Card(Color.PURPLE, 1)
    assert all(Color)
    assert f"{Color.RED:>4}|{Color.RED!r}" == " red|Color.RED"


def test_a_view_prints_as_a_table_without_its_own_values():
    state = after(playing(first=3), "play green[0]")
    assert str(state.view(0)).splitlines() == [
        "LUZ, round 1: seat 0 to play",
        "   seat  score  bet  won  trick  hand",
        ">  0     0      1    0    -      R? R? G? B? B? P? P? P? P? P?",
        "   1     0      1    0    -      R1 R3 R4 R6 B5 B6 B7 B8 B9 B10",
        "   2     0      1    0    -      R7 R8 R10 Y1 Y2 Y3 Y4 Y5 Y6 Y7",
        "   3     0      1    0    G1     Y8 G2 G3 G4 G5 G6 G7 G9 G10",
    ]
    assert MIXED[0] in str(state) and MIXED[0] in repr(state)
    assert str(state.public_view()).count("?") == repr(state.public_view()).count("?") == 39
    assert repr(state.view(0)).startswith(
        "<luz.View round=1 to_move=0 scores=(0, 0, 0, 0) bets='1 1 1 1' tricks_won=(0, 0, 0, 0) "
        "trick='G1' seat=0 hand='R? R? G? B? B? P? P? P? P? P?' others={1: 'R1 R3"
    )


def test_a_view_s_hand_is_its_cards_as_plays_whoever_is_to_move():
    state = playing(first=3)
    plays = "r[0] r[1] g[0] b[0] b[1] p[0] p[1] p[2] p[3] p[4]"
    assert state.view(0).hand == tuple(parse_move(f"play {play}") for play in plays.split())
    assert state.view(3).hand == state.legal_moves()


def test_the_heading_tells_the_phase():
    *_, last = random_states(dealt(MIXED))
    assert str(dealt(MIXED)).startswith("LUZ, round 1: seat 0 to bet\n")
    assert str(last).startswith(f"LUZ, round 4: seat {last.winner} has won\n")
    assert f"winner={last.winner}" in repr(last)


def test_a_repr_has_a_dash_for_each_bet_still_to_come():
    assert "bets='2+ - - -'" in repr(after(dealt(MIXED), "bet 2+"))
