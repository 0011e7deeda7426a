"""Bad cards, rules, deals and positions get an error that names the cause."""

import itertools

import pytest

import dnup
from dnup import Card, Rules, parse_cards
from tests.helpers import after, position

HANDS = ["8/1", "7/1", "9/1"]
DEAL = dnup.new_game(3, seed=1).hands


def deck(text):
    return Rules(deck=parse_cards(text))


def refused(message):
    return pytest.raises(dnup.InvalidValueError, match=message)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Card(0, 1), "from 1 to 10, not 0"),
        (lambda: Card(1, 11), "from 1 to 10, not 11"),
        (lambda: Card(4, 4), "two different values, so 4/4"),
        (lambda: dnup.Play("5/1"), "parse_cards reads text"),
        (lambda: dnup.Play(["5/1"]), "not a card of this game; parse_cards"),
        (lambda: dnup.Play([(5, 1)]), r"holds \(5, 1\), not a card of this game$"),
        (lambda: dnup.Play(Card(5, 1)), "must be a sequence of cards"),
        (lambda: dnup.Play(itertools.repeat(Card(5, 1))), "more than 100,000 cards"),
        (lambda: dnup.Add("5/1", 1), "must be a Card"),
        (lambda: dnup.Take(-1), "seat must be from 0"),
        (lambda: dnup.Take(1, 2), "zone must be from 0 to 1, not 2"),
        (lambda: dnup.new_game(1), "players must be from 2 to 5, not 1"),
        (lambda: dnup.new_game(6), "players must be from 2 to 5, not 6"),
        (lambda: dnup.new_game(3, rules={}), "rules must be a Rules"),
        (lambda: Rules(target_score=0), "target_score must be from 1"),
        (lambda: Rules(finish_round="no"), "finish_round must be True or False"),
        (lambda: Rules(start_card="1/5"), "start_card must be a Card"),
        (lambda: deck("1/6 1/7"), "start card 1/5 exactly once, not 0"),
        (lambda: deck("1/5 5/1"), "start card 1/5 exactly once, not 2"),
        (lambda: deck("1/5 1/6 6/1 1/6 6/1"), "at most 3 copies of a card, not 4 of 1/6"),
        (lambda: deck("1/5 " * 61), "at most 60 cards, not 61"),
        (lambda: deck("1/5" + " 1/2 1/3 1/4 1/6 1/7 1/8" * 3), "at most 4,096 distinct Plays"),
        (lambda: dnup.new_game(2, rules=deck("1/5 1/6 1/7")), "3 cards does not deal evenly to 2"),
        (lambda: dnup.new_game(2, rules=Rules(start_card=Card(1, 10))), "1/10 exactly once"),
        (lambda: dnup.new_game(3, deals=[DEAL[:2]]), "deal 1 must have 3 hands, one a seat, not 2"),
        (
            lambda: dnup.new_game(3, deals=[DEAL, [DEAL[0], DEAL[1][:1], DEAL[2]]]),
            "deal 2 gives seat 1 1 card; each seat gets 10",
        ),
        (
            lambda: dnup.new_game(3, deals=[[DEAL[0]] * 3]),
            r"has fewer of: .* \.\.\.; it leaves out",
        ),
    ],
)
def test_a_bad_value_is_refused(attempt, message):
    with refused(message):
        attempt()


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["8/1"], {}, "players must be from 2 to 5, not 1"),
        (["9/10", "7/1"], {}, "2-player deck lacks or has fewer of: 9/10$"),
        (["5/1", "7/1"], {"table": {(1, 0): "1/5"}}, "has fewer of: 1/5$"),
        (HANDS, {"table": {(1, 0): "3/4 2/4"}}, "the set 3/4 2/4 has mixed active values"),
        (HANDS, {"table": {(1, 0): "3/4", (2, 0): "2/4"}}, "two sets of one size .*: 3/4 and 2/4"),
        (HANDS, {"table": {(0, 0): "3/4"}}, r"set in the zone being played, \(0, 0\)"),
        (HANDS, {"table": {(3, 0): "3/4"}}, "a set's seat must be from 0 to 2, not 3"),
        (HANDS, {"table": {(1, 1): "3/4"}}, "with 3 players, a zone must be 0, not 1"),
        (HANDS, {"table": {(1, 0): ""}}, "has no cards"),
        (HANDS, {"table": {1: "3/4"}}, r"a key of table is \(seat, zone\), not 1"),
        (HANDS, {"table": {(1, 0, 0): "3/4"}}, "a key of table"),
        (HANDS, {"to_move": 3}, "to_move must be from 0 to 2, not 3"),
        (HANDS, {"zone": 1}, "a zone must be 0"),
        (HANDS, {"round": 0}, "round must be from 1"),
        (HANDS, {"scores": [0, 0]}, "scores must have 3 numbers"),
        (HANDS, {"scores": [0, -1, 0]}, "a score must be from 0"),
        (HANDS, {"scores": [0, 4, 0]}, "seat 1 has a score of 4 .* the game would be over"),
        (HANDS, {"scores": [0, 4, 0], "rules": Rules(finish_round=True)}, "game would be over"),
        (["8/1", "", "9/1"], {"rules": Rules(target_score=2)}, "game would be over"),
        (["", "7/1", "9/1"], {}, "seat 0 has no cards, so it is out"),
        (["8/1", "", ""], {}, "with seat 1 and seat 2 out, the round would be over"),
        (["8/1", "", "", "9/1"], {}, "the round would be over"),
        (["8/1", ""], {}, "with seat 1 out, the round would be over"),
        (HANDS, {"known": ["1/8", "", ""]}, "known lists 1/8 for seat 0"),
        (HANDS, {"known": ["8/1"]}, "known must have 3"),
        (HANDS, {"starter": 3}, "starter must be from 0 to 2"),
        (["8/1", "5/1", "9/1"], {"starter": 0}, "seat 0 cannot be the starter: seat 1 holds"),
    ],
)
def test_a_bad_position_is_refused(hands, options, message):
    with refused(message):
        position(hands, **options)


