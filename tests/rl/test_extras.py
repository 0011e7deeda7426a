"""Each framework works without the others, and a missing one names its install command."""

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


@pytest.mark.parametrize(
    ("packages", "script", "extra"),
    [
        ("pettingzoo gymnasium", "import dnup.rl; dnup.rl.pettingzoo_env()", "pettingzoo"),
        ("numba gymnasium", "import dnup.rl; dnup.rl.Batch(size=1)", "fast"),
        ("pyspiel gymnasium", "import dnup.rl.openspiel", "openspiel"),
    ],
)
def test_a_missing_framework_names_its_extra(packages, script, extra):
    assert f'pip install ".[{extra}]"' in without(packages, script)


def test_without_numpy_every_extra_that_brings_it_is_named():
    said = without("numpy", "import dnup.rl.openspiel")
    assert "'pettingzoo', 'gymnasium' and 'openspiel'" in said and "pip install" in said


def test_openspiel_works_alone():
    script = (
        "import dnup.rl.openspiel, pyspiel; print(pyspiel.load_game('python_luz').num_players())"
    )
    assert without("gymnasium pettingzoo numba", script) == "4\n"


def test_pettingzoo_works_without_the_kernel():
    script = (
        "import dnup.rl; env = dnup.rl.pettingzoo_env('luz'); env.reset(); env.step(6)\n"
        "print(env.game_state.bets[0])"
    )
    assert without("numba pyspiel", script) == "bet 3\n"


def test_a_vector_environment_without_the_kernel_works_and_says_how_to_get_it():
    script = (
        "import gymnasium; sys.stderr = sys.stdout\n"
        "print(gymnasium.make_vec('dnup.rl:Dnup-v0', 2).reset()[0].shape)"
    )
    said = without("numba pettingzoo pyspiel", script)
    assert 'pip install ".[fast]"' in said and said.endswith("(2, 424)\n")


@pytest.mark.parametrize(
    "removal",
    [
        "del numba.core.cpu.CPUTargetOptions.__base__._nrt",
        "numba.core.dispatcher.Dispatcher._cache = property(None, lambda self, cache: None)",
        "del numba.core.caching.FunctionCache",
        "del numba.core.event.register",
        "sys.modules['numba.core'] = None",
    ],
    ids=["_nrt", "_cache", "FunctionCache", "events", "core"],
)
def test_a_numba_without_a_private_part_leaves_the_engine_and_a_warning(removal):
    for package in "numba", "pettingzoo":
        pytest.importorskip(package)
    script = f"""
import numba, random, gymnasium, dnup.rl, dnup.bots
{removal}
sys.stderr = sys.stdout
view = dnup.new_game(4, seed=1).view(dnup.new_game(4, seed=1).to_move)
view.check(dnup.bots.SearchBot(playouts=1)(view, random.Random(0)))
dnup.rl.pettingzoo_env().reset()
print(gymnasium.make_vec('Dnup-v0', 2).reset()[0].shape)
"""
    said = without("", script)
    assert said.count("lacks a part that the kernel uses") == 3 and said.endswith("(2, 424)\n")
