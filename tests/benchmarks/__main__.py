"""Run benchmarks: ``python -m tests.benchmarks [NAME [ARGUMENTS]]``.

With no name it runs those of speed and memory. They need the dev extra and an idle machine.
"""

import importlib
import sys

SPEED = ["engines", "playouts", "environments", "records"]

if __name__ == "__main__":
    names = [sys.argv.pop(1)] if sys.argv[1:] else SPEED
    for name in names:
        print(f"== {name}", flush=True)
        importlib.import_module(f"tests.benchmarks.{name}").main()
