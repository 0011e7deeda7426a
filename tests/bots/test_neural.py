"""NeuralBot, and what the shipped networks know."""

import pickle
import random
from functools import partial
from importlib import resources
from itertools import islice

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot, Network, NeuralBot, SearchBot
from dnup.bots._dnup import chance_from
from dnup.testing import check_bot
from tests.bots.games import play, wins
from tests.helpers import every_game, position, random_states, run_python

np = pytest.importorskip("numpy")
pytest.importorskip("numba")

from dnup._kernel import learned  # noqa: E402
from dnup._kernel.dnup import network as dnup_neural  # noqa: E402
from dnup._kernel.luz import network as luz_neural  # noqa: E402
from dnup.bots._search import simulator_for  # noqa: E402
from tests.kernel.lockstep import kernel_for  # noqa: E402

pytestmark = pytest.mark.full
NAMES = {dnup: "dnup", luz: "luz"}


def weights(name):
    return Network.shipped(name)._records[0]


def thought(state, hide=False):
    """Return the mind after it has valued a state's moves, and their values."""
    kernel = kernel_for(state)
    pos, mind = kernel.arrays.load(state)[0], np.zeros(1, kernel.network.MIND)[0]
    if hide:
        kernel.rules.resample(pos, state.to_move)
    name = "luz" if isinstance(state, luz.State) else "dnup"
    return mind, mind.values[: kernel.network.value_moves(pos, weights(name), mind)].tolist()


def test_the_weights_are_small_and_fit_their_tables():
    files = [resources.files("dnup._kernel") / name / "network.npz" for name in NAMES.values()]
    assert sum(len(file.read_bytes()) for file in files) < 2_000_000
    assert max(dnup_neural.TABLES.size, luz_neural.TABLES.size) < learned.FEATURES


def test_the_compiled_layers_agree_with_numpy():
    state = dnup.new_game(4, seed=1)
    (mind, _), layers = thought(state), weights("dnup")
    units = layers.first[[*mind.features[: mind.noted], -1]].sum(axis=0)
    for layer in layers.second, layers.third:
        units = np.maximum(units, 0) @ layer[:-1] + layer[-1]
    odds = (1 + units.clip(-30, 30) / 256) ** 256
    assert mind.outlook == pytest.approx(odds / odds.sum(), abs=1e-4)


@every_game
def test_twins_get_the_same_values_and_the_same_move(game, players):
    differed = 0
    *states, _ = islice(random_states(game.new_game(players, seed=2)), 120)
    for state in states[::3]:
        twin = state.view(state.to_move).sample(random.Random(1))
        differed += twin.hands != state.hands
        assert thought(state)[1] == thought(twin)[1] == thought(state, hide=True)[1]
        moves = {NeuralBot()(s.view(s.to_move), random.Random(5)) for s in (state, twin)}
        assert len(moves) == 1
    assert differed


@pytest.mark.parametrize("game", [dnup, luz])
def test_it_passes_check_bot_after_pickling(game):
    check_bot(pickle.loads(pickle.dumps(NeuralBot())), game.State, games=8)


@pytest.mark.parametrize("finish_round", [False, True])
def test_it_plays_legally_with_a_deck_of_ones_own(finish_round):
    deck = dnup.parse_cards("9/10 1/10 1/10 1/10 2/10 2/10 3/10 7/8 7/8 7/8 7/9 8/9")
    rules = dnup.Rules(
        deck=deck, start_card=dnup.Card(9, 10), finish_round=finish_round, target_score=9
    )
    check_bot(NeuralBot(), dnup.State, rules=rules, games=4)


@every_game
def test_neural_bots_finish_their_games(game, players):
    for seed in range(5):
        assert play(game.new_game(players, seed=seed), [NeuralBot()] * players).is_over


@every_game
def test_it_beats_the_heuristic(game, players):
    assert wins(game, players, NeuralBot(), HeuristicBot(), 30) > 30 / players + 3


def test_a_win_is_valued_exactly_and_taken():
    state = position(["7/1 7/3", "2/5", "3/4"], scores=[2, 3, 3])
    assert max(thought(state)[1]) == 1
    assert str(NeuralBot()(state.view(0), random.Random(0))) == "play 7/1 7/3"


def test_in_dnup_it_stops_a_winner_even_if_that_costs_it_second_place():
    """The pair lets seat 1 out first, and seat 0 second. The 8 stops seat 1."""
    hands = ["8/3 6/1 6/2", "5/1", "2/4 3/5 1/7 4/6"]

    def value_of_the_pair(scores):
        state = position(hands, known=["", *hands[1:]], scores=scores)
        return thought(state)[1][state.legal_moves().index(dnup.parse_move("play 6/1 6/2"))]

    assert value_of_the_pair([3, 2, 0]) < 0.2 < 0.8 < value_of_the_pair([3, 0, 0])
    view = position(hands, known=["", *hands[1:]], scores=[3, 2, 0]).view(0)
    assert str(NeuralBot()(view, random.Random(0))) == "play 8/3"


