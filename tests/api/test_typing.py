"""Both type checkers accept what users should write, and reject what they should not."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.api import typed_usage

PROGRAM = Path(typed_usage.__file__).read_text(encoding="utf-8")
REJECTED = {n for n, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# rejected")}


def output_of(checker, folder, *options):
    pytest.importorskip(checker)
    (folder / "program.py").write_text(PROGRAM, encoding="utf-8")
    command = [sys.executable, "-m", checker, *options, "program.py"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.full
def test_mypy_rejects_just_the_wrong_uses(tmp_path):
    output = output_of("mypy", tmp_path, "--strict")
    assert set(map(int, re.findall(r"program\.py:(\d+): error", output))) == REJECTED, output


@pytest.mark.full
def test_pyright_rejects_just_the_wrong_uses(tmp_path):
    (tmp_path / "pyrightconfig.json").write_text('{"typeCheckingMode": "standard"}')
    output = output_of("pyright", tmp_path, "--outputjson", "--pythonpath", sys.executable)
    errors = [d for d in json.loads(output)["generalDiagnostics"] if d["severity"] == "error"]
    assert {error["range"]["start"]["line"] + 1 for error in errors} == REJECTED, output


def test_one_function_typed_against_the_protocols_plays_both_games(capsys):
    typed_usage.both_games()
    assert capsys.readouterr().out.count("won the game") == 2
