"""Each rule and worked example of dnup, on a position that a player can read."""

from collections import Counter

import pytest

import dnup
from dnup import Card, Reason, Rules, parse_cards, parse_move
from tests.helpers import after, position, rule

TWO_PLAYER_DECK = (
    "1/5 1/6 1/6 1/7 1/7 1/8 1/9 2/4 2/4 2/5 2/5 2/6 2/9 2/10 "
    "3/4 3/5 3/6 3/7 3/8 3/9 4/6 4/7 4/8 5/7 5/8 6/7"
)
ADDED = {3: "1/10 2/8 3/6 4/5", 4: "1/8 1/9 2/6 2/7 3/4 3/5", 5: "3/10 4/9 5/8 6/7"}


def legal(state):
    return [str(move) for move in state.legal_moves()]


def table(state):
    return {(s.seat, s.zone): " ".join(map(str, s.cards)) for s in state.table}


def reason(state, move):
    with pytest.raises(dnup.IllegalMoveError) as caught:
        after(state, move)
    return caught.value.reason


@rule("D1")
def test_a_card_has_two_values_and_equal_cards_are_interchangeable():
    assert Card(7, 1).rotated() == Card(1, 7) != Card(7, 1)
    state = position(["7/1 7/1", "2/4", "3/5"])
    assert legal(state) == ["play 7/1", "play 7/1 7/1", "rotate"]


@rule("D2")
@pytest.mark.parametrize(("players", "hand"), [(2, 13), (3, 10), (4, 9), (5, 8)])
def test_the_deck_grows_with_the_players_and_is_all_dealt(players, hand):
    deck = parse_cards(" ".join([TWO_PLAYER_DECK, *(ADDED[n] for n in range(3, players + 1))]))
    state = dnup.new_game(players, seed=0)
    dealt = [min(card, card.rotated()) for cards in state.hands for card in cards]
    assert Counter(dealt) == Counter(deck)
    assert Rules().deck_for(players) == tuple(sorted(deck))
    assert state.hand_sizes == (hand,) * players


@rule("D3")
def test_cards_that_stay_in_a_hand_stay_the_same_way_up():
    state = position(["8/1 2/10 6/4", "2/4", "3/5"], table={(1, 0): "7/3"})
    assert after(state, "play 8/1").hands[0] == parse_cards("2/10 6/4")


@rule("D4", "D7")
def test_a_beaten_set_goes_back_rotated():
    state = position(["5/1 5/2 9/1", "8/1", "7/1"], table={(1, 0): "3/4 3/6"})
    state = after(state, "play 5/1 5/2")
    assert state.hands[1] == parse_cards("4/3 6/3 8/1")
    assert table(state) == {(0, 0): "5/1 5/2"}


@rule("D5")
def test_a_card_is_dealt_either_way_up():
    hands = [dnup.new_game(2, seed=seed).hands for seed in range(20)]
    stars = {card for deal in hands for hand in deal for card in hand} & {Card(1, 5), Card(5, 1)}
    assert len(stars) == 2


@rule("D6")
@pytest.mark.parametrize("seed", range(8))
def test_the_star_s_holder_starts_and_turns_wrap_around(seed):
    state = dnup.new_game(4, seed=seed)
    starter = state.to_move
    assert {Card(1, 5), Card(5, 1)} & set(state.hands[starter])
    assert state.starter == starter
    for turns in range(1, 6):
        state = after(state, "rotate")
        assert state.to_move == (starter + turns) % 4


@rule("D7", "D9")
def test_only_a_set_of_the_same_size_must_be_beaten():
    hand = "7/1 7/2 7/4 8/1 2/4 2/4 2/5 2/5"
    state = position([hand, "9/1", "9/2", "9/3"], table={(1, 0): "7/3", (2, 0): "6/1 6/2 6/3"})
    plays = {(m.cards[0].up, len(m.cards)) for m in state.legal_moves() if isinstance(m, dnup.Play)}
    assert plays == {(8, 1), (7, 3), (7, 2), (2, 2), (2, 4)}


