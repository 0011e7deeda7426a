"""The pages, in Chromium: one person has a desktop and a mouse, and one a phone and keys."""

import json
from random import Random

import pytest

from dnup import bots, luz
from tests.helpers import position
from tests.web.browsing import (
    PHONE,
    by_keys,
    by_mouse,
    catch_up,
    controls_for,
    expect,
    played_out,
    start_from,
    status,
)
from tests.web.support import serving

pytestmark = pytest.mark.full

MARKUP = "<img src=x>&amp;"


@pytest.mark.parametrize("game", ["dnup", "luz"])
def test_two_people_and_a_bot_play_from_the_lobby_to_the_result(server, visit, monkeypatch, game):
    if game == "luz":  # Its deals are all alike, so the last two stand for the four.
        states = played_out(luz.new_game(3, seed=1)).states()
        start_from(monkeypatch, next(state for state in states if state.round == 3))
    lobby = visit(server.url)
    lobby.check(f"[name=game][value={game}]")
    lobby.check("[name=players][value='3']")
    lobby.get_by_label("Who plays seat 2").select_option("")
    lobby.get_by_label("Name in seat 2").fill(MARKUP)
    lobby.get_by_role("button", name="Deal").click()
    links = [lobby.get_by_label(f"Link for {name}").input_value() for name in ("Ada", MARKUP)]
    table = json.loads(lobby.evaluate("localStorage.tables"))[0]
    assert not lobby.locator("img").count()
    lobby.get_by_role("link", name="Sit").first.click()
    pages = [lobby, visit(links[1], PHONE)]

    watcher, kinds, results, rng = server.join(table), set(), [0, 0], Random(0)
    made = {}
    while True:
        watcher.wait_for(lambda m: m["view"]["is_over"] or m["view"]["to_move"] != 2)
        if watcher.latest["view"]["is_over"]:
            break
        turn, seat = watcher.latest["turn"], watcher.latest["view"]["to_move"]
        results[seat] += catch_up(pages[seat], turn)
        view = server.record(table).state.view(seat)
        untried = [move for move in view.legal_moves() if (seat, type(move)) not in kinds]
        move = untried[-1] if untried else bots.HeuristicBot()(view, rng)
        kinds.add((seat, type(move)))
        (by_mouse, by_keys)[seat](pages[seat], controls_for(view, move))
        watcher.receive()
        assert watcher.latest["events"][0]["seat"] == seat
        made[turn] = move

    record = server.record(table)
    assert {turn: record.moves[turn] for turn in made} == made
    assert len(kinds) == {"dnup": 8, "luz": 4}[game]
    sentences = [event["text"] for event in server.join(table).first["events"]]
    winner = record.state.winner
    for seat, page in enumerate(pages):
        shown = results[seat] + catch_up(page, len(record.moves))
        assert shown == record.state.round - record.start.round
        title = "You win!" if seat == winner else f"{record.names[winner]} wins"
        expect(page.locator("#result[open] h2")).to_have_text(title)
        totals = page.locator("#result td:last-child").all_text_contents()
        assert sorted(map(int, totals)) == sorted(record.state.scores)
        assert page.locator("#log li:not(.opening)").all_text_contents() == sentences
        assert not page.locator("img").count()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_targets_reasons_and_a_beaten_card_turning_over(server, visit, monkeypatch):
    hands = ["3/4 5/1 5/2 8/1", "2/4 2/5", "1/6 1/7"]
    start_from(monkeypatch, position(hands, table={(1, 0): "5/7", (2, 0): "4/6 4/7"}))
    table = server.set_table("dnup", [None] * 3)
    with serving(server.folder, pace=0.1) as paced:
        page = visit(paced.link(table, 0), motion="no-preference")

        def targets():
            return [each.get_attribute("id") for each in page.locator(".target").all()]

        catch_up(page, 0)
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Space")
        assert status(page) == "A single must beat the 5 in front of Bo."
        assert targets() == []
        by_mouse(page, ["card-3", "add-1-0"])
        assert status(page) == "8/1 shows 8, so it cannot join the 5 in front of Bo."
        page.keyboard.press("5")
        assert status(page) == "Play 5/1 5/2?"
        assert targets() == ["set-0-0"]
        page.click("#card-2")
        assert targets() == ["set-1-0"]
        page.keyboard.press("h")
        expect(page.locator("#status")).to_contain_text("Hint: ")
        expect(page.locator(".hinted")).to_be_focused()
        page.keyboard.press("Escape")

        page.evaluate("""() => {
            const animate = Element.prototype.animate;
            window.turned = [];
            Element.prototype.animate = function (frames, duration) {
                if (frames[0].transform.includes("180deg")) turned.push(this.dataset.card);
                return animate.call(this, frames, duration);
            };
        }""")
        page.click("#card-1")
        page.click("#set-1-0")
        catch_up(page, 1)
        assert page.evaluate("turned") == ["6/4", "7/4"]
        assert page.locator("#seat-2 .hand .face").count() == 2


