"""``dnup.kernel`` plays the engine's games, keeps a view's secrets, and refuses all misuse."""

import pickle
import random
import sys
import threading
from collections import Counter
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis.stateful import run_state_machine_as_test

import dnup
from dnup import luz
from dnup.bots._simple import knowledge_of
from tests.formal.machines import DnupMachine, LuzMachine
from tests.formal.twins import twin_of
from tests.helpers import after, every_game, position, random_states

np = pytest.importorskip("numpy")
numba = pytest.importorskip("numba")

from dnup import kernel  # noqa: E402
from tests.kernel.test_against_the_engine import any_games, seeds  # noqa: E402

pytestmark = pytest.mark.full

both_games = pytest.mark.parametrize("game", [dnup, luz], ids=["dnup", "luz"])
CHOOSERS = kernel.random_move, kernel.playout_move, kernel.heuristic_move
OUT = np.empty(kernel.MOST_MOVES, np.int64)


def numbers_of(pos):
    return OUT[: kernel.legal_moves(pos, OUT)].tolist()


def hand_of(pos, seat):
    return OUT[: kernel.hand(pos, seat, OUT)].tolist()


def numbered(cards):
    return [
        100 * card.up + card.down if isinstance(card, dnup.Card) else 100 * card.color + card.value
        for card in cards
    ]


def assert_standing(pos, state):
    assert (kernel.round(pos), kernel.is_over(pos)) == (state.round, state.is_over)
    assert kernel.winner(pos) == (state.winner if state.is_over else -1)
    assert tuple(kernel.score(pos, seat) for seat in range(state.players)) == state.scores


def assert_same(pos, state):
    assert_standing(pos, state)
    assert kernel.to_move(pos) == state.to_move
    assert [hand_of(pos, seat) for seat in range(state.players)] == [*map(numbered, state.hands)]
    assert kernel.key(pos) == kernel.key(kernel.pack(state))
    assert len(numbers_of(pos)) == len(state.legal_moves())


def assert_unpacks_to(pos, state):
    back = kernel.unpack(pos)
    assert (back.key, back.rules, back.view(0)) == (state.key, state.rules, state.view(0))


def assert_samples_fit(view):
    sample = kernel.pack(view)
    assert_standing(sample, view)
    kernel.resample(sample, view.seat)
    assert kernel.unpack(sample).view(view.seat) == view


def play_through(state, seed):
    rng, pos, keys = random.Random(seed), kernel.pack(state)[0], set()
    kernel.seed(pos, seed)
    for _ in range(150):
        assert_same(pos, state)
        keys.add((kernel.key(pos), state.key))
        numbers, moves = numbers_of(pos), state.legal_moves()
        if state.is_over or rng.random() < 0.1:
            assert_unpacks_to(pos, state)
            assert_samples_fit(state.view(rng.randrange(state.players)))
            assert [kernel.unpack_move(pos, number) for number in numbers] == list(moves)
        if state.is_over:
            break
        number = rng.choice(CHOOSERS)(pos)
        move, round = moves[numbers.index(number)], state.round
        assert kernel.pack_move(pos, move) == number
        kernel.apply(pos, number)
        state = state.apply(move)
        if state.round > round:
            state = state.with_deal(kernel.unpack(pos).hands)
    assert len(keys) == len(dict(keys)) == len({theirs for _, theirs in keys})


@every_game
def test_the_published_games_are_the_engines(game, players):
    play_through(game.new_game(players, seed=players), 1)


@settings(max_examples=20)
@given(any_games, seeds)
def test_games_under_any_rules_are_the_engines(state, seed):
    play_through(state, seed)


def test_composed_positions_play_on_as_in_the_engine():
    hands = [luz.parse_cards(hand) for hand in ("R2", "R7 Y1", "G3 G4")]
    parts = {"bets": [luz.Bet(3)] * 3, "tricks_won": [3, 2, 3], "leader": 0, "seed": 0}
    trick, gone = luz.parse_cards("R5"), luz.parse_cards("R1 R3 G5")
    ending = luz.from_position(hands, trick=trick, played=gone, **parts)
    for state in ending, position(["7/1 3/4", "8/3", "9/2"], known=["3/4", "", ""]):
        for seat in range(3):
            assert_samples_fit(state.view(seat))
        assert_unpacks_to(kernel.pack(state), state)
        play_through(state, 0)


