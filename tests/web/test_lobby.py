"""The page that sets tables, in Chromium."""

import json

import pytest

import dnup
from tests.web.browsing import before_the_end, catch_up, expect, make_moves, start_from

from examples.web import games  # isort: skip

pytestmark = pytest.mark.full


def two_people(visit, server, game):
    lobby = visit(server.url)
    lobby.check(f"[name=game][value={game}]")
    lobby.check("[name=players][value='3']")
    lobby.get_by_label("Who plays seat 2").select_option("")
    return lobby


def test_the_host_is_asked_before_sitting_in_another_s_seat(server, visit):
    lobby, questions = two_people(visit, server, "luz"), []
    lobby.get_by_role("button", name="Deal").click()
    expect(lobby.locator("footer")).to_contain_text("Kei Kajino designed dnup, and Gilles-Romain")
    expect(lobby.locator("article")).to_contain_text("--host 0.0.0.0")
    link = lobby.get_by_label("Link for Bo").input_value()

    lobby.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    lobby.get_by_role("button", name="Sit").click()
    assert questions == [
        "This seat is for Bo, and shows cards that Ada must not see. Sit here as Bo?"
    ]
    assert lobby.url == f"{server.url}/"

    lobby.once("dialog", lambda dialog: dialog.accept())
    lobby.get_by_role("button", name="Sit").click()
    lobby.wait_for_url(link)
    catch_up(lobby, 0)
    lobby.click("#lobby")
    expect(lobby.get_by_role("link", name="Sit")).to_have_attribute("href", link)


def test_a_double_click_deals_once_and_the_list_follows_the_table(server, visit, monkeypatch):
    state, moves = before_the_end(dnup.new_game(3, seed=1))
    start_from(monkeypatch, state)
    lobby = two_people(visit, server, "dnup")
    lobby.get_by_label("Who plays seat 3").select_option("")
    deal = lobby.get_by_role("button", name="Deal")
    deal.evaluate("button => { button.click(); button.click(); }")
    expect(lobby.locator("article")).to_have_count(1)
    # The second click may also come after the answer.
    deal.dispatch_event("click", {"detail": 2})
    lobby.reload()
    expect(lobby.locator("article")).to_have_count(1)
    assert len(list(server.folder.iterdir())) == 1

    table = json.loads(lobby.evaluate("localStorage.tables"))[0]
    make_moves(server, table, moves)
    series = [table]
    for _ in range(2):
        series.append(table | {"id": server.join(series[-1], 1).ask(type="rematch")["id"]})
        make_moves(server, series[-1], moves[: 3 - len(series)])
    lobby.reload()
    rows = lobby.locator("article small")
    expect(rows).to_contain_text(["Game 3", "Game 2 · Finished", "Finished"])
    assert lobby.get_by_label("Link for Cy").first.input_value() == server.link(series[2], 2)

    lobby.once("dialog", lambda dialog: dialog.accept())
    lobby.get_by_role("button", name="Close").nth(1).click()
    expect(rows).to_have_count(2)
    for table, way in [(series[0], "Join rematch"), (series[1], "Go to the latest game")]:
        lobby.goto(server.link(table, 1))
        lobby.get_by_role("link", name=way).click()
        lobby.wait_for_url(server.link(series[2], 1))


def test_the_same_seats_can_be_dealt_again(server, visit):
    lobby = two_people(visit, server, "luz")
    for count in 1, 2:
        lobby.get_by_role("button", name="Deal").click()
        expect(lobby.locator("article")).to_have_count(count)


def test_a_name_of_spaces_is_refused_and_a_bot_keeps_to_its_game(server, visit, monkeypatch):
    monkeypatch.setitem(games.BOTS, "mine", games.BOTS["random"])
    monkeypatch.setattr(games, "OWN", {"mine": ["dnup"]})
    lobby = visit(server.url)
    who = lobby.get_by_label("Who plays seat 2")
    who.select_option("mine")
    lobby.check("[name=game][value=luz]")
    assert who.input_value() == "heuristic" and "mine" not in who.text_content()

    lobby.get_by_label("Name in seat 1").fill("   ")
    lobby.get_by_role("button", name="Deal").click()
    expect(lobby.locator("#problem")).to_have_text(
        "A name needs at least 1 character besides spaces."
    )
