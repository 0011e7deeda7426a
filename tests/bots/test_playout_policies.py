"""The kernel's simulated players."""

import random

import pytest

from dnup import luz
from dnup.bots import RandomBot
from tests.benchmarks.baselines import luz_baseline
from tests.helpers import every_game

np = pytest.importorskip("numpy")
numba = pytest.importorskip("numba")

from dnup._kernel import dnup as dnup_kernel  # noqa: E402
from dnup._kernel import luz as luz_kernel  # noqa: E402
from dnup._kernel.dnup import policy as dnup_policy  # noqa: E402
from dnup._kernel.learned import shipped_policy, total  # noqa: E402
from dnup._kernel.luz import policy as luz_policy  # noqa: E402
from dnup._kernel.luz.rules import FIRST_PLAY, card_for  # noqa: E402
from dnup.bots._search import simulator_for  # noqa: E402
from tests.kernel.lockstep import kernel_for, listed, side_by_side  # noqa: E402

pytestmark = pytest.mark.full


@numba.njit(_nrt=False)
def dnup_scores(pos, weights, moves, scores):
    for i in range(dnup_kernel.rules.legal_moves(pos, moves)):
        scores[i] = total(weights, dnup_policy.features(pos, moves[i], dnup_policy.context(pos)), 0)


@numba.njit(_nrt=False)
def luz_scores(pos, weights, moves, scores):
    luz_policy.prepare(pos)
    for i in range(luz_kernel.rules.legal_moves(pos, moves)):
        if moves[i] < FIRST_PLAY:
            scores[i] = total(weights, luz_policy.bet_features(pos), moves[i])
        else:
            card = card_for(pos.guesses[pos.turn], moves[i])
            scores[i] = total(weights, luz_policy.features(pos, card, luz_policy.context(pos)), 0)


def test_the_weights_fit_their_tables():
    assert (
        len(shipped_policy("dnup"))
        == len(shipped_policy("dnup for two"))
        == dnup_policy.TABLES.size
    )
    assert len(shipped_policy("luz")) == luz_policy.TABLES.size


@every_game
def test_a_simulated_player_moves_legally_and_uses_no_secret(game, players):
    write_scores, rules = (luz_scores, luz_policy) if game is luz else (dnup_scores, dnup_policy)
    weights = shipped_policy("luz" if game is luz else "dnup")
    moves, scores, twins_scores = np.zeros((3, 4200), np.int64)
    for state, _ in side_by_side(game.new_game(players, seed=4), 4, max_moves=120):
        kernel = kernel_for(state)
        pos, twin = kernel.arrays.load(state).repeat(2)
        kernel.rules.resample(twin, state.to_move)
        write_scores(pos, weights, moves, scores)
        write_scores(twin, weights, moves, twins_scores)
        assert (scores == twins_scores).all()
        assert (
            rules.policy_move(pos, weights, moves)
            in listed(kernel, kernel.rules.legal_moves, pos)[0]
        )


def test_styles_are_read_from_the_plays():
    def careful(view, rng):
        moves, scores = np.zeros((2, 64), np.int64)
        luz_scores(
            luz_kernel.arrays.load(view.sample(rng))[0], shipped_policy("luz"), moves, scores
        )
        return view.legal_moves()[np.argmax(scores[: len(view.legal_moves())])]

    bots = {0: RandomBot(), 1: careful, 2: luz_baseline, 3: RandomBot()}
    beliefs = np.zeros((4, 3))
    for seed in range(20):
        state, rng = luz.new_game(4, seed=seed), random.Random(seed)
        while len(state.played) < 32 or state.to_move != 0:
            state = state.apply(bots[state.to_move](state.view(state.to_move), rng))
        cuts = simulator_for(state.view(0), rng).slots[0].beliefs[:8].reshape(4, 2)
        beliefs += np.diff(cuts, prepend=0, append=1024) / 1024 / 20
    assert beliefs[0, luz_policy.CAREFUL] == pytest.approx(1)
    assert beliefs[1, luz_policy.CAREFUL] > 0.7
    assert beliefs[2, luz_policy.DIRECT] > 0.6
    assert beliefs[3, luz_policy.RANDOM] > 0.3
