"""The cache works, is never stale, and is not needed; compiled code lets other threads run."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import dnup

pytest.importorskip("numba")

from dnup._kernel import dnup as game

pytestmark = pytest.mark.full

NOTICE = "Compiling the kernel"

# The smallest compiled function that calls a helper in another file.
SCRIPT = """
from dnup._kernel import luz
pos = luz.blank(3)[0]
print(luz.random_move(pos))
"""


@pytest.fixture
def install(tmp_path):
    """A copy of the package with nothing cached, and a function that runs the script on it."""
    package = tmp_path / "site" / "dnup"
    skip = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(dnup.__file__).parent, package, ignore=skip)
    kept = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    home = str(tmp_path / "home")
    env = kept | {"PYTHONPATH": str(package.parent), "HOME": home, "XDG_CACHE_HOME": home}

    def run():
        command = [sys.executable, "-c", SCRIPT]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return int(done.stdout), done.stderr.count(NOTICE)

    return package / "_kernel", run


def block_caches(kernel):
    """Put a file where each cache folder would go. Unlike permissions, that stops root too."""
    for folder in (kernel, kernel / "dnup", kernel / "luz"):
        (folder / "__pycache__").touch()


def test_it_compiles_once_and_again_after_an_edit_to_a_callee(install):
    kernel, run = install
    move, notices = run()
    assert notices == 1
    assert run() == (move, 0)
    bits = kernel / "common.py"
    bits.write_text(bits.read_text().replace("* n >> 40", "* 0 + 99"))
    assert run() == (99, 1)


def test_a_damaged_cache_is_compiled_again_and_mended(install):
    kernel, run = install
    move, _ = run()
    for file in kernel.rglob("*.nbi"):
        file.write_bytes(b"")
    assert [run(), run()] == [(move, 1), (move, 0)]


def test_a_cache_that_cannot_be_written_stops_nothing(install):
    kernel, run = install
    move, _ = run()
    for file in kernel.rglob("*.nbc"):
        file.unlink()
        file.mkdir()
    assert run() == (move, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="the cache folder does not follow HOME")
def test_a_read_only_install_caches_in_the_home_folder(install):
    kernel, run = install
    block_caches(kernel)
    assert [run()[1], run()[1]] == [1, 0]


def test_it_runs_with_nowhere_to_cache(install, tmp_path):
    kernel, run = install
    block_caches(kernel)
    (tmp_path / "home").touch()
    assert run()[0] in range(22)


def test_python_runs_while_the_kernel_does():
    slots = game.blank(2, dnup.Rules(target_score=1_000_000))
    pos = slots[0]
    game.play_randomly(pos, 1)
    player = threading.Thread(target=game.play_randomly, args=(pos, 3_000_000))
    rounds_seen = set()
    player.start()
    while player.is_alive():
        rounds_seen.add(int(pos.round_number))
    assert len(rounds_seen) > 2  # With the GIL held there would be the first and the last.
