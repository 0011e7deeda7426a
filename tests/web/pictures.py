"""Take the manual's screenshots of the web table: ``python -m tests.web.pictures``."""

import tempfile
from functools import partial
from pathlib import Path
from random import Random

import attrs

import dnup
from dnup.bots import HeuristicBot
from tests.helpers import ROOT
from tests.web.support import chromium, serving

from examples.web.games import GAMES  # isort: skip

#: By game: the seed, the moves made before the picture, the card picked, and the screen.
SCENES = {
    "dnup": (5, 10, 3, {"width": 1100, "height": 720}),
    "luz": (3, 11, 1, {"width": 375, "height": 720}),
}


def take(browser, server, game):
    seed, moves, card, viewport = SCENES[game]
    GAMES[game] = attrs.evolve(GAMES[game], new_game=partial(GAMES[game].new_game, seed=seed))
    table, rng = server.set_table(game, [None] * 4), Random(0)
    for _ in range(moves):
        state = server.record(table).state
        move = HeuristicBot()(state.view(state.to_move), rng)
        server.join(table, state.to_move, page="p").move(dnup.to_data(move))
    page = browser.new_page(viewport=viewport, reduced_motion="reduce")
    page.add_init_script("sessionStorage.page = 'p'")  # Or a second window would be announced.
    page.goto(server.link(table, server.record(table).state.to_move))
    page.locator(".own .card[aria-disabled=false]").nth(card).click()
    page.screenshot(path=ROOT / "docs" / "_static" / f"web-{game}.png", animations="disabled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as saves, serving(Path(saves)) as host, chromium() as window:
        for name in SCENES:
            take(window, host, name)
