"""Both games under OpenSpiel's own tests and algorithms, and what those do not look for."""

import importlib
import random
from collections import Counter

import attrs
import pytest

import dnup
from dnup import luz
from tests.formal.twins import twin_of
from tests.helpers import ROOT, run_python
from tests.rl.support import (
    both_copies,
    both_games,
    both_rewards,
    every_house,
    every_table,
    plain,
    some_tables,
)
from tests.statistics import fits

np = pytest.importorskip("numpy")
pyspiel = pytest.importorskip("pyspiel")
ismcts = pytest.importorskip("open_spiel.python.algorithms.ismcts")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
mccfr = pytest.importorskip("open_spiel.python.algorithms.outcome_sampling_mccfr")
observation = pytest.importorskip("open_spiel.python.observation")
pytest.importorskip("dnup.rl.openspiel")
pytestmark = pytest.mark.full


def load(game, players=4, **parameters):
    return pyspiel.load_game(f"python_{game}", {"players": players, **parameters})


def load_by(game, players, rules, **parameters):
    """Load a game with each of some rules' options as a user would type it."""
    for name, value in attrs.asdict(rules, recurse=False).items():
        text = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
        parameters[name] = value if type(value) in (bool, int) else text
    return load(game, players, **parameters)


def advance(state, rng):
    if state.is_chance_node():
        state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    else:
        state.apply_action(rng.choice(state.legal_actions()))


def walk(game, seed=0):
    """Yield one state as it goes through a random game."""
    state, rng = game.new_initial_state(), random.Random(seed)
    yield state
    while not state.is_terminal():
        advance(state, rng)
        yield state


def after(game, actions, seed=0):
    """Return a random game's state after so many actions, chance's too, or at its end."""
    return next(s for s in walk(game, seed) if s.move_number() == actions or s.is_terminal())


def replayed(game, record):
    """Return the state that has a record's deals and moves."""
    state, encoding = game.new_initial_state(), game.encoding
    for position, move in zip(record.states(), [*record.moves, None], strict=True):
        if state.is_chance_node():
            for card in [card for hand in position.hands for card in hand]:
                state.apply_action(encoding.cards.index(card))
        if move is not None:
            state.apply_action(encoding.action(position.view(position.to_move), move))
    return state


def known_to(state, seat):
    return plain([
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.legal_actions(seat) if state.current_player() == seat else None,
    ])  # fmt: skip


@some_tables
def test_openspiel_s_own_test_passes(game, players):
    for parameters in {}, {"one_round": True, "reward": "points"}, {"max_moves": 5}:
        pyspiel.random_sim_test(load(game, players, **parameters), 1, serialize=True, verbose=False)


@both_games
def test_the_python_ismcts_bot_plays_and_repeats_with_a_seed(game):
    def play():
        numbers, rng = np.random.RandomState(0), random.Random(0)
        bot = ismcts.ISMCTSBot(
            spiel, mcts.RandomRolloutEvaluator(1, numbers), 2.0, 4, random_state=numbers
        )
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
        state = spiel.new_initial_state()
        while not state.is_terminal():
            if state.current_player() == 0:
                state.apply_action(bot.step(state))
            else:
                advance(state, rng)
        return state.history()

    spiel = load(game, 3, max_moves=45)
    assert play() == play()


@both_games
def test_the_python_ismcts_bot_needs_no_resampler(game):
    spiel = load(game, 3, one_round=True)
    state, bot = after(spiel, 35), ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(), 2.0, 5)
    assert bot.step(state) in state.legal_actions()


@both_games
def test_the_python_mcts_bot_plays(game):
    spiel = load(game, 3, one_round=True)
    state, bot = after(spiel, 35), mcts.MCTSBot(spiel, 2.0, 3, mcts.RandomRolloutEvaluator())
    assert bot.step(state) in state.legal_actions()


