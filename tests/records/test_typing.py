"""Both type checkers know a record's game, and the kind that data is read as."""

import sys
from pathlib import Path

import pytest

from tests.helpers import run_python

pytestmark = pytest.mark.full

USAGE = Path(__file__).with_name("typed_usage.py")


def test_mypy(tmp_path):
    pytest.importorskip("mypy")
    assert "Success" in run_python("-m", "mypy", "--strict", "--cache-dir", tmp_path, USAGE)


def test_pyright():
    pytest.importorskip("pyright")
    assert "0 errors" in run_python("-m", "pyright", "--pythonpath", sys.executable, USAGE)
