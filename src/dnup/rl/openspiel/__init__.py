"""Both games for OpenSpiel. Importing this registers ``python_dnup`` and ``python_luz``.

>>> import pyspiel
>>> game = pyspiel.load_game("python_luz", {"players": 3, "one_round": True})
>>> game.max_game_length(), game.new_initial_state().is_chance_node()
(33, True)
"""

from dnup._core.errors import needs as _needs

with _needs("openspiel"):
    from dnup.rl.openspiel._game import register as _register

__all__: list[str] = []

_register()