@both_games
def test_mccfr_learns_finite_policies_on_one_round(game):
    np.random.seed(0)  # The solver draws from NumPy's global generator.
    solver = mccfr.OutcomeSamplingSolver(load(game, 3, one_round=True))
    for _ in range(3):
        solver.iteration()
    tables = np.concatenate([table for node in solver._infostates.values() for table in node])
    assert np.isfinite(tables).all() and tables.any()
    state = after(load(game, 3, one_round=True), 35)
    assert sum(solver.average_policy().action_probabilities(state).values()) == pytest.approx(1)


@both_rewards
@both_games
def test_a_whole_game_is_the_engine_s_and_pays_at_the_end(game, reward):
    spiel = load(game, 3, reward=reward)
    for state in walk(spiel):
        assert state.is_terminal() or state.returns() == [0, 0, 0]
        if (seat := state.current_player()) >= 0:
            view = state.game_state.view(seat)
            assert state.legal_actions() == spiel.encoding.mask(view).nonzero()[0].tolist()
            assert state.observation_tensor() == spiel.encoding.observe(view).tolist()
    end = state.game_state
    wins = [1 if seat == end.winner else -0.5 for seat in range(3)]
    assert end.is_over and state.returns() == (wins if reward == "win" else list(end.scores))


def test_the_best_scores_of_one_round_share_its_win():
    sharers = set()
    for seed in range(12):
        games = [load("luz", 3, one_round=True, reward=reward) for reward in ("points", "win")]
        scores, wins = (after(game, 999, seed).returns() for game in games)
        best = scores.count(max(scores))
        assert wins == [(3 / best - 1) / 2 if score == max(scores) else -0.5 for score in scores]
        sharers.add(best)
    assert {1, 2} <= sharers


@both_games
def test_the_move_limit_ends_a_game_that_nobody_wins(game):
    spiel = load(game, max_moves=5)
    state = after(spiel, 999)
    assert sum(step.player >= 0 for step in state.full_history()) == spiel.max_game_length() == 5
    assert state.returns() == [0, 0, 0, 0]


@every_house
def test_each_option_is_a_parameter_and_the_game_s_string_keeps_it(game, players, rules):
    spiel, rng = load_by(game, players, rules, reward="points"), random.Random(0)
    assert pyspiel.load_game(str(spiel)).encoding == spiel.encoding
    short = load_by(game, players, rules, max_moves=20)
    pyspiel.random_sim_test(short, 1, serialize=True, verbose=False)
    for state in walk(spiel):
        assert state.game_state is None or state.game_state.rules == rules
        if state.move_number() % 11 == 0 or state.is_terminal():
            seat = rng.randrange(players)
            sample = state.resample_from_infostate(seat, rng.random)
            assert known_to(sample, seat) == known_to(state, seat)
    moves = sum(step.player >= 0 for step in state.full_history())
    assert game == "dnup" or moves == spiel.max_game_length()


@both_games
def test_the_default_parameters_are_the_published_game(game):
    assert load(game).encoding.rules == {"dnup": dnup, "luz": luz}[game].Rules()


def test_a_deck_without_the_star_names_its_start_card():
    rules = dnup.Rules(deck=dnup.parse_cards("1/2 2/3 3/4 1/4"), start_card=dnup.Card(2, 3))
    assert load("dnup", 2, deck="1/2 2/3 3/4 1/4", start_card="3/2").encoding.rules == rules


@pytest.mark.parametrize(
    ("game", "players", "parameters"),
    [
        ("dnup", 2, {"deck": "1/5 1/2", "max_moves": 5}),
        ("luz", 3, {"hand_size": 1, "highest": 2, "max_moves": 1}),
    ],
)
def test_in_a_whole_small_tree_an_information_state_fixes_a_seat_s_past_and_view(
    game, players, parameters
):
    def visit(state, pasts):
        if (seat := state.current_player()) >= 0:
            key, known = (
                state.information_state_string(),
                (pasts[seat], state.game_state.view(seat)),
            )
            assert seen.setdefault(key, known) == known
            visits[key] += 1
        for action in state.legal_actions():
            visit(state.child(action), pasts | ({seat: (key, action)} if seat >= 0 else {}))

    seen, visits = {}, Counter()
    visit(load(game, players, **parameters).new_initial_state(), dict.fromkeys(range(players)))
    assert max(visits.values()) > 1  # Some cards are hidden.


