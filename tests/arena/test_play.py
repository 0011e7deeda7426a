"""One game: what the bots are given, and what comes back."""

import pickle
import random
import threading
from contextlib import suppress
from functools import partial

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import RandomBot
from tests.arena.players import anything, first, stalls, tiny_game
from tests.helpers import every_game, position


class Spy:
    """Tells a log, which its copies share, all that it is given."""

    def __init__(self, log):
        self.tell = lambda *entry: log.append(entry)
        self.calls = 0

    def __call__(self, view, rng):
        self.calls += 1
        self.tell("move", self, view, rng.getstate())
        return anything(view, rng)

    def observe(self, events):
        self.tell("events", self, events)


@every_game
def test_a_game_is_played_to_its_end_and_repeats_with_its_seed(game, players):
    start, bots = game.new_game(players, seed=1), [RandomBot()] * players
    record = arena.play(start, bots, seed=0)
    assert record.start == start and record.state.is_over
    assert record == arena.play(start, bots, seed=0)
    assert record != arena.play(start, bots, seed=1)


def test_without_a_seed_games_differ_and_global_random_state_is_left_alone():
    before = random.getstate()
    start = luz.new_game(3, seed=1)
    assert arena.play(start, [anything] * 3) != arena.play(start, [anything] * 3)
    assert random.getstate() == before


def test_a_game_goes_on_from_any_position():
    start = position(["8/1", "2/4 3/5"], scores=[1, 0], rules=dnup.Rules(target_score=2))
    record = arena.play(start, [first, first])
    assert record.state.winner == 0
    assert not arena.play(record.state, [first, first]).moves


@pytest.mark.parametrize("limit", [0, 1, 25])
def test_a_game_is_cut_short_at_max_moves(limit):
    record = arena.play(dnup.new_game(2, seed=1), [stalls, stalls], max_moves=limit)
    assert len(record.moves) == limit and not record.state.is_over


def test_a_game_that_ends_on_its_last_allowed_move_is_over():
    start = tiny_game(2, seed=1)
    whole = arena.play(start, [first, first])
    assert arena.play(start, [first, first], max_moves=len(whole.moves)).state.is_over


def test_stalling_bots_stop_at_ten_thousand_moves():
    assert len(arena.play(dnup.new_game(2, seed=1), [stalls, stalls]).moves) == 10_000


def test_each_seat_has_its_own_copy_its_own_view_and_every_event():
    log = []
    spy = Spy(log)
    record = arena.play(luz.new_game(3, seed=1), [spy] * 3, seed=1)
    assert spy.calls == 0
    entries, copies = iter(log), {}
    for state, move in zip(record.states(), record.moves, strict=False):
        kind, copy, view, _ = next(entries)
        assert (kind, view) == ("move", state.view(state.to_move))
        assert copies.setdefault(view.seat, copy) is copy
        told = [next(entries) for _ in range(3)]
        assert len({id(copy) for _, copy, _ in told}) == 3
        assert [events for _, _, events in told] == [state.step(move)[1]] * 3
    assert next(entries, None) is None


def test_no_bot_remembers_an_earlier_game():
    log = []
    arena.compare(tiny_game, [Spy(log), anything], games=6, seed=1)
    assert len({id(entry[1]) for entry in log}) == 6


def test_a_seat_s_rng_is_its_own_and_does_not_depend_on_the_deals():
    def first_states(deals):
        log = []
        arena.play(luz.new_game(3, seed=deals), [Spy(log)] * 3, seed=7, max_moves=3)
        return [entry[3] for entry in log if entry[0] == "move"]

    assert first_states(7) == first_states(8)
    assert len({*first_states(7), random.Random(7).getstate()}) == 4


def test_no_seed_of_a_comparison_is_in_a_bot_s_rng():
    log, seed = [], 2**100 + 12345
    played = list(arena.records(luz.new_game, [Spy(log)] * 3, games=6, seed=seed, max_moves=3))
    states = [entry[3] for entry in log if entry[0] == "move"]
    secrets = [seed, *(record.start.seed for record in played)]
    assert len(set(states)) == 18
    # A generator's seed can be worked out from its state, so none may be seeded near a secret.
    near = {random.Random(secret + step).getstate() for secret in secrets for step in range(-9, 9)}
    assert not near & set(states)


def test_a_bot_s_draws_change_no_other_bot_s():
    def wasteful(view, rng):
        rng.getrandbits(999)
        return first(view, rng)

    start = luz.new_game(3, seed=1)
    games = [arena.play(start, [bot, anything, anything], seed=1) for bot in (first, wasteful)]
    assert games[0] == games[1]


