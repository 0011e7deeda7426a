"""Each illegal move has its own reason, and a message that a player understands."""

import pytest

import dnup
from dnup import Play, Reason, luz
from tests.dnup_game import test_following
from tests.helpers import after, assert_refused, position

FOUR = position(
    ["5/1 5/2 3/4 1/7 9/1", "8/1", "8/3", "8/4"], table={(1, 0): "3/6", (2, 0): "6/1 6/2"}
)
TWO = position(["3/4 2/4", "8/1"], table={(0, 0): "7/1", (1, 1): "5/1 5/2 5/7"}, zone=1)
STAR = dnup.Card(9, 10)
OVER = after(position(["9/1", "8/1"], scores=[2, 0]), "play 9/1")

# fmt: off
CASES = [
    (FOUR, "play 5/1 5/2", Reason.PLAY_TOO_LOW, "a pair must beat the two 6s in front of seat 2"),
    (FOUR, "play 3/4", Reason.PLAY_TOO_LOW, "a single must beat the 3 in front of seat 1"),
    (TWO, "play 3/4", Reason.PLAY_TOO_LOW,
     "a single must beat the 7 in front of seat 0, in zone a"),
    (FOUR, "play 5/1 9/1", Reason.MIXED_VALUES,
     "a set has one active value, but 5/1 and 9/1 show different ones"),
    (FOUR, "play 5/1 5/2 9/1", Reason.MIXED_VALUES,
     "a set has one active value, but 5/1 and 9/1 show different ones"),
    (FOUR, Play([]), Reason.NO_CARDS, "a play needs at least one card; there is no pass"),
    (FOUR, "play 10/2", Reason.NOT_IN_HAND, "seat 0 has no 10/2"),
    (FOUR, "play 7/1", Reason.NOT_IN_HAND,
     "seat 0 has no 7/1; the hand holds 1/7, the other way up"),
    (FOUR, "play 5/1 5/2 5/2", Reason.NOT_IN_HAND, "seat 0 has only one 5/2"),
    (FOUR, "play 5/1 5/1 5/1 5/1", Reason.NOT_IN_HAND, "seat 0 has only one 5/1"),
    (position(["1/6", "8/1"]), "play 1/5 1/5 1/5 1/5", Reason.NOT_IN_HAND, "seat 0 has no 1/5"),
    (FOUR, "add 3/5 to 1", Reason.NOT_IN_HAND, "seat 0 has no 3/5"),
    (FOUR, "add 5/1 to 2", Reason.WRONG_VALUE,
     "5/1 shows 5, so it cannot join the two 6s in front of seat 2"),
    (FOUR, "add 3/4 to 1", Reason.ADD_TOO_LOW,
     "that would make two 3s, and a pair must beat the two 6s in front of seat 2"),
    (FOUR, "take 3", Reason.NO_SET, "there is no set in front of seat 3"),
    (TWO, "take 1", Reason.NO_SET, "there is no set in front of seat 1, in zone a"),
    (FOUR, "take 4", Reason.NO_SUCH_SEAT, "there is no seat 4: seats are 0 to 3"),
    (FOUR, "take 1b", Reason.NO_SUCH_ZONE, "there is a zone b only with two players"),
    (TWO, "take 0", Reason.OWN_SET, "seat 0 may only add to or take an opponent's set"),
    (FOUR, luz.Bet(1), Reason.NOT_A_MOVE,
     "Bet(tricks=1, safety=False) is not a dnup move; it is a move of the other game"),
    (FOUR, None, Reason.NOT_A_MOVE, "None is not a dnup move"),
    (OVER, "rotate", Reason.GAME_OVER, "the game is over: seat 0 has won"),
]
# fmt: on


@pytest.mark.parametrize(("state", "move", "reason", "message"), CASES)
def test_state_and_view_refuse_alike(state, move, reason, message):
    assert_refused(state, move, reason, message)


def test_every_reason_has_a_case():
    cases = [*CASES, *test_following.CASES]
    assert {reason for _, _, reason, _ in cases} | {Reason.NOT_YOUR_TURN} == set(Reason)


def test_text_is_pointed_to_the_parser():
    with pytest.raises(dnup.IllegalMoveError) as caught:
        FOUR.apply("rotate")
    assert str(caught.value) == "'rotate' is not a dnup move; parse_move reads text"


def test_a_message_spells_a_set_s_size_up_to_nine():
    ones = [dnup.Card(1, down) for down in (2, 3, 4, 6) for _ in range(3)]
    twos = [dnup.Card(2, down) for down in (3, 4, 5, 6) for _ in range(3)]
    rules = dnup.Rules(deck=[STAR, dnup.Card(8, 10), *ones, *twos], start_card=STAR)
    counts = ["three", "four", "five", "six", "seven", "eight", "nine", "10"]
    for size, count in enumerate(counts, 3):
        state = dnup.from_position([ones, [STAR]], table={(1, 0): twos[:size]}, rules=rules)
        with pytest.raises(dnup.IllegalMoveError) as caught:
            state.apply(Play(ones[:size]))
        name = "a triple" if size == 3 else f"a set of {size}"
        assert str(caught.value).startswith(f"{name} must beat the {count} 2s in front of seat 1")
