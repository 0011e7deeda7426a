"""Bad cards, rules, deals and positions get an error that names the cause."""

import itertools
import re

import pytest

import dnup
from dnup import Card, Rules, parse_cards
from tests.helpers import after, position

HANDS = ["8/1", "7/1", "9/1"]
DEAL = dnup.new_game(3, seed=1).hands


def deck(text):
    return Rules(deck=parse_cards(text))


def refused(message):
    return pytest.raises(dnup.InvalidValueError, match=f"^{re.escape(message)}$")


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Card(0, 1), "a card's value must be from 1 to 10, not 0"),
        (lambda: Card(1, 11), "a card's value must be from 1 to 10, not 11"),
        (lambda: Card(4, 4), "a card has two different values, not 4 twice"),
        (
            lambda: dnup.Play("5/1"),
            "a Play must be a sequence of cards, not '5/1'; parse_cards reads text",
        ),
        (
            lambda: dnup.Play(["5/1"]),
            "a Play holds '5/1', not a card of this game; parse_cards reads text",
        ),
        (lambda: dnup.Play([(5, 1)]), "a Play holds (5, 1), not a card of this game"),
        (
            lambda: dnup.Play(Card(5, 1)),
            "a Play must be a sequence of cards, not Card(up=5, down=1)",
        ),
        (lambda: dnup.Play(itertools.repeat(Card(5, 1))), "a Play has more than 100,000 cards"),
        (lambda: dnup.Add("5/1", 1), "the card to add must be a Card, not '5/1'"),
        (lambda: dnup.Take(-1), "seat must be 0 or more, not -1"),
        (lambda: dnup.Add(Card(5, 1), -1), "seat must be 0 or more, not -1"),
        (lambda: dnup.Add(Card(5, 1), 1, 2), "zone must be from 0 to 1, not 2"),
        (lambda: dnup.Take(1, 2), "zone must be from 0 to 1, not 2"),
        (lambda: dnup.new_game(3, deals=5), "deals must be a sequence of deals, not 5"),
        (
            lambda: dnup.new_game(3, deals=[[5, 5, 5]]),
            "seat 0's hand in deal 1 must be a sequence of cards, not 5",
        ),
        (
            lambda: dnup.new_game(3, seed=1).with_deal(DEAL[:2]),
            "the deal must have 3 hands, one a seat, not 2",
        ),
        (lambda: dnup.new_game(3).view(3), "seat must be from 0 to 2, not 3"),
        (lambda: dnup.new_game(3).view(0).sample(0), "rng must be a Random, not 0"),
        (lambda: dnup.from_position(5), "hands must be a sequence of hands, not 5"),
        (
            lambda: dnup.from_position([DEAL[0], 5]),
            "seat 1's hand must be a sequence of cards, not 5",
        ),
        (
            lambda: dnup.from_position(DEAL, table=[]),
            "table must map (seat, zone) to cards, not []",
        ),
        (
            lambda: dnup.from_position(DEAL, table={(1, 0): 5}),
            "the set at (1, 0) must be a sequence of cards, not 5",
        ),
        (
            lambda: dnup.from_position(DEAL, known=[(), 5, ()]),
            "known for seat 1 must be a sequence of cards, not 5",
        ),
        (lambda: Rules(deck=5), "the deck must be a sequence of cards, not 5"),
        (lambda: dnup.new_game(1), "the number of players must be from 2 to 5, not 1"),
        (lambda: dnup.new_game(6), "the number of players must be from 2 to 5, not 6"),
        (lambda: dnup.new_game(3, rules={}), "rules must be a dnup.Rules, not {}"),
        (lambda: Rules(target_score=0), "target_score must be from 1 to 1,000,000, not 0"),
        (lambda: Rules(finish_round="no"), "finish_round must be True or False, not 'no'"),
        (lambda: Rules(start_card="1/5"), "start_card must be a Card, not '1/5'"),
        (
            lambda: deck("1/6 1/7"),
            "the deck must hold the start card 1/5 exactly once, not 0 times",
        ),
        (
            lambda: deck("1/5 5/1"),
            "the deck must hold the start card 1/5 exactly once, not 2 times",
        ),
        (
            lambda: deck("1/5 1/6 6/1 1/6 6/1"),
            "a deck has at most 3 copies of a card, not 4 of 1/6",
        ),
        (lambda: deck("1/5 " * 61), "a deck has at most 60 cards, not 61"),
        (
            lambda: deck("1/5" + " 1/2 1/3 1/4 1/6 1/7 1/8" * 3),
            "a deck allows at most 4,096 distinct Plays, not 8,210: too many of its cards share a"
            " value",
        ),
        (
            lambda: dnup.new_game(2, rules=deck("1/5 1/6 1/7")),
            "a deck of 3 cards does not deal evenly to 2 players",
        ),
        (
            lambda: dnup.new_game(2, rules=Rules(start_card=Card(1, 10))),
            "the deck must hold the start card 1/10 exactly once, not 0 times",
        ),
        (lambda: dnup.new_game(3, deals=[DEAL[:2]]), "deal 1 must have 3 hands, one a seat, not 2"),
        (
            lambda: dnup.new_game(3, deals=[DEAL, [DEAL[0], DEAL[1][:1], DEAL[2]]]),
            "deal 2 gives seat 1 1 card; each seat gets 10",
        ),
        (
            lambda: dnup.new_game(3, deals=[[DEAL[0]] * 3]),
            "deal 1 has cards that the 3-player deck lacks or has fewer of: 1/5 1/5 1/6 1/6 1/6 "
            "1/6 1/9 1/9 ...; it leaves out 1/8 1/10 2/5 2/5 2/6 2/8 2/9 2/10 ...",
        ),
    ],
)
def test_a_bad_value_is_refused(attempt, message):
    with refused(message):
        attempt()


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["8/1"], {}, "the number of players must be from 2 to 5, not 1"),
        (
            ["9/10", "7/1"],
            {},
            "the position has cards that the 2-player deck lacks or has fewer of: 9/10",
        ),
        (
            ["5/1", "7/1"],
            {"table": {(1, 0): "1/5"}},
            "the position has cards that the 2-player deck lacks or has fewer of: 1/5",
        ),
        (HANDS, {"table": {(1, 0): "3/4 2/4"}}, "the set 3/4 2/4 has mixed active values"),
        (
            HANDS,
            {"table": {(1, 0): "3/4", (2, 0): "2/4"}},
            "two sets of one size never share the table: 3/4 and 2/4",
        ),
        (
            HANDS,
            {"table": {(0, 0): "3/4"}},
            "there is a set in the zone being played, (0, 0): a turn starts with that set "
            "discarded",
        ),
        (HANDS, {"table": {(3, 0): "3/4"}}, "a set's seat must be from 0 to 2, not 3"),
        (HANDS, {"table": {(1, 1): "3/4"}}, "with 3 players, a zone must be 0, not 1"),
        (HANDS, {"table": {(1, 0): ""}}, "the set at (1, 0) has no cards: leave its place out"),
        (HANDS, {"table": {1: "3/4"}}, "a key of table is (seat, zone), not 1"),
        (HANDS, {"table": {(1, 0, 0): "3/4"}}, "a key of table is (seat, zone), not (1, 0, 0)"),
        (HANDS, {"to_move": 3}, "to_move must be from 0 to 2, not 3"),
        (HANDS, {"zone": 1}, "with 3 players, a zone must be 0, not 1"),
        (HANDS, {"round": 0}, "round must be 1 or more, not 0"),
        (HANDS, {"scores": [0, 0]}, "scores must have 3 numbers, one a seat, not 2"),
        (HANDS, {"scores": [0, -1, 0]}, "a score must be 0 or more, not -1"),
        (
            HANDS,
            {"scores": [0, 4, 0]},
            "seat 1 has a score of 4 and the target is 4, so the game would be over",
        ),
        (
            HANDS,
            {"scores": [0, 4, 0], "rules": Rules(finish_round=True)},
            "seat 1 has a score of 4 and the target is 4, so the game would be over",
        ),
        (
            ["8/1", "", "9/1"],
            {"rules": Rules(target_score=2)},
            "seat 1 has a score of 2 and the target is 2, so the game would be over",
        ),
        (["", "7/1", "9/1"], {}, "seat 0 has no cards, so it is out and cannot move"),
        (["8/1", "", ""], {}, "with seat 1 and seat 2 out, the round would be over"),
        (["8/1", "", "", "9/1"], {}, "with seat 1 and seat 2 out, the round would be over"),
        (["8/1", ""], {}, "with seat 1 out, the round would be over"),
        (
            HANDS,
            {"known": ["1/8", "", ""]},
            "known lists 1/8 for seat 0, which its hand lacks, that way up",
        ),
        (HANDS, {"known": ["8/1"]}, "known must have 3 lists of cards, one a seat, not 1"),
        (HANDS, {"starter": 3}, "starter must be from 0 to 2, not 3"),
        (
            ["8/1", "5/1", "9/1"],
            {"starter": 0},
            "seat 0 cannot be the starter: seat 1 holds the star, 1/5, and is not known to",
        ),
    ],
)
def test_a_bad_position_is_refused(hands, options, message):
    with refused(message):
        position(hands, **options)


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
        with refused(
            "round 1 is under way: a deal can be replaced only before the round's first move"
        ):
            other.with_deal(DEAL)


def test_rules_that_differ_only_in_how_they_list_cards_are_equal():
    assert deck("5/1 7/1") == Rules(deck=iter(parse_cards("1/7 1/5")), start_card=Card(5, 1))


def test_a_deck_may_be_at_either_limit():
    ring = [Card(low + 1, (low + gap) % 10 + 1) for low in range(10) for gap in (1, 2)]
    assert len(Rules(deck=[Card(1, 5), *(ring * 3)[1:]]).deck) == 60
    allows_4096_plays = (
        "1/2 1/2 1/2 1/3 1/3 1/3 1/4 1/4 1/4 1/5 1/6 1/6 1/6 1/7 1/7 1/8 2/4 2/4 2/5 2/5 2/6 2/9 "
        "2/9 2/9 2/10 3/10 3/10 3/10 4/6 4/6 4/6 4/9 4/9 4/9 5/7 5/7 5/8 5/10 6/7 8/9 8/9 8/9"
    )
    assert deck(allows_4096_plays).deck == parse_cards(allows_4096_plays)
