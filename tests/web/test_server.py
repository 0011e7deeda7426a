"""Setting tables, and what is refused."""

import asyncio
import json
import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import dnup
from dnup import luz
from tests.web.support import PATIENCE, Saves, create_app, serving

from examples.web import games, limits, room  # isort: skip
from examples.web.table import Table  # isort: skip

pytestmark = pytest.mark.full


def seated(server, game="dnup", players=3):
    """Return a table of people, and the clients of the seat to move and of the next."""
    table = server.set_table(game, [None] * players)
    mover = server.record(table).state.to_move
    return table, server.join(table, mover), server.join(table, (mover + 1) % players)


@pytest.mark.parametrize(("game", "players"), [("dnup", 2), ("dnup", 5), ("luz", 5)])
def test_bots_play_to_the_end_while_someone_watches(server, game, players):
    table = server.set_table(game, ["heuristic"] * (players - 1) + ["random"])
    spectator = server.join(table)
    assert spectator.first["turn"] == 0
    spectator.wait_for(lambda message: message["view"]["is_over"])
    assert spectator.latest["view"]["winner"] == server.record(table).state.winner


@pytest.mark.parametrize("game", ["dnup", "luz"])
def test_a_real_table_s_seed_cannot_be_guessed(game):
    rules = dnup.GAMES[game].rules_type()
    seeds = {Table.new(rules, ["A", "B", "C"], [None] * 3).record.state.seed for _ in range(2)}
    assert len(seeds) == 2 and min(seeds) > 2**64


@pytest.mark.parametrize("game", ["dnup", "luz"])
def test_a_refused_move_changes_nothing(server, game):
    table, mover, other = seated(server, game)
    first = mover.latest["view"]["legal_moves"][0]
    saved = server.files()

    assert other.move(first)["reason"] == "not_your_turn"
    assert other.move(first, type="hint")["reason"] == "not_your_turn"
    assert server.join(table).move(first)["reason"] == "spectator"
    assert mover.ask(type="move", turn=1, move=first)["reason"] == "stale"
    assert mover.move("x" * limits.MESSAGE_LENGTH)["reason"] == "too_long"
    assert mover.move("dance")["reason"] == "bad_request"
    assert mover.move({"type": "take", "seat": -1})["reason"] == "bad_request"
    assert mover.ask(type="move", turn="0", move=first)["reason"] == "bad_request"
    assert mover.ask(type="move", turn=0)["reason"] == "bad_request"
    for frame in ["", "{", "[]", "[" * 1000, b"\xff", '{"type":"move","turn":0,"move":NaN}']:
        mover.socket.send(frame)
        assert mover.receive()["reason"] == "bad_request"
        json.loads(mover.frames[-1], parse_constant=pytest.fail)

    assert server.files() == saved
    assert mover.move(first)["turn"] == other.receive()["turn"] == 1


def test_a_move_sent_twice_at_once_counts_once(server):
    table, mover, _ = seated(server, players=2)
    mover.move("rotate")
    seat = mover.latest["view"]["to_move"]  # It has two turns in a row.
    tabs = [server.join(table, seat) for _ in range(2)]
    for tab in tabs:
        tab.socket.send(json.dumps({"type": "move", "turn": 1, "move": "rotate"}))
    for tab in tabs:
        tab.socket.send(json.dumps({"type": "check", "turn": 0, "move": "rotate"}))
        while (tab.receive().get("request") or {}).get("type") != "check":
            pass
    assert len(server.record(table).moves) == 2


def test_an_illegal_move_is_explained_with_names(server):
    table, mover, _ = seated(server)
    name = server.record(table).names[mover.first["seat"] - 1]
    for type in ("check", "move"):
        answer = mover.move(f"take {(mover.first['seat'] - 1) % 3}", type)
        assert answer["reason"] == "no_set"
        assert answer["text"] == f"There is no set in front of {name}."


