"""The training examples.

PyTorch is too big for CI. There the examples run with doubles for what needs it, which checks all
that they ask of dnup. ``pytest -m torch`` runs them for real.
"""

import importlib.util
import re
import runpy
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from tests.helpers import ROOT, run_python

PPO, SELF_PLAY = ROOT / "examples" / "train_ppo.py", ROOT / "examples" / "self_play.py"


class FirstActionModel:
    """Steps one environment as MaskablePPO does, but always takes the first legal action."""

    def __init__(self, policy, env, *, seed, **settings):
        self.env, self.seed = env, seed

    def learn(self, steps):
        observation, _ = self.env.reset(seed=self.seed)
        for _ in range(steps):
            masks = self.env.get_wrapper_attr("action_masks")()
            observation, _, *flags, _ = self.env.step(self.predict(observation, True, masks)[0])
            if any(flags):
                observation, _ = self.env.reset()
        self.num_timesteps = steps
        return self

    def predict(self, observation, deterministic, action_masks):
        return action_masks.argmax(), None

    def save(self, path):
        path.touch()


def win_rates(printed):
    return [float(rate) for rate in re.findall(r"^(?:PPO|Agent) +([\d.]+)%", printed, re.MULTILINE)]


@pytest.mark.full
def test_the_ppo_example_drives_the_environment_and_the_arena(monkeypatch, tmp_path, capsys):
    gymnasium = pytest.importorskip("gymnasium")
    doubles = {
        "torch": MagicMock(),
        "sb3_contrib": SimpleNamespace(MaskablePPO=FirstActionModel),
        "stable_baselines3.common.env_util": SimpleNamespace(
            make_vec_env=lambda name, env_kwargs, **_: gymnasium.make(name, **env_kwargs)
        ),
    }
    for name, double in doubles.items():
        monkeypatch.setitem(sys.modules, name, double)
    monkeypatch.setattr(sys, "argv", ["", "--steps=300", "--games=4", f"--out={tmp_path}"])
    runpy.run_path(str(PPO), run_name="__main__")
    printed = capsys.readouterr().out
    assert "Trained for 300 steps" in printed and "HeuristicBot" in printed
    assert len(win_rates(printed)) == 2 and (tmp_path / "model.zip").exists()


@pytest.mark.torch
def test_a_short_run_already_beats_random_bots(tmp_path):
    pytest.importorskip("sb3_contrib")
    printed = run_python(PPO, "--steps=32000", "--games=40", f"--out={tmp_path}")
    assert win_rates(printed)[0] >= 80


@pytest.fixture
def self_play(monkeypatch):
    """Return the example's module, with a double for PyTorch."""
    pytest.importorskip("numba")
    monkeypatch.setitem(sys.modules, "torch", MagicMock())
    spec = importlib.util.spec_from_file_location("self_play", SELF_PLAY)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.full
@pytest.mark.parametrize("game", ["dnup", "luz"])
def test_self_play_drives_the_batch_and_the_arena(self_play, game, monkeypatch, capsys):
    np, lessons = self_play.np, []

    class FewestCards:
        """Prefers a small hand in dnup, and in LUZ has no preference."""

        layers = MagicMock()

        def __init__(self, encoding, seed):
            self.encoding = encoding

        def __call__(self, inputs):
            if game == "dnup":
                return -self.encoding.split(inputs)["hand"].sum(axis=1, keepdims=True)
            return np.zeros((len(inputs), self.encoding.action_count), np.float32)

        def learn(self, inputs, actions, targets, rate):
            assert len(inputs) == len(actions) == len(targets) and inputs.dtype == targets.dtype
            lessons.append(targets)

    monkeypatch.setattr(self_play, "Network", FewestCards)
    monkeypatch.setattr(sys, "argv", ["", game, "--moves=20000", "--games=4"])
    self_play.main()
    assert len(win_rates(capsys.readouterr().out)) == 1 and len(lessons) == 2
    assert np.isfinite(lessons[1]).all() and lessons[1].std() > 0


@pytest.mark.full
def test_self_play_credits_a_move_with_its_own_seat_s_points_in_its_own_round(self_play):
    np = self_play.np
    # Seats 0 and 1 take turns. Seat 0's second move scores 2 and ends the round.
    seats, values = np.array([[0], [1], [0], [1]]), np.full((4, 1), 0.5)
    rewards = np.array([[[0, 0]], [[0, 0]], [[2, 0]], [[0, 0]]])
    targets = self_play.targets_for(seats, values, rewards, rewards.any(axis=2))
    first = self_play.DISCOUNT * (self_play.TRUST * 2 + (1 - self_play.TRUST) * 0.5)
    assert targets[:, 0] == pytest.approx([first, 0, 2, np.nan], nan_ok=True)


@pytest.mark.torch
def test_a_short_self_play_already_holds_its_own_against_heuristic_bots(tmp_path):
    pytest.importorskip("torch")
    options = "--moves=1500000", "--games=200", "--seed=10", f"--out={tmp_path / 'weights.pt'}"
    assert win_rates(run_python(SELF_PLAY, *options))[0] >= 25


@pytest.mark.torch
def test_the_manual_s_lines_let_torchrl_read_the_mask():
    names = {name: pytest.importorskip(name) for name in ("gymnasium", "torch")}
    envs, data = map(pytest.importorskip, ("torchrl.envs", "torchrl.data"))
    manual = (ROOT / "docs" / "environments.md").read_text(encoding="utf-8")
    (lines,) = re.findall(r"```text\n(env = GymWrapper.*?)```", manual, re.DOTALL)
    names |= vars(envs) | {"Binary": data.Binary}
    exec(lines, names)
    env = names["env"]
    start = env.reset()
    assert start["action_mask"].tolist() == [1] * 22 + [0] * 50
    after = env.step(start.set("action", start["action_mask"].argmax()))["next"]
    assert after["action_mask"].tolist() == env.unwrapped.action_masks().tolist()
    assert not after["action_mask"][:22].any()
