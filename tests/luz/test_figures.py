"""The engine takes each figure of the game from its ``Rules``, and none from a constant."""

from random import Random

import pytest

import dnup
from dnup import luz
from dnup._games.luz.board import Setup, opening_board, shape_of
from dnup._games.luz.cards import Rules
from dnup._games.luz.scoring import check_scores
from tests.helpers import after, random_states

SMALL = Rules(rounds=2, trump=luz.Color.BLUE, penalty=7, hand_size=2, highest=2)


def new_game(rules, seed=0, deals=()):
    setup = Setup(rules, 3)
    hands, dealer = setup.first_deal(seed, [map(luz.parse_cards, deal) for deal in deals])
    return luz.State(
        (opening_board(setup, 1, (0, 0, 0), 0, [*map(shape_of, hands)]), hands, dealer)
    )


@pytest.mark.parametrize(
    ("trump", "winner"), [(luz.Color.BLUE, 2), (luz.Color.YELLOW, 1), (None, 0)]
)
def test_the_trump_takes_the_tricks_and_a_miss_costs_the_penalty(trump, winner):
    rules = Rules(rounds=1, trump=trump, penalty=7, hand_size=1)
    state = new_game(rules, deals=[["R1", "Y1", "B1"]])
    state = after(state, *["bet 1"] * 3, "play red[0]", "play yellow[0]", "play blue[0]")
    assert state.winner == state.leader == winner
    assert sorted(state.scores) == [-7, -7, 10]


@pytest.mark.parametrize("seed", range(3))
def test_a_small_game_keeps_to_its_deals_hands_and_values(seed):
    states = list(random_states(new_game(SMALL, seed), seed))
    assert len(states) - 1 == 2 * 3 * (1 + 2)
    last_deal = states[9]
    assert last_deal.scores[last_deal.to_move] == max(last_deal.scores)
    for state in states:
        for hands in state.hands, state.view(0).sample(Random(seed)).hands:
            assert all(card.value <= 2 for hand in hands for card in hand)


def test_bets_deals_and_scores_keep_to_the_figures():
    state = new_game(SMALL)
    assert str(state.legal_moves()[-1]) == "bet 2+" and not state.is_legal(luz.Bet(3))
    with pytest.raises(dnup.InvalidValueError, match=r"has R3, but .* from 1 to 2"):
        new_game(SMALL, deals=[["R1 R3", "Y1 Y2", "B1 B2"]])
    check_scores(SMALL, 2, [-14, -7, 10])
    with pytest.raises(dnup.InvalidValueError, match="multiples of 1 from -14 to 10"):
        check_scores(SMALL, 2, [-15, 0, 0])
    with pytest.raises(dnup.InvalidValueError, match="multiples of 5 from -100 to 10"):
        check_scores(Rules(penalty=10), 2, [1, 0, 0])
