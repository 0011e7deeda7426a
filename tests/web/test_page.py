"""What the table's page tells a player, and what its keys do."""

import pytest

import dnup
from dnup import luz
from tests.helpers import position
from tests.web.browsing import (
    before_the_end,
    by_mouse,
    catch_up,
    expect,
    make_moves,
    played_out,
    status,
)
from tests.web.proxy import proxy_to
from tests.web.support import NAMES

pytestmark = pytest.mark.full

HANDS = ["3/4 5/1 8/1 8/2", "2/4 2/5", "1/6 1/7"]


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def test_the_reason_against_an_add_stays(sit):
    _, page = sit(position(HANDS, table={(1, 0): "3/7", (2, 0): "6/4 6/7"}))
    page.click("#card-0", force=True)
    assert "the 3 in front of Bo" in status(page)
    by_mouse(page, ["add-1-0"])
    assert "6s in front of Cy" in status(page)
    press(page, "Escape", "3", "a")
    assert "6s in front of Cy" in status(page)


@pytest.mark.parametrize("direction", ["up", "down"])
def test_a_move_on_a_dead_line_is_accounted_for(server, visit, direction):
    table = server.set_table("luz", [None] * 3)
    with proxy_to(server) as proxy:
        page = visit(server.link(table, 0).replace(server.url, proxy.url))
        catch_up(page, 0)
        for _ in range(3):  # A quiet line that answers is kept.
            page.evaluate("wait(7)")
            assert status(page).startswith("Your turn")

        line = page.locator("#status")
        proxy.cut(direction)
        by_mouse(page, ["bet-2", "play"])
        expect(line).to_have_text("Sending…")
        if direction == "down":
            server.join(table).wait_for(lambda message: message["turn"] == 1)
        said = page.evaluate("wait(8), document.querySelector('#status').textContent")
        assert said.startswith("No connection to the table, so your move may not have arrived.")

        if direction == "down":
            expect(line).to_have_text("Ada bet 2 tricks. Bo is to move.")
        else:
            expect(line).to_contain_text("your move was not made")
            proxy.mend()  # Now the old move arrives after all, and must not count.
            assert "your move was not made" in status(page)
            by_mouse(page, ["bet-3", "play"])
            catch_up(page, 1)
            assert list(server.record(table).moves) == [luz.Bet(3)]
        expect(page.locator("#notice")).to_be_empty()


def test_a_second_window_on_a_seat_is_announced_and_a_reload_is_not(server, sit, visit):
    table, ada = sit(luz.new_game(3, seed=1))
    bo = visit(server.link(table, 1))
    catch_up(bo, 0)
    bo.reload()
    catch_up(bo, 0)
    status(ada)
    assert texts(ada, "#notice p") == texts(bo, "#notice p") == []
    server.join(table, 1)
    expect(ada.locator("#notice p")).to_have_text("The link for Bo was opened in another window.")
    expect(bo.locator("#notice p")).to_have_text("Your link was opened in another browser.")
    bo.click("#notice button")
    bo.evaluate("void window.open(location.href)")
    expect(bo.locator("#notice p")).to_contain_text("Your link was opened in another window")


def test_a_luz_card_is_read_without_losing_sight_of_the_turn(server, sit):
    state = luz.new_game(3, seed=1, first=2)
    table, page = sit(state, moves=["bet 1"] * 3)
    page.click("#card-1")
    assert status(page).endswith("Cy is to move.")
    make_moves(server, table, ["play blue[0]"])
    catch_up(page, 4)
    assert status(page).startswith("Your turn. Ada must follow")

    page.click("#card-0", force=True)
    assert status(page).startswith("Your turn. ")
    expect(page.locator("#status")).to_have_class("turn")
    assert texts(page, ".odds small") == ["Odds for red card 1 of 1"]
    assert texts(page, "#card-0 .range i") == texts(page, ".odds b") == ["1", "2", "3", "8"]
    assert page.get_attribute("#card-0", "aria-label") == "red 1, 2, 3, or 8"

    page.click("#card-7")
    press(page, "ArrowRight")
    blues = state.colors[0].count(luz.Color.BLUE)
    assert texts(page, ".odds small") == [f"Odds for blue card {blues} of {blues}"]
    assert status(page) == "Play the lowest blue?"


def test_a_pick_made_while_waiting_does_not_hide_the_turn(server, sit):
    table, page = sit(position(HANDS, to_move=2))
    page.click("#card-2")
    make_moves(server, table, ["play 1/6"])
    catch_up(page, 1)
    assert status(page) == "Cy played 1/6. Your turn. Play 8/1?"


