"""The record, the replay and the rematch, none of which gives anything away before the end."""

import json
from unittest.mock import Mock

import pytest

import dnup
from dnup import bots, luz
from tests.web.browsing import before_the_end, make_moves, played_out, start_from
from tests.web.support import serving

from examples.web import limits, outgoing  # isort: skip
from examples.web.table import Table  # isort: skip

pytestmark = pytest.mark.full


@pytest.fixture(params=[dnup, luz])
def ending(request, server, monkeypatch):
    """A table three moves from its end, and those moves."""
    state, moves = before_the_end(request.param.new_game(3, seed=1), 3)
    with monkeypatch.context() as patch:
        start_from(patch, state)
        return server.set_table(request.param.__name__.rpartition(".")[2], [None] * 3), moves


def test_until_the_last_move_a_seat_gets_only_its_own_record(server, ending, tmp_path):
    table, moves = ending
    make_moves(server, table, moves[:-1])
    player, spectator, saved = server.join(table, 1), server.join(table), server.files()
    for client, type in [
        (player, "replay"),
        (player, "rematch"),
        (spectator, "replay"),
        (spectator, "record"),
    ]:
        assert client.ask(type=type)["reason"] == "not_over"
    (tmp_path / "seat.txt").write_text(player.ask(type="record")["text"], encoding="utf-8")
    assert dnup.load_seat(tmp_path / "seat.txt") == server.record(table).seen_by(1)
    assert server.files() == saved

    make_moves(server, table, moves[-1:])
    (tmp_path / "all.txt").write_text(
        server.join(table).ask(type="record")["text"], encoding="utf-8"
    )
    assert dnup.load(tmp_path / "all.txt") == server.record(table)


def test_a_replay_has_every_hand_and_the_library_s_analysis(server, ending, monkeypatch):
    monkeypatch.setattr(limits, "REVIEW_PLAYOUTS", 20)
    monkeypatch.setattr("dnup.bots._search.has_kernel", lambda: False)  # Nothing has to compile.
    table, moves = ending
    make_moves(server, table, moves)
    record, first = server.record(table), server.join(table)
    expected = list(bots.analyze(record, playouts=20))
    steps = first.ask(type="replay")["steps"]
    assert [step["hands"] for step in steps] == [
        [list(map(str, hand)) for hand in state.hands] for state in record.states()
    ]
    reviews = [first.receive() for _ in moves]
    assert [(r["turn"], r["chance"], r["best"], r["is_mistake"]) for r in reviews] == [
        (turn, review.value, dnup.to_data(review.best), review.is_mistake)
        for turn, review in enumerate(expected)
    ]
    assert server.join(table, 0).ask(type="replay")["reviews"] == reviews


@pytest.mark.parametrize(
    ("rules", "players"),
    [(dnup.Rules(), 2), (dnup.Rules(), 4), (luz.Rules(), 3), (luz.Rules(hand_size=1), 5)],
)
def test_a_replay_has_each_round_s_last_position_and_then_the_deal(rules, players):
    record = played_out(dnup.game_of(rules).new_game(players, seed=1, rules=rules))
    table = Table("id", "key", (), record)
    steps = outgoing.steps(table, "en")
    assert len(steps) == len(record.moves) + record.state.round > len(record.moves) + 1
    for step in steps:
        sizes = step["view"].get("hand_sizes") or list(map(len, step["view"]["colors"]))
        assert list(map(len, step["hands"])) == sizes
        for event in step["events"]:
            if event["type"] in ("round_ended", "round_started"):
                assert step["view"]["round"] == event["round"]
                assert (0 in sizes) == (event["type"] == "round_ended")


def test_a_replay_is_made_once_for_each_language(server, ending, reviews, monkeypatch):
    monkeypatch.setattr(outgoing, "steps", make_steps := Mock(wraps=outgoing.steps))
    table, moves = ending
    make_moves(server, table, moves)
    english, french, again = (
        server.join(table, language=language).ask(type="replay")["steps"]
        for language in ("en", "fr", "en")
    )
    assert english == again != french
    assert make_steps.call_count == 2


def test_a_game_has_one_rematch_which_outlasts_a_restart(server, ending):
    table, moves = ending
    make_moves(server, table, moves)
    assert server.join(table).ask(type="rematch")["reason"] == "spectator"
    watcher, asker = server.join(table, page="w"), server.join(table, 2)
    news = asker.ask(type="rematch")
    assert news == watcher.receive() and news["by"] == 2
    assert server.join(table, 0).ask(type="rematch")["id"] == news["id"]

    with serving(server.folder) as restarted:
        assert restarted.join(table, 1, page="p").receive() == news | {"by": None}
        rematch = table | {"id": news["id"]}
        welcome = restarted.join(rematch, 1).first
        assert (welcome["seat"], welcome["turn"], welcome["seats"]) == (1, 0, asker.first["seats"])
        assert restarted.record(rematch).state.seed != restarted.record(table).state.seed
    assert len(list(server.folder.iterdir())) == 2


@pytest.mark.parametrize("closed", [[1], [0], [0, 1], [1, 2]])
@pytest.mark.parametrize("is_old_save", [False, True])
def test_every_link_of_a_series_leads_to_the_game_in_play(server, monkeypatch, closed, is_old_save):
    state, moves = before_the_end(dnup.new_game(3, seed=1))
    start_from(monkeypatch, state)
    series = [server.set_table("dnup", [None] * 3)]
    for _ in range(3):
        make_moves(server, series[-1], moves)
        series.append(series[0] | {"id": server.join(series[-1], 0).ask(type="rematch")["id"]})
    for path in server.folder.glob("*/seats.json") if is_old_save else ():
        saved = json.loads(path.read_text())
        path.write_text(json.dumps({key: saved[key] for key in ("key", "seats", "follows")}))

    with serving(server.folder) as restarted:
        http, in_play = restarted.http, series[-1]["id"]
        summaries = [http.get(f"/tables/{table['id']}/summary").json() for table in series]
        assert [summary["number"] for summary in summaries] == [1, 2, 3, 4]
        for index in closed:
            http.request("DELETE", restarted.link(series[index]), json={"key": series[0]["key"]})
        for index, table in enumerate(series[:-1]):
            guest = restarted.join(table, 1)
            if index in closed:
                assert (guest.first["reason"], guest.first["rematch"]) == ("no_table", in_play)
            else:
                assert guest.ask(type="rematch")["id"] == in_play
        assert restarted.join({"id": "unknown"}, token="a guess").first["rematch"] is None
    assert len(list(server.folder.iterdir())) == 4


def test_a_full_server_refuses_a_rematch(server, ending, monkeypatch):
    table, moves = ending
    make_moves(server, table, moves)
    monkeypatch.setattr(limits, "TABLES", 1)
    assert server.join(table, 0).ask(type="rematch")["reason"] == "full"
