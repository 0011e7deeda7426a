"""The training example.

PyTorch is too big for CI. There the example runs with a double for the libraries that need it,
which checks all that it asks of dnup. ``pytest -m torch`` runs it for real.
"""

import re
import runpy
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from tests.helpers import ROOT, run_python

EXAMPLE = ROOT / "examples" / "train_ppo.py"


class FirstActionModel:
    """Steps one environment as MaskablePPO does, but always takes the first legal action."""

    def __init__(self, policy, env, *, seed, **settings):
        self.env, self.seed = env, seed

    def learn(self, steps, callback):
        observation, _ = self.env.reset(seed=self.seed)
        for step in range(1, steps + 1):
            masks = self.env.get_wrapper_attr("action_masks")()
            observation, _, *flags, info = self.env.step(self.predict(observation, True, masks)[0])
            self.num_timesteps = callback.num_timesteps = step
            callback.locals = {"dones": [any(flags)], "infos": [info]}
            assert callback._on_step()
            if any(flags):
                observation, _ = self.env.reset()
            if step % 100 == 0:
                callback._on_rollout_end()
        return self

    def predict(self, observation, deterministic, action_masks):
        return action_masks.argmax(), None

    def save(self, path):
        path.touch()


def win_rates(printed):
    return [float(rate) for rate in re.findall(r"^PPO +([\d.]+)%", printed, re.MULTILINE)]


@pytest.mark.full
def test_the_example_drives_the_environment_the_curve_and_the_arena(monkeypatch, tmp_path, capsys):
    gymnasium = pytest.importorskip("gymnasium")
    pytest.importorskip("matplotlib.pyplot").switch_backend("svg")
    doubles = {
        "torch": MagicMock(),
        "sb3_contrib": SimpleNamespace(MaskablePPO=FirstActionModel),
        "stable_baselines3.common.callbacks": SimpleNamespace(BaseCallback=object),
        "stable_baselines3.common.env_util": SimpleNamespace(
            make_vec_env=lambda name, env_kwargs, **_: gymnasium.make(name, **env_kwargs)
        ),
    }
    for name, double in doubles.items():
        monkeypatch.setitem(sys.modules, name, double)
    monkeypatch.setattr(sys, "argv", ["", "--steps=300", "--games=4", f"--out={tmp_path}"])
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    printed = capsys.readouterr().out
    assert "Trained for 300 steps" in printed and "HeuristicBot" in printed
    assert len(win_rates(printed)) == 2 and (tmp_path / "model.zip").exists()
    assert "against three RandomBots" in (tmp_path / "learning-curve.svg").read_text("utf-8")


@pytest.mark.torch
def test_a_short_run_already_beats_random_bots(tmp_path):
    pytest.importorskip("sb3_contrib")
    printed = run_python(EXAMPLE, "--steps=32000", "--games=40", f"--out={tmp_path}")
    assert win_rates(printed)[0] >= 80