@pytest.mark.parametrize(
    ("keys", "prompt", "move"),
    [
        (["5", "Enter"], "Add 5/1 to Bo's set?", "add 5/1 to 1"),
        (["5", "a"], "Add 5/1 to Bo's set?", "add 5/1 to 1"),
        (["8", "Enter"], "Play 8/1 8/2?", "play 8/1 8/2"),
        (["8", "t"], "Play 8/1 8/2?", "take 1"),
        (["8", "R"], "Play 8/1 8/2?", "rotate"),
    ],
)
def test_the_keys_do_what_the_prompt_says(server, sit, keys, prompt, move):
    table, page = sit(position(HANDS, table={(1, 0): "5/7"}))
    press(page, keys[0])
    assert status(page) == prompt
    press(page, keys[1])
    catch_up(page, 1)
    assert list(server.record(table).moves) == [dnup.parse_move(move)]
    expect(page.locator(".own .card:focus")).to_have_count(1)


def test_the_keys_choose_between_sets_and_keep_their_place_after_a_take(server, sit):
    hands = ["2/9 8/1", "3/4 3/5", "1/6 1/7"]
    table, page = sit(position(hands, table={(1, 0): "2/6", (2, 0): "2/4 2/4 2/5"}))
    press(page, "2")
    assert status(page) == "Add 2/9 to which lit set?"
    for key, id in [("Enter", "add-1-0"), ("a", "add-2-0"), ("t", "take-1-0"), ("t", "take-2-0")]:
        press(page, key)
        expect(page.locator(f"#{id}")).to_be_focused()
    press(page, "Enter")
    catch_up(page, 1)
    assert list(server.record(table).moves) == [dnup.Take(2)]
    expect(page.locator("#card-0")).to_be_focused()


def test_a_key_that_makes_no_move_gives_the_reason(server, sit):
    table, page = sit(position(["3/4 5/1 8/1 8/5", "2/4 2/5"], table={(0, 0): "5/7"}, zone=1))
    view = server.record(table).state.view(0)
    for keys, move in [("5a", "add 5/1 to 0"), ("3a", "add 3/4 to 0"), ("t", "take 0")]:
        with pytest.raises(dnup.IllegalMoveError) as refusal:
            view.check(dnup.parse_move(move))
        press(page, *keys)
        assert status(page) == refusal.value.describe(NAMES[:2])
    press(page, "8", "a")
    assert status(page) == "Pick one card to add."
    page.click("#open-help")
    assert {"A", "T", "R"} <= set(texts(page, "kbd"))


def test_enter_after_the_bead_bets(server, sit):
    table, page = sit(luz.new_game(3, seed=1))
    for key, bet in [("1", 1), ("0", 10), ("0", 0), ("1", 1), ("1", 1)]:
        press(page, key)
        assert page.text_content("#play") == f"Bet {bet}"
    press(page, "2", "+")
    assert status(page) == "This pays 5 if you win 2 tricks, or one more."
    page.press("#safety", "Space")
    press(page, "Enter")
    catch_up(page, 1)
    assert list(server.record(table).moves) == [luz.Bet(2)]


def test_two_players_are_told_the_zone(sit):
    state = position(["8/1 8/5", "2/4 2/5"], table={(0, 0): "3/4", (1, 1): "6/7 6/1"}, zone=1)
    _, page = sit(state)
    assert status(page).startswith("Your turn in zone b:")
    expect(page.locator(".zone:has(.card) small")).to_have_text(["Zone b", "Zone a"])
    press(page, "8")
    assert status(page) == "Play 8/1 8/5 in zone b?"
    press(page, "h")
    expect(page.locator("#status")).to_contain_text("Hint: Play 8/1 8/5.")
    by_mouse(page, ["rotate"])
    catch_up(page, 1)
    assert status(page).endswith("Bo is to move in zone a.")


