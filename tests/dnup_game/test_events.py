"""What a move reports, and how that reads."""

import dnup
from dnup import parse_cards, parse_move
from tests.helpers import position


def events(state, move):
    return list(state.step(parse_move(move))[1])


def story(state, move, names=()):
    return [event.describe(names) for event in events(state, move)]


def test_a_play_its_return_and_the_next_seat_s_discard_come_in_order():
    state = position(["5/1 5/2 9/1", "8/1", "7/1"], table={(1, 0): "9/2", (2, 0): "3/4 3/6"})
    assert events(state, "play 5/1 5/2") == [
        dnup.Played(seat=0, zone=0, cards=parse_cards("5/1 5/2")),
        dnup.Returned(seat=2, zone=0, cards=parse_cards("3/4 3/6")),
        dnup.Discarded(seat=1, zone=0, cards=parse_cards("9/2"), beaten=False),
    ]
    assert story(state, "play 5/1 5/2") == [
        "Seat 0 played 5/1 5/2.",
        "Seat 2 took back the beaten 3/4 3/6, as 4/3 6/3.",
        "Seat 1 discarded 9/2.",
    ]


def test_an_add_and_a_take_name_the_zone_aimed_at():
    state = position(["3/5 9/1", "8/1"], table={(1, 1): "3/4 3/6"})
    assert events(state, "add 3/5 to 1b") == [
        dnup.Added(seat=0, card=dnup.Card(3, 5), owner=1, zone=1)
    ]
    assert events(state, "take 1b") == [
        dnup.Taken(seat=0, owner=1, zone=1, cards=parse_cards("3/4 3/6"))
    ]
    assert events(state, "rotate") == [dnup.Rotated(seat=0)]
    names = ["de Vries", "Bo"]
    assert story(state, "add 3/5 to 1b", names) == [
        "de Vries added 3/5 to the set in front of Bo, in zone b."
    ]
    assert story(state, "take 1b", ["", "Bo"]) == [
        "Seat 0 took 3/4 3/6 from Bo, in zone b, as 4/3 6/3."
    ]
    assert story(state.apply(dnup.Rotate()), "play 1/9") == ["Seat 0 played 1/9, in zone b."]
    assert story(state, "rotate", ["Ada"]) == ["Ada rotated the whole hand."]


def test_the_end_of_a_round_tells_the_scores_and_the_next_starter():
    state = position(["8/1", "9/1", ""], table={(2, 0): "7/3"})
    starter = state.apply(parse_move("play 8/1")).to_move
    assert events(state, "play 8/1")[1:] == [
        dnup.Discarded(seat=2, zone=0, cards=parse_cards("7/3"), beaten=True),
        dnup.WentOut(seat=0, points=1),
        dnup.RoundEnded(round=1, scores=(1, 0, 2)),
        dnup.RoundStarted(round=2, starter=starter),
    ]
    assert story(state, "play 8/1")[1:] == [
        "Seat 2 discarded the beaten 7/3.",
        "Seat 0 went out and scored 1 point.",
        "Round 1 ended with scores of 1 for seat 0, 0 for seat 1, 2 for seat 2.",
        f"Round 2 was dealt, with seat {starter} to start.",
    ]


def test_a_game_won_in_mid_round_ends_the_round_too():
    state = position(["9/1", "8/1", "7/1"], scores=[0, 2, 0], to_move=1, round=2)
    assert events(state, "play 8/1")[1:] == [
        dnup.WentOut(seat=1, points=2),
        dnup.RoundEnded(round=2, scores=(0, 4, 0)),
        dnup.GameEnded(winner=1, scores=(0, 4, 0)),
    ]
    assert str(events(state, "play 8/1")[-1]) == "Seat 1 won the game with a score of 4."
