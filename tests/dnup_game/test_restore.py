"""A saved position may be one whose round or game is over, if it can have ended so."""

import pytest

import dnup
from dnup import parse_cards
from dnup._games.dnup import restore
from tests.helpers import after, position

FINISH = dnup.Rules(finish_round=True)


def restored(hands, scores, *, to_move=0, zone=0, starter=None, rules=None, **how):
    given = {"to_move": to_move, "zone": zone, "starter": starter, "scores": scores}
    layout = restore.Arrangement(rules=rules or dnup.Rules(), round=1, **given, **how)
    return restore.position(layout, [parse_cards(hand) for hand in hands])


def test_a_position_that_has_ended_is_the_one_that_play_reaches():
    table = {(0, 0): parse_cards("8/1")}
    won = after(position(["8/1", "7/1", "9/1"], scores=[2, 3, 0]), "play 8/1")
    assert restored(["", "7/1", "9/1"], [4, 3, 0], winner=0, table=table) == won
    tied = after(position(["8/1", "", "9/1"], scores=[3, 4, 0], rules=FINISH), "play 8/1")
    assert restored(["", "", "9/1"], [4, 4, 0], winner=1, table=table, rules=FINISH) == tied
    waiting = position(["8/1", "", "9/1"]).view(2).after(dnup.parse_move("play 8/1"))
    assert restored(["", "", "9/1"], [1, 2, 0], awaits_deal=True, table=table).view(2) == waiting


@pytest.mark.parametrize(
    ("hands", "scores", "how", "message"),
    [
        ("8/1||9/1", [0, 4, 0], {}, "the game cannot be over: seat 0, which acted last, has cards"),
        ("|||9/1", [4, 2, 1, 0], {}, "the round would have ended before 3 were out"),
        ("|7/1|9/1", [4, 4, 0], {}, "seat 1, with 4, would have won earlier"),
        ("||9/1", [4, 5, 0], {}, "seat 1, with 5, would have won earlier"),
        ("|7/1|9/1", [3, 0, 0], {}, "the game cannot be over: nobody has 4 points"),
        (
            "|7/1|9/1",
            [4, 0, 0],
            {"rules": FINISH},
            "the game cannot be over: the round is not played out",
        ),
        ("||9/1", [4, 4, 0], {"rules": FINISH}, "seat 1 has won this position, not seat 0"),
        (
            "|7/1|9/1",
            [2, 0, 0],
            {"winner": None, "awaits_deal": True},
            "the round cannot be over: the round is not played out",
        ),
        (
            "||9/1",
            [4, 2, 0],
            {"winner": None, "awaits_deal": True},
            "seat 0 has won this position, not nobody",
        ),
        (
            "8/1|7/1",
            [0, 0],
            {"winner": None, "fresh": True},
            "the round cannot be fresh: that takes full hands, no known cards, and the starter "
            "to move",
        ),
    ],
)
def test_an_end_that_play_cannot_reach_is_refused(hands, scores, how, message):
    with pytest.raises(dnup.InvalidValueError) as caught:
        restored(hands.split("|"), scores, **{"winner": 0} | how)
    assert str(caught.value) == message


def test_a_round_that_looks_just_dealt_may_have_had_moves():
    dealt = dnup.new_game(3, seed=0)
    hands = [" ".join(map(str, hand)) for hand in dealt.hands]
    given = {"to_move": dealt.starter, "starter": dealt.starter}
    assert restored(hands, None, fresh=True, **given) == restored(hands, None, **given) == dealt
    assert restored(hands, None, fresh=False, **given) == after(dealt, *["rotate"] * 6)


def test_with_two_players_the_first_out_ends_a_saved_round():
    assert restored(["", "7/1"], [2, 0], awaits_deal=True).view(1).awaits_deal
    assert restored(["", "7/1"], [2, 0], winner=0, rules=dnup.Rules(target_score=1)).winner == 0
    with pytest.raises(dnup.InvalidValueError, match="would have ended before 2 were out"):
        restored(["", ""], [4, 2], winner=0)


def test_the_last_to_go_out_is_no_earlier_winner_even_of_a_game_to_one_point():
    assert restored(
        ["", "7/1", "9/1"], [2, 0, 0], winner=0, rules=dnup.Rules(target_score=1)
    ).is_over