def test_the_log_keeps_its_place_and_help_opens_at_its_top(server, sit):
    record = played_out(luz.new_game(3, seed=1))
    table, page = sit(record.start, moves=record.moves[:15], viewport={"width": 360, "height": 560})
    log = page.locator("#log")
    make_moves(server, table, record.moves[15:16])
    catch_up(page, 16)
    assert log.evaluate("log => log.scrollHeight - log.scrollTop - log.clientHeight") < 2
    log.evaluate("log => log.scrollTop = 30")
    make_moves(server, table, record.moves[16:17])
    catch_up(page, 17)
    assert log.evaluate("log => log.scrollTop") == 30

    page.click("#open-help")
    expect(page.locator("#help h2")).to_be_in_viewport(ratio=1)
    expect(page.locator("#help button")).not_to_be_in_viewport()
    expect(page.locator("#help")).to_contain_text("A trick is one card from each player")


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_round_s_result_lies_on_its_last_board_and_can_be_seen_again(server, sit, game):
    record = played_out(game.new_game(3, seed=1))
    states = list(record.states())
    last = next(turn for turn, state in enumerate(states) if state.round == 2) - 1
    table, page = sit(states[last])
    make_moves(server, table, [record.moves[last]])
    expect(page.locator("#result[open] h2")).to_have_text("Round 1 is over")
    result = page.text_content("#result table")

    events = list(record.events())[last]
    ending = next(event for event in events if isinstance(event, dnup.RoundEnded))
    for seat, score in enumerate(ending.scores):
        assert texts(page, f"#seat-{seat} .score")[0].split()[0] == str(score)
    if game is dnup:
        assert texts(page, ".note").count("out") == 2
    else:
        assert texts(page, "#seat-1 .tally") == [
            f"bet {str(ending.bets[1]).split()[1]}, won {ending.tricks_won[1]}"
        ]
        assert texts(page, ".last .name") == [NAMES[events[1].seat]]
        assert page.locator("#board .card").count() == 3
    assert not page.locator(".to-move").count()
    assert page.text_content("#result p").startswith("Last trick: ") == (game is luz)

    page.reload()
    catch_up(page, 1)
    page.click("#open-scores")
    expect(page.locator("#result[open] table")).to_have_text(result)


def test_the_scores_are_the_standing_now(sit):
    record = played_out(dnup.new_game(4, seed=1))
    states = list(record.states())
    start = next(turn for turn, state in enumerate(states) if state.round == 2)
    out = next(turn for turn, state in enumerate(states) if sum(state.scores) == 5)
    _, page = sit(states[start - 1], moves=record.moves[start - 1 : out])

    def totals():
        names, scores = (texts(page, f"#result tbody {cell}") for cell in ("th", "td:last-child"))
        return tuple(int(scores[names.index(name)]) for name in NAMES[:4])

    page.click("#open-scores")
    assert totals() == states[out].scores
    for tab, turn in [("1", start), ("now", out)]:
        page.click(f"#round-{tab}")
        assert totals() == states[turn].scores


def tied_ending(is_settled_by_points):
    """Return the position before the last card of a tied game of LUZ, with that card's move."""
    for seed in range(1000):
        state = luz.new_game(4, seed=seed)
        while not state.is_over:
            before, move = state, state.legal_moves()[-1]
            state, events = state.step(move)
        points = [
            p for seat, p in enumerate(events[-2].points) if state.scores[seat] == max(state.scores)
        ]
        if len(points) == 2 and (points[0] != points[1]) == is_settled_by_points:
            return before, move
    raise AssertionError("no game was tied")


@pytest.mark.parametrize(
    ("is_settled_by_points", "reason"),
    [(True, "the best score in the last round"), (False, "the first-player card")],
)
def test_a_tie_in_luz_is_explained(server, sit, is_settled_by_points, reason):
    state, move = tied_ending(is_settled_by_points)
    table, page = sit(state)
    expect(page.locator(f"#seat-{state.first} .first")).to_be_visible()
    assert page.locator(".first").count() == 1
    make_moves(server, table, [move])
    expect(page.locator("#result[open] p")).to_contain_text(reason)
    assert f"{NAMES[state.apply(move).winner]} wins" in page.text_content("#result p")


def test_a_closed_table_offers_no_move(server, sit):
    table, page = sit(position(HANDS, table={(1, 0): "5/7"}))
    server.http.request("DELETE", server.link(table), json={"key": table["key"]})
    expect(page.locator("#status")).to_contain_text("There is no such table")
    by_mouse(page, ["card-1"])
    press(page, "5", "Escape")
    assert texts(page, "#controls > *, .actions > *") == ["Go to your tables"]
    assert "There is no such table" in page.text_content("#status")


