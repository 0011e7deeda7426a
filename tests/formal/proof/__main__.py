"""Prove the engines' invariants: ``python -m tests.formal.proof [PART ...]``."""

import argparse
import sys
import time
from multiprocessing import Pool

from tests.formal.proof.parts import PARTS, report


def read_options():
    parser = argparse.ArgumentParser(prog="python -m tests.formal.proof", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all if none")
    add("--processes", type=int, default=2, metavar="N", help="how many work at once; 2 if unsaid")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)!r}: they are {', '.join(PARTS)}")
    if options.processes < 1:
        parser.error("--processes must be at least 1")
    if not __debug__:
        parser.error("some claims are assertions, so the proof cannot run under -O")
    return options


def main():
    options, began, cpu_seconds = read_options(), time.monotonic(), 0
    with Pool(options.processes) as pool:
        for is_proved, words, seconds in pool.imap_unordered(report, options.parts or PARTS):
            print(words, flush=True)
            if not is_proved:
                return 1
            cpu_seconds += seconds
    print(f"Proved in {time.monotonic() - began:.0f} s, with {cpu_seconds:.0f} s of CPU.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
