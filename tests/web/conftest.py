import functools
import random

import attrs
import pytest

import dnup
from dnup import bots, luz


class QuickAdviser:
    """Stands in for the search, whose compiling would take longer than all these tests."""

    def rank(self, view, rng):
        return (bots.Estimate(move=bots.HeuristicBot()(view, rng), value=0.5, playouts=1),)


@pytest.fixture
def server(tmp_path, monkeypatch, caplog):
    """A server whose deals and bots repeat, and which must end with no exception logged."""
    from tests.web.support import serving

    from examples.web import games, room  # isort: skip

    for key, game in {"dnup": dnup, "luz": luz}.items():
        seeded = functools.partial(game.new_game, seed=2**100 + 7)
        monkeypatch.setitem(games.GAMES, key, attrs.evolve(games.GAMES[key], new_game=seeded))
    monkeypatch.setattr(room, "Random", functools.partial(random.Random, 0))
    monkeypatch.setattr(room, "ADVISER", QuickAdviser())
    with serving(tmp_path / "saves") as running:
        yield running
    logged = caplog.get_records("call") + caplog.records
    assert [entry.getMessage() for entry in logged if entry.exc_info] == []