def test_the_example_solves_a_small_luz():
    rows = run_python(ROOT / "examples" / "solve_luz.py", 1).splitlines()[1:]
    distances = [float(row.split()[1]) for row in rows]
    assert distances == sorted(set(distances), reverse=True) and distances[-1] < distances[0] / 50


@every_table
def test_chance_deals_what_is_left_of_the_deck_evenly(game, players):
    spiel = load(game, players)
    cards = spiel.encoding.cards
    left = Counter(dnup.Rules().deck_for(players) if game == "dnup" else cards)
    deck_card = [min(card, card.rotated()) if game == "dnup" else card for card in cards]
    for state in walk(spiel):
        if not state.is_chance_node():
            break
        left.subtract(deck_card[outcome] for outcome in state.history()[-1:])
        weights = [left[card] for card in deck_card]
        assert state.chance_outcomes() == [
            (outcome, weight / sum(weights)) for outcome, weight in enumerate(weights) if weight
        ]


@some_tables
def test_twins_look_the_same_and_are_resampled_the_same(game, players):
    spiel, rng = load(game, players), random.Random(0)
    record, differed = dnup.Record({"dnup": dnup, "luz": luz}[game].new_game(players, seed=0)), 0
    while not record.state.is_over and len(record.moves) < 150:
        if len(record.moves) % 37 == 0:
            seat = rng.choice([record.state.to_move, rng.randrange(players)])
            twins = [replayed(spiel, each) for each in (record, twin_of(record, seat, rng))]
            samples = [
                twin.resample_from_infostate(seat, random.Random(1).random) for twin in twins
            ]
            assert known_to(twins[0], seat) == known_to(twins[1], seat)
            assert samples[0].history() == samples[1].history()
            differed += twins[0].history() != twins[1].history()
        record = record.apply(rng.choice(record.state.legal_moves()))
    assert differed


@some_tables
def test_a_resampled_state_looks_the_same_in_every_phase(game, players):
    spiel, rng, phases = load(game, players), random.Random(0), set()
    for state in walk(spiel):
        if state.move_number() % 23 == 0 or state.is_terminal():
            seat = rng.randrange(players)
            sample = state.resample_from_infostate(seat, rng.random)
            assert known_to(sample, seat) == known_to(state, seat)
            assert sample.returns() == state.returns()
            assert sample.history() != state.history() or not state.history()
            phases.add(min(state.current_player(), 0))
    assert len(phases) == 3


def test_resampled_luz_cards_fall_by_their_exact_odds():
    state, rng = after(load("luz", 3), 45), random.Random(0)
    view = state.game_state.view(0)
    hand = state.game_state.hands[0]
    color = max({card.color for card in hand}, key=lambda color: len(view.odds(color, 0)))
    index, odds = view.colors[0].index(color), view.odds(color, 0)
    samples = [state.resample_from_infostate(0, rng.random).game_state for _ in range(200)]
    assert len(odds) > 1 and fits(Counter(each.hands[0][index].value for each in samples), odds)


def test_a_resampled_dnup_card_is_in_any_other_hand_and_either_way_up():
    state, rng = after(load("dnup"), 36), random.Random(0)
    card = next(card for card in state.game_state.hands[1] if {card.up, card.down} != {1, 5})
    starter, places = state.game_state.starter, Counter()
    for _ in range(200):
        hands = state.resample_from_infostate(0, rng.random).game_state.hands
        places.update((s, c) for s in range(4) for c in (card, card.rotated()) if c in hands[s])
    room = {(s, c): 9 - (s == starter) for s in (1, 2, 3) for c in (card, card.rotated())}
    assert fits(places, room)


@both_games
def test_an_information_state_forgets_nothing(game):
    last = ""
    for state in walk(load(game, 3)):
        if state.current_player() >= 0:
            now = state.information_state_string(1)
            assert now.startswith(last) and now != last
            last = now


