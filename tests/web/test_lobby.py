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
    deal.click()  # The second click may also come after the answer.
    lobby.reload()
    expect(lobby.locator("article")).to_have_count(1)
    assert len(list(server.folder.iterdir())) == 1

    table = json.loads(lobby.evaluate("localStorage.tables"))[0]
    make_moves(server, table, moves)
    rematch = table | {"id": server.join(table, 1).ask(type="rematch")["id"]}
    lobby.reload()
    expect(lobby.locator("article small")).to_contain_text(["Rematch", "Finished"])
    assert lobby.get_by_label("Link for Cy").first.input_value() == server.link(rematch, 2)


def test_a_name_of_spaces_is_refused_and_a_bot_keeps_to_its_game(server, visit, monkeypatch):
    monkeypatch.setitem(games.BOTS, "mine", games.BOTS["random"])
    monkeypatch.setattr(games, "UNFIT", {("mine", "luz")})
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
