"""What release 0.2.0 pickled into trained models, data sets and solvers still opens."""

import pickle
from pathlib import Path

import pytest

from tests.rl.support import HOUSE_RULES

pytest.importorskip("pyspiel")
rl = pytest.importorskip("dnup.rl")
pytestmark = pytest.mark.full


def test_pickles_of_the_last_release_open_whole():
    stored = pickle.loads(Path(__file__).with_name("stored-0.2.0.pickle").read_bytes())
    house, luz = rl.Encoding("dnup", 3, rules=HOUSE_RULES), rl.Encoding("luz", 3)
    assert stored["encodings"] == [rl.Encoding("dnup", 4), house, luz]
    assert stored["field"] == house.fields["hand"]
    assert (stored["bot"].policy, stored["bot"].encoding, stored["bot"].batched) == (max, luz, True)
    assert isinstance(stored["examples"], rl.Examples) and stored["examples"].returns == [0.5]
    state = stored["spiel"]
    assert state.history() == [0, 1, 2, 3, 4] and state.get_game().get_parameters()["one_round"]
