"""The bots on offer, and the option ``--bot``."""

import shlex
import signal
import sys
from random import Random

import pytest

import dnup
from dnup import luz
from dnup.bots import _program
from tests.bots.programs import alive, program
from tests.web.support import PATIENCE, command, serving

from examples.web import games, own_bots  # isort: skip

pytestmark = pytest.mark.full

PROGRAM = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        if message["game"] != "luz":
            sys.exit("LUZ only")
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "choose":
        move = message["view"]["legal_moves"][-1]
        print(json.dumps({"type": "move", "id": message["id"], "move": move}), flush=True)
"""


class Spinner:
    def __call__(self, view, rng):
        return dnup.Rotate()


@pytest.fixture(autouse=True)
def only_the_usual_bots_afterwards():
    usual = dict(games.BOTS)
    yield
    games.BOTS.clear()
    games.BOTS.update(usual)
    games.OWN.clear()


def test_a_bot_and_a_program_are_offered_for_the_games_that_they_play(server):
    assert "plays dnup.\n" in own_bots.add_bot(f"spin={__name__}:Spinner")
    assert "plays LUZ.\n" in own_bots.add_bot(
        f"last=exec:{shlex.join([sys.executable, '-c', PROGRAM])}"
    )
    offered = server.http.get("/options").json()["games"]
    assert set(offered["dnup"]["bots"]) ^ set(offered["luz"]["bots"]) == {"spin", "last"}

    for bot in ("spin", "exec:true", f"{__name__}:Spinner"):
        seats = [{"name": name, "bot": bot} for name in "ABC"]
        response = server.http.post("/tables", json={"game": "luz", "seats": seats})
        assert response.status_code == 400 and "The bots are" in response.json()["text"]

    table = server.set_table("luz", ["last", "random", "random"])
    server.join(table).wait_for(lambda message: message["view"]["is_over"])
    assert str(server.record(table).moves[0]) == "bet 10+"
    assert not any(b"import" in content for content in server.files().values())


def bold(view, rng):
    """Bets 3, however few cards it holds."""
    return view.legal_moves()[0] if all(view.bets) else luz.Bet(3)


def test_a_bot_that_cannot_play_the_house_rules_is_refused(server):
    own_bots.add_bot(f"bold={__name__}:bold")
    seats = [{"name": name, "bot": "bold"} for name in "ABC"]
    wish = {"game": "luz", "seats": seats, "rules": {"hand_size": 2}}
    response = server.http.post("/tables", json=wish)
    assert response.json()["text"] == "The bot bold cannot play by these rules."
    assert response.status_code == 400 and server.files() == {}
    server.set_table("luz", ["bold"] * 3, rules={"hand_size": 3, "rounds": 1})
    own_bots.add_bot("any=dnup.bots:RandomBot")  # Its trial is longer than this whole game.
    server.set_table("luz", ["any"] * 3, rules={"hand_size": 1, "rounds": 1})


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("my_module:bot", "write NAME="),
        ("two words=os:getcwd", "write NAME="),
        ("search=os:getcwd", "called search already"),
        ("x=no_such_module:bot", "No module named 'no_such_module'"),
        ("x=os:sep", "a bot is called as"),
        ("x=os:getcwd", "x plays no game here"),
        ("x=exec:", "cannot load exec:"),
        ("x=exec:'", "No closing quotation"),
        ("x=exec:./no-such-program", "no-such-program"),
    ],
)
def test_a_bad_bot_is_refused_with_the_cause(option, words):
    usual = dict(games.BOTS)
    with pytest.raises(ValueError, match=words):
        own_bots.add_bot(option)
    assert usual == games.BOTS


def test_a_table_waits_for_a_bot_that_was_not_given_this_time(tmp_path, caplog):
    own_bots.add_bot(f"spin={__name__}:Spinner")
    with serving(tmp_path) as server:
        table = server.set_table("dnup", [None, "spin"])
    bot, saved = games.BOTS.pop("spin"), server.files()
    with serving(tmp_path) as server:
        assert "--bot spin=" in server.join(table, 0).first["text"]
        assert "--bot spin=" in caplog.text and table["id"] in caplog.text
    assert server.files() == saved

    games.BOTS["spin"] = bot
    with serving(tmp_path) as server:
        player = server.join(table, 0)
        player.wait_for(lambda message: message["view"]["legal_moves"])
        assert player.move()["type"] == "update"


def test_a_stopping_server_does_not_wait_for_a_program_to_exit(tmp_path, monkeypatch):
    monkeypatch.setattr(_program, "GRACE", 0.01)
    slow = program("saves after a minute", tmp_path, start_seconds=100)
    monkeypatch.setitem(games.BOTS, "slow", slow)
    with serving(tmp_path / "saves") as server:
        assert server.join(server.set_table("luz", ["slow", None, None])).receive()["turn"] == 1
    assert not alive(tmp_path) and not (tmp_path / "saved").exists()


def test_ctrl_c_prints_the_command_that_brings_the_links_back(tmp_path):
    folder, bot = tmp_path / "my games", "mine=dnup.bots:RandomBot"
    with command(folder, "--bot", bot) as server:
        table = server.set_table("dnup", [None, "mine"])
        assert "neural" not in server.http.get("/options").json()["bots"]  # It has no Numba.
        server.process.send_signal(signal.SIGINT)
        server.process.wait(PATIENCE)
        said = server.process.stdout.read()
    assert "The bot mine plays dnup and LUZ." in said and "--host 0.0.0.0" in said
    words = shlex.split(said.splitlines()[-1])
    assert words[:3] == ["python", "-m", "examples.web"]
    with command(tmp_path / "elsewhere", *words[3:]) as again:
        assert again.url == server.url and again.join(table, 0).first["type"] == "welcome"


def test_neural_plays_with_the_fast_extra(server):
    pytest.importorskip("numba")
    games.BOTS["neural"](luz.new_game(3).view(0), Random(0))  # However long it takes to compile.
    spectator = server.join(server.set_table("luz", ["neural", None, None]))
    assert spectator.receive()["turn"] == 1
    table = server.set_table("luz", ["neural"] * 3, rules={"hand_size": 4, "trump": None})
    server.join(table).wait_for(lambda message: message["is_over"])