def test_records_carry_names_only_when_given():
    start = tiny_game(2, seed=1)
    assert arena.play(start, [first, first]).names == ()
    assert arena.play(start, [first, first], names=["Ada", ""]).names == ("Ada", "first")


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def __call__(self, view, rng):
        return first(view, rng)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": [first]}, "2 seats and there must be a bot for each, not 1 bot"),
        ({"bots": first}, "bots must be a sequence"),
        ({"bots": [first, "random"]}, r"bots\[1\] must be a callable"),
        ({"bots": [RandomBot, first]}, r"RandomBot is a class.*RandomBot\(\)"),
        ({"bots": [first, Locked()]}, "'Locked' cannot be copied.*__deepcopy__"),
        ({"state": dnup.new_game}, "starts from a state"),
        ({"state": dnup.new_game(2).view(0)}, "starts from a state"),
        ({"seed": -1}, "seed must be"),
        ({"seed": "1"}, "seed must be an integer"),
        ({"max_moves": -1}, "max_moves must be"),
        ({"names": ["Ada"]}, "must have 2 names"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, message):
    with pytest.raises(dnup.InvalidValueError, match=message):
        arena.play(**{"state": dnup.new_game(2), "bots": [first, first], **arguments})


def raises(view, rng, error):
    raise error


class Unprintable(Exception):
    def __str__(self):
        raise RuntimeError


@pytest.mark.parametrize(
    ("bot", "message", "cause"),
    [
        (partial(raises, error=KeyError("k")), "failed at move 2 with KeyError: 'k'", KeyError),
        (partial(raises, error=SystemExit(3)), "failed at move 2 with SystemExit: 3", SystemExit),
        (partial(raises, error=Unprintable()), "with Unprintable", Unprintable),
        (lambda view, rng: luz.Bet(1).tricks, "illegal move 2, 1: ", dnup.IllegalMoveError),
        (lambda view, rng: None, "illegal move 2, None: ", dnup.IllegalMoveError),
        (lambda view, rng: dnup.Rotate(), "illegal move 2, 'rotate': ", dnup.IllegalMoveError),
        (lambda view: None, "TypeError", TypeError),
    ],
)
def test_a_failing_bot_is_named_with_the_game_so_far(bot, message, cause):
    start = luz.new_game(3, seed=1)
    with pytest.raises(arena.BotError, match=f"the bot 'Bo', in seat 1, .*{message}") as caught:
        arena.play(start, [first, bot, first], names=["Ada", "Bo", "Cy"])
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.name, error.seat, error.seating, error.result) == ("Bo", 1, (0, 1, 2), None)
        assert error.record.start == start and len(error.record.moves) == 1
        assert isinstance(error.__cause__, cause) and isinstance(error, dnup.DnupError)


def test_a_bot_that_fails_to_observe_is_named_and_not_the_mover():
    class Deaf:
        __call__ = staticmethod(first)

        def observe(self, events):
            raise OSError("deaf")

    with pytest.raises(arena.BotError, match="'Deaf', in seat 2, failed to observe move 1"):
        arena.play(luz.new_game(3), [first, first, Deaf()])


def test_ctrl_c_is_not_a_bot_s_failure():
    with pytest.raises(KeyboardInterrupt):
        arena.play(luz.new_game(3), [partial(raises, error=KeyboardInterrupt())] * 3)


class Tidy:
    """Makes moves as ``bot`` does, and reports each copy's end."""

    def __init__(self, bot, on_end):
        self.bot, self.end_game = bot, lambda: on_end()

    def __call__(self, view, rng):
        return self.bot(view, rng)


@pytest.mark.parametrize(
    ("bot", "max_moves"),
    [
        (first, 1000),
        (first, 1),
        (lambda view, rng: None, 1000),
        (partial(raises, error=KeyboardInterrupt()), 1000),
    ],
)
def test_every_copy_is_ended_once_however_the_game_ends(bot, max_moves):
    ends = []
    with suppress(arena.BotError, KeyboardInterrupt):
        arena.play(luz.new_game(3), [Tidy(bot, lambda: ends.append(1))] * 3, max_moves=max_moves)
    assert len(ends) == 3


def test_a_bot_that_fails_to_end_its_game_is_named():
    with pytest.raises(arena.BotError, match="seat 1, failed to end its game") as caught:
        arena.play(tiny_game(2), [first, Tidy(first, lambda: 1 / 0)])
    assert caught.value.record.state.is_over
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
