"""Running ``program.py``, and finding what it left."""

import os
import sys
import time
from pathlib import Path

import pytest

from dnup.bots import ProcessBot

with_programs = [
    pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc"),
    pytest.mark.usefixtures("time_to_exit"),
]


def command(way, folder):
    return [
        sys.executable,
        "-I",
        "-S",
        str(Path(__file__).with_name("program.py")),
        way,
        str(folder),
    ]


def program(way, folder, **settings):
    """Return a bot whose limits are so long that only a test of them meets them."""
    return ProcessBot(command(way, folder), **{"seconds": 60, "start_seconds": 60} | settings)


def started(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


def alive(folder):
    return [pid for pid in started(folder) if os.path.exists(f"/proc/{pid}/cwd")]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)
