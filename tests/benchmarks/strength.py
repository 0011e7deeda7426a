"""The manual's rating lists: ``python -m tests.benchmarks strength [dnup] [luz]``.

It plays a tournament in each game named, or in both, and rewrites that table of docs/bots.md.
Ctrl-C ends a tournament early, with the list of the games so far.
"""

import re
import sys

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot, NeuralBot, SearchBot
from tests.benchmarks.baselines import dnup_baseline, luz_baseline
from tests.helpers import ROOT

PAGE = ROOT / "docs" / "bots.md"
SEED = 20261225  # No tuning used it.
GAMES = {"dnup": ("dnup", dnup, dnup_baseline), "luz": ("LUZ", luz, luz_baseline)}
GAMES_PLAYED = 1200
BOTS = {
    "`HeuristicBot()`": HeuristicBot(),
    "`NeuralBot()`": NeuralBot(),
    **{f"`SearchBot(playouts={n})`": SearchBot(playouts=n) for n in (10, 100, 1000)},
}


def table(heading, found):
    heading += f", over {found.games:,} games"
    rows = [[heading, "Rating", "Share of its games won"], ["---"] * 3]
    for name, rating in found.ratings.items():
        rate = found.wins[name] / found.seats[name]
        rows.append([name, f"{rating:+.0f}", f"{rate:.1%}"])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


def main():
    names = sys.argv[1:] or list(GAMES)
    if unknown := set(names) - set(GAMES):
        sys.exit(f"no game is called {unknown.pop()}: choose from {', '.join(GAMES)}")
    for title, game, baseline in map(GAMES.get, names):
        bots = {**BOTS, "The baseline": baseline}
        found = arena.tournament(game.new_game, bots, players=4, games=GAMES_PLAYED, seed=SEED)
        print(found, flush=True)
        heading, page = f"Bot in {title}", PAGE.read_text(encoding="utf-8")
        page = re.sub(rf"^\| {heading}.*\n(\|.*\n)*", table(heading, found), page, flags=re.M)
        PAGE.write_text(page, encoding="utf-8")