def test_a_table_must_be_a_mapping():
    with refused("table must map"):
        dnup.from_position(DEAL, table=[])


def test_a_position_counts_the_other_cards_as_discarded_and_an_empty_hand_as_out():
    state = position(["8/1", "", "9/1"], table={(1, 0): "7/3"})
    assert (state.scores, state.starter, len(state.discards)) == ((0, 2, 0), None, 27)
    assert [(lying.value, lying.size) for lying in state.table] == [(7, 1)]
    assert state.rules == state.view(0).rules == Rules()
    assert not {Card(1, 8), Card(1, 9), Card(3, 7)} & set(state.discards)


def test_a_round_being_played_out_can_be_set_up():
    state = position(["8/1", "", "9/1"], scores=[0, 4, 0], rules=Rules(finish_round=True))
    assert after(state, "play 8/1").winner == 1


@pytest.mark.parametrize(
    ("hands", "known"),
    [(["5/1", "7/1"], None), (["8/1", "7/1"], None), (["8/1", "5/1"], ["", "5/1"])],
)
def test_the_starter_s_star_may_be_held_gone_or_known_elsewhere(hands, known):
    assert position(hands, known=known, starter=0).starter == 0


def test_only_a_position_that_could_be_a_fresh_deal_is_one():
    state = dnup.new_game(3, seed=1)
    seat = state.starter

    def rebuilt(hands=DEAL, to_move=seat, starter=seat, known=None):
        return dnup.from_position(hands, to_move=to_move, starter=starter, known=known, seed=1)

    assert rebuilt() == state
    for other in (
        rebuilt(starter=None),
        rebuilt(to_move=(seat + 1) % 3),
        rebuilt(known=[DEAL[0][:1], (), ()]),
        rebuilt(hands=[DEAL[0][:-1], *DEAL[1:]]),
    ):
        with refused("under way"):
            other.with_deal(DEAL)


def test_rules_that_differ_only_in_how_they_list_cards_are_equal():
    assert deck("5/1 7/1") == Rules(deck=iter(parse_cards("1/7 1/5")), start_card=Card(5, 1))
