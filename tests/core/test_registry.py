"""Finding the game that a value belongs to."""

import dnup
from dnup import luz
from dnup._games import description_of


def test_a_value_belongs_to_its_own_game_or_to_none():
    assert description_of(dnup.Card(7, 1)).name == "dnup"
    assert repr(description_of(luz.Bet(1))) == "<Description of luz>"
    assert description_of(7) is None
