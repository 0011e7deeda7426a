"""The wheel plays under Pyodide, which ``.ci/run`` installs from npm into the environment."""

import functools
import http.server
import importlib.metadata
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest

from tests.helpers import ROOT, run_python

pytestmark = pytest.mark.full

HERE = Path(__file__).parent
MODULES = Path(sys.prefix, "node_modules")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder that the manual gathers, made with no network."""
    pytest.importorskip("build")
    if not (MODULES / "pyodide").exists():
        pytest.skip(f"run npm install --prefix {sys.prefix} --no-save pyodide@314")
    folder = tmp_path_factory.mktemp("site")
    (folder / "node_modules").symlink_to(MODULES)
    shutil.copy(ROOT / "examples" / "in_browser.html", folder / "index.html")
    run_python("-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    next(folder.glob("dnup-*.whl")).rename(folder / "dnup.whl")
    with zipfile.ZipFile(folder / "attrs.whl", "w") as wheel:
        for file in importlib.metadata.files("attrs"):
            if file.suffix != ".pyc":
                wheel.write(file.locate(), file)
    return folder


def test_under_node_a_seed_gives_the_games_and_pictures_that_it_gives_here(site):
    command = ["node", HERE / "run.mjs", HERE / "games.py"]
    done = subprocess.run(command, cwd=site, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[-3000:]
    platform, _, played = done.stdout.partition("\n")
    assert platform == "emscripten" and played.count("</svg>") == 2
    no_kernel = "import runpy, sys; sys.modules['numba'] = None; runpy.run_path(sys.argv[1])"
    assert played == run_python("-c", no_kernel, HERE / "games.py", cwd=site).partition("\n")[2]


CLICK_TO_THE_END = """() => {
    const click = (part) => part?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    const first = (selector) => document.querySelector(selector);
    for (let turn = 0; turn < 3000 && !table.textContent.includes("has won"); turn++) {
        const cards = document.querySelectorAll(".mine .dnup-card");
        if (first("button")?.textContent.startsWith("Bet")) click(first("button"));
        else {
            click(cards[turn % cards.length]);
            click(first(".dnup-place[data-seat='0']"));
            if (turn % 7 === 0) click(first("button"));
        }
    }
}"""


def test_the_manual_s_page_plays_both_games_by_clicks_on_the_picture(site):
    from tests.web.support import chromium

    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    assert len((site / "index.html").read_text().splitlines()) < 60
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            with chromium() as browser, browser.new_page() as page:
                for game, title in [("dnup", "dnup, round"), ("luz", "LUZ, round")]:
                    page.goto(f"http://127.0.0.1:{server.server_port}/?{game}")
                    page.locator(".dnup-place[data-seat='0']").click(timeout=200_000)
                    assert "Pick one card" in page.inner_text("#said")
                    page.locator(".mine .dnup-card").first.click()
                    assert page.locator(".picked").count() == 1
                    page.evaluate(CLICK_TO_THE_END)
                    assert all(words in page.inner_text("#table") for words in (title, "has won"))
                    assert page.locator("button").count() == 0
        finally:
            server.shutdown()
