"""Illegal moves, bad values and unreadable text get an error that names the cause."""

import pytest

import dnup
from dnup import luz
from dnup.luz import Bet, Color, Reason, parse_move
from tests.helpers import after, assert_refused, random_states
from tests.luz import test_following
from tests.luz.tables import MIXED, dealt, playing

BETTING, LEADING = dealt(MIXED), playing()
FOLLOWING = after(LEADING, "play blue[0]")
*_, OVER = random_states(BETTING)

# fmt: off
CASES = [
    (BETTING, "play red[0]", Reason.MUST_BET, "seat 0 must bet before cards are played"),
    (BETTING, "bet 11", Reason.BET_TOO_HIGH, "a bet is on 0 to 10 tricks, not 11"),
    (LEADING, "bet 1", Reason.ALREADY_BET, "seat 0 has already bet, and must play a card"),
    (LEADING, "play yellow[0]", Reason.COLOR_NOT_HELD, "seat 0 has no yellow card"),
    (LEADING, "play red[2]", Reason.NO_SUCH_POSITION,
     "seat 0 has 2 red cards, so the highest is red[1]"),
    (FOLLOWING, "play red[0]", Reason.MUST_FOLLOW, "seat 1 must follow blue, the colour led"),
    (LEADING, dnup.Rotate(), Reason.NOT_A_MOVE,
     "Rotate() is not a LUZ move; it is a move of the other game"),
    (OVER, "bet 1", Reason.GAME_OVER, f"the game is over: seat {OVER.winner} has won"),
]
# fmt: on


@pytest.mark.parametrize(("state", "move", "reason", "message"), CASES)
def test_state_and_view_refuse_alike(state, move, reason, message):
    assert_refused(state, move, reason, message)


def test_every_reason_has_a_case():
    of_views = {Reason.NOT_YOUR_TURN, *(Reason[case[3]] for case in test_following.CASES)}
    assert {reason for _, _, reason, _ in CASES} | of_views == set(Reason)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: luz.Card(Color.RED, 0), "a card's value must be from 1 to 12, not 0"),
        (lambda: luz.Card(Color.RED, 13), "a card's value must be from 1 to 12, not 13"),
        (lambda: luz.Card("red", 1), "a colour must be a Color, not 'red'"),
        (lambda: luz.Play(0, 0), "a colour must be a Color, not 0"),
        (lambda: luz.Play(Color.RED, -1), "position must be 0 or more, not -1"),
        (lambda: Bet(-1), "a bet's tricks must be 0 or more, not -1"),
        (lambda: Bet(1, 1), "safety must be True or False, not 1"),
        (lambda: luz.new_game(3, deals=5), "deals must be a sequence of deals, not 5"),
        (
            lambda: BETTING.with_deal([5] * 4),
            "seat 0's hand in the deal must be a sequence of cards, not 5",
        ),
        (
            lambda: LEADING.with_deal(BETTING.hands),
            "round 1 is under way: a deal can be replaced only before the round's first move",
        ),
        (lambda: BETTING.view(4), "seat must be from 0 to 3, not 4"),
        (lambda: BETTING.view(0).sample(0), "rng must be a Random, not 0"),
        (lambda: luz.new_game(2), "the number of players must be from 3 to 5, not 2"),
        (lambda: luz.new_game(6), "the number of players must be from 3 to 5, not 6"),
        (lambda: luz.new_game(3, first=3), "first must be from 0 to 2, not 3"),
        (lambda: luz.new_game(4, deals=[BETTING.hands] * 5), "a game has 4 deals, not 5"),
        (
            lambda: luz.new_game(3, deals=[BETTING.hands]),
            "deal 1 must have 3 hands, one a seat, not 4",
        ),
        (lambda: dealt(["R2", *MIXED[1:]]), "deal 1 gives seat 0 1 card; each seat gets 10"),
        (lambda: dealt([MIXED[0].replace("R2", "R1"), *MIXED[1:]]), "deal 1 has R1 more than once"),
        (
            lambda: dealt([MIXED[0].replace("R2", "R11"), *MIXED[1:]]),
            "deal 1 has R11, but with 4 players values run from 1 to 10",
        ),
        (
            lambda: BETTING.with_deal(dnup.new_game(4, seed=1).hands),
            "seat 0's hand in the deal holds Card(up=2, down=4), not a card of this game",
        ),
        (lambda: BETTING.view(0).odds(Color.YELLOW, 0), "seat 0 has no yellow card"),
        (
            lambda: BETTING.view(0).odds(Color.RED, 2),
            "the position of a red card must be from 0 to 1, not 2",
        ),
        (
            lambda: BETTING.view(0).odds(Color.RED, -1),
            "the position of a red card must be from 0 to 1, not -1",
        ),
        (lambda: BETTING.view(0).odds("red", 0), "a colour must be a Color, not 'red'"),
        (lambda: luz.score_bet(3, 3, 1), "bet must be a Bet, not 3"),
        (lambda: luz.score_bet(Bet(11), 3, 1), "a bet's tricks must be from 0 to 10, not 11"),
        (lambda: luz.score_bet(Bet(3), 11, 1), "tricks_won must be from 0 to 10, not 11"),
        (lambda: luz.score_bet(Bet(3), 3, 0), "round must be from 1 to 4, not 0"),
        (lambda: luz.score_bet(Bet(3), 3, 5), "round must be from 1 to 4, not 5"),
        (
            lambda: parse_move("pass"),
            "'pass' is not a LUZ move: write it like 'bet 3' or 'bet 3+' or 'play yellow[0]'",
        ),
        (
            lambda: parse_move("bet three"),
            "'bet three' is not a LUZ move: write it like 'bet 3' or 'bet 3+'",
        ),
        (
            lambda: parse_move("play Y7"),
            "'play Y7' is not a LUZ move: write it like 'play yellow[0]', by position from the "
            "lowest, not by value",
        ),
        (
            lambda: parse_move("play pink[0]"),
            "'pink' is not a colour: they are red, yellow, green, blue, purple",
        ),
        (
            lambda: luz.parse_cards("X7"),
            "'x7' is not a card: write R, Y, G, B or P and then its value, like Y7",
        ),
        (
            lambda: luz.parse_cards("7"),
            "'7' is not a card: write R, Y, G, B or P and then its value, like Y7",
        ),
        (
            lambda: luz.parse_cards("Y13"),
            "'y13' is not a card: a card's value must be from 1 to 12, not 13",
        ),
    ],
)
def test_a_bad_value_is_refused(attempt, message):
    with pytest.raises(dnup.InvalidValueError) as caught:
        attempt()
    assert str(caught.value) == message


def test_text_is_pointed_to_the_parser():
    with pytest.raises(dnup.IllegalMoveError) as caught:
        BETTING.apply("bet 1")
    assert str(caught.value) == "'bet 1' is not a LUZ move; parse_move reads text"
