"""Whole games in lockstep with the models."""

import pytest

from tests.formal import machines
from tests.helpers import every_game


@every_game
def test_whole_games_keep_every_invariant_and_agree_with_the_model(game, players):
    assert machines.run(game, players, games=2)["games played to the end"] >= 2


@pytest.mark.full
@every_game
def test_more_whole_games(game, players):
    assert machines.run(game, players, games=10)["games played to the end"] >= 8