def test_a_rematch_brings_everyone_along(server, sit, visit, reviews):
    state, moves = before_the_end(dnup.new_game(3, seed=1))
    table, ada = sit(state, moves=moves)
    bo, cy, spectator = (visit(server.link(table, seat)) for seat in (1, 2, None))
    for page in (bo, cy, spectator):
        catch_up(page, 1)
    cy.click("#replay")
    expect(cy.locator("#slider")).to_be_visible()

    ada.click("#rematch")
    cy.get_by_role("link", name="Join rematch").click()  # Nobody is pulled out of a replay.
    rematch = table | {"id": server.http.get(f"{server.link(table)}/summary").json()["rematch"]}
    for seat, page in [(0, ada), (1, bo), (2, cy), (None, spectator)]:
        page.wait_for_url(server.link(rematch, seat))
        catch_up(page, 0)

    expect(ada.locator("#notice")).to_be_empty()
    for page in (bo, spectator):
        expect(page.locator("#notice p")).to_have_text("Ada asked for a rematch. See the last game")
    bo.reload()
    catch_up(bo, 0)
    expect(bo.locator("#notice")).to_be_empty()
    bo.get_by_role("link", name="See the last game").click()
    expect(bo.locator("#replay")).to_be_visible()
    expect(bo.get_by_role("link", name="Join rematch")).to_be_visible()


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_replay_steps_both_ways_with_all_hands_and_the_mistakes(server, sit, reviews, game):
    state, moves = before_the_end(game.new_game(3, seed=1), 6)
    table, page = sit(state, moves=moves)
    states, final = list(server.record(table).states()), page.inner_html("#board")
    page.click("#replay")
    expect(page.locator("#progress")).to_have_text("2 mistakes")
    assert page.locator("#log .mistake").count() == page.locator(".track i").count() == 2

    for step, key in [(1, "ArrowRight"), (2, "Enter"), (1, "ArrowLeft"), (6, "End"), (0, "Home")]:
        press(page, key)
        expect(page.locator("#board")).to_have_attribute("data-step", str(step))
        for seat, hand in enumerate(states[step].hands):
            values = [str(card.value if game is luz else card).partition("/")[0] for card in hand]
            assert texts(page, f"#seat-{seat} .hand :is(.up, .value)") == values
    for number in (2, 5, 2):
        page.click("#mistake")
        assert status(page).startswith(f"Move {number} of 6: ")
        assert "A mistake: about 25% to win. Better, with about 50%: " in status(page)
        expect(page.locator("#board")).to_have_attribute("data-step", str(number))
    page.click("#leave")
    assert page.inner_html("#board") == final
    assert page.url == server.link(table, 0)


def test_a_replay_shows_the_move_that_it_names_and_keeps_its_place(sit, reviews):
    state, moves = before_the_end(luz.new_game(3, seed=1), 6)
    _, page = sit(state, moves=moves)
    page.click("#replay")
    page.click("#forward", click_count=3)
    won = list(played_out(state).events())[2][1]
    assert status(page).startswith("Move 3 of 6: ")
    assert texts(page, ".trick .value") == [str(card.value) for card in won.cards]
    assert texts(page, ".place.winner .name") == [NAMES[won.seat]]
    page.reload()
    expect(page.locator("#status")).to_contain_text("Move 3 of 6")
    page.select_option(".language", "fr")
    expect(page.locator("#status")).to_contain_text("Coup 3 sur 6")
    page.click("#mistake")
    before = list(played_out(state).states())[4]
    best = before.legal_moves()[0]
    value = before.step(best)[1][0].card.value
    expect(page.locator("#status")).to_contain_text(f"{best.describe(language='fr')} ({value}).")
    phrases = page.evaluate("""import("/static/words.js").then(({ roughly, percent }) =>
        [...[0, 0.004, 0.5, 0.996].map(roughly), percent(0.996)].join().replace(/\\s/g, " "))""")
    assert phrases == "moins de 1 %,moins de 1 %,environ 50 %,plus de 99 %,>99 %"


def test_a_seat_downloads_what_it_saw_and_then_the_whole_record(server, sit):
    def download(button):
        with page.expect_download() as started:
            page.click(button)
        return started.value.path()

    state, moves = before_the_end(luz.new_game(3, seed=1), 4)
    table, page = sit(state, moves=moves[:1], names=["Zoë", "Bo", "Cy"])
    assert not page.locator("#record, #replay, #rematch").count()
    assert dnup.load_seat(download("#download")) == server.record(table).seen_by(0)
    make_moves(server, table, moves[1:])
    page.get_by_role("button", name="See the table").click()
    assert dnup.load(download("#record")) == server.record(table)


def test_a_page_speaks_its_browser_s_language_until_another_is_chosen(server, sit):
    table, page = sit(luz.new_game(3, seed=1, first=2), moves=["bet 1"], locale="fr-CH")
    assert page.text_content("#round") == "Donne 1 sur 4, atout ★"
    for key, tricks in [("0", "0 pli"), ("2", "2 plis")]:
        press(page, key)
        assert status(page).endswith(f"exactement {tricks}.")
    assert texts(page, "#log li:not(.opening)") == [
        next(server.record(table).events())[0].describe(NAMES, language="fr")
    ]

    page.select_option(".language", "de")
    expect(page.locator("#round")).to_have_text("Runde 1 von 4, Trumpf ★")
    for key, tricks in [("0", "0 Stiche"), ("1", "1 Stich")]:
        press(page, key)
        assert f"genau {tricks} machst" in status(page)
    page.click("#lobby")
    expect(page.locator("h1")).to_have_text("Tisch eröffnen")
    assert page.get_attribute("html", "lang") == "de"
