"""How often each bot wins: ``python -m tests.benchmarks strength [TABLE ...]``.

It plays the matches of the named tables (budget, algorithm, players, each-other), or of all,
and saves each result in ``strength.json`` as it ends. Then it rewrites the tables and the
plot of docs/bots.md. With the one argument ``report`` it plays nothing.
"""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

import dnup
from dnup import luz
from dnup.arena import compare
from dnup.bots import HeuristicBot, RandomBot, SearchBot
from tests.benchmarks.baselines import dnup_baseline, luz_baseline

DATA = Path(__file__).with_suffix(".json")
PAGE = Path(__file__).parents[2] / "docs" / "bots.md"
PLOT = PAGE.parent / "_static" / "strength.svg"
SEED = 20261225  # No tuning used it.
GAMES = {"dnup": (dnup, dnup_baseline), "LUZ": (luz, luz_baseline)}
BUDGETS = (10, 100, 1000, 5000)


class Match(NamedTuple):
    """One bot against copies of another. A bot is a kind, with its playouts if it searches."""

    game: str
    bot: str
    opponent: str = "baseline"
    players: int = 4
    games: int = 1000

    def __str__(self):
        return f"{self.game}, {self.games} games: {self.bot} v {self.players - 1} {self.opponent}"


def row(label, *arguments, **options):
    return label, [Match(game, *arguments, **options) for game in GAMES]


def players_row(players):
    label, matches = row(str(players), "search 1000", "heuristic", players, games=240)
    return label, [None if (m.game, players) == ("LUZ", 2) else m for m in matches]


def each_other_row(bot, opponent):
    names = {"random": "RandomBot", "heuristic": "HeuristicBot", "search 100": "SearchBot"}
    return row(f"`{names[bot]}` against `{names[opponent]}`", bot, opponent, games=240)


SIMPLE = ("random", "heuristic", "search 100")
TABLES = {
    "algorithm": [
        row("Sequential halving", "search 1000"),
        row("Flat Monte Carlo", "flat 1000"),
        row("Information-set UCT", "tree 1000"),
    ],
    "budget": [
        row("`RandomBot()`", "random"),
        row("`HeuristicBot()`", "heuristic"),
        *(row(f"`SearchBot(playouts={n})`", f"search {n}") for n in BUDGETS),
    ],
    "players": [players_row(players) for players in (2, 3, 4, 5)],
    "each-other": [each_other_row(a, b) for a in SIMPLE for b in SIMPLE if a != b],
}
HEADINGS = {
    "algorithm": "Algorithm",
    "budget": "Bot, against three baselines",
    "players": "Players",
    "each-other": "One bot against three",
}


def make_bot(name, game):
    from tests.benchmarks.rivals import FlatSearch, TreeSearch  # They need Numba.

    kind, *playouts = name.split()
    if kind == "baseline":
        return GAMES[game][1]
    if not playouts:
        return {"random": RandomBot, "heuristic": HeuristicBot}[kind]()
    searches = {"search": SearchBot, "flat": FlatSearch, "tree": TreeSearch}
    return searches[kind](playouts=int(playouts[0]))


def play(match):
    names = [match.bot, *[match.opponent] * (match.players - 1)]
    bots = [make_bot(name, match.game) for name in names]
    result = compare(GAMES[match.game][0].new_game, bots, games=match.games, seed=SEED)
    if result.stopped_early:
        raise KeyboardInterrupt
    return {
        "win_rate": round(result.win_rates[0], 4),
        "interval": [round(end, 4) for end in result.intervals[0]],
        "mean_score": round(result.mean_scores[0], 2),
        "cut_short": result.cut_short,
    }


def results():
    return json.loads(DATA.read_text(encoding="utf-8")) if DATA.exists() else {}


def save(match, result):
    saved = sorted((results() | {str(match): result}).items())
    lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in saved)
    DATA.write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def table(name):
    """Return one table as Markdown."""
    saved = results()

    def cell(match):
        if str(match) not in saved:
            return "-"
        low, high = saved[str(match)]["interval"]
        return f"{saved[str(match)]['win_rate']:.1%} ({low:.1%} to {high:.1%})"

    rows = [[HEADINGS[name], *(f"Games won in {game}" for game in GAMES)], ["---"] * 3]
    rows += [[label, *map(cell, matches)] for label, matches in TABLES[name]]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


def draw():
    import matplotlib
    from matplotlib.figure import Figure

    saved = results()
    matplotlib.rcParams.update({"svg.hashsalt": "dnup", "svg.fonttype": "none", "font.size": 10})
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    for axes, game in zip(figure.subplots(1, 2, sharey=True), GAMES, strict=True):
        points = [saved[str(Match(game, f"search {n}"))] for n in BUDGETS]
        rates = [100 * point["win_rate"] for point in points]
        lows, highs = ([100 * point["interval"][end] for point in points] for end in (0, 1))
        axes.fill_between(BUDGETS, lows, highs, color="#1f62a8", alpha=0.2, linewidth=0)
        axes.plot(BUDGETS, rates, "o-", color="#1f62a8")
        axes.text(BUDGETS[-1], rates[-1] - 11, "SearchBot", color="#1f62a8", ha="right")
        heuristic = 100 * saved[str(Match(game, "heuristic"))]["win_rate"]
        for level, label, color in (heuristic, "HeuristicBot", "#b45309"), (25, "even", "#555555"):
            axes.axhline(level, color=color, linestyle="--", linewidth=1)
            axes.text(BUDGETS[-1], level + 2, label, color=color, ha="right")
        axes.set(title=game, xscale="log", xlabel="playouts a move", ylim=(0, 100))
        axes.set_xticks(BUDGETS, [f"{n:,}" for n in BUDGETS])
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set_ylabel("% of games won against three baselines")
    figure.savefig(PLOT, metadata={"Date": None, "Creator": None})


def main():
    names = sys.argv[1:] or list(TABLES)
    if unknown := set(names) - {*TABLES, "report"}:
        sys.exit(f"no table is called {unknown.pop()}: choose from {', '.join(TABLES)}")
    matches = [m for name in names for _, row in TABLES.get(name, []) for m in row if m]
    for match in dict.fromkeys(matches):
        result = play(match)
        print(match, result, flush=True)
        save(match, result)
    page = PAGE.read_text(encoding="utf-8")
    for name in TABLES:
        page = re.sub(rf"^\| {HEADINGS[name]} \| Games.*\n(\|.*\n)*", table(name), page, flags=re.M)
    PAGE.write_text(page, encoding="utf-8")
    draw()
