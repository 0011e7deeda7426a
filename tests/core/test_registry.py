"""Finding the game that a value belongs to."""

import dnup
from dnup import luz
from dnup._games.registry import game_of


def test_a_value_belongs_to_its_own_game_or_to_none():
    assert (game_of(dnup.Card(7, 1)).name, game_of(luz.Bet(1)).name) == ("dnup", "luz")
    assert game_of(7) is None and repr(game_of(luz.Bet(1))) == "<Game luz>"