@pytest.mark.parametrize("token", ["", "wrong", "é", "key", "another table's"])
def test_a_wrong_token_gets_a_refusal_and_no_more(server, token):
    table, another = (server.set_table("dnup", [None, "random"]) for _ in range(2))
    token = {"key": table["key"], "another table's": another["tokens"][0]}.get(token, token)
    client = server.join(table, token=token)
    assert client.first["reason"] == "wrong_token"
    assert list(client.socket) == []


@pytest.mark.parametrize(
    ("game", "seats", "words"),
    [
        ("chess", [{"name": "A"}, {"name": "B"}], "The games are dnup, luz"),
        ("luz", [{"name": "A"}, {"name": "B"}], "LUZ is for 3 to 5 players"),
        ("dnup", [{"name": "A"}, {"name": "B", "bot": "os"}], "The bots are random"),
        ("dnup", [{"name": "A"}, {"name": " A "}], "a name of their own"),
        ("dnup", [{"name": "A"}, {"name": " "}], "at least 1 character"),
        ("dnup", [{"name": "A"}, {"name": "B" * 25}], "at most 24 characters"),
        ("dnup", [{"name": "A"}] * 1000, "at most 2,048"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(server, game, seats, words):
    response = server.http.post("/tables", json={"game": game, "seats": seats})
    assert response.is_client_error and words in response.json()["text"]
    assert server.files() == {}


def test_another_site_s_form_cannot_set_a_table(server):
    wish = json.dumps({"game": "dnup", "seats": [{"name": "A"}, {"name": "B"}]})
    response = server.http.post("/tables", content=wish, headers={"Content-Type": "text/plain"})
    assert response.status_code == 400


def test_a_full_server_takes_a_table_once_its_host_closes_one(server, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 1)
    table, mover, _ = seated(server)
    wish = {"game": "dnup", "seats": [{"name": "A"}, {"name": "B"}]}
    assert server.http.post("/tables", json=wish).json()["reason"] == "full"

    def close(key):
        return server.http.request("DELETE", server.link(table), json={"key": key}).status_code

    assert (close(table["tokens"][0]), close(table["key"]), close(table["key"])) == (403, 204, 404)
    assert list(mover.socket) == []
    assert server.join(table, 0).first["reason"] == "no_table"
    assert server.record(table).names == ("Ada", "Bo", "Cy")
    assert server.http.post("/tables", json=wish).status_code == 201


def test_a_table_stops_at_its_move_limit_with_no_winner(server, monkeypatch):
    monkeypatch.setattr(limits, "MOVES", 4)
    table = server.set_table("dnup", ["random", "random"])
    server.join(table).wait_for(lambda message: message["cut_short"])
    assert len(server.record(table).moves) == 4

    monkeypatch.setattr(limits, "MOVES", 0)
    assert seated(server)[1].move()["reason"] == "move_limit"


def test_spectators_cannot_crowd_out_a_player(server, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 1)
    table = server.set_table("dnup", [None, None])
    answers = [server.join(table, seat).first for seat in (None, None, 0)]
    assert [answer.get("reason") for answer in answers] == [None, "crowded", None]


def test_a_browser_that_falls_far_behind_is_dropped():
    visitor = room.Visitor(seat=0)
    for _ in range(limits.BACKLOG):
        visitor.send({})
    assert not visitor.gone.is_set()
    visitor.send({})
    assert visitor.gone.is_set() and visitor.outbox.qsize() == limits.BACKLOG


def test_thinking_bots_hold_up_no_other_table(server, monkeypatch):
    thinking, done = threading.Semaphore(0), threading.Event()

    def ponder(view, rng):
        thinking.release()
        done.wait(PATIENCE)
        return dnup.Rotate()

    monkeypatch.setitem(games.BOTS, "ponder", ponder)
    try:
        for _ in range(40):  # More than a shared pool of threads would have.
            server.join(server.set_table("dnup", ["ponder"] * 2))
            assert thinking.acquire(timeout=10)
        spectator = server.join(server.set_table("dnup", ["heuristic"] * 2))
        spectator.wait_for(lambda message: message["turn"] >= 5)
        monkeypatch.setattr(limits, "MOVES", 1)
    finally:
        done.set()


def test_a_move_does_not_wait_for_a_hint_and_the_late_hint_is_dropped(server, monkeypatch):
    done, rank = threading.Event(), room.ADVISER.rank
    monkeypatch.setattr(room.ADVISER, "rank", lambda *given: done.wait(PATIENCE) and rank(*given))
    _, mover, other = seated(server)
    mover.socket.send(json.dumps({"type": "hint", "turn": 0}))
    assert mover.move()["turn"] == other.receive()["turn"] == 1
    done.set()
    hint = other.ask(type="hint", turn=1)
    assert other.move(hint["move"])["turn"] == mover.receive()["turn"] == 2


def test_a_bot_that_observes_is_told_every_event(server, monkeypatch):
    seen = []

    class Observer:
        def __call__(self, view, rng):
            return view.legal_moves()[0]

        def observe(self, events):
            seen.extend(events)

    monkeypatch.setitem(games.BOTS, "observer", Observer())
    person = server.join(server.set_table("luz", [None, "observer", None]), 0)
    person.move("bet 2")
    person.wait_for(lambda message: message["turn"] == 2)
    assert [event.bet for event in seen] == [luz.Bet(2), luz.Bet(0)]


def test_a_bot_is_ended_once_by_its_game_s_end_its_table_s_or_the_server_s(tmp_path, monkeypatch):
    ends = queue.Queue()

    class Tidy:
        def __call__(self, view, rng):
            return view.legal_moves()[0]

        def end_game(self):
            ends.put(self)

    monkeypatch.setitem(games.BOTS, "tidy", Tidy())
    monkeypatch.setattr(limits, "MOVES", 1)
    with serving(tmp_path) as server:
        played, closed, _ = (server.set_table("luz", [None, None, "tidy"]) for _ in range(3))
        server.join(played, 0).move()
        first = ends.get(timeout=PATIENCE)
        server.http.request("DELETE", server.link(closed), json={"key": closed["key"]})
        second = ends.get(timeout=PATIENCE)
        assert ends.empty()
    assert len({first, second, ends.get_nowait()}) == 3 and ends.empty()


def test_a_bot_that_fails_to_observe_stops_neither_its_table_nor_a_restart(
    tmp_path, monkeypatch, caplog
):
    class Deaf:
        def __call__(self, view, rng):
            return view.legal_moves()[0]

        def observe(self, events):
            raise ZeroDivisionError

    monkeypatch.setitem(games.BOTS, "deaf", Deaf())
    with serving(tmp_path) as server:
        table = server.set_table("luz", [None, None, "deaf"])
        mover, other = server.join(table, 0), server.join(table, 1)
        assert mover.move()["turn"] == other.receive()["turn"] == 1
    with serving(tmp_path) as server:
        assert server.join(table, 1).first["turn"] == 1
    assert caplog.text.count("The bot in seat 2") == 2


@pytest.mark.parametrize("failure", [OSError, RuntimeError])
def test_a_socket_that_closes_under_a_message_is_no_error(server, failure):
    table = server.set_table("luz", [None] * 3)
    scope = {
        "type": "websocket",
        "path": f"/tables/{table['id']}",
        "headers": [],
        "query_string": b"",
    }
    arriving = [{"type": "websocket.connect"}, {"type": "websocket.receive", "text": "{}"}]
    sent = []

    async def receive():
        return arriving.pop(0) if arriving else await asyncio.Event().wait()

    async def send(message):
        sent.append(message["type"])
        if message["type"] != "websocket.accept":
            raise failure

    app = create_app(Saves(server.folder))
    with ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's event loop.
        pool.submit(asyncio.run, app(scope, receive, send)).result(PATIENCE)
    assert sent[:2] == ["websocket.accept", "websocket.send"]
