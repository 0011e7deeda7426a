"""Each option changes its own figure wherever that figure shows, and nothing else."""

import pickle
from fractions import Fraction
from random import Random

import pytest

import dnup
from dnup import luz
from dnup.luz import Bet, Color, Rules
from tests.helpers import after, assert_refused, random_states, rule

SMALL = Rules(rounds=2, trump=Color.BLUE, penalty=7, hand_size=2, highest=2)


def dealt(rules, *hands):
    return luz.new_game(len(hands), seed=0, deals=[map(luz.parse_cards, hands)], rules=rules)


@rule("L17", "L18")
@pytest.mark.parametrize(("trump", "winner"), [(Color.BLUE, 2), (Color.YELLOW, 1), (None, 0)])
def test_the_trump_takes_the_trick_and_a_miss_costs_the_penalty(trump, winner):
    state = dealt(Rules(rounds=1, trump=trump, penalty=7, hand_size=1), "R1", "Y1", "B1")
    state = after(state, *["bet 1"] * 3, "play red[0]", "play yellow[0]", "play blue[0]")
    assert state.winner == state.leader == winner
    assert sorted(state.scores) == [-7, -7, 10]


@rule("L16", "L19", "L20")
@pytest.mark.parametrize("seed", range(3))
def test_a_small_game_keeps_to_its_deals_hands_and_values(seed):
    states = list(random_states(luz.new_game(3, seed=seed, rules=SMALL), seed))
    assert len(states) - 1 == 2 * 3 * (1 + 2)
    last_deal = states[9]
    assert last_deal.scores[last_deal.to_move] == max(last_deal.scores)
    for state in states:
        sample = state.view(0).sample(Random(seed))
        assert state.rules == sample.rules == state.public_view().rules == SMALL
        assert all(card.value <= 2 for hand in state.hands + sample.hands for card in hand)


@rule("L20")
def test_with_no_card_left_over_a_seat_knows_its_own():
    state = luz.new_game(5, seed=3, rules=SMALL)
    view = state.view(0)
    odds = [view.odds(play.color, play.position) for play in view.hand]
    assert odds == [{card.value: Fraction(1)} for card in state.hands[0]]


def test_messages_name_the_figures_in_force():
    state = luz.new_game(3, seed=0, rules=SMALL)
    assert_refused(state, "bet 3", luz.Reason.BET_TOO_HIGH, "a bet is on 0 to 2 tricks, not 3")
    with pytest.raises(dnup.InvalidValueError, match="a game has 1 deal, not 2"):
        luz.new_game(3, deals=[[], []], rules=Rules(rounds=1))
    view = after(state, *["bet 0"] * 3).view(0)
    play = view.legal_moves()[0]
    with pytest.raises(dnup.IllegalMoveError, match="in this game values run from 1 to 2"):
        view.after(play, shown=luz.Card(play.color, 3))


def test_a_table_names_a_trump_that_is_not_the_usual_one():
    assert str(luz.new_game(3, rules=SMALL).view(0)).endswith("\ntrump: blue")
    assert str(luz.new_game(3, rules=Rules(trump=None))).endswith("\nno trump")
    assert "trump" not in str(luz.new_game(3, rules=Rules(rounds=1)))


def test_a_view_starts_only_from_scores_that_the_rules_can_give():
    seen = luz.new_game(3, seed=0, rules=SMALL).view(0)
    sight = {"seat": 0, "colors": seen.colors[0], "others": seen.others, "rules": SMALL}
    assert luz.new_view(3, round=2, scores=[-14, -7, 10], **sight).to_move == 2
    with pytest.raises(dnup.InvalidValueError, match="from -14 to 10"):
        luz.new_view(3, round=2, scores=[-15, 0, 0], **sight)
    with pytest.raises(dnup.InvalidValueError, match="round must be from 1 to 2, not 3"):
        luz.new_view(3, round=3, **sight)


def test_a_sheet_scores_and_ends_by_its_rules():
    sheet = luz.ScoreSheet(3, rules=SMALL).add_round([Bet(0), Bet(0), Bet(1)], [1, 0, 1])
    assert (sheet.scores, sheet.leader, sheet.rules) == ((-7, 10, 10), 1, SMALL)
    sheet = sheet.add_round([Bet(0), Bet(0), Bet(2)], [0, 2, 0])
    assert (sheet.scores, sheet.winner) == ((13, -4, -4), 0)
    assert luz.score_bet(Bet(2), 2, round=10, rules=Rules(rounds=10)) == 100


def test_only_house_rules_show_in_a_repr_and_change_a_key():
    usual = luz.new_game(3, seed=1)
    assert "rules" not in repr(usual) + repr(usual.view(0))
    assert repr(luz.ScoreSheet(3)) == (
        "ScoreSheet(players=3, names=(), points=(), scores=(0, 0, 0), winner=None, first=0, "
        "bets=(), tricks_won=())"
    )
    assert repr(SMALL) in repr(luz.ScoreSheet(3, rules=SMALL))
    assert usual.key.hex() == "17a6cc31e02795bb5e425877e4dbf818"  # As in 0.2.0.
    others = [Rules(rounds=3), Rules(trump=None), Rules(penalty=0), Rules(highest=9)]
    states = [luz.new_game(3, seed=1, deals=[usual.hands], rules=rules) for rules in others]
    assert len({usual.key, *(state.key for state in states)}) == 5
    for state in states:
        assert state.view(0) != usual.view(0) and repr(state.rules) in repr(state.view(0))
        assert pickle.loads(pickle.dumps(state)) == state


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rounds": 0}, "rounds must be from 1 to 10, not 0"),
        ({"rounds": 11}, "rounds must be from 1 to 10, not 11"),
        ({"trump": "red"}, "trump must be a Color or None, not 'red'"),
        ({"trump": 1}, "trump must be a Color or None, not 1"),
        ({"penalty": -5}, "penalty must be from 0 to 1,000, not -5"),
        ({"penalty": 2.5}, "penalty must be an integer"),
        ({"hand_size": 0}, "hand_size must be from 1 to 10, not 0"),
        ({"hand_size": 11}, "hand_size must be from 1 to 10, not 11"),
        ({"highest": 0}, "highest must be from 1 to 12, not 0"),
        ({"highest": 13}, "highest must be from 1 to 12, not 13"),
        ({"highest": 5}, "a deck of 25 cards, too few for 3 hands of 10"),
    ],
)
def test_rules_that_nobody_can_play_are_refused_when_made(options, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        Rules(**options)


@pytest.mark.parametrize("begin", [luz.new_game, luz.ScoreSheet])
def test_a_deck_too_small_for_the_table_is_refused_when_the_game_is_made(begin):
    assert begin(3, rules=Rules(highest=6)).players == 3
    with pytest.raises(dnup.InvalidValueError, match="30 cards, too few for 4 hands of 10"):
        begin(4, rules=Rules(highest=6))