@rule("D7")
def test_a_tie_does_not_beat():
    state = position(["7/1 2/4", "9/1", "9/2"], table={(1, 0): "7/3"})
    assert reason(state, "play 7/1") is Reason.PLAY_TOO_LOW


@rule("D7", "D10")
def test_an_added_card_goes_back_with_the_set_that_it_joined():
    state = position(["3/4 9/1", "5/1 5/2 9/3", "8/1"], table={(2, 0): "3/6"})
    assert after(state, "add 3/4 to 2", "play 5/1 5/2").hands[2] == parse_cards("4/3 6/3 8/1")


@rule("D8")
def test_a_turn_starts_with_the_own_set_discarded_so_that_it_blocks_nothing():
    state = position(["2/4", "1/6 3/5", "8/1"], table={(1, 0): "9/1"})
    assert Card(1, 9) not in state.discards
    state = after(state, "rotate")
    assert (table(state), Card(1, 9) in state.discards) == ({}, True)
    assert "play 1/6" in legal(state)


@rule("D9")
def test_any_of_the_cards_of_one_value_may_be_played():
    assert legal(position(["5/1 5/2 5/2 6/1", "2/4", "3/5"])) == [
        *("play 5/1", "play 5/2", "play 5/1 5/2", "play 5/2 5/2", "play 5/1 5/2 5/2"),
        *("play 6/1", "rotate"),
    ]


@rule("D10")
def test_an_add_that_makes_a_higher_pair_sends_the_lower_back():
    state = position(["5/2 9/1", "8/1", "7/1"], table={(2, 0): "5/1", (1, 0): "3/4 3/6"})
    state = after(state, "add 5/2 to 2")
    assert table(state) == {(2, 0): "5/1 5/2"}
    assert state.hands[:2] == (parse_cards("9/1"), parse_cards("4/3 6/3 8/1"))


@rule("D10")
def test_an_add_that_makes_a_lower_pair_is_illegal():
    state = position(["3/4 9/1", "8/1", "7/1"], table={(1, 0): "3/6", (2, 0): "5/1 5/2"})
    assert reason(state, "add 3/4 to 1") is Reason.ADD_TOO_LOW
    assert "add 3/4 to 1" not in legal(state)


@rule("D4", "D11")
def test_a_taken_set_comes_rotated():
    state = after(position(["9/1", "8/1", "7/1"], table={(2, 0): "3/4 3/6"}), "take 2")
    assert (state.hands[0], table(state)) == (parse_cards("4/3 6/3 9/1"), {})


@rule("D12")
def test_rotating_turns_the_whole_hand_and_no_other():
    state = after(position(["9/1 2/10", "8/1", "7/1"]), "rotate")
    assert state.hands == tuple(map(parse_cards, ["1/9 10/2", "8/1", "7/1"]))


@rule("D13")
def test_the_first_out_scores_two_and_their_set_stays_until_their_turn():
    state = after(position(["9/1", "8/1 2/4", "7/1 2/5"]), "play 9/1")
    assert (state.scores, state.round) == ((2, 0, 0), 1)
    state = after(state, "rotate")
    assert table(state) == {(0, 0): "9/1"}
    state = after(state, "rotate")
    assert (state.to_move, table(state)) == (1, {})


@rule("D13")
def test_a_finished_player_s_beaten_set_is_discarded():
    state = after(position(["7/3", "8/1 2/4", "7/1 2/5"]), "play 7/3", "play 8/1")
    assert (state.hands[0], Card(3, 7) in state.discards) == ((), True)


@rule("D13")
def test_a_finished_player_s_set_can_be_added_to_and_taken():
    state = after(position(["7/3", "7/1 2/4", "9/1"]), "play 7/3", "add 7/1 to 0", "take 0")
    assert state.hands[2] == parse_cards("1/7 3/7 9/1")


