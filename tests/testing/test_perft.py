"""Counting move sequences."""

import re

import pytest

import dnup
from dnup import luz, testing
from tests.helpers import ROOT, vectors
from tests.models import dnup_model, luz_model

PAGE = (ROOT / "docs" / "porting.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (dnup|LUZ) \| (\d) \|(.*)", PAGE, re.MULTILINE)


def leaves(model, depth):
    if depth == 1:
        return len(model.legal_moves())
    total = 0
    for move in model.legal_moves():
        (after := model.copy()).play(move, check=False)
        total += leaves(after, depth - 1)
    return total


@pytest.mark.parametrize("most", [1_000, pytest.param(1_000_000, marks=pytest.mark.full)])
def test_the_manuals_counts_are_the_engines_and_the_models(most):
    assert len(ROWS) == 7
    for title, players, cells in ROWS:
        game, plain = (luz, luz_model) if title == "LUZ" else (dnup, dnup_model)
        n = int(players)
        deck = game.Rules().deck_for(n)[: 10 * n if game is luz else None]
        state = game.new_game(n, deals=[[deck[seat::n] for seat in range(n)]])
        model = plain.LuzModel(n) if game is luz else plain.DnupModel(n)
        model.deal([plain.parse_cards(" ".join(map(str, hand))) for hand in state.hands])
        for _ in range(n if game is luz else 0):
            state = state.apply(luz.Bet(0))
            model.play("bet 0")
        counts = [int(cell) for cell in cells.replace(",", "").replace("|", " ").split()]
        for depth, count in zip([1, 2, 4, 8], counts, strict=False):
            if count <= most:
                assert sum(testing.perft(state, depth).values()) == count
            if count <= most // 10:
                assert leaves(model, depth) == count


@pytest.mark.parametrize("counts", vectors("dnup-perft"), ids=lambda line: str(line["players"]))
def test_the_counts_are_an_independent_implementations(counts):
    state = dnup.new_game(counts["players"], deals=[map(dnup.parse_cards, counts["deal"])])
    found = testing.perft(state, 3)
    assert [*found] == [*state.legal_moves()] and sum(found.values()) == counts["leaves"][2]


def test_a_sequence_that_the_games_end_cuts_short_does_not_count():
    state, win = dnup.from_line("dnup scores=2,0 | 7/1 | 2/5"), dnup.parse_move("play 7/1")
    assert testing.perft(state, 1) == {win: 1, dnup.Rotate(): 1}
    assert testing.perft(state, 2) == {win: 0, dnup.Rotate(): 2}
    assert testing.perft(state.apply(win), 2) == {}


def test_a_view_and_a_depth_of_0_are_refused():
    state = dnup.new_game(3)
    with pytest.raises(dnup.InvalidTypeError, match="state must be a GameState"):
        testing.perft(state.view(0), 1)
    with pytest.raises(dnup.InvalidValueError, match="depth must be from 1 to 100, not 0"):
        testing.perft(state, 0)
