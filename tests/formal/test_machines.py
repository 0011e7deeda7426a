"""Whole games in lockstep with the models."""

from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz
from dnup._games.luz import restore
from dnup.testing._invariants import hold
from tests.formal import machines
from tests.formal.lockstep import Lockstep, the_odds_are_those_of_enumeration
from tests.formal.starts import SEEDS, luz_endings, new_games
from tests.helpers import every_game
from tests.luz.tables import arrangement_of


@every_game
def test_whole_games_keep_every_invariant_and_agree_with_the_model(game, players):
    assert machines.run(game, players, games=2)["games played to the end"] >= 2


@pytest.mark.full
@every_game
def test_more_whole_games(game, players):
    assert machines.run(game, players, games=10)["games played to the end"] >= 8


@pytest.mark.parametrize("game", [dnup, luz], ids=["dnup", "luz"])
def test_the_machines_games_vary_every_option(game):
    drawn = []

    @given(new_games(game, 3))
    def note(state):
        drawn.append(attrs.astuple(state.rules, recurse=False))

    note()
    assert all(len(set(values)) > 1 for values in zip(*drawn, strict=True))


@settings(max_examples=15)
@given(st.integers(3, 5).flatmap(luz_endings), SEEDS)
def test_an_ending_that_is_set_up_agrees_with_the_model(start, seed):
    pair, rng = Lockstep(start), Random(seed)
    while pair.state.round == start.round and not pair.state.is_over:
        state, view = pair.state, pair.state.view(pair.state.to_move)
        hold([the_odds_are_those_of_enumeration], state, None, view, pair.model)
        assert restore.position(arrangement_of(state), state.hands, state.seed) == state
        pair.play(rng.choice(state.legal_moves()))
