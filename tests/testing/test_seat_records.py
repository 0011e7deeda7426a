"""``seat_records``, and all that takes a view, on the views of followed games."""

from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, Phase, find, given, settings

import dnup
from dnup import luz, render
from dnup.bots import HeuristicBot, Host, NeuralBot, RandomBot, SearchBot, _search
from dnup.testing import seat_records
from tests.helpers import position

QUICK = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
# A search stops at its first find. With few tries it would rest on what one version draws.
SEARCH = settings(QUICK, max_examples=1000)
BOTS = [RandomBot(), HeuristicBot(), SearchBot(playouts=1)]


@pytest.fixture(params=["engine", pytest.param("kernel", marks=pytest.mark.full)])
def simulator(request, monkeypatch):
    if request.param == "engine":
        monkeypatch.setattr(_search, "has_kernel", lambda: False)


def followed(record):
    """Return a record's view, reached by the moves alone and not cut from a state."""
    return dnup.parse_seat(str(record)).view


def check_all_but_bots(view):
    assert dnup.from_data(dnup.to_data(view), type(view)) == view
    assert ElementTree.fromstring(render.svg(view)).tag.endswith("svg")
    sample = view.sample(Random(0))
    assert sample.round == view.round + 1 if view.awaits_deal else sample.view(view.seat) == view


@pytest.mark.full
@pytest.mark.parametrize(("game", "name"), [(dnup, "dnup"), (luz, "luz")])
def test_a_followed_view_can_be_encoded_and_played_by_the_network(game, name):
    pytest.importorskip("numba")
    start = seat_records(game.State)
    waiting = find(start, lambda seen: seen.view.awaits_deal, settings=SEARCH)
    choosing = find(start, lambda seen: seen.moves and seen.view.legal_moves(), settings=SEARCH)
    for view in map(followed, [waiting, choosing]):
        encoding = dnup.rl.Encoding(name, players=view.players)
        low, high = encoding.bounds()
        assert (low <= encoding.observe(view)).all() and (encoding.observe(view) <= high).all()
        assert encoding.mask(view).sum() == len(view.legal_moves())
    assert view.is_legal(NeuralBot()(view, Random(0)))


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_followed_view_is_a_full_view(game, simulator):
    chosen = []

    @settings(QUICK, max_examples=8)
    @given(seat_records(game.State))
    def check(record):
        check_all_but_bots(followed(record))
        while record.moves and not record.view.legal_moves():
            record = record.undo()
        if (view := followed(record)).legal_moves():
            chosen.append(view)
            assert all(view.is_legal(bot(view, Random(0))) for bot in BOTS)

    check()
    assert len(chosen) > 4


@pytest.mark.parametrize("game", [dnup, luz])
def test_some_examples_await_their_deal(game):
    record = find(seat_records(game.State), lambda seen: seen.view.awaits_deal, settings=SEARCH)
    check_all_but_bots(followed(record))


@pytest.mark.parametrize("seat", [0, 1], ids=["moved last", "did not"])
def test_bots_and_hosts_say_that_a_view_awaits_its_deal(seat):
    view = position(["7/1", "2/5"]).view(seat).after(dnup.parse_move("play 7/1"))
    for bot in BOTS:
        with pytest.raises(dnup.InvalidValueError, match="awaits the next deal"):
            bot(view, Random(0))
    host = Host([lambda view, rng: 1 / 0] * 2)  # Its bots must not even be asked.
    with host, pytest.raises(dnup.InvalidValueError, match="awaits the next deal"):
        host.choose(view)
