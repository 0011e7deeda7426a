"""Positions set up by hand, and any state or view rebuilt from its parts."""

import re
from fractions import Fraction
from random import Random

import attrs
import pytest

import dnup
from dnup import luz
from dnup._games.luz import restore
from dnup.luz import Bet, Color, Play, Rules, parse_cards
from tests.helpers import after, random_states
from tests.luz.tables import arrangement_of

SMALL = Rules(rounds=2, trump=None, hand_size=3, highest=3)


def ending(hands=("R2 R5", "R7 Y1", "G3 G4"), trick="", played="", **changes):
    parts = {"bets": [Bet(3), Bet(4), Bet(2, True)], "tricks_won": [3, 2, 3], "leader": 0}
    parts |= {"trick": parse_cards(trick), "played": parse_cards(played), "seed": 1}
    return luz.from_position(map(parse_cards, hands), **parts | changes)


def test_an_ending_is_played_out_scored_and_followed_by_the_seeds_deal():
    state = ending(round=2, scores=[10, 5, -5], first=2)
    assert (state.to_move, state.leader, state.played) == (0, 0, ())
    state = after(state, "play r[1]", "play r[0]", "play g[0]", "play y[0]", "play g[0]")
    state = after(state, "play r[0]")
    assert (state.round, state.scores, state.first) == (3, (30, 25, 5), 0)
    third = next(it for it in random_states(luz.new_game(3, seed=1), 0) if it.round == 3)
    assert state.hands == third.hands


def test_a_trick_under_way_is_as_if_its_cards_had_just_been_played():
    assert ending(("R2", "R7 Y1", "G3 G4"), trick="R5") == ending().apply(Play(Color.RED, 1))


def test_a_trick_s_cards_have_their_seats_and_their_positions_within_a_colour():
    state = ending(("R2 R8", "R7 Y1", "G3 G4 B1"), trick="R5 R1", tricks_won=[2, 2, 3])
    assert state.played == (played(0, "R5", 1), played(1, "R1", 0))
    assert re.findall(r" (R5|R1|-) +[RG]", str(state)) == ["R5", "R1", "-"]
    assert str(ending(("", "R7", "G3"), trick="R5", tricks_won=[3, 3, 3])).count("R5     -\n") == 1


def test_the_last_view_of_a_deal_keeps_the_cards_played_before():
    state = ending(("R2", "R7", "G3"), played="B1", tricks_won=[3, 3, 3])
    view = after(state, "play r[0]", "play r[0]").view(0).after(Play(Color.GREEN, 0))
    assert view.awaits_deal and view.played_before == parse_cards("B1")


def test_full_hands_give_the_dealt_game_after_its_bets():
    state = after(luz.new_game(3, seed=1, first=1), "bet 4", "bet 2+", "bet 3")
    assert (
        luz.from_position(state.hands, bets=state.bets, tricks_won=[0] * 3, leader=1, seed=1)
        == state
    )


