"""Every look at a seat's cards is in the table's log, for those who come back too."""

import json
import os

import pytest

from dnup import luz
from tests.web.browsing import before_the_end, catch_up, expect, make_moves, start_from
from tests.web.support import full_disk, serving

from examples.web import limits  # isort: skip

pytestmark = pytest.mark.full

BY_HOST = "The link for Bo was opened in the host's browser."


def looks(server, table, browser="watcher"):
    openings = server.join(table, browser=browser).first["openings"]
    return [(each["seat"], each["after"], each["by_host"], each["is_yours"]) for each in openings]


def test_the_host_s_looks_reach_bo_whether_he_is_there_or_away(server, visit):
    host = visit(server.url)
    host.check("[name=game][value=luz]")
    host.get_by_label("Who plays seat 2").select_option("")
    host.get_by_role("button", name="Deal").click()
    link = host.get_by_label("Link for Bo").input_value()

    def look():
        host.goto(link)
        catch_up(host, 0)
        host.go_back()
        expect(host.locator("article")).to_be_visible()

    look()  # Before Bo has ever come.
    bo = visit(link)
    seen = bo.locator("#log .intrusion")
    expect(seen).to_have_text([BY_HOST])
    expect(bo.locator("#notice p")).to_have_text(BY_HOST)

    bo.reload()
    catch_up(bo, 0)
    expect(bo.locator("#notice")).to_be_empty()
    look()  # In the same tab, while Bo is there.
    expect(seen).to_have_text([BY_HOST] * 2)
    expect(bo.locator("#notice p")).to_have_text(BY_HOST)

    bo.goto("about:blank")
    look()
    private_window = visit(link)
    catch_up(private_window, 0)
    bo.goto(link)
    expect(seen).to_have_text([BY_HOST] * 3 + ["Your link was opened in another browser."])
    expect(bo.locator("#notice p")).to_contain_text("another browser")
    expect(visit(link.partition("#")[0]).locator("#log li")).to_have_count(7)


def test_openings_keep_their_place_among_the_events_and_outlast_a_restart(tmp_path):
    with serving(tmp_path) as server:
        table = server.set_table("luz", [None] * 3)
        ada = server.join(table, 0, browser="a-secret", key=table["key"])
        ada.move()
        server.join(table, 1, browser="a-secret", key=table["key"])
        told = {"type": "opened", "seat": 1, "after": 1, "by_host": True, "is_yours": True}
        assert ada.receive() == told
        bo = server.join(table, 1, browser="b", key="a guess")
        assert "a-secret" not in bo.frames[0] and table["key"] not in bo.frames[0]
    with serving(tmp_path) as server:
        expected = [(0, 0, True, False), (1, 1, True, False), (1, 1, False, True)]
        assert looks(server, table, "b") == expected


@pytest.mark.parametrize(
    ("join", "count"),
    [
        ({"browser": "b", "again": True}, 1),
        ({"browser": "b", "page": "p"}, 2),
        ({"browser": "another", "page": "p", "again": True}, 2),
        ({"page": "p", "again": True}, 2),
        ({}, 2),
    ],
)
def test_only_a_line_that_comes_back_is_no_new_opening(server, join, count):
    table = server.set_table("luz", [None] * 3)
    server.join(table, 1, browser="b", page="p")
    server.join(table, 1, **join)
    assert len(looks(server, table)) == count


def test_a_look_that_cannot_be_saved_shows_no_card(server, monkeypatch):
    table = server.set_table("luz", [None] * 3)
    saved = server.files()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        client = server.join(table, 1)
    assert client.first["reason"] == "not_saved" and list(client.socket) == []
    assert server.files() == saved and looks(server, table) == []


def test_a_look_during_a_move_is_kept(server, monkeypatch):
    table = server.set_table("luz", [None] * 3)
    ada, replace = server.join(table, 0), os.replace

    def look_first(*paths):
        monkeypatch.setattr(os, "replace", replace)
        server.join(table, 1)
        replace(*paths)

    monkeypatch.setattr(os, "replace", look_first)
    assert ada.move()["turn"] == 1
    assert [seat for seat, *_ in looks(server, table)] == [0, 1]


def test_one_link_s_openings_cannot_push_out_another_s(server, monkeypatch):
    monkeypatch.setattr(limits, "OPENINGS", 2)
    table = server.set_table("luz", [None] * 3)
    for seat in 1, 0, 0, 0:
        server.join(table, seat)
    assert [seat for seat, *_ in looks(server, table)] == [1, 0, 0]


def test_a_finished_game_has_no_secrets_and_a_rematch_starts_a_new_log(server, monkeypatch):
    state, moves = before_the_end(luz.new_game(3, seed=1))
    start_from(monkeypatch, state)
    table = server.set_table("luz", [None] * 3)
    make_moves(server, table, moves)
    rematch = table | {"id": server.join(table, 0).ask(type="rematch")["id"]}
    assert len(json.loads((server.folder / table["id"] / "openings.json").read_text())) == 1
    assert looks(server, rematch) == []
