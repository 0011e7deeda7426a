"""Moves and positions as values: what they show, and what a copy keeps."""

import pickle
from collections import Counter

import attrs
import pytest

import dnup
from dnup import Add, Card, Play, Rotate, Take, parse_cards
from tests.helpers import after, position, random_states


def test_a_move_shows_and_takes_its_public_fields_alone():
    card = Card(5, 1)
    moves = [Play([card]), Add(card, 2), Take(1, 1), Rotate()]
    assert list(map(repr, moves)) == [
        "Play(cards=(Card(up=5, down=1),))",
        "Add(card=Card(up=5, down=1), seat=2, zone=0)",
        "Take(seat=1, zone=1)",
        "Rotate()",
    ]
    assert all(isinstance(move, dnup.Move) for move in moves)
    assert [move.__match_args__ for move in moves[:2]] == [("cards",), ("card", "seat", "zone")]
    assert not any(hasattr(move, "__dict__") for move in moves)
    assert pickle.loads(pickle.dumps(moves)) == moves
    assert attrs.evolve(moves[1], seat=1) == Add(card, 1)


@pytest.mark.parametrize("hands", [["8/1", "7/1"], ["8/1", "7/1", "9/1"]])
def test_a_pickled_position_plays_on_the_same(hands):
    state = position(hands, table={(1, 0): "3/4"})
    copy = pickle.loads(pickle.dumps(state))
    assert (copy, hash(copy)) == (state, hash(state))
    assert after(copy, "take 1") == after(state, "take 1")


def test_plays_of_one_value_come_by_size_whichever_way_up_their_cards_lie():
    moves = position(["5/1 5/2 5/7", "8/1"]).legal_moves()
    sets = ["5/1", "5/2", "5/7", "5/1 5/2", "5/1 5/7", "5/2 5/7", "5/1 5/2 5/7"]
    assert list(moves) == [*(Play(parse_cards(cards)) for cards in sets), Rotate()]


def test_discards_add_up_and_the_starter_is_remembered_after_someone_goes_out():
    state = position(["8/1", "7/1", "9/1"], table={(1, 0): "4/3 4/6"}, starter=2)
    following = after(state, "play 8/1")
    assert following.discards == tuple(sorted(state.discards + parse_cards("3/4 4/6")))
    assert (following.scores, following.starter) == ((2, 0, 0), 2)


def test_a_set_that_an_add_beats_is_reported():
    state = position(["5/2 9/1", "8/1", "7/1"], table={(1, 0): "3/4 3/6", (2, 0): "5/1"})
    _, events = state.step(Add(Card(5, 2), 2))
    assert list(map(type, events)) == [dnup.Added, dnup.Returned]


def test_a_position_that_play_reaches_equals_the_same_one_set_up():
    reached = after(position(["8/1", "7/1", "9/1"], table={(2, 0): "3/4"}), "take 2")
    assert reached == position(["8/1 4/3", "7/1", "9/1"], known=["4/3", "", ""], to_move=1)


def test_a_key_keeps_the_bytes_that_it_had_in_the_first_release():
    state = list(random_states(dnup.new_game(4, seed=1)))[30]
    assert state.key.hex() == "53e9a9801cc3fa716f80d72f047f4408"


def test_a_set_up_position_s_key_keeps_its_bytes_too():
    assert position(["8/1", "7/1"]).key.hex() == "f9beae0586150ca4bc370207d126d454"


def test_the_fifth_player_brings_four_cards():
    four, five = (Counter(dnup.Rules().deck_for(players)) for players in (4, 5))
    assert sorted((five - four).elements()) == list(parse_cards("3/10 4/9 5/8 6/7"))


def test_boards_that_differ_in_the_turn_or_the_rules_hash_apart():
    changes = [{}, {"to_move": 1}, {"rules": dnup.Rules(target_score=5)}]
    assert len({hash(position(["8/1", "7/1"], **it).public_view()) for it in changes}) == 3


def test_a_game_just_dealt_awaits_no_deal():
    assert dnup.new_game(2, seed=0).awaits_deal is False
