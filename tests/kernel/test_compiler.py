"""The cache is never wrong and never needed, and a Numba that will not do is found out early."""

import importlib.util
import os
import random
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

import dnup
from dnup import _kernel

np = pytest.importorskip("numpy")
numba = pytest.importorskip("numba")

from dnup._kernel import compiler  # noqa: E402
from dnup._kernel.games import KERNELS  # noqa: E402
from dnup._kernel.playouts import Playouts, try_position  # noqa: E402

pytestmark = pytest.mark.full

KERNEL = Path(_kernel.__file__).parent
# One function for two kinds of record, as the kernel has one for both games.
SOURCE = """
from dnup._kernel.compiler import compiled

@compiled
def first(records):
    return records[0].x
"""
RECORDS = (
    np.array([(1, 2)], [("x", "i8"), ("y", "i8")]),
    np.array([(3, 4)], [("y", "i8"), ("x", "i8")]),
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Load the function as a new process would, check its answers, and count its compilations."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    (tmp_path / "tiny.py").write_text(SOURCE)

    def run(order=(0, 1)):
        spec = importlib.util.spec_from_file_location("tiny", tmp_path / "tiny.py")
        monkeypatch.setitem(sys.modules, "tiny", tiny := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(tiny)
        assert [tiny.first(RECORDS[i]) for i in order] == [(1, 4)[i] for i in order]
        return tiny.first.stats.cache_misses.total()

    return run


@pytest.fixture
def files(run, tmp_path):
    """The two files of a warm cache."""
    assert [run(), run()] == [2, 0]
    one, other = tmp_path.rglob("*.nb?")
    return one, other


@contextmanager
def writes_fail_above(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("share", [0, 0.002, 0.5, 0.9])
@pytest.mark.parametrize(
    "upgrade",
    [(numba, "__version__", "99"), (compiler, "_DIGEST", b"new")],
)
def test_a_write_that_fails_after_an_upgrade_costs_one_more_compilation(
    run, files, upgrade, share, monkeypatch
):
    monkeypatch.setattr(*upgrade)
    with writes_fail_above(int(share * files[0].stat().st_size)):
        assert run(order=[1]) == 1
    assert [run(), run()] == [2, 0]


def flipped(code):
    place = len(code) // 2
    return code[:place] + bytes([code[place] ^ 1]) + code[place + 1 :]


DAMAGE = {
    "empty": lambda code, other: b"",
    "a byte short": lambda code, other: code[:-1],
    "zeros at the end": lambda code, other: code[:4096].ljust(len(code), b"\0"),
    "one bit": lambda code, other: flipped(code),
    "the other's": lambda code, other: other,
    "two writers": lambda code, other: code[:4096] + other[4096:],
    "noise": lambda code, other: random.Random(0).randbytes(len(code)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_foreign_file_is_compiled_again_and_mended(run, files, damage):
    files[0].write_bytes(DAMAGE[damage](*(file.read_bytes() for file in files)))
    files[0].chmod(0o444)
    assert [run(), run()] == [1, 0]


def test_a_file_that_cannot_be_replaced_stops_nothing(run, files):
    files[0].unlink()
    files[0].mkdir()
    assert [run(), run()] == [1, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="the cache folder does not follow HOME")
@pytest.mark.parametrize(("has_a_home", "compilations"), [(True, [2, 0]), (False, [2, 2])])
def test_a_read_only_install_caches_at_home_or_not_at_all(
    run, tmp_path, monkeypatch, has_a_home, compilations
):
    for name in "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    # A file where a folder would go. Unlike permissions, that stops root too.
    for name in ["__pycache__"] if has_a_home else ["__pycache__", "home"]:
        (tmp_path / name).touch()
    assert [run(), run()] == compilations


USERS_PROGRAM = """
import sys, numba
from dnup import kernel
from dnup._kernel.games import KERNELS

@numba.njit(cache=True)
def mover(position):
    return kernel.to_move(position)

@numba.njit(cache=True)
def first_mover(positions):
    return mover(positions[0])

for game, players in zip(sys.argv[1::2], sys.argv[2::2]):
    positions = KERNELS[game].arrays.blank(int(players))  # It is quicker to compile than pack.
    positions["turn"] = 2
    print(first_mover(positions), kernel.to_move(positions), end=" ")
print("after", first_mover.stats.cache_misses.total())
"""


def test_our_cache_and_a_users_own_are_used_until_the_library_changes(tmp_path):
    package = tmp_path / "dnup"
    shutil.copytree(KERNEL.parent, package, ignore=shutil.ignore_patterns("*.nb?"))
    (tmp_path / "own.py").write_text(USERS_PROGRAM)
    env = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}

    def run(games):
        command = [sys.executable, tmp_path / "own.py", *games.split()]
        done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
        return done.stdout.strip(), done.stderr.count("Compiling the kernel")

    def change(file, old, new):
        source = (package / file).read_text()
        assert old in source
        (package / file).write_text(source.replace(old, new))

    assert [run("dnup 2"), run("luz 3")] == [("1 1 after 1", 1), ("2 2 after 1", 1)]
    assert run("dnup 2 luz 3") == ("1 1 2 2 after 0", 0)
    change("_kernel/luz/rules.py", "return pos.turn & 7", "return (pos.turn & 7) + 7")
    assert run("luz 3") == ("9 9 after 1", 1)
    change("__init__.py", f'"{dnup.__version__}"', '"99"')
    assert run("luz 3") == ("9 9 after 1", 1)


@pytest.fixture
def checked_afresh(monkeypatch):
    monkeypatch.delitem(sys.modules, compiler.__name__)
    monkeypatch.setattr(_kernel, "compiler", compiler)
    _kernel.obstacle.cache_clear()
    yield
    _kernel.obstacle.cache_clear()
    sys.modules.pop(compiler.__name__, None)


def test_the_installed_numba_will_do(checked_afresh):
    assert _kernel.obstacle() is None


@pytest.mark.parametrize(
    "part",
    [
        "numba.core.cpu.CPUTargetOptions.__base__._nrt",
        "numba.core.cpu.CPUTargetOptions.__base__.forceinline",
        "numba.core.caching.NullCache",
        "numba.core.cgutils.alloca_once_value",
    ],
)
def test_a_numba_without_a_private_part_is_an_obstacle(checked_afresh, monkeypatch, part):
    monkeypatch.delattr(part)
    assert "lacks a part that the kernel uses" in str(_kernel.obstacle())
    with pytest.raises(ImportError, match=part.rpartition(".")[2]):
        _kernel.require()


def test_a_break_that_shows_only_in_compiling_is_an_obstacle(checked_afresh, monkeypatch):
    loop = numba.core.cgutils.for_range
    monkeypatch.setattr(numba, "__version__", "99")
    monkeypatch.setattr("numba.core.cgutils.for_range", lambda builder, count: loop(builder, count))
    assert "Numba 99 lacks a part that the kernel uses" in str(_kernel.obstacle())


def test_a_break_in_a_network_is_an_obstacle(checked_afresh, monkeypatch):
    for name in "games", "luz":
        monkeypatch.delitem(sys.modules, f"dnup._kernel.{name}")
        monkeypatch.delattr(_kernel, name)
    monkeypatch.setitem(sys.modules, "dnup._kernel.luz.network", None)
    assert "network" in str(_kernel.obstacle())


@pytest.mark.parametrize("part", ["caching", "serialize"])
def test_a_numba_without_a_part_of_the_cache_compiles_each_time(run, monkeypatch, part):
    monkeypatch.setattr(compiler, part, None)
    assert [run(order=[0]), run(order=[0])] == [1, 1]


def test_other_obstacles_name_their_cause(checked_afresh, monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", 1)
    assert "NUMBA_DISABLE_JIT" in str(_kernel.obstacle())
    _kernel.obstacle.cache_clear()
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(dnup.MissingExtraError, match="fast"):
        _kernel.require()


def test_only_the_module_that_is_checked_uses_private_parts():
    texts = {file.name: file.read_text() for file in KERNEL.parent.rglob("*.py")}
    users = [name for name, text in texts.items() if "numba.core" in text or "llvmlite" in text]
    assert users == ["compiler.py"]


def test_python_runs_while_the_kernel_does():
    kernel = KERNELS["dnup"]
    slots, totals = kernel.arrays.load(dnup.new_game(2, seed=0)).repeat(2), np.zeros(2)
    weights, moves = kernel.policy.prepare_search(slots), np.zeros(32, np.int64)
    playouts = Playouts(slots, True, weights, np.ones((2, 3, 3)), moves)
    try_position(playouts, 1, totals)
    player = threading.Thread(target=try_position, args=(playouts, 50_000, totals))
    seen = set()
    player.start()
    while player.is_alive():
        seen.add(totals[0])
    assert len(seen) > 2  # With the GIL held there would be the first and the last.