@rule("D13")
def test_an_add_can_go_out():
    state = position(["7/1", "2/4", "9/1"], table={(2, 0): "7/3"})
    assert after(state, "add 7/1 to 2").scores == (2, 0, 0)


@rule("D14")
def test_the_second_out_scores_one_and_the_next_round_is_dealt():
    state = after(position(["7/3", "8/1", "9/1 2/5"]), "play 7/3", "play 8/1")
    assert (state.scores, state.round, state.hand_sizes) == ((2, 1, 0), 2, (10, 10, 10))
    assert (state.table, state.discards, state.known) == ((), (), ((), (), ()))


@rule("D15")
def test_the_target_wins_in_the_middle_of_a_round_and_five_is_possible():
    state = position(["7/3", "8/1", "9/1"], scores=[3, 1, 2], round=3)
    state = after(state, "play 7/3")
    assert (state.is_over, state.winner, state.scores) == (True, 0, (5, 1, 2))
    assert (state.round, state.to_move, table(state)) == (3, 0, {(0, 0): "7/3"})
    assert legal(state) == []


@rule("D15")
@pytest.mark.parametrize(("target", "winner"), [(1, 0), (2, 0), (3, None)])
def test_the_target_can_be_changed(target, winner):
    state = position(["7/3", "8/1", "9/1"], rules=Rules(target_score=target))
    assert after(state, "play 7/3").winner == winner


@rule("D16")
@pytest.mark.parametrize("first", [0, 1, 2])
@pytest.mark.parametrize(
    ("scores", "winner"), [((2, 3, 0), 0), ((2, 0, 3), 0), ((1, 3, 3), 1), ((0, 2, 3), None)]
)
def test_a_round_played_out_goes_to_the_highest_score_then_the_first_out(first, scores, winner):
    def seated(values):
        return [values[(seat - first) % 3] for seat in range(3)]

    rules = Rules(finish_round=True)
    state = position(
        seated(["7/3", "8/1", "9/1"]), scores=seated(scores), to_move=first, rules=rules
    )
    state = after(state, "play 7/3")
    assert not state.is_over
    state = after(state, "play 8/1")
    assert state.winner == (None if winner is None else (winner + first) % 3)


@rule("D17")
def test_everyone_may_rotate_for_ever():
    state = start = dnup.new_game(3, seed=1)
    for _ in range(6_000):
        state = state.apply(dnup.Rotate())
    assert (state.key, state.is_over) == (start.key, False)


@rule("D18", "D19")
def test_two_players_take_two_turns_each_after_a_single_one_in_zone_b():
    state = dnup.new_game(2, seed=1)
    one, other = state.starter, 1 - state.starter
    turns = []
    for _ in range(6):
        turns.append((state.to_move, state.zone))
        state = after(state, "rotate")
    assert turns == [(one, 1), (other, 0), (other, 1), (one, 0), (one, 1), (other, 0)]


@rule("D18")
def test_a_turn_discards_only_its_own_zone():
    state = position(["9/1 2/4", "8/1"], table={(1, 0): "7/3", (1, 1): "3/4 3/6"}, zone=1)
    assert table(after(state, "play 9/1")) == {(0, 1): "9/1", (1, 1): "3/4 3/6"}
    assert table(after(state, "rotate")) == {(1, 1): "3/4 3/6"}


@rule("D20")
def test_a_player_s_own_sets_compete_but_are_no_targets():
    state = position(["5/2 3/5 9/1", "8/1"], table={(0, 0): "3/4 3/6", (1, 1): "5/1"}, zone=1)
    assert reason(state, "take 0") is reason(state, "add 3/5 to 0") is Reason.OWN_SET
    assert after(state, "add 5/2 to 1b").hands[0] == parse_cards("3/5 4/3 6/3 9/1")
    state = position(["5/2 9/1", "8/1"], table={(0, 0): "6/2"}, zone=1)
    assert reason(state, "play 5/2") is Reason.PLAY_TOO_LOW


