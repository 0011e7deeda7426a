"""Take the manual's screenshots of the web table: ``python -m tests.web.pictures``."""

import tempfile
from pathlib import Path
from random import Random

import attrs

import dnup
from dnup.bots import HeuristicBot
from tests.helpers import ROOT
from tests.web.support import NAMES, Saves, chromium, serving

from examples.web.table import Table  # isort: skip

#: By game: the seed, the moves made before the picture, the card picked, and the screen.
SCENES = {
    "dnup": (5, 10, 3, {"width": 1100, "height": 720}),
    "luz": (3, 11, 1, {"width": 375, "height": 720}),
}


def take(browser, folder, game):
    seed, moves, card, viewport = SCENES[game]
    table, rng = Table.new(dnup.GAMES[game].rules_type(), NAMES[:4], [None] * 4), Random(0)
    record = dnup.Record(dnup.GAMES[game].new_game(4, seed=seed), names=NAMES[:4])
    for _ in range(moves):
        record = record.apply(HeuristicBot()(record.state.view(record.state.to_move), rng))
    Saves(folder).create(attrs.evolve(table, record=record))
    with serving(folder) as server:
        page = browser.new_page(viewport=viewport, reduced_motion="reduce")
        page.goto(f"{server.url}/tables/{table.id}#{table.seats[record.state.to_move].token}")
        page.locator(".own .card[aria-disabled=false]").nth(card).click()
        page.screenshot(path=ROOT / "docs" / "_static" / f"web-{game}.png", animations="disabled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as saves, chromium() as window:
        for name in SCENES:
            take(window, Path(saves), name)
