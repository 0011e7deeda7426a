"""Whole games and move counts from an independent implementation."""

import pytest

import dnup
from dnup import parse_cards
from tests.helpers import rule, vectors


def hands(texts):
    return tuple(map(parse_cards, texts))


@rule("D2", "D6", "D7", "D8", "D13", "D14", "D15", "D16", "D23")
@pytest.mark.parametrize("game", vectors("dnup-games"), ids=lambda game: str(game["players"]))
def test_a_recorded_game_agrees_at_every_move(game):
    rules = dnup.Rules(finish_round=game["finish_round"])
    state = dnup.new_game(game["players"], seed=0, deals=map(hands, game["deals"]), rules=rules)
    for ply in game["plies"]:
        assert (state.round, state.to_move, state.zone) == (
            ply["round"],
            ply["to_move"],
            ply["zone"],
        )
        assert state.hands == hands(ply["hands"])
        assert state.view(0).known == hands(ply["known"])
        assert [(lying.seat, lying.zone, lying.cards) for lying in state.table] == [
            (seat, zone, parse_cards(cards)) for seat, zone, cards in ply["table"]
        ]
        assert list(state.scores) == ply["scores"]
        assert sorted(map(str, state.legal_moves())) == ply["legal"]
        state = state.apply(dnup.parse_move(ply["move"]))
    assert (list(state.scores), state.winner) == (game["scores"], game["winner"])


def leaves(state, depth):
    moves = state.legal_moves()
    return len(moves) if depth == 1 else sum(leaves(state.apply(move), depth - 1) for move in moves)


@pytest.mark.parametrize("depth", [1, 2, 3, 4, pytest.param(5, marks=pytest.mark.full)])
@pytest.mark.parametrize("counts", vectors("dnup-perft"), ids=lambda line: str(line["players"]))
def test_the_move_sequences_number_as_counted(counts, depth):
    state = dnup.new_game(counts["players"], seed=0, deals=[hands(counts["deal"])])
    assert leaves(state, depth) == counts["leaves"][depth - 1]
