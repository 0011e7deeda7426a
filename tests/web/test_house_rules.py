"""Each game's options, from the lobby to the rematch."""

import json

import pytest

import dnup
from dnup import luz
from tests.web.browsing import PHONE, by_mouse, catch_up, controls_for, expect, status

pytestmark = pytest.mark.full

COLORS = ["red", "yellow", "green", "blue", "purple"]


def test_the_options_are_the_fields_of_the_rules(server):
    games = server.http.get("/options").json()["games"]
    assert games["dnup"]["options"] == {
        "target_score": [*range(1, 21)],
        "finish_round": [False, True],
    }
    assert games["luz"]["options"] == {
        "rounds": [*range(1, 11)],
        "trump": [None, *COLORS],
        "penalty": [*range(21)],
        "hand_size": [*range(1, 11)],
        "highest": [None, *range(1, 13)],
    }
    assert games["dnup"]["rules"] == {"target_score": 4, "finish_round": False}


@pytest.mark.parametrize(
    ("game", "wishes", "rules"),
    [
        ("dnup", {"target_score": 1, "finish_round": True}, dnup.Rules(1, True)),
        ("luz", {"rounds": 1, "trump": "red", "penalty": 0}, luz.Rules(1, luz.Color.RED, 0)),
        ("luz", {"rounds": 6, "trump": None, "hand_size": 1}, luz.Rules(6, None, hand_size=1)),
        ("luz", {"hand_size": 5, "highest": 3}, luz.Rules(hand_size=5, highest=3)),
    ],
)
def test_a_game_and_its_rematch_are_played_by_them(server, game, wishes, rules):
    table = server.set_table(game, [None, "heuristic", "random"], rules=wishes)
    ada = server.join(table, 0)
    assert ada.first["rules"].items() >= wishes.items()
    while not ada.latest["is_over"]:
        if ada.latest["labels"]:
            ada.move(ada.move(type="hint")["move"])
        else:
            ada.receive()
    rematch = table | {"id": ada.ask(type="rematch")["id"]}
    assert server.record(table).state.rules == server.record(rematch).state.rules == rules


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"rounds": 11}, "rules.rounds"),
        ({"rounds": True}, "rules.rounds"),
        ({"rounds": [1]}, "rules.rounds"),
        ({"trump": 0}, "rules.trump"),
        ({"target_score": 2}, "rules.target_score"),
        ([], "rules"),
        ({"highest": 2}, "deck is too small"),
        ({"highest": 7}, "deck is too small"),
    ],
)
def test_bad_rules_are_refused(server, rules, words):
    seats = [{"name": name} for name in "ABCD"]
    response = server.http.post("/tables", json={"game": "luz", "seats": seats, "rules": rules})
    assert response.status_code == 400 and words in response.json()["text"]
    assert server.files() == {}


def test_luz_is_set_shown_and_played_by_the_lobby_s_rules(server, visit):
    page = visit(server.url, PHONE)
    page.check("[name=game][value=luz]")
    page.get_by_text("House rules").click()
    chosen = {"Rounds": "1", "Trump": "None", "Cost of a trick off": "7", "Highest value": "2"}
    for label, value in chosen.items():
        page.get_by_label(label).select_option(label=value)
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#problem")).to_contain_text("The deck is too small")
    page.get_by_label("Cards in a hand").select_option("2")
    page.get_by_role("button", name="Deal").click()
    catch_up(page, 0)
    assert page.text_content("#round") == "Round 1 of 1, no trump"
    assert page.locator(".bets button").all_text_contents() == ["0", "1", "2"]
    page.click("#open-help")
    for words in "no trump", "from 1 to 2, and a hand has 2 ", "costs 7 ", "after round 1 ":
        assert words in page.text_content("#help")
    page.keyboard.press("Escape")

    table = json.loads(page.evaluate("localStorage.tables"))[0]
    watcher = server.join(table)
    for _ in range(3):
        watcher.wait_for(lambda message: message["view"]["to_move"] == 0)
        catch_up(page, watcher.latest["turn"])
        view = server.record(table).state.view(0)
        by_mouse(page, controls_for(view, view.legal_moves()[0]))
        watcher.receive()
    watcher.wait_for(lambda message: message["is_over"])
    expect(page.locator("#result td.rank")).to_have_text(["1", "2", "3", "4"])
    record = server.record(table)
    ranked = [name for _, name in sorted(zip(record.ranking, record.names, strict=True))]
    expect(page.locator("#result tbody th")).to_have_text(ranked)
    page.goto(server.url)
    expect(page.locator("article .rules")).to_contain_text("Rounds: 1 · Trump: None")


def test_the_page_names_the_trump_and_a_late_round_s_prize(sit):
    state = luz.new_game(3, seed=1, rules=luz.Rules(rounds=7, trump=luz.Color.BLUE, hand_size=1))
    while state.round < 6:
        state = state.apply(state.legal_moves()[0])
    _, page = sit(state, state.to_move)
    assert page.text_content("#round") == "Round 6 of 7, ■ is trump"
    for key in "105":
        page.keyboard.press(key)
    assert status(page) == "This pays 60 if you win exactly 0 tricks."
    page.click("#open-help")
    assert "The highest blue wins" in page.text_content("#help")


def test_the_page_explains_a_round_of_dnup_that_is_played_out(sit):
    rules = dnup.Rules(target_score=3, finish_round=True)
    state = dnup.from_position(
        map(dnup.parse_cards, ["8/1", "9/2", "1/6 1/7"]), scores=[1, 2, 0], rules=rules
    )
    _, page = sit(state, 1, [dnup.parse_move("play 8/1")])
    page.click("#open-help")
    assert "a score reaches 3 is played out" in page.text_content("#help")
    page.keyboard.press("Escape")
    by_mouse(page, ["card-0", "play"])
    expect(page.locator("#result p")).to_contain_text("tied, and Ada wins by going out first")
