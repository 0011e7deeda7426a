"""Each framework works without the others, and a missing one names its install command."""

import re

import pytest

from tests.helpers import run_python

pytestmark = pytest.mark.full


def without(packages, script):
    """Run a script where some packages cannot be imported, and return what it printed."""
    pytest.importorskip("numpy")
    lines = [
        f"import sys, dnup; sys.modules.update(dict.fromkeys({packages.split()}))",
        f"try: exec({script!r})",
        "except dnup.MissingExtraError as error: print(error)",
    ]
    return run_python("-c", "\n".join(lines))


def test_openspiel_works_alone_and_each_missing_framework_names_its_extra():
    script = """
import dnup.rl.openspiel, pyspiel
print(pyspiel.load_game("python_luz").num_players())
for call in dnup.rl.pettingzoo_env, lambda: dnup.rl.Batch(size=1):
    try: call()
    except dnup.MissingExtraError as error: print(error)
import dnup.rl.gymnasium
"""
    players, *errors = without("gymnasium pettingzoo numba", script).splitlines()
    extras = [re.search(r'pip install "\.\[(\w+)\]"', error)[1] for error in errors]
    assert players == "4" and extras == ["pettingzoo", "fast", "gymnasium"]


def test_without_numpy_every_extra_that_brings_it_is_named():
    said = without("numpy", "import dnup.rl.openspiel")
    assert "'pettingzoo', 'gymnasium' and 'openspiel'" in said and "pip install" in said


def test_the_environments_work_without_the_kernel_and_say_how_to_get_it():
    script = """
import gymnasium, dnup.rl
sys.stderr = sys.stdout
env = dnup.rl.pettingzoo_env("luz"); env.reset(); env.step(6)
print(env.game_state.bets[0])
print(gymnasium.make_vec("Dnup-v0", 2).reset()[0].shape)
import dnup.rl.openspiel
"""
    before, after = without("numba pyspiel", script).split("(2, 424)\n")
    assert before.startswith("bet 3\n") and 'pip install ".[fast]"' in before
    assert 'pip install ".[openspiel]"' in after


def test_a_numba_without_a_private_part_leaves_the_engine_and_a_warning():
    for package in "numba", "pettingzoo":
        pytest.importorskip(package)
    script = """
import numba, random, gymnasium, dnup.rl, dnup.bots
del numba.core.cpu.CPUTargetOptions.__base__._nrt
sys.stderr = sys.stdout
view = dnup.new_game(4, seed=1).view(dnup.new_game(4, seed=1).to_move)
view.check(dnup.bots.SearchBot(playouts=1)(view, random.Random(0)))
dnup.rl.pettingzoo_env().reset()
print(gymnasium.make_vec('Dnup-v0', 2).reset()[0].shape)
"""
    said = without("", script)
    assert said.count("lacks a part that the kernel uses") == 3 and said.endswith("(2, 424)\n")