@pytest.mark.parametrize(("machine", "players"), [(DnupMachine, 3), (LuzMachine, 3)])
def test_engine_model_and_kernel_agree_in_the_state_machine(machine, players):
    class WithKernel(machine):
        pos = None

        def play(self, move):
            before = self.pair.state
            pos = kernel.pack(before)[0] if self.pos is None else self.pos
            super().play(move)
            kernel.apply(pos, kernel.pack_move(pos, move))
            is_dealt = self.pair.state.round > before.round  # Each deals by its own dice.
            (assert_standing if is_dealt else assert_same)(pos, self.pair.state)
            self.pos = None if is_dealt else pos

    run_state_machine_as_test(
        lambda: WithKernel(players, Counter()),
        settings=settings(max_examples=4, stateful_step_count=10),
    )


@every_game
def test_twins_give_a_seat_the_same_packed_view(game, players):
    rng, record, differ = random.Random(0), dnup.Record(game.new_game(players, seed=5)), 0
    for number in range(48):
        if number % 8 == 0:
            seat = rng.randrange(players)
            twins = record.state, twin_of(record, seat, rng).state
            assert len({kernel.pack(state.view(seat)).tobytes() for state in twins}) == 1
            differ += len({kernel.pack(state).tobytes() for state in twins}) == 2
        record = record.apply(rng.choice(record.state.legal_moves()))
    assert differ >= 3


@both_games
def test_a_packed_view_answers_only_what_its_seat_knows(game):
    state = game.new_game(4, seed=1)
    mover, other = state.to_move, (state.to_move + 1) % 4
    own, waiting = kernel.pack(state.view(mover))[0], kernel.pack(state.view(other))[0]
    seen, hidden = (mover, other) if game is dnup else (other, mover)
    assert hand_of(own, seen) == numbered(state.hands[seen])
    assert [kernel.unpack_move(own, n) for n in numbers_of(own)] == list(state.legal_moves())
    for misuse in [
        lambda: kernel.apply(own, numbers_of(own)[0]),
        lambda: kernel.unpack(own),
        lambda: hand_of(own, hidden),
        lambda: kernel.resample(own, other),
        lambda: numbers_of(waiting),
        *(partial(choose, waiting) for choose in CHOOSERS),
        lambda: kernel.pack_move(waiting, state.legal_moves()[0]),
    ]:
        with pytest.raises(dnup.InvalidValueError, match="resample"):
            misuse()


@both_games
def test_a_chosen_move_goes_by_what_the_mover_knows(game):
    for _, state in zip(range(30), random_states(game.new_game(4, seed=2)), strict=False):
        view = state.view(state.to_move)
        for choose in kernel.playout_move, kernel.heuristic_move:
            whole, seen = kernel.pack(state), kernel.pack(view)
            move = kernel.unpack_move(whole, choose(whole))
            assert kernel.unpack_move(seen, choose(seen)) == move
        costs = knowledge_of(view).costs(view)
        assert costs[view.legal_moves().index(move)] == min(costs)


def test_a_view_that_awaits_a_deal_is_sampled_as_the_next_round():
    view = position(["7/1", "8/3"]).view(0).after(dnup.parse_move("play 7/1"))
    pos = kernel.pack(view)[0]
    assert (view.awaits_deal, numbers_of(pos), kernel.round(pos)) == (True, [], 1)
    kernel.resample(pos, 0)
    assert (kernel.unpack(pos).round, kernel.unpack(pos).scores) == (2, (2, 0))


@numba.njit
def accepted(positions, numbers):
    """Return the numbers that ``apply`` takes, or refuses with the position changed."""
    trial, taken = positions.copy(), []
    for number in numbers:
        trial[0] = positions[0]
        try:
            kernel.apply(trial[0], number)
            is_taken = True
        except Exception:
            is_taken = kernel.key(trial[0]) != kernel.key(positions[0])
        if is_taken:
            taken.append(number)
    return taken


@settings(max_examples=10)
@given(any_games, seeds)
def test_no_number_but_a_listed_one_is_taken(start, seed):
    earlier = set()
    for _, state in zip(range(40), random_states(start, seed), strict=False):
        pos = kernel.pack(state)
        legal = numbers_of(pos)[:30]
        near = np.array(legal, np.int64)[:, None] ^ np.int64(1) << np.arange(64)
        tried = np.unique([*range(-8, 100), *near.ravel(), *earlier, 2**63 - 1, -(2**63)])
        assert set(accepted(pos, tried)) == set(numbers_of(pos)) & set(tried.tolist())
        earlier.update(legal)


