"""Run benchmarks: ``python -m tests.benchmarks [NAME [ARGUMENTS]]``.

With no name it runs those of speed and memory. They need the dev extra and an idle machine.
"""

import importlib
import subprocess
import sys

SPEED = ["engines", "kernel", "playouts", "environments", "records", "archives", "programs"]

if __name__ == "__main__":
    if sys.argv[1:]:
        name = sys.argv.pop(1)
        print(f"== {name}", flush=True)
        importlib.import_module(f"tests.benchmarks.{name}").main()
    else:
        # A child's peak memory starts at its parent's, so each has a process to itself.
        for name in SPEED:
            subprocess.run([sys.executable, "-m", __package__, name], check=True)
