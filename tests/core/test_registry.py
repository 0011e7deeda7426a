"""Finding the game that a class belongs to."""

import dnup
from dnup import luz
from dnup._games.registry import game_for


def test_a_class_belongs_to_its_own_game_or_to_none():
    assert (game_for(dnup.Card).name, game_for(luz.Bet).name) == ("dnup", "luz")
    assert game_for(int) is None and repr(game_for(luz.Bet)) == "<Game luz>"