@both_games
def test_bad_arguments_are_refused_from_python(game):
    state = game.new_game(3, seed=1)
    positions = kernel.pack(state)
    pos, before, frozen = positions[0], positions.tobytes(), positions.copy()
    frozen.flags.writeable = False
    legal = numbers_of(pos)[0]
    calls = [(kernel.pack, state.public_view()), (kernel.pack, None)]
    for number in -1, 2**64 + legal, float(legal), True, "0", None:
        calls += [(kernel.apply, pos, number), (kernel.unpack_move, pos, number)]
    for seat in -1, 3, 2**64, 0.0:
        calls += [(kernel.score, pos, seat), (kernel.resample, pos, seat)]
        calls += [(kernel.hand, pos, seat, OUT)]
    for out in OUT[:2], OUT.astype(np.int32), OUT.reshape(-1, 2), [0] * 5000:
        calls += [(kernel.legal_moves, pos, out), (kernel.hand, pos, 0, out)]
    noise = np.frombuffer(bytearray(random.Random(0).randbytes(len(before))), positions.dtype)
    for other in state, OUT, positions.repeat(2), np.zeros_like(noise), noise, frozen, frozen[0]:
        calls += [(kernel.seed, other, 1), (kernel.apply, other, legal)]
    for function, *arguments in calls:
        with pytest.raises(dnup.InvalidValueError):
            function(*arguments)
    assert positions.tobytes() == before


@both_games
def test_strided_arrays_and_copied_records_are_written_in_place(game):
    state = game.new_game(3, seed=1)
    pos, cells = kernel.pack(state)[0].copy(), np.full(2 * kernel.MOST_MOVES, -7)
    count = kernel.legal_moves(pos, cells[::-2])
    assert cells[::-2][:count].tolist() == numbers_of(pos) and set(cells[::2]) == {-7}
    kernel.apply(pos, cells[-1])
    assert_same(pos, state.apply(state.legal_moves()[0]))


@pytest.mark.parametrize(
    ("call", "argument", "message"),
    [
        (lambda pos, seat: kernel.score(pos, seat), np.uint64(2**64 - 1), "seat must be from"),
        (lambda pos, out: kernel.legal_moves(pos, out), OUT[:100], "MOST_MOVES"),
        (lambda pos, out: kernel.legal_moves(pos, out), OUT.astype(np.int32), "np.int64"),
        (lambda pos, move: kernel.apply(pos, move), 3.0, "must be an integer"),
        (lambda pos, other: kernel.to_move(other), OUT, "kernel.pack"),
    ],
)
def test_bad_arguments_are_refused_in_compiled_code(call, argument, message):
    with pytest.raises((dnup.InvalidValueError, numba.TypingError), match=message):
        numba.njit(call)(kernel.pack(dnup.new_game(3)), argument)


def test_an_illegal_move_is_packed_with_the_engines_reason():
    state = after(luz.new_game(3, seed=1), "bet 1")
    for seen in state, state.view(1):
        with pytest.raises(dnup.IllegalMoveError) as caught:
            kernel.pack_move(kernel.pack(seen), luz.Play(luz.Color.RED, 0))
        assert caught.value.reason is luz.Reason.MUST_BET


@both_games
def test_a_finished_game_has_no_move(game):
    *_, state = random_states(game.new_game(3, seed=1))
    pos = kernel.pack(state)[0]
    assert_same(pos, state)
    assert_unpacks_to(pos, state)
    for call in *CHOOSERS, lambda pos: kernel.apply(pos, 3):
        with pytest.raises(dnup.InvalidValueError, match="over"):
            call(pos)


@numba.njit(nogil=True)
def wins(view, seat, games, tally):
    position, moves = view.copy(), np.empty(kernel.MOST_MOVES, np.int64)
    for game in range(games):
        position[0] = view[0]
        kernel.seed(position[0], game)
        kernel.resample(position[0], seat)
        while not kernel.is_over(position[0]):
            kernel.legal_moves(position[0], moves)
            kernel.apply(position[0], kernel.random_move(position[0]))
        tally[kernel.winner(position[0])] += 1


@both_games
def test_positions_survive_numpy_and_pickle_and_threads_agree(game):
    view = kernel.pack(game.new_game(4, seed=1).view(2))
    copies = [view, pickle.loads(pickle.dumps(view)), np.concatenate([view, view])[1:]]
    tallies = np.zeros((3, 4), np.int64)
    assert len({(kernel.key(copy[0]), kernel.to_move(copy[0])) for copy in copies}) == 1
    threads = [
        threading.Thread(target=wins, args=(copy, 2, 200, tally))
        for copy, tally in zip(copies, tallies, strict=True)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (tallies == tallies[0]).all() and tallies[0].sum() == 200 and tallies.min() > 20


def test_it_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    monkeypatch.delitem(sys.modules, "dnup.kernel")
    monkeypatch.setattr(dnup._kernel, "obstacle", dnup._kernel.obstacle.__wrapped__)
    with pytest.raises(dnup.MissingExtraError, match="fast"):
        __import__("dnup.kernel")