def test_cards_are_unseen_unless_they_are_said_to_be_played():
    assert ending().view(1).odds(Color.RED, 0) == dict.fromkeys([1, 3, 4, 6, 7, 8], Fraction(1, 6))
    state = ending(played="R8 R1 R3 R4")
    view = state.view(1)
    assert view.played_before == parse_cards("R1 R3 R4 R8") and state.key != ending().key
    assert view.odds(Color.RED, 0) == {6: Fraction(1, 2), 7: Fraction(1, 2)}
    assert str(view).endswith("\nplayed before: R1 R3 R4 R8")
    samples = [view.sample(Random(seed)) for seed in range(20)]
    assert {sample.hands[1][0].value for sample in samples} == {6, 7}
    assert {sample.view(1) for sample in samples} == {view}
    with pytest.raises(dnup.IllegalMoveError, match="R8: it was played before this position"):
        view.after(Play(Color.RED, 0)).after(Play(Color.RED, 0), shown=luz.Card(Color.RED, 8))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"hands": ["R1", "R2"]}, "players must be from 3 to 5, not 2"),
        ({"hands": ["", "", ""], "tricks_won": [4, 3, 3]}, "^no seat has a card, so the deal"),
        ({"hands": ["R1 R2", "R3", "R4 R5"]}, "seat 1 has 1 card, which is 1 too few"),
        ({"tricks_won": [3, 3, 3]}, "1 too many: a deal has 10 tricks, and .* add up to 9"),
        ({"tricks_won": [9, -1, 0]}, "tricks must be 0 or more"),
        ({"hands": ["R2 R9", "R7 Y1", "G3 G4"]}, "has R9, but .* from 1 to 8"),
        ({"played": "G3"}, "has G3 more than once"),
        (
            {
                "played": "B1 B2 B3 B4 B5 B6 B7",
                "tricks_won": [2, 0, 0],
                "rules": Rules(hand_size=4),
            },
            "took 6 cards, not 7",
        ),
        ({"trick": "B1 B2 B3"}, "at most 2 cards"),
        ({"hands": ["R2", "R7", "G3 G4"], "trick": "R5 Y1"}, "seat 1 must follow red"),
        ({"bets": [Bet(1), Bet(11), Bet(1)]}, "0 to 10 tricks, not 11"),
        ({"bets": [Bet(1), None, Bet(1)]}, "a bet must be a Bet, not None"),
        ({"bets": [Bet(1)]}, "^bets must have 3 bets, one a seat"),
        ({"tricks_won": [1]}, "^tricks_won must have 3 numbers, one a seat"),
        ({"first": "a"}, "^first must be an integer"),
        ({"round": "a"}, "^round must be an integer"),
        ({"leader": 3}, "leader must be from 0 to 2"),
        ({"first": 3}, "first must be from 0 to 2"),
        ({"round": 5}, "round must be from 1 to 4"),
        ({"scores": [10, 0, 0]}, "cannot start round 1 with 10"),
        ({"rules": dnup.Rules()}, "rules must be a luz.Rules"),
        (
            {"tricks_won": [0] * 3, "first": 1, "rules": Rules(hand_size=2), "bets": [Bet(0)] * 3},
            "seat 1 is the first to bet",
        ),
    ],
)
def test_parts_that_do_not_fit_are_refused_with_the_cause(changes, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        ending(**changes)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ({"trick": set()}, "^trick must be a sequence of cards: a set has no order"),
        ({"trick": [3]}, "^trick holds 3, not a card"),
        ({"played": [3]}, "^played holds 3, not a card"),
    ],
)
def test_what_are_not_cards_in_order_is_refused_by_name(cards, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        luz.from_position([[]] * 3, bets=[Bet(0)] * 3, tricks_won=[0] * 3, leader=0, **cards)


def rebuilt(view):
    seat, others = getattr(view, "seat", None), getattr(view, "others", {})
    return restore.sight(arrangement_of(view), view.colors, others, seat)


@pytest.mark.parametrize(
    "start",
    [
        luz.new_game(4, seed=2, rules=SMALL),
        ending(played="R1 B2", round=4),
        ending(
            played="R1 B2",
            tricks_won=[0, 0, 1],
            bets=[Bet(1)] * 3,
            rules=attrs.evolve(SMALL, highest=7),
        ),
    ],
)
def test_every_state_and_view_comes_back_from_its_parts(start):
    for state in random_states(start, 3):
        layout = arrangement_of(state)
        assert restore.position(layout, state.hands, state.seed) == state
        if not restore.is_composed(state):
            bare = attrs.evolve(layout, tricks_won=None, leader=None)
            assert restore.position(bare, state.hands, state.seed) == state
        view = state.view(state.to_move)
        views = [view, state.public_view()]
        for move in state.legal_moves()[:1]:  # A deal's last leaves a view that awaits the next.
            views.append(view.after(move, shown=getattr(state.step(move)[1][0], "card", None)))
        assert [*map(rebuilt, views)] == views


def test_a_composed_position_has_no_deal_to_go_back_to():
    assert restore.unwound(ending()) is None and restore.unwound_view(ending().view(0)) is None


def played(seat, card, position):
    return luz.Played(seat=seat, card=parse_cards(card)[0], position=position)


TRICK = [played(0, "R1", 0), played(1, "R2", 0), played(2, "R3", 0)]


@pytest.mark.parametrize(
    ("hands", "changes", "cause"),
    [
        (["", "", ""], {"played": TRICK, "scores": [10, 10, -5]}, "would be over, and the next"),
        (["", "", ""], {"played": TRICK, "tricks_won": [1, 0, 0]}, "give seat 2 more tricks"),
        (["", "", ""], {"tricks_won": [1, 0, 0], "scores": [-5, 10, 10]}, "needs a leader and"),
        (["", "R2", ""], {"played": TRICK[::2]}, "played R3: it was seat 1's turn"),
        (["", "R2", "R3"], {"played": TRICK[:1], "bets": [None] * 3}, "all must bet"),
        (["R1", "R2", "R3"], {"bets": [None, Bet(0), None]}, "seat 0 bets before"),
        (
            ["R2", "G1 G2", "B1 B2"],
            {"played": [played(0, "R1", 1)], "options": restore.Options(0, Rules(hand_size=2))},
            "R1 was not at position 1",
        ),
    ],
)
def test_a_history_that_the_rules_do_not_give_is_refused(hands, changes, cause):
    parts = {"options": restore.Options(0, Rules(hand_size=1)), "round": 1, "scores": [0] * 3}
    layout = restore.Arrangement(**parts | {"bets": [Bet(0)] * 3} | changes)
    with pytest.raises(dnup.InvalidValueError, match=cause):
        restore.position(layout, [*map(parse_cards, hands)])
