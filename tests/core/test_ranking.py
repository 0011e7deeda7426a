"""Each seat's place, from a sheet or a position."""

import dnup
from dnup import luz
from dnup.luz import Bet
from tests.helpers import after, position, rule

SHORT = luz.Rules(rounds=2, hand_size=1)


@rule("D16")
def test_dnup_breaks_only_a_tie_for_the_win():
    sheet = dnup.ScoreSheet(4, rules=dnup.Rules(target_score=3, finish_round=True)).add_round(0, 1)
    assert (sheet.ranking, sheet.add_round(1, 0).ranking) == ((1, 2, 3, 3), (2, 1, 3, 3))
    state = position(["8/1", "2/4", "3/9"], scores=[2, 3, 3])
    assert (state._ranking(), state._ranking(last=1)) == ((3, 1, 1), (2, 3, 1))
    assert after(state, "play 8/1")._ranking() == (1, 2, 2)
    state = position(["8/1", "2/4", "3/9"], scores=[2, 3, 0], rules=dnup.Rules(finish_round=True))
    state = after(state, "play 8/1", "rotate", "rotate", "play 4/2")
    assert (state.scores, state._ranking()) == ((4, 4, 0), (1, 2, 3))


@rule("L13")
def test_luz_breaks_every_tie_but_only_in_the_end():
    sheet = luz.ScoreSheet(4, first=2, rules=SHORT)
    sheet = sheet.add_round([Bet(1), Bet(0, True), Bet(1), Bet(1)], [1, 0, 0, 0])
    assert (sheet.scores, sheet.ranking) == ((10, 5, -5, -5), (1, 2, 3, 3))
    sheet = sheet.add_round([Bet(1), Bet(1), Bet(0, True), Bet(0, True)], [0, 0, 1, 0])
    assert (sheet.scores, sheet.ranking) == ((5, 0, 5, 5), (3, 4, 2, 1))


def test_a_position_of_luz_ranks_as_its_sheet_does():
    hands, bets = map(luz.parse_cards, ["R1", "R2", "R3"]), [Bet(1), Bet(0, True), Bet(1, True)]
    parts = {"tricks_won": [0] * 3, "leader": 0, "first": 2, "round": 2, "scores": [10, -5, -5]}
    state = luz.from_position(hands, bets=bets, rules=SHORT, **parts)
    assert (state._ranking(), state.view(1)._ranking(last=0)) == ((1, 2, 2), (3, 1, 1))
    state = after(state, *["play red[0]"] * 3)
    assert (state.scores, state.winner, state._ranking()) == ((5, 5, 5), 2, (3, 2, 1))
    assert state._ranking(last=2) == (2, 1, 3)


@rule("L13")
def test_luz_breaks_a_tie_by_the_last_deal_however_many_there_are():
    sheet = luz.ScoreSheet(3, rules=luz.Rules(rounds=1, hand_size=1))
    assert sheet.add_round([Bet(0)] * 3, [1, 0, 0]).ranking == (3, 1, 2)