@rule("D21")
def test_beating_your_own_set_with_your_last_card_does_not_end_the_round():
    state = after(position(["8/1", "2/4 3/5"], table={(0, 0): "6/2"}, zone=1), "play 8/1")
    assert (state.hands[0], state.scores) == (parse_cards("2/6"), (0, 0))


@rule("D22")
@pytest.mark.parametrize("finish_round", [False, True])
def test_with_two_players_the_first_out_ends_the_round_and_two_rounds_win(finish_round):
    rules = Rules(finish_round=finish_round)
    state = after(position(["8/1", "2/4"], rules=rules), "play 8/1")
    assert (state.round, state.scores, state.winner) == (2, (2, 0), None)
    assert after(position(["8/1", "2/4"], scores=[2, 2], rules=rules), "play 8/1").winner == 0


@rule("D23")
def test_cards_that_went_to_a_hand_in_sight_stay_known_until_they_leave():
    state = position(["9/1 7/1", "8/1", "2/4"], table={(2, 0): "3/4 3/6"})
    state = after(state, "take 2", "rotate", "rotate")
    assert state.view(1).known == (parse_cards("4/3 6/3"), (), ())
    state = after(state, "rotate", "rotate", "rotate")
    assert state.view(1).known[0] == parse_cards("3/4 3/6")
    assert after(state, "play 3/6").view(1).known[0] == parse_cards("3/4")


@rule("D23")
@pytest.mark.parametrize(
    ("hand", "known", "move", "left"),
    [
        ("7/1 7/1 2/4", "7/1", "play 7/1", ""),
        ("7/1 7/1 2/4", "7/1", "play 7/1 7/1", ""),
        ("7/1 7/1 2/4", "7/1 7/1", "play 7/1", "7/1"),
        ("7/1 1/7 2/4", "7/1", "play 1/7", "7/1"),
        ("7/1 7/3 7/4", "7/3 7/4", "play 7/1 7/3", "7/4"),
    ],
)
def test_a_card_shown_counts_as_a_known_one_only_the_same_way_up(hand, known, move, left):
    state = position([hand, "8/1", "9/1"], known=[known, "", ""])
    assert after(state, move).known[0] == parse_cards(left)


def test_moves_come_in_the_documented_order():
    state = position(["3/8 3/7 5/8 5/7 10/2", "9/1"], table={(1, 0): "5/1", (1, 1): "3/4 3/5 3/6"})
    assert legal(state) == [
        *("play 3/7 3/8", "play 5/7 5/8", "play 10/2"),
        *("add 5/7 to 1", "add 5/8 to 1", "add 3/7 to 1b", "add 3/8 to 1b"),
        *("take 1", "take 1b", "rotate"),
    ]


def test_the_largest_sets_of_another_deck_obey_the_same_rules():
    ones = "1/3 1/4 1/5 1/6 1/7 " * 3
    twos = "2/3 2/4 2/5 2/6 2/7 " * 3
    rules = Rules(deck=parse_cards(f"{ones} {twos} 9/10 8/9"), start_card=Card(10, 9))
    state = position([f"{twos} 8/9", "9/10"], table={(1, 1): ones}, rules=rules)
    assert len(state.legal_moves()) == (4**5 - 1) + 3
    assert state.apply(parse_move(f"play {twos}")).hand_sizes == (1, 16)
    state = position([f"{ones} 8/9", "9/10"], table={(1, 1): twos}, rules=rules)
    with pytest.raises(dnup.IllegalMoveError, match="a set of 15 must beat the 15 2s"):
        after(state, f"play {ones}")


@rule("D7", "D10")
def test_a_grown_set_that_only_ties_is_illegal():
    state = position(["6/7", "8/1", "9/1"], table={(1, 0): "6/3", (2, 0): "6/1 6/2"})
    assert not state.is_legal(dnup.parse_move("add 6/7 to 1"))
