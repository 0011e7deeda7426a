"""The ready-made moves take bounded memory."""

from dnup._games.dnup import legality
from dnup._games.dnup.piles import pile_of
from tests.helpers import position


def test_a_full_cache_of_sets_starts_anew(monkeypatch):
    monkeypatch.setattr(legality, "SETS", {})
    monkeypatch.setattr(legality, "REMEMBERED", 2)
    piles = [pile_of([card]) for card in position(["5/1 6/1 7/1", "8/1"]).hands[0]]
    for pile in piles:
        legality.sets_from(pile)
    assert list(legality.SETS) == piles[2:]
