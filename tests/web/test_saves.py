"""Nothing is lost: not to a kill, a full disk or a damaged file."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT
from tests.web.support import command, full_disk, serving

from examples.web import room  # isort: skip

pytestmark = pytest.mark.full


def test_a_folder_is_one_server_s_and_after_a_kill_every_link_leads_to_the_same_game(tmp_path):
    def play_on(client, moves):
        for _ in range(moves):
            client.wait_for(lambda message: message["view"]["legal_moves"])
            assert client.move(client.ask(type="hint", turn=client.latest["turn"])["move"])["turn"]
        client.wait_for(lambda message: message["view"]["legal_moves"])

    with command(tmp_path) as server:
        tables = [
            server.set_table("dnup", [None, "search"], ['Zoë "Z"', "<b>"]),
            server.set_table("luz", [None, "heuristic", "random"]),
        ]
        for table in tables:
            play_on(server.join(table, 0), 1)
        before = [server.join(table, 0).first for table in tables]
        line = [sys.executable, "-m", "examples.web", "--port", "0", "--saves", tmp_path]
        done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and done.stderr.startswith("Another server keeps its games there")
    with command(tmp_path) as server:
        clients = [server.join(table, 0) for table in tables]
        assert [client.first for client in clients] == before
        assert [client.move()["type"] for client in clients] == ["update"] * 2


def test_a_move_that_cannot_be_saved_is_not_made(server, monkeypatch):
    table = server.set_table("luz", [None] * 3)
    mover, saved = server.join(table, 0), server.files()
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        assert mover.move()["reason"] == "not_saved"
        wish = {"game": "dnup", "seats": [{"name": "A"}, {"name": "B"}]}
        assert server.http.post("/tables", json=wish).json()["reason"] == "not_saved"
    assert server.files() == saved and len(list(server.folder.iterdir())) == 1
    assert server.join(table, 0).first == mover.first
    assert mover.move()["turn"] == 1


def test_a_bot_plays_on_once_the_disk_has_room_again(server, monkeypatch):
    monkeypatch.setattr(room, "RETRY_PAUSE", 0.01)
    table = server.set_table("luz", ["random", None, None])
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        spectator = server.join(table)
        assert spectator.receive()["reason"] == "not_saved"
    spectator.wait_for(lambda message: message["turn"] == 1)
    assert len(server.record(table).moves) == 1


def test_unreadable_saves_are_reported_and_left_alone(tmp_path, caplog):
    seat = b'{"bot": "random", "token": null}'
    damage = [
        ("record.json", b'{"version": '),
        ("record.json", None),
        ("openings.json", b"[{"),
        ("openings.json", b'[{"seat": 7, "after": 0, "by_host": false, "browser": null}]'),
        ("seats.json", b"\xff"),
        ("seats.json", b"[]"),
        ("seats.json", b'{"key": "k", "seats": []}'),
        ("seats.json", b'{"key": 1, "seats": [%s, %s]}' % (seat, seat)),
        ("seats.json", b'{"key": "k", "seats": [%s, {"bot": "gone", "token": null}]}' % seat),
    ]
    with serving(tmp_path) as server:
        sound, *damaged = (server.set_table("dnup", [None] * 2) for _ in range(len(damage) + 1))
    for table, (name, content) in zip(damaged, damage, strict=True):
        path = tmp_path / table["id"] / name
        path.write_bytes(content) if content else path.unlink()
    (tmp_path / "notes.txt").write_text("mine")
    saved = server.files()

    with serving(tmp_path) as server:
        assert server.join(sound).first["type"] == "welcome"
        for table in damaged:
            assert server.join(table, 0).first["reason"] == "no_table"
            assert table["id"] in caplog.text
    assert server.files() == saved


def test_the_command_explains_a_port_in_use_and_a_bad_folder(server, tmp_path):
    (tmp_path / "file").touch()
    for port, advice in [(server.url.rpartition(":")[2], "--port"), ("0", "--saves")]:
        line = [sys.executable, "-m", "examples.web", "--port", port, "--saves", tmp_path / "file"]
        done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=60)
        assert done.returncode == 1 and advice in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3"])
def test_tables_saved_by_each_release_open_with_their_links(tmp_path, release):
    """Each sample was made by its release, and never changes. It keeps what seat 0 was sent."""

    def without_words(welcome):
        return welcome | {"events": [event | {"text": ""} for event in welcome["events"]]}

    shutil.copytree(ROOT / "tests" / "web" / f"saves-{release}", tmp_path, dirs_exist_ok=True)
    tables = json.loads((tmp_path / "links.json").read_text(encoding="utf-8"))
    with serving(tmp_path) as server:
        assert server.join(tables.pop("closed"), 0).first["reason"] == "no_table"
        for label, table in tables.items():
            then, now = without_words(table["welcome"]), without_words(server.join(table, 0).first)
            now["view"] = {key: now["view"][key] for key in then["view"]}
            assert {key: now[key] for key in then} == then
            mover = server.join(table, 0 if "finished" in label else then["view"]["to_move"])
            answer = mover.ask(type="rematch") if "finished" in label else mover.move()
            assert answer["type"] != "refused"
            closing = server.http.request("DELETE", server.link(table), json={"key": table["key"]})
            assert closing.status_code == 204
