"""A score sheet of LUZ scores as the engine does, and refuses what cannot be."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dnup
from dnup import luz
from tests.helpers import random_states

BETS = [luz.Bet(3), luz.Bet(2, safety=True), luz.Bet(5)]


@given(st.integers(3, 5), st.integers(0, 4), st.integers(0, 2**32))
def test_its_scores_leader_and_winner_are_the_engine_s(players, first, seed):
    state = luz.new_game(players, seed=seed, first=first % players)
    sheet, deals = luz.ScoreSheet(players, first=state.first), []
    for state in random_states(state, seed):  # noqa: B020
        if not any(state.bets):
            leader = state.to_move
        elif sum(state.hand_sizes) == 1:
            events = state.step(*state.legal_moves())[1]
            deals += [event for event in events if isinstance(event, luz.RoundEnded)]
            sheet = sheet.add_round(deals[-1].bets, deals[-1].tricks_won)
            continue
        for name in ("round", "scores", "winner", "is_over"):
            assert getattr(sheet, name) == getattr(state, name)
        assert sheet.leader == leader
    for name in ("bets", "tricks_won", "points"):
        assert getattr(sheet, name) == tuple(getattr(deal, name) for deal in deals)


@pytest.mark.parametrize("first", range(4))
def test_a_full_tie_goes_to_the_holder_of_the_first_player_card(first):
    sheet = luz.ScoreSheet(4, first=first)
    for _ in range(4):
        sheet = sheet.add_round(map(luz.Bet, [10, 0, 0, 0]), [10, 0, 0, 0])
    assert sheet.winner == (first + 3) % 4
    with pytest.raises(dnup.InvalidValueError, match="there is no further round"):
        sheet.add_round(sheet.bets[0], sheet.tricks_won[0])


@pytest.mark.parametrize(
    ("bets", "tricks", "error"),
    [
        (BETS, [3, 3, 3], "the tricks add up to 9, but a deal has 10"),
        (BETS, [5, -1, 6], "seat 1's tricks must be from 0 to 10, not -1"),
        (BETS, [5, 5], "tricks_won must have 3 numbers, one a seat, not 2"),
        (BETS[:2], [3, 3, 4], "bets must have 3 bets, one a seat, not 2"),
        ([*BETS[:2], luz.Bet(11)], [3, 3, 4], "seat 2's bet must be from 0 to 10, not 11"),
        ([3, 2, 5], [3, 3, 4], "seat 0's bet must be a Bet, not 3"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(bets, tricks, error):
    with pytest.raises(dnup.InvalidValueError, match=f"^{error}$"):
        luz.ScoreSheet(3).add_round(bets, tricks)


def test_the_first_player_is_a_seat():
    with pytest.raises(dnup.InvalidValueError, match=r"^first must be from 0 to 2"):
        luz.ScoreSheet(3, first=3)


def test_it_prints_as_a_table():
    sheet = luz.ScoreSheet(3, names=["Ada", "Bo", ""]).add_round(BETS, [3, 3, 4])
    assert str(sheet).splitlines() == [
        "LUZ, round 2: Bo to bet",
        "round  Ada                 Bo                  seat 2",
        "1      +10 (bet 3, won 3)  +5 (bet 2+, won 3)  -5 (bet 5, won 4)",
        "total  10                  5                   -5",
    ]
    for _ in range(3):
        sheet = sheet.add_round(BETS, [3, 3, 4])
    assert str(sheet).startswith("LUZ, round 4: Ada has won\n")