def test_in_luz_it_takes_the_bead_when_ahead_and_gambles_when_behind():
    def beads(lead):
        taken = 0
        for seed in range(30):
            pos = kernel_for(state := luz.new_game(4, seed=seed)).arrays.load(state)[0]
            pos.round_number, pos.scores[0] = 4, lead
            mind = np.zeros(1, luz_neural.MIND)[0]
            taken += luz_neural.neural_move(pos, weights("luz"), mind, 0) & 1
        return taken

    assert beads(-30) < 5 < 25 < beads(30)


@pytest.mark.parametrize("players", [3, 4, 5])
def test_an_outcome_of_luz_is_the_seat_s_miss_and_who_else_made_their_bets(players):
    for seed in range(5):
        end = play(luz.new_game(players, seed=seed), [HeuristicBot()] * players, seed)
        made = [luz.score_bet(*both, 4) > 0 for both in zip(end.bets, end.tricks_won, strict=True)]
        for seat in range(players):
            outlook = np.ones(learned.OUTCOMES, np.float32)
            luz_neural.write_outcome(kernel_for(end).arrays.load(end)[0], seat, outlook)
            miss = 0 if made[seat] else min(3, abs(end.bets[seat].tricks - end.tricks_won[seat]))
            makers = sum(made[(seat + 1 + i) % players] << i for i in range(players - 1))
            assert np.flatnonzero(outlook).tolist() == [16 * miss + makers]


def view_after(game, moves):
    state = play(game.new_game(4, seed=3), [HeuristicBot()] * 4, max_moves=moves)
    return state.view(state.to_move)


@pytest.mark.parametrize("game", [dnup, luz])
def test_the_network_s_judgements_agree_with_whole_playouts_and_have_less_luck(game):
    def values(view, judged):
        simulator = simulator_for(view, random.Random(0), judged=judged)
        tried = [view.legal_moves().index(NeuralBot()(view, random.Random(0)))]
        return [simulator.run(tried, 1)[0][0] for _ in range(64)]

    views = [view_after(game, moves) for moves in range(13)]
    judged, whole = (np.array([values(view, j) for view in views]) for j in (True, False))
    assert 0 < judged.var(axis=1).mean() < whole.var(axis=1).mean() / 4
    assert abs(judged.mean(axis=1) - whole.mean(axis=1)).mean() < 0.06


def test_later_worlds_are_played_farther_however_they_are_batched():
    view = view_after(
        luz, 24
    )  # With five cards, worlds are judged one and two turns on, and then not.
    at_once, singly = (simulator_for(view, random.Random(0), judged=True) for _ in range(2))
    values = [singly.run([0], 1)[0][0] for _ in range(400)]
    assert sum(values) == pytest.approx(at_once.run([0], 400)[0][0])
    whole = simulator_for(view, random.Random(0))
    same = [value == whole.run([0], 1)[0][0] for value in values]
    assert same == [False] * 192 + [True] * 208


@pytest.mark.parametrize(("scores", "chance"), [([3, 0, 0], 1), ([0, 0, 0], None)])
def test_a_judgement_in_dnup_is_worth_what_the_round_s_ending_is(scores, chance):
    """Nobody can stop the 10 and then the 9, so seat 0 goes out first at its next turn."""
    hands = ["10/1 9/2", "2/4 3/5 1/7 4/6", "2/5 3/6 1/6 5/7"]
    view = position(hands, known=["", *hands[1:]], scores=scores).view(0)
    ten = view.legal_moves().index(dnup.parse_move("play 10/1"))
    (total,), (points,) = simulator_for(view, random.Random(0), judged=True).run([ten], 20)
    assert total / 20 == pytest.approx(chance or chance_from([2, 1, 0], 0, view.rules), abs=0.02)
    assert points / 20 == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_search_with_few_playouts_mostly_follows_the_network(game):
    states, rng = [game.new_game(4, seed=seed) for seed in range(30)], random.Random(0)
    views = [state.view(state.to_move) for state in states]
    assert sum(SearchBot(playouts=22)(view, rng) == NeuralBot()(view, rng) for view in views) > 22


def test_without_the_extra_it_says_how_to_install_it():
    script = """
import random, sys
sys.modules["numba"] = sys.modules["numpy"] = None
import dnup.bots
try:
    dnup.bots.NeuralBot()(dnup.luz.new_game(3).view(0), random.Random(0))
except dnup.MissingExtraError as error:
    print(error)
"""
    assert 'pip install ".[fast]"' in run_python("-c", script)


def test_a_seat_that_has_lost_still_goes_out_so_that_the_game_ends():
    view = dnup.from_line("dnup turn=2 scores=2,4,2 finish_round=yes | 10/1 | - | 5/4").view(2)
    assert {str(NeuralBot()(view, random.Random(seed))) for seed in range(20)} == {"play 5/4"}
    new_game = partial(dnup.new_game, rules=dnup.Rules(finish_round=True))
    for players in 3, 4, 5:
        assert sum(arena.compare(new_game, [NeuralBot()] * players, games=30, seed=1).wins) == 30
