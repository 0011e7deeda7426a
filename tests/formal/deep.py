"""Run the deep checks, and print their counts: ``python -m tests.formal.deep [PART ...]``."""

import argparse
import gc
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import tests.conftest  # noqa: F401  It loads the suite's Hypothesis settings.
from tests.formal import every_dnup, every_luz, faults, machines, mutation, test_leaks
from tests.formal.every_dnup import Family
from tests.helpers import GAMES

# The largest come first, so that the processes finish at about the same time.
FAMILIES = [
    Family("1/2|1/2|1/2|2/3|2/3"),
    Family("1/2 2/3 1/3|1/3 2/3"),
    Family("1/2 2/3|1/3 1/3|2/3"),
    Family("1/2|-|2/3|1/3|2/3", "2/4", scores=(3, 2, 0, 3, 1)),
    Family("1/2 2/3|-|1/3|1/2", "2/3"),
    Family("1/2 1/2 1/2|2/3 1/3", scores=(2, 2)),
    Family("1/2 2/3|1/3 1/2|-", "2/4", scores=(3, 3, 4), finish_round=True),
    Family("1/2|2/3|3/4|1/4"),
    Family("1/2 3/4|2/3 1/4", scores=(0, 2), finish_round=True),
    Family("1/2 2/3|1/3|2/3", scores=(3, 2, 2), finish_round=True),
    Family("1/2|1/3|2/3|1/3", scores=(3, 0, 2, 1)),
]
ENDGAME_TRICKS = {3: 4, 4: 3, 5: 3}
"""By the number of players of LUZ."""
LEAST_POSITIONS = 1_000_000


def show(title, tally):
    names = {getattr(what, "__name__", what): count for what, count in tally.items()}
    print(f"  {title}: {', '.join(f'{n:,} {what}' for what, n in names.items())}", flush=True)


def explore(family):
    gc.disable()  # It would keep walking the positions seen, which all stay in use.
    tally = every_dnup.explore(family)
    gc.enable()
    gc.collect()
    return tally


def dnup_positions(pool):
    total = Counter()
    for family, tally in zip(FAMILIES, pool.map(explore, FAMILIES), strict=True):
        show(family, {what: tally[what] for what in ("positions", "moves")})
        total += tally
    show("in all", total)
    return ["too few positions"] if total["positions"] < LEAST_POSITIONS else []


def luz_table(players):
    tally = every_luz.every_bet(players) + every_luz.every_tie(players)
    if players == 3:
        tally += every_luz.every_lead_of_deal_four()
    for seed in range(4):
        tally += every_luz.every_line(players, ENDGAME_TRICKS[players], seed)
    return tally


def luz_cases(pool):
    small = pool.submit(every_luz.small_games)
    for players, tally in zip(ENDGAME_TRICKS, pool.map(luz_table, ENDGAME_TRICKS), strict=True):
        show(f"{players} players", tally)
    show("small games", small.result())
    return []


def sampled_table(index):
    game, players = GAMES[index]
    tally = machines.run(game, players, games=25)
    differed = test_leaks.check_many_twins(game, players, examples=150)
    tally.update({"twins": len(differed), "twins with other hands": sum(differed)})
    return f"{game.__name__}, {players} players", tally


def sampled_games(pool):
    total = Counter()
    for title, tally in pool.map(sampled_table, range(len(GAMES))):
        show(title, tally)
        total += tally
    show("in all", total)
    return []


POOLED = {
    "faults": faults.run,
    "refutations": faults.refute,
    "luz": luz_cases,
    "games": sampled_games,
    "dnup": dnup_positions,
}
PARTS = [*POOLED, "mutation"]


def run_part(name, options):
    """Run one part, and return what is wrong."""
    if name == "mutation":
        return mutation.run(options.processes, options.only)
    with ProcessPoolExecutor(options.processes) as pool:
        return POOLED[name](pool)


def read_options():
    parser = argparse.ArgumentParser(prog="python -m tests.formal.deep", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all if none")
    add("--only", action="append", default=[], metavar="TEXT", help="try only mutants so named")
    add("--processes", type=int, default=2, metavar="N", help="how many work at once; 2 if unsaid")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}: they are {', '.join(PARTS)}")
    if options.processes < 1:
        parser.error("--processes must be at least 1")
    if not __debug__:
        parser.error("the checks are assertions, so they cannot run under -O")
    return options


def cpu_seconds():
    return sum(os.times()[:4])


def main():
    options, problems, began = read_options(), 0, time.monotonic()
    for name in options.parts or PARTS:
        print(name, flush=True)
        used = cpu_seconds()
        for problem in run_part(name, options):
            print(f"  WRONG: {problem}")
            problems += 1
        print(f"  {cpu_seconds() - used:.0f} s of CPU", flush=True)
    times = f"{(time.monotonic() - began) / 60:.1f} minutes, with {cpu_seconds() / 60:.1f} of CPU"
    print(f"{'Failed' if problems else 'Passed'} in {times}.")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
