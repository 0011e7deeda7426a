"""The host: what each seat's bot is given, who is blamed, and that every bot is ended once."""

import asyncio
import copy
import errno
import pickle
import threading
from random import Random

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import Host, RandomBot, SeatError
from tests.helpers import every_game

START = luz.new_game(3, seed=1)


class Spy:
    """Writes its calls in a log that its copies share, and raises in the methods named."""

    def __init__(self, log, name="", **errors):
        def note(method):
            log.append((name, method))
            if method in errors:
                raise errors[method]

        self.note = note

    def __call__(self, view, rng):
        self.note("choose")
        return rng.choice(view.legal_moves())

    def observe(self, events):
        self.note("observe")

    def end_game(self):
        self.note("end_game")


def play_out(host, state):
    moves = []
    while not state.is_over:
        moves.append(host.choose(state.view(state.to_move)))
        state, events = state.step(moves[-1])
        host.tell(events)
    return moves


@every_game
def test_a_seed_gives_the_arena_s_game(game, players):
    start, bots = game.new_game(players, seed=1), [RandomBot()] * players
    assert play_out(Host(bots, seed=5), start) == list(arena.play(start, bots, seed=5).moves)


def test_a_seed_keeps_the_moves_that_it_gave_in_the_first_release():
    moves = play_out(Host([RandomBot()] * 3, seed=5), START)
    assert ", ".join(map(str, moves[:3])) == "bet 8+, bet 0+, bet 1"


def test_without_a_seed_games_differ():
    assert play_out(Host([RandomBot()] * 3), START) != play_out(Host([RandomBot()] * 3), START)


def test_rngs_that_are_given_are_used_themselves():
    seen, shared = [], Random(1)

    def bot(view, rng):
        seen.append(rng)
        return view.legal_moves()[0]

    play_out(Host([bot] * 3, rngs=[shared] * 3), START)
    assert {id(rng) for rng in seen} == {id(shared)}


def test_each_seat_has_its_own_copy():
    class Counter:
        moves = 0

        def __call__(self, view, rng):
            self.moves += 1
            return luz.Bet(self.moves)

    bot, state = Counter(), START
    host = Host([bot] * 3)
    for _ in range(3):
        state = state.apply(host.choose(state.view(state.to_move)))
    assert state.bets == (luz.Bet(1),) * 3 and bot.moves == 0


def test_it_says_which_seats_are_bots_and_whether_any_listens():
    host = Host([None, RandomBot(), RandomBot()])
    assert (host.seats, host.listens, host.seconds) == ((1, 2), False, (0, 0, 0))
    assert Host([None, Spy([])]).listens


@pytest.mark.parametrize("cause", [KeyError("k"), SystemExit(3), asyncio.CancelledError()])
def test_a_bot_that_raises_is_blamed(cause):
    with pytest.raises(SeatError, match="seat 1 failed to choose") as caught:
        Host([None, Spy([], choose=cause), None]).choose(START.apply(luz.Bet(1)).view(1))
    assert caught.value.__cause__ is cause
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.seat, error.stage, error.move) == (1, "choose", None)


@pytest.mark.parametrize("move", [dnup.Rotate(), "bet 1", luz.parse_move("play red[0]")])
def test_an_illegal_move_is_blamed_and_kept(move):
    with pytest.raises(SeatError, match="seat 0 made an illegal move") as caught:
        Host([lambda view, rng: move, None, None]).choose(START.view(0))
    assert (caught.value.stage, caught.value.move) == ("check", move)
    assert isinstance(caught.value.__cause__, dnup.IllegalMoveError)


@pytest.mark.parametrize("method", ["observe", "end_game"])
@pytest.mark.parametrize("first", [OSError("one"), asyncio.CancelledError()])
def test_a_failing_bot_costs_no_other_its_call(method, first):
    log = []
    host = Host([Spy(log, 0, **{method: first}), Spy(log, 1, **{method: OSError()}), Spy(log, 2)])
    with pytest.raises(SeatError) as caught:
        host.tell(()) if method == "observe" else host.close()
    assert log == [(0, method), (1, method), (2, method)]
    assert (caught.value.seat, caught.value.stage, caught.value.__cause__) == (0, method, first)
    assert "seat 1" in caught.value.__notes__[0]


def test_a_cancelled_bot_costs_the_arena_no_finished_game():
    games = iter(range(3))

    def bot(view, rng):
        if view.round == 1 and view.bets[view.seat] is None and next(games, None) is None:
            raise asyncio.CancelledError
        return view.legal_moves()[0]

    with pytest.raises(arena.BotError, match="CancelledError") as caught:
        arena.compare(luz.new_game, [bot, RandomBot(), RandomBot()], games=6)
    assert caught.value.result.games == 3