@both_games
def test_a_spectator_s_strings_hold_no_seat_s_secrets(game):
    spiel, rng = load(game), random.Random(0)
    state = after(spiel, 50)
    for recall in False, True:
        kind = pyspiel.IIGObservationType(
            perfect_recall=recall, private_info=pyspiel.PrivateInfoType.NONE
        )
        observer = observation.make_observation(spiel, kind)
        samples = [state.resample_from_infostate(seat, rng.random) for seat in range(4)]
        assert len({observer.string_from(each, 0) for each in [state, *samples]}) == 1


@both_copies
@both_games
def test_a_copy_keeps_its_parameters_and_plays_on_apart(game, copied):
    spiel = load(game, 3, one_round=True, reward="points")
    assert str(copied(spiel)) == str(spiel) and copied(spiel).encoding == spiel.encoding
    state = after(spiel, 40)
    states = [copied(state), state.clone(), state]
    for each in states:
        assert each.move_number() == 40
        rng = random.Random(0)
        while not each.is_terminal():
            advance(each, rng)
    assert len({(tuple(each.history()), tuple(each.returns())) for each in states}) == 1


@both_games
def test_an_impossible_action_raises_and_changes_nothing(game):
    spiel = load(game, max_moves=9)
    for actions, cause in (30, "left to deal"), (42, None), (999, "has ended"):
        state = after(spiel, actions)
        history, text = state.history(), str(state)
        with pytest.raises(dnup.InvalidValueError if cause else dnup.IllegalMoveError, match=cause):
            state.apply_action(min(set(range(99)) - set(state.legal_actions())))
        assert (state.history(), str(state)) == (history, text)


def test_numpy_integers_are_integers():
    state = after(load("luz"), 40)
    assert state.child(np.int64(3)).history() == state.child(3).history()
    sample = state.resample_from_infostate(np.int8(1), np.random.default_rng(0).random)
    assert known_to(sample, 1) == known_to(state, 1)


EVERY_SECRET = {"perfect_recall": False, "private_info": pyspiel.PrivateInfoType.ALL_PLAYERS}


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: load("dnup", 6), "number of players"),
        (lambda: load("luz", 2), "number of players"),
        (lambda: load("luz", reward="score"), "reward must be"),
        (lambda: load("luz", max_moves=0), "max_moves must be"),
        (lambda: load("luz", trump="pink"), "trump must be 'red', .* or 'none', not 'pink'"),
        (lambda: load("luz", highest=7), "too few for 4 hands"),
        (lambda: load("luz", rounds=0), "rounds must be"),
        (lambda: load("dnup", deck="1/5 2/3"), "does not deal evenly"),
        (lambda: load("dnup", start_card="1/5 2/3"), "start_card must be"),
        (lambda: load("dnup", target_score=0), "target_score must be"),
        (lambda: after(load("luz"), 40).resample_from_infostate(4, random.random), "player must"),
        (lambda: after(load("luz"), 40).chance_outcomes(), "not a chance node"),
        (lambda: after(load("luz"), 40).information_state_tensor(0), "no information-state tensor"),
        (lambda: load("luz").make_py_observer(None, {"a": 1}), "no parameters"),
        (
            lambda: load("luz").make_py_observer(pyspiel.IIGObservationType(**EVERY_SECRET)),
            "the secrets of one seat or of none",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        call()


@both_games
def test_openspiel_writes_a_playthrough(game):
    module = importlib.import_module("open_spiel.python.algorithms.generate_playthrough")
    text = module.playthrough(f"python_{game}(players=3,max_moves=2)", None, seed=0)
    assert "PrivateObservationString(2)" in text and "IsTerminal() = True" in text


@both_games
@pytest.mark.parametrize("recall", [False, True])
def test_a_private_observer_tells_a_seat_its_own_secrets_alone(game, recall):
    spiel, rng = load(game), random.Random(0)
    kind = pyspiel.IIGObservationType(public_info=False, perfect_recall=recall)
    observer, state = observation.make_observation(spiel, kind), after(spiel, 50)
    twin = state.resample_from_infostate(0, rng.random)
    assert observer.string_from(state, 0) == observer.string_from(twin, 0)
    assert observer.string_from(state, 1) != observer.string_from(twin, 1)
