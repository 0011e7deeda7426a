"""Servers on loopback, and clients that speak to them as the pages do."""

import asyncio
import contextlib
import errno
import json
import shutil
import socket
import subprocess
import sys
import threading
import types

import attrs
import pytest

import dnup
from tests.helpers import ROOT

httpx = pytest.importorskip("httpx")
uvicorn = pytest.importorskip("uvicorn")
sockets = pytest.importorskip("websockets.sync.client")
pytest.importorskip("fastapi")
pytest.importorskip("babel")

from examples.web.app import create_app  # noqa: E402
from examples.web.saves import Saves  # noqa: E402

NAMES = ["Ada", "Bo", "Cy", "Di", "Eli"]
PATIENCE = 60

# Uvicorn naps for a tenth of a second at a time, which is longer than most of these tests take.
uvicorn.server.asyncio = types.SimpleNamespace(
    **vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 10)}
)


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def deal_with(monkeypatch, game, new_game):
    """Have the server start a game's tables with another function."""
    real = dnup.game_of
    changed = attrs.evolve(dnup.GAMES[game], new_game=new_game)
    monkeypatch.setattr(dnup, "game_of", lambda v: changed if real(v).name == game else real(v))


class Client:
    """One socket. ``frames`` keeps all that it was sent, and ``latest`` the last view's message."""

    def __init__(self, socket, **join):
        self.socket, self.frames, self.latest = socket, [], None
        self.first = self.ask(**join)

    def receive(self):
        self.frames.append(self.socket.recv(PATIENCE))
        message = json.loads(self.frames[-1])
        if "view" in message:
            self.latest = message
        return message

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def ask(self, **message):
        self.send(**message)
        return self.receive()

    def move(self, move=None, type="move"):
        move = move or self.latest["view"]["legal_moves"][0]
        return self.ask(type=type, turn=self.latest["turn"], move=move)

    def wait_for(self, condition):
        while not condition(self.latest):
            self.receive()


class Server:
    def __init__(self, url, folder, stack):
        self.url, self.folder, self.stack = url, folder, stack
        self.http = stack.enter_context(httpx.Client(base_url=url, trust_env=False, verify=False))

    def set_table(self, game, bots, names=NAMES, **more):
        seats = [{"name": name, "bot": bot} for name, bot in zip(names, bots, strict=False)]
        response = self.http.post("/tables", json={"game": game, "seats": seats, **more})
        assert response.status_code == 201, response.text
        return response.json()

    def link(self, table, seat=None):
        token = "" if seat is None else f"#{table['tokens'][seat]}"
        return f"{self.url}/tables/{table['id']}{token}"

    def join(self, table, seat=None, token=None, **more):
        address = self.link(table).replace("http", "ws", 1)
        socket = self.stack.enter_context(sockets.connect(address, proxy=None, max_queue=None))
        return Client(socket, token=token if seat is None else table["tokens"][seat], **more)

    def record(self, table):
        return dnup.load(self.folder / table["id"] / "record.json")

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}


@contextlib.contextmanager
def serving(folder, pace=0, port=0):
    """Run a server on a thread, where a test can patch it."""
    app = create_app(Saves(folder), pace)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
    with socket.create_server(("127.0.0.1", port)) as listener, contextlib.ExitStack() as stack:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        yield Server(f"http://127.0.0.1:{listener.getsockname()[1]}", folder, stack)


@contextlib.contextmanager
def command(folder, *options):
    """Run the server as a program, and kill it in the end with no chance to tidy up."""
    # As with the web extra alone, there is no Numba, and so no wait for it to compile.
    start = (
        "import sys; sys.modules.update(numba=None); import examples.web.__main__ as m; m.main()"
    )
    line = [sys.executable, "-c", start, "--port=0", f"--saves={folder}", "--pace=0", *options]
    with contextlib.ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(line, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        )
        try:
            server = Server(process.stdout.readline().split()[1].rstrip("/"), folder, stack)
            server.process = process
            yield server
        finally:
            process.kill()


@contextlib.contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("chromium is not on PATH")
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with (
        playwright.sync_playwright() as driver,
        driver.chromium.launch(executable_path=path, args=quiet) as browser,
    ):
        yield browser
