"""Driving the pages in Chromium, in ways that do not depend on how fast the machine is."""

from functools import cache
from random import Random

import pytest

import dnup
from dnup import bots, luz
from tests.web.support import PATIENCE, deal_with

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=PATIENCE * 1000)

DESKTOP = {"width": 1024, "height": 720}
PHONE = {"width": 360, "height": 740}

# The seconds of the page's watch on its line pass only when a test says so. settle() returns
# once the server has answered all that the page has sent, and the page has sent no more.
HOOKS = """
const watches = new Map();
window.setInterval = (watch) => watches.set(watch, watch) && watch;
window.clearInterval = (watch) => watches.delete(watch);
window.wait = (seconds) => { while (seconds--) [...watches.values()].forEach((each) => each()); };

const send = WebSocket.prototype.send;
let line, sent = 0;
WebSocket.prototype.send = function (text) { line = this; sent++; send.call(this, text); };
window.settle = async () => {
  for (let seen; seen !== sent; ) {
    seen = sent;
    await new Promise((done) => {
      line.addEventListener("message", ({ data }) => JSON.parse(data).type === "pong" && done());
      send.call(line, '{"type": "ping"}');
    });
  }
};
"""


def open_page(browser, link, errors, viewport=DESKTOP, motion="reduce", locale="en-GB"):
    """Open a page, and note in ``errors`` when it throws or breaks its content policy."""
    page = browser.new_page(viewport=viewport, reduced_motion=motion, locale=locale)
    page.set_default_timeout(PATIENCE * 1000)
    page.add_init_script(f"{{{HOOKS}}}")
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda note: "Policy" in note.text and errors.append(note.text))
    page.goto(link)
    return page


def start_from(monkeypatch, state):
    deal_with(monkeypatch, dnup.game_of(state).name, lambda players, rules: state)


def make_moves(server, table, moves):
    """Make moves for whichever seats are to move, each from one page of its own."""
    record = server.record(table)
    clients, state, turn = {}, record.state, len(record.moves)
    for move in moves:
        seat = state.to_move
        client = clients[seat] = clients.get(seat) or server.join(table, seat, page="mover")
        client.wait_for(lambda message, turn=turn: message["turn"] == turn)
        client.send(type="move", turn=turn, move=str(move))
        turn += 1
        client.wait_for(lambda message, turn=turn: message["turn"] == turn)
        state = state.apply(dnup.game_of(state).parse_move(str(move)))


def before_the_end(state, moves=1):
    """Return a position so many moves before a game's end, and those moves."""
    record = played_out(state)
    return list(record.states())[-moves - 1], record.moves[-moves:]


@cache
def played_out(state):
    """Return the record of a game that the heuristic bot plays from a position."""
    record, rng = dnup.Record(state), Random(0)
    while not record.state.is_over:
        record = record.apply(bots.HeuristicBot()(record.state.view(record.state.to_move), rng))
    return record


def status(page):
    """Return the status line once it has settled."""
    page.evaluate("settle()")
    return page.text_content("#status")


def catch_up(page, turn):
    """Wait until a page shows a turn, going on from each round's result, and count those."""
    results = 0
    while True:
        page.locator(f"[data-turn='{turn}'], #result[open]").first.wait_for()
        if page.get_attribute("#board", "data-turn") == str(turn):
            return results
        results += 1
        page.keyboard.press("Enter")


def controls_for(view, move):
    """Return the ids of what to press for a move, in order."""
    match move:
        case dnup.Play(cards):
            places = [view.hand.index(card) + cards[:i].count(card) for i, card in enumerate(cards)]
            return [*(f"card-{place}" for place in places), "play"]
        case dnup.Add(card, seat, zone):
            return [f"card-{view.hand.index(card)}", f"add-{seat}-{zone}"]
        case dnup.Take(seat, zone):
            return [f"take-{seat}-{zone}"]
        case dnup.Rotate():
            return ["rotate"]
        case luz.Bet(tricks, safety):
            return [f"bet-{tricks}", *["safety"] * safety, "play"]
        case luz.Play(color, place):
            return [f"card-{view.colors[view.seat].index(color) + place}", "play"]


def by_mouse(page, ids):
    for id in ids:
        page.click(f"#{id}", force=True)


def by_keys(page, ids):
    for id in ids:
        if id == "play":
            page.keyboard.press("Enter")
        else:
            page.press(f"#{id}", "Space")
