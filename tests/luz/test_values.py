"""Positions as values: what their keys and hashes tell apart."""

from dnup import luz
from dnup._games.luz import restore
from dnup._games.luz.cards import Options
from tests.helpers import after

HANDS = [
    "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 R7 R8",
    "G1 G2 G3 G4 G5 G6 G7 G8 B1 B2",
    "P1 P2 P3 P4 P5 P6 P7 P8 B3 B4",
]
START = after(luz.new_game(3, seed=1), "bet 1", "bet 1", "bet 1")


def played(cards):
    return after(START, *(f"play {card}" for card in cards.split()))


def test_the_order_of_past_tricks_is_no_part_of_a_key():
    one = played("yellow[0] green[0] yellow[0] red[1] red[0] red[0]")
    other = played("red[0] red[0] red[1] yellow[0] yellow[0] green[0]")
    assert one != other and str(one) == str(other) and one.key == other.key


def test_who_played_which_card_is_part_of_a_key():
    swapped = [HANDS[0], HANDS[1].replace("G1", "P1"), HANDS[2].replace("P1", "G1")]
    ends = []
    for deal, plays in (HANDS, ["green[0]", "purple[0]"]), (swapped, ["purple[0]", "green[0]"]):
        state = luz.new_game(3, seed=1, deals=[map(luz.parse_cards, deal)])
        ends.append(after(state, *["bet 1"] * 3, *(f"play {it}" for it in ["yellow[0]", *plays])))
    assert str(ends[0]) == str(ends[1]) and ends[0].key != ends[1].key


def test_which_card_lies_in_the_trick_is_part_of_a_key():
    start = after(luz.new_game(3, seed=1, deals=[map(luz.parse_cards, HANDS)]), *["bet 1"] * 3)
    one, other = (
        after(start, f"play yellow[{first}]", "play green[0]", "play purple[0]", "play yellow[0]")
        for first in (0, 1)
    )
    assert one.hands == other.hands and one.key != other.key


def test_boards_that_differ_in_a_bet_hash_apart():
    start = luz.new_game(3, seed=1)
    assert start.awaits_deal is False
    assert len({hash(after(start, bet).public_view()) for bet in ("bet 1", "bet 2")}) == 2


def test_the_default_options_open_the_usual_game():
    assert restore.opening(Options(), 1, [0, 0, 0], seed=1) == luz.new_game(3, seed=1)
