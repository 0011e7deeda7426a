"""Run the deep checks, and print their counts: ``python -m tests.formal.deep [PART ...]``."""

import argparse
import gc
import os
import sys
import time
from collections import Counter

import tests.conftest  # noqa: F401  It loads the suite's Hypothesis settings.
from tests.formal import every_dnup, every_luz, faults, machines, mutation, test_leaks
from tests.formal.every_dnup import Family
from tests.helpers import GAMES

FAMILIES = [
    Family("1/2 2/3 1/3|1/3 2/3"),
    Family("1/2 1/2 1/2|2/3 1/3", scores=(2, 2)),
    Family("1/2 3/4|2/3 1/4", scores=(0, 2), finish_round=True),
    Family("1/2 2/3|1/3 1/3|2/3"),
    Family("1/2 2/3|1/3|2/3", scores=(3, 2, 2), finish_round=True),
    Family("1/2 2/3|1/3 1/2|-", "2/4", scores=(3, 3, 4), finish_round=True),
    Family("1/2|2/3|3/4|1/4"),
    Family("1/2|1/3|2/3|1/3", scores=(3, 0, 2, 1)),
    Family("1/2 2/3|-|1/3|1/2", "2/3"),
    Family("1/2|1/2|1/2|2/3|2/3"),
    Family("1/2|-|2/3|1/3|2/3", "2/4", scores=(3, 2, 0, 3, 1)),
]
LEAST_POSITIONS = 1_000_000


def show(title, tally):
    names = {getattr(what, "__name__", what): count for what, count in tally.items()}
    print(f"  {title}: {', '.join(f'{n:,} {what}' for what, n in names.items())}", flush=True)


def dnup_positions():
    total = Counter()
    for family in FAMILIES:
        gc.disable()  # It would keep walking the positions seen, which all stay in use.
        tally = every_dnup.explore(family)
        gc.enable()
        gc.collect()
        show(family, {what: tally[what] for what in ("positions", "moves")})
        total += tally
    show("in all", total)
    return ["too few positions"] if total["positions"] < LEAST_POSITIONS else []


def luz_cases():
    show("3 players", every_luz.every_lead_of_deal_four())
    for players, tricks in (3, 4), (4, 3), (5, 3):
        tally = every_luz.every_bet(players) + every_luz.every_tie(players)
        for seed in range(4):
            tally += every_luz.every_line(players, tricks, seed)
        show(f"{players} players", tally)
    return []


def sampled_games():
    for game, players in GAMES:
        tally = machines.run(game, players, games=25)
        differed = test_leaks.check_many_twins(game, players, examples=150)
        tally.update({"twins": len(differed), "twins with other hands": sum(differed)})
        show(f"{game.__name__}, {players} players", tally)
    return []


def main():
    parts = {
        "dnup": dnup_positions,
        "luz": luz_cases,
        "games": sampled_games,
        "faults": faults.run,
        "mutation": lambda: mutation.run(options.only),
    }
    parser = argparse.ArgumentParser(prog="python -m tests.formal.deep", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(parts)}; all if none"
    )
    parser.add_argument(
        "--only", action="append", default=[], metavar="TEXT", help="try only mutants so named"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}: they are {', '.join(parts)}")
    if not __debug__:
        parser.error("the checks are assertions, so they cannot run under -O")
    problems, began = [], time.monotonic()
    for name in options.parts or parts:
        print(name, flush=True)
        used = sum(os.times()[:4])
        problems += parts[name]()
        print(f"  {sum(os.times()[:4]) - used:.0f} s of CPU", flush=True)
    print(
        *problems,
        f"{'Failed' if problems else 'Passed'} in {(time.monotonic() - began) / 60:.1f} minutes.",
        sep="\n",
    )
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
