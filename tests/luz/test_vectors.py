"""Whole games from an independent implementation."""

from fractions import Fraction

import pytest

from dnup import luz
from tests.helpers import rule, vectors


@rule("L4", "L6", "L7", "L9", "L10", "L13", "L15")
@pytest.mark.parametrize("game", vectors("luz-games"), ids=lambda game: str(game["players"]))
def test_a_recorded_game_agrees_at_every_move(game):
    deals = [map(luz.parse_cards, deal) for deal in game["deals"]]
    state = luz.new_game(game["players"], seed=0, deals=deals, first=game["first"])
    for ply in game["plies"]:
        assert (state.round, state.to_move) == (ply["round"], ply["to_move"])
        assert state.trick == luz.parse_cards(ply["trick"])
        assert (list(state.tricks_won), list(state.scores)) == (ply["tricks_won"], ply["scores"])
        if "legal" in ply:
            assert sorted(map(str, state.legal_moves())) == ply["legal"]
        else:
            assert len(set(state.legal_moves())) == 22
        for card, odds in ply.get("odds", {}).items():
            play = luz.parse_move(f"play {card}")
            assert state.view(state.to_move).odds(play.color, play.position) == {
                int(value): Fraction(share) for value, share in odds.items()
            }
        state = state.apply(luz.parse_move(ply["move"]))
    assert (list(state.scores), state.winner) == (game["scores"], game["winner"])