def test_luz_shows_the_odds_and_how_a_trick_ended(server, visit, monkeypatch):
    state = luz.new_game(3, seed=1, first=1)
    start_from(monkeypatch, state)
    table = server.set_table("luz", [None, "random", "random"])
    with serving(server.folder, pace=0.05) as paced:
        page = visit(paced.link(table, 0), PHONE)
        catch_up(page, 2)
        page.hover("#card-0")
        odds = state.view(0).odds(state.colors[0][0], 0)
        shown = page.locator(".odds span").all_text_contents()
        assert shown == [f"{value}{float(chance):.0%}" for value, chance in odds.items()]
        page.keyboard.press("3")
        assert status(page) == "This pays 10 if you win exactly 3 tricks."
        page.keyboard.press("Enter")

        catch_up(page, 5)
        page.locator(".own .card[aria-disabled=true]").first.click(force=True)
        assert "Ada must follow" in status(page)
        page.locator(".own .card[aria-disabled=false]").first.click()
        # The full trick shows too briefly to be polled for.
        page.evaluate("""() => new MutationObserver(() => {
            window.shown ||= !!document.querySelector(".trick:has(.winner):not(:has(.slot:empty))");
        }).observe(document.body, {subtree: true, childList: true, attributes: true})""")
        page.click("#play")
        expect(page.locator(".last .card")).to_have_count(3)
        assert page.evaluate("window.shown")

        spectator = visit(paced.link(table))
        expect(spectator.locator(".seat")).to_have_count(3)
        assert spectator.locator(".hand .blind").count() > 20
        assert not spectator.locator(".hand .face, .range, #controls button").count()


@pytest.mark.parametrize("is_lobby", [True, False])
def test_a_cached_page_waits_for_its_server(tmp_path, visit, is_lobby):
    with serving(tmp_path) as server:
        link = server.url if is_lobby else server.link(server.set_table("luz", [None] * 3), 0)
        page = visit(link, locale="fr")
        expect(page.locator(".language")).to_be_visible()
        page.goto("about:blank")
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("Pas de connexion")
    with serving(tmp_path, port=int(server.url.rpartition(":")[2])):
        expect(page.locator(".card").first).to_be_visible()


def test_the_lobby_keeps_its_entries_when_the_language_changes(server, visit):
    lobby = visit(server.url)
    lobby.check("[name=game][value=luz]")
    lobby.check("[name=players][value='5']")
    lobby.get_by_label("Name in seat 5").fill("Zoe")
    lobby.get_by_label("Who plays seat 5").select_option("")
    lobby.click("summary")
    lobby.select_option("[name=rounds]", "2")
    lobby.select_option(".language", "de")
    expect(lobby.locator("h1")).to_have_text("Tisch eröffnen")
    lobby.click("#setup button")
    expect(lobby.locator("#tables article")).to_be_visible()
    (table,) = json.loads(lobby.evaluate("localStorage.tables"))
    assert (table["game"], table["rules"]["rounds"]) == ("luz", 2)
    assert table["seats"][4] == {"name": "Zoe", "bot": None}


def test_a_page_outlasts_a_reload_and_a_restart_and_explains_a_bad_link(tmp_path, visit):
    with serving(tmp_path) as server:
        table = server.set_table("luz", [None] * 3)
        page = visit(server.link(table, 0))
        by_mouse(page, ["bet-2", "play"])
        catch_up(page, 1)
        board = page.inner_html("#board")
        page.reload()
        catch_up(page, 1)
        assert page.inner_html("#board") == board
    expect(page.locator("#status")).to_contain_text("No connection")
    expect(page.locator("#download")).to_be_disabled()

    with serving(tmp_path, port=int(server.url.rpartition(":")[2])) as server:
        server.join(table, 1).move("bet 4")
        ada, bo = (f"The link for {name} was opened." for name in ("Ada", "Bo"))
        log = [ada, "Ada bet 2 tricks.", ada, bo, "Bo bet 4 tricks."]
        expect(page.locator("#log li")).to_have_text(log)
        expect(page.locator("#download")).to_be_enabled()
        page.goto(server.link(table, 0)[:-1])
        expect(page.locator("#status")).to_contain_text("This link is for no seat")
