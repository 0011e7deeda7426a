"""Resigning, the ranking, and what people wrote in a saved record."""

import threading

import pytest

import dnup
from dnup import luz
from tests.helpers import position
from tests.web.browsing import before_the_end, catch_up, expect, make_moves, start_from, status
from tests.web.support import NAMES, PATIENCE, serving

from examples.web import games  # isort: skip

pytestmark = pytest.mark.full

HANDS = ["3/4 5/1", "2/4 2/5", "1/6 1/7", "8/1 8/2"]
SECRET = "<img src=x> Bo holds {nothing}"


@pytest.mark.parametrize("game", ["dnup", "luz"])
def test_a_resignation_ends_the_game_for_good(server, game, reviews):
    table = server.set_table(game, [None] * 3)
    mover = server.join(table, server.record(table).state.to_move)
    seat = (mover.first["seat"] + 1) % 3
    assert server.join(table).ask(type="resign")["reason"] == "spectator"
    told = server.join(table, seat).ask(type="resign")
    ending = {"type": "ended_early", "reason": "resigned", "seat": seat}
    assert told["events"] == [ending | {"text": f"{NAMES[seat]} resigned."}]
    assert told["is_over"] and told["winner"] is None
    assert told["ranking"] == [3 if each == seat else 1 for each in range(3)]
    assert mover.receive()["events"] == told["events"]
    assert server.record(table).ending == dnup.Ending("resigned", seat)

    with serving(server.folder) as restarted:
        mover = restarted.join(table, mover.first["seat"])
        assert mover.first["events"] == told["events"]
        for type in "move", "hint", "resign":
            assert mover.move(type=type)["reason"] == "game_over"
        assert f"{NAMES[seat]} resigns" in mover.ask(type="record")["text"]
        assert mover.ask(type="replay")["steps"][-1]["events"] == told["events"]
        assert not restarted.join(mover.ask(type="rematch")).first["is_over"]


def test_a_resignation_does_not_wait_for_a_bot_whose_move_then_does_not_count(server, monkeypatch):
    thinking, resigned = threading.Event(), threading.Event()

    def ponder(view, rng):
        thinking.set()
        assert resigned.wait(PATIENCE)
        return view.legal_moves()[0]

    monkeypatch.setitem(games.BOTS, "ponder", ponder)
    table = server.set_table("luz", ["ponder", None, None])
    bo = server.join(table, 1)
    assert thinking.wait(PATIENCE) and bo.ask(type="resign")["is_over"]
    resigned.set()
    with pytest.raises(TimeoutError):
        bo.socket.recv(0.3)
    assert not server.record(table).moves


def test_a_player_confirms_and_everyone_sees_the_ranking(server, sit, visit):
    table, bo = sit(position(HANDS, scores=[1, 3, 2, 1]), 1)
    ada = visit(server.link(table, 0))
    catch_up(ada, 0)
    ada.click("#resign")
    bo.click("#resign")
    bo.keyboard.press("Enter")
    assert "Ada is to move" in status(bo) and not server.record(table).is_over

    bo.click("#resign")
    bo.click("#give-up")
    for page in (ada, bo):
        expect(page.locator("dialog[open] h2")).to_have_text("Cy wins")
        expect(page.locator("#result p")).to_have_text("Bo resigned.")
        expect(page.locator("#result tbody tr")).to_have_text(["1Cy2", "2Ada1", "2Di1", "4Bo3"])
        expect(page.locator("#resign")).to_be_hidden()
    ada.reload()
    catch_up(ada, 0)
    assert status(ada) == "Bo resigned."
    expect(ada.locator("#rematch")).to_be_visible()
    expect(ada.locator(".to-move .name")).to_have_text("Cy")


@pytest.mark.parametrize("is_typed", [False, True])
def test_tags_and_notes_outlast_play_and_reach_nobody_until_the_end(server, monkeypatch, is_typed):
    state, moves = before_the_end(luz.new_game(3, seed=1), 3)
    start_from(monkeypatch, state)
    table = server.set_table("luz", [None] * 3)
    record = server.record(table).apply(moves[0]).with_tags({"event": SECRET})
    path = server.folder / table["id"] / "record.json"
    if is_typed:
        path.write_text(f"{str(record).rstrip()}\n# {SECRET}\n", encoding="utf-8")
    else:
        record.annotate(1, SECRET).save(path)

    with serving(server.folder) as restarted:
        ada = restarted.join(table, 0)
        assert "text" in ada.ask(type="record") and ada.ask(type="replay")["reason"] == "not_over"
        make_moves(restarted, table, moves[1:])
        ada.wait_for(lambda message: message["is_over"])
        assert "Bo holds" not in "".join(ada.frames)
        for kept in restarted.record(table), dnup.parse_record(ada.ask(type="record")["text"]):
            assert (kept.tags["event"], kept.notes[1].text) == (SECRET, SECRET)


def test_a_replay_shows_notes_as_text_and_the_points_that_a_mistake_lost(server, visit, reviews):
    table = server.set_table("luz", [None] * 3)
    record = server.record(table)
    for _ in range(8):
        record = record.apply(record.state.legal_moves()[0])
    record = record.with_tags({"event": "Club night"}).end("timeout", seat=2)
    record = record.annotate(1, SECRET, variations=[[luz.Bet(2), luz.Bet(1)]])
    record.save(server.folder / table["id"] / "record.json")
    with serving(server.folder) as restarted:
        page = visit(f"{restarted.link(table)}?step=0")
        expect(page.locator("#note")).to_have_text("event: Club night")
        page.click("#forward")
        assert page.text_content("#note") == f"{SECRET}\nInstead: Bet 2 tricks · Bet 1 trick"
        assert page.locator("#log .remark").count() == 2 and not page.locator("img").count()
        page.keyboard.press("End")
        assert status(page) == "Cy ran out of time." and page.is_hidden("#note")
        page.click("#back")
        expect(page.locator("#status")).to_contain_text("loses points: about 2.5 in this round")
