import contextlib
import functools
import random

import pytest

import dnup
from dnup import bots


class QuickAdviser:
    """Stands in for the search, whose compiling would take longer than all these tests."""

    def rank(self, view, rng):
        return (bots.Estimate(move=bots.HeuristicBot()(view, rng), value=0.5, playouts=1),)


@pytest.fixture
def server(tmp_path, monkeypatch, caplog):
    """A server whose deals and bots repeat, and which must end with no exception logged."""
    from tests.web.support import deal_with, serving

    from examples.web import room  # isort: skip

    for name, game in dnup.GAMES.items():
        deal_with(monkeypatch, name, functools.partial(game.new_game, seed=2**100 + 7))
    monkeypatch.setattr(room, "Random", functools.partial(random.Random, 0))
    monkeypatch.setattr(room, "ADVISER", QuickAdviser())
    with serving(tmp_path / "saves") as running:
        yield running
    logged = caplog.get_records("call") + caplog.records
    assert [entry.getMessage() for entry in logged if entry.exc_info] == []


@pytest.fixture(scope="package")
def browser():
    from tests.web.support import chromium

    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Open pages, none of which may throw or break its content policy."""
    from tests.web.browsing import open_page

    errors = []
    with contextlib.ExitStack() as stack:
        yield lambda link, *a, **k: stack.enter_context(open_page(browser, link, errors, *a, **k))
    assert errors == []


@pytest.fixture
def sit(server, visit, monkeypatch):
    """Set a table of people at a position, make some moves, and return it with a seat's page."""
    from tests.web.browsing import catch_up, make_moves, start_from
    from tests.web.support import NAMES

    def sit_down(state, seat=0, moves=(), names=NAMES, **options):
        start_from(monkeypatch, state)
        table = server.set_table(dnup.game_of(state).name, [None] * state.players, names)
        make_moves(server, table, moves)
        page = visit(server.link(table, seat), **options)
        catch_up(page, len(moves))
        # Whoever made the moves had the seat first.
        page.evaluate("settle().then(() => document.querySelector('#notice button')?.click())")
        return table, page

    return sit_down


@pytest.fixture
def reviews(monkeypatch):
    """Stands in for the analysis, and finds fault with the second of every three moves."""

    def analyze(record, **_):
        for turn, (state, move) in enumerate(zip(record.states(), record.moves, strict=False)):
            yield bots.Review(
                number=turn + 1,
                seat=state.to_move,
                move=move,
                value=0.25,
                best=state.legal_moves()[0],
                best_value=0.5,
                is_mistake=turn % 3 == 1,
                points_lost=2.54 if turn == 7 else 0.0,
            )

    monkeypatch.setattr(bots, "analyze", analyze)