def test_each_bot_is_ended_once_and_then_is_left_alone():
    log = []
    with Host([Spy(log, 0), None, Spy(log, 2)]) as host:
        host.close()
    for call in lambda: host.choose(START.view(0)), lambda: host.tell(()):
        with pytest.raises(dnup.InvalidValueError, match="closed"):
            call()
    assert log == [(0, "end_game"), (2, "end_game")]


def test_ctrl_c_is_no_failure_and_is_not_hidden_by_one():
    log = []
    bots = [Spy(log, 0, choose=KeyboardInterrupt(), end_game=OSError()), Spy(log, 1), None]
    with pytest.raises(KeyboardInterrupt) as caught, Host(bots) as host:
        host.choose(START.view(0))
    assert log[1:] == [(0, "end_game"), (1, "end_game")]
    assert "seat 0 failed to end its game" in caught.value.__notes__[0]


def test_ctrl_c_while_one_bot_ends_still_ends_the_rest():
    log = []
    with pytest.raises(KeyboardInterrupt):
        Host([Spy(log, 0, end_game=KeyboardInterrupt()), Spy(log, 1)]).close()
    assert log == [(0, "end_game"), (1, "end_game")]


def test_a_bot_that_cannot_be_copied_ends_the_copies_made_before_it():
    log, locked = [], Spy([])
    locked.lock = threading.Lock()
    with pytest.raises(SeatError, match="seat 1 cannot be copied") as caught:
        Host([Spy(log, 0), locked, Spy(log, 2)])
    assert caught.value.stage == "copy" and log == [(0, "end_game")]


def test_a_bot_thinks_on_a_thread_while_the_event_loop_goes_on():
    thinking, told = threading.Event(), threading.Event()

    def waits(view, rng):
        thinking.set()
        return told.wait(30) and luz.Bet(2)

    async def serve():
        with Host([waits, None, None]) as host:
            thought = asyncio.create_task(asyncio.to_thread(host.choose, START.view(0)))
            await asyncio.to_thread(thinking.wait, 30)
            told.set()
            return await thought

    assert asyncio.run(serve()) == luz.Bet(2)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda host: pickle.loads(pickle.dumps(host))])
def test_a_copy_of_a_host_goes_on_alike(clone):
    host = Host([RandomBot()] * 3)
    state = START.apply(host.choose(START.view(0)))
    assert play_out(clone(host), state) == play_out(host, state)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Host(RandomBot()), "bots must be a sequence"),
        (lambda: Host([None, "random"]), r"bots\[1\] must be a callable"),
        (lambda: Host([None], seed=-1), "seed must be"),
        (lambda: Host([None], seed=1, rngs=[Random()]), "not both"),
        (lambda: Host([None, None], rngs=[Random()]), "rngs must have 2"),
        (lambda: Host([None], rngs=[1]), "must be a Random"),
        (lambda: Host([None] * 3).choose(START.view(0)), "seat 0 has no bot"),
        (lambda: Host([RandomBot()] * 3).choose(START.view(1)), "it is seat 0's turn"),
        (lambda: Host([RandomBot()] * 3).choose(START), "takes one seat's view"),
        (lambda: Host([RandomBot()] * 3).choose(dnup.Take(0)), "takes one seat's view"),
        (lambda: Host([RandomBot()] * 3).tell(dnup.Rotated(seat=0)), "events must be a sequence"),
    ],
)
def test_a_caller_s_mistake_is_refused_and_blames_no_bot(call, message):
    with pytest.raises(dnup.InvalidValueError, match=message):
        call()


def test_every_bot_hears_events_that_can_be_read_only_once():
    heard = []

    class Listener(Spy):
        def observe(self, events):
            heard.append(tuple(events))

    _, events = START.step(START.legal_moves()[0])
    Host([Listener([])] * 3).tell(iter(events))
    assert events and heard == [events] * 3


@pytest.mark.parametrize(
    ("error", "blame"),
    [
        (ValueError(), "bot"),
        (FileNotFoundError(errno.ENOENT, "weights"), "bot"),
        (dnup.MissingExtraError("fast"), "start"),
        (MemoryError(), "host"),
        (OSError(errno.EMFILE, "descriptors"), "host"),
        (OSError(errno.EAGAIN, "processes"), "host"),
        (OSError(errno.ENOSPC, "disk"), "host"),
    ],
)
def test_a_shortage_of_the_machine_is_not_a_bot_s_fault(error, blame):
    def failing(view, rng):
        raise error

    with pytest.raises(SeatError) as caught:
        Host([failing] * 3).choose(luz.new_game(3).view(0))
    assert caught.value._blame == blame
