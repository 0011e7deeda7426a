"""``rgb_array`` draws what the text modes tell, in frames of one size."""

import io

import pytest

import dnup
from dnup.render import png
from tests.rl.test_extras import without

np = pytest.importorskip("numpy")
gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("pettingzoo")
pytest.importorskip("resvg_py")
Image = pytest.importorskip("PIL.Image")

pytestmark = pytest.mark.full

SHAPE = 640, 784, 3


def assert_shows(frame, view):
    picture = np.array(Image.open(io.BytesIO(png(view))))
    is_solid = picture[..., 3] == 255
    assert (frame.shape, frame.dtype) == (SHAPE, np.uint8) and is_solid.mean() > 0.99
    assert (frame[: len(picture), 2:-2][is_solid] == picture[is_solid][:, :3]).all()


@pytest.mark.parametrize("name", ["Dnup-v0", "Luz-v0"])
def test_a_learner_s_frame_is_its_view(name):
    env = gymnasium.make(f"dnup.rl:{name}", players=5, render_mode="rgb_array").unwrapped
    env.reset(seed=1)
    assert_shows(env.render(), env.game_state.view(env.seat))


def test_a_table_s_frame_is_a_spectator_s_view():
    env = dnup.rl.pettingzoo_env("luz", render_mode="rgb_array")
    env.reset(seed=1)
    assert_shows(env.render(), env.game_state.public_view())


def test_a_table_that_is_too_tall_is_shrunk_and_not_cut():
    deck = dnup.Rules().deck_for(5)
    state = dnup.from_position(
        [deck[14:], *([card] for card in deck[10:14])], table={(1, 0): deck[:10]}
    )
    env = gymnasium.make("dnup.rl:Dnup-v0", players=5, render_mode="rgb_array")
    env.reset(options={"state": state})
    assert Image.open(io.BytesIO(png(state.view(0)))).height > SHAPE[0]
    frame = env.render()
    assert frame.shape == SHAPE and (frame[:, :10] == 255).all()


def test_a_vector_environment_gives_a_frame_a_slot():
    envs = gymnasium.make_vec("dnup.rl:Luz-v0", 2, render_mode="rgb_array")
    envs.reset(seed=1)
    first, second = envs.render()
    assert first.shape == SHAPE and (first != second).any()


def test_without_the_extra_the_mode_is_not_listed_and_its_error_names_the_extra():
    script = """
import gymnasium, dnup.rl
for make, mode in (gymnasium.make, "rgb_array"), (gymnasium.make_vec, "rgb_array_list"):
    try: make("Dnup-v0", render_mode=mode)
    except TypeError as error: print(error)
print(gymnasium.make("Dnup-v0").metadata["render_modes"])
"""
    said = without("resvg_py", script)
    assert said.count('pip install ".[png]"') == 2 and said.endswith("['ansi', 'human']\n")
