"""Both type checkers accept what users should write, and reject what they should not."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.api import typed_usage
from tests.helpers import ROOT

EXAMPLES = ["first_bot.py", "luz_odds.py", "narrate.py", "pygame_ui.py", "tiny_ui.py"]
PROGRAMS = [*Path(__file__).parent.glob("typed_*.py"), *(ROOT / "examples" / n for n in EXAMPLES)]
REJECTED = {
    (program.name, number)
    for program in PROGRAMS
    for number, line in enumerate(program.read_text(encoding="utf-8").splitlines(), 1)
    if line.endswith("# rejected")
}


def output_of(checker, folder, *options):
    pytest.importorskip(checker)
    for program in PROGRAMS:
        shutil.copy(program, folder)
    command = [sys.executable, "-m", checker, *options, "."]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.full
def test_mypy_rejects_just_the_wrong_uses(tmp_path):
    output = output_of("mypy", tmp_path, "--strict")
    errors = re.findall(r"(\w+\.py):(\d+): error", output)
    assert {(name, int(number)) for name, number in errors} == REJECTED, output


@pytest.mark.full
def test_pyright_rejects_just_the_wrong_uses(tmp_path):
    (tmp_path / "pyrightconfig.json").write_text('{"typeCheckingMode": "standard"}')
    output = output_of("pyright", tmp_path, "--outputjson", "--pythonpath", sys.executable)
    errors = [d for d in json.loads(output)["generalDiagnostics"] if d["severity"] == "error"]
    places = {(Path(error["file"]).name, error["range"]["start"]["line"] + 1) for error in errors}
    assert places == REJECTED, output


def test_one_function_typed_against_the_protocols_plays_both_games(capsys):
    typed_usage.both_games()
    assert capsys.readouterr().out.count("won the game") == 2
