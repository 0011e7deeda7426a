"""Run the deep checks, and print their counts: ``python -m tests.formal.deep [PART ...]``."""

import argparse
import gc
import os
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import redirect_stdout
from io import StringIO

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
PROCESSES = 2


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


# The longest come first, so that both processes finish at about the same time.
PARTS = {
    "dnup": dnup_positions,
    "mutation": mutation.run,
    "games": sampled_games,
    "luz": luz_cases,
    "faults": faults.run,
}


def run_part(name, only):
    """Run one part. Return what it printed, what is wrong, and the seconds of CPU that it took."""
    began = sum(os.times()[:4])
    with redirect_stdout(StringIO()) as printed:
        problems = mutation.run(only) if name == "mutation" else PARTS[name]()
    return printed.getvalue(), problems, sum(os.times()[:4]) - began


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.formal.deep", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all if none"
    )
    parser.add_argument(
        "--only", action="append", default=[], metavar="TEXT", help="try only mutants so named"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}: they are {', '.join(PARTS)}")
    if not __debug__:
        parser.error("the checks are assertions, so they cannot run under -O")
    problems, cpu, began = [], 0, time.monotonic()
    with ProcessPoolExecutor(PROCESSES) as pool:
        jobs = {pool.submit(run_part, name, options.only): name for name in options.parts or PARTS}
        for job in as_completed(jobs):
            if error := job.exception():
                traceback.print_exception(error)
                problems.append(f"the part {jobs[job]} failed")
                continue
            printed, wrong, seconds = job.result()
            print(f"{jobs[job]}, in {seconds:.0f} s of CPU\n{printed}", end="", flush=True)
            problems, cpu = problems + wrong, cpu + seconds
    times = f"{(time.monotonic() - began) / 60:.1f} minutes, with {cpu / 60:.1f} of CPU"
    print(*problems, f"{'Failed' if problems else 'Passed'} in {times}.", sep="\n")
    return bool(problems)


if __name__ == "__main__":
    sys.exit(main())
