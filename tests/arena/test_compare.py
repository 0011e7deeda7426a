"""Many games in this process: deals, seats, totals, progress and stopping."""

import io
import itertools
import sys
from functools import partial

import pytest

import dnup
from dnup import arena, luz
from dnup.arena._statistics import interval
from dnup.bots import HeuristicBot, RandomBot, _host
from tests.arena.players import (
    anything,
    cheats_now_and_then,
    fails_now_and_then,
    first,
    stalls,
    tiny_game,
)
from tests.helpers import ROOT, run_python

NAMES = ["a", "b", "c"]
BOTS = [first, anything, RandomBot()]


def test_each_deal_is_played_once_with_every_bot_in_every_seat():
    played = list(arena.records(tiny_game, BOTS, games=7, seed=1, names=NAMES))
    assert ["".join(record.names) for record in played] == ["abc", "cab", "bca"] * 2 + ["abc"]
    deals = [len(list(same)) for _, same in itertools.groupby(record.start for record in played)]
    assert deals == [3, 3, 1]


def test_the_bot_named_in_a_seat_is_the_one_that_plays_there():
    bots = [stalls, first, first]
    for record in arena.records(dnup.new_game, bots, games=3, seed=1, names=NAMES, max_moves=3):
        turns = zip(record.states(), record.moves, strict=False)
        assert [record.names[s.to_move] for s, move in turns if move == dnup.Rotate()] == ["a"]


def test_self_play_can_deal_every_game_anew():
    played = arena.records(luz.new_game, BOTS, games=5, max_moves=0, share_deals=False)
    assert len({record.start.hands for record in played}) == 5


def test_deals_depend_on_the_seed_and_not_on_the_bots_or_the_number_of_games():
    def starts(bots, games, seed):
        return [record.start for record in arena.records(tiny_game, bots, games=games, seed=seed)]

    assert starts(BOTS, 9, 0) == starts([first] * 3, 12, 0)[:9]
    assert not set(starts(BOTS, 9, 0)) & set(starts(BOTS, 9, 1))


@pytest.mark.parametrize(
    ("new_game", "games", "max_moves"),
    [(tiny_game, 1, 99), (tiny_game, 2, 99), (tiny_game, 61, 4), (luz.new_game, 7, 999)],
)
def test_the_result_is_what_the_records_add_up_to(new_game, games, max_moves):
    options = {"games": games, "seed": 3, "names": NAMES, "max_moves": max_moves}
    result = arena.compare(new_game, BOTS, **options)
    played = list(arena.records(new_game, BOTS, **options))
    assert (result.games, result.planned, result.stopped_early) == (games, games, False)
    assert result.cut_short == sum(not record.state.is_over for record in played)
    for bot, name in enumerate(NAMES):
        won = [record.state.winner == record.names.index(name) for record in played]
        scores = [record.state.scores[record.names.index(name)] for record in played]
        deals = [(len(won[n : n + 3]), sum(won[n : n + 3])) for n in range(0, games, 3)]
        assert result.wins[bot] == sum(won)
        assert result.win_rates[bot] == sum(won) / games
        assert result.mean_scores[bot] == sum(scores) / games
        assert result.intervals[bot] == interval({deal: deals.count(deal) for deal in deals})


def test_a_game_cut_short_is_nobody_s_win_even_with_a_leader():
    result = arena.compare(luz.new_game, BOTS, games=6, seed=1, max_moves=100)
    assert (result.cut_short, result.win_rates) == (6, (0, 0, 0))
    assert any(result.mean_scores)


def test_copies_of_a_bot_that_draws_nothing_win_exactly_their_share():
    result = arena.compare(luz.new_game, [first] * 3, games=12, seed=1)
    assert result.wins == (4, 4, 4)
    assert all(low < 1 / 3 < high for low, high in result.intervals)


def test_time_is_counted_for_the_bot_that_took_it(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(_host, "perf_counter", lambda: now[0])

    class Slow:
        def __call__(self, view, rng):
            now[0] += 2
            return first(view, rng)

        def observe(self, events):
            now[0] += 1

    result = arena.compare(luz.new_game, [first, Slow(), first], games=3)
    assert result.seconds_per_move == (0, 5, 0)


def test_a_drawn_seed_is_reported_and_repeats_the_games():
    result = arena.compare(tiny_game, BOTS, games=30)
    assert result.seed.bit_length() > 64
    assert result == arena.compare(tiny_game, BOTS, games=30, seed=result.seed)


@pytest.mark.parametrize(
    "new_game",
    [
        partial(luz.new_game, first=1),
        partial(luz.new_game, 3, first=1),
        partial(luz.new_game, players=3, first=1, seed=None),
        lambda n, seed: luz.new_game(n, seed=seed, first=1),
        lambda seed: luz.new_game(3, seed=seed, first=1),
    ],
)
def test_new_game_may_be_any_kind_of_partial(new_game):
    (record,) = arena.records(new_game, BOTS, games=1, seed=1, max_moves=0)
    (plain,) = arena.records(luz.new_game, BOTS, games=1, seed=1, max_moves=0)
    assert record.start == luz.new_game(3, seed=plain.start.seed, first=1)


@pytest.mark.parametrize("call", [arena.compare, arena.records])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"new_game": luz}, "new_game must be dnup.new_game"),
        ({"new_game": luz.new_game(3)}, "new_game must be dnup.new_game"),
        ({"new_game": lambda: luz.new_game(3)}, r"called as new_game\(players"),
        ({"new_game": lambda seed: None}, "it returned None"),
        ({"new_game": partial(luz.new_game, seed=1)}, "give the seed to the arena"),
        ({"new_game": partial(luz.new_game, players=4)}, "4 seats .* not 3 bots"),
        ({"new_game": partial(luz.new_game, 4)}, "4 seats .* not 3 bots"),
        ({"bots": [first, first]}, "one a seat.*players must be from 3 to 5, not 2"),
        ({"bots": []}, "one a seat.*not 0"),
        ({"games": 0}, "games must be 1 or more"),
        ({"games": 1e3}, "games must be an integer"),
        ({"games": True}, "games must be an integer"),
        ({"executor": 4}, "executor must be a concurrent.futures.Executor"),
        ({"progress": "yes"}, "progress must be True or False"),
        ({"max_moves": None}, "max_moves must be an integer"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(call, arguments, message):
    with pytest.raises(dnup.InvalidValueError, match=message):
        call(**{"new_game": luz.new_game, "bots": BOTS, "games": 3, **arguments})


def test_bots_are_named_by_what_they_are():
    class Plain:
        __call__ = staticmethod(first)

    bots = [first, HeuristicBot(), Plain(), partial(fails_now_and_then, kind=1)]
    bots.append(partial(fails_now_and_then, kind=object()))
    assert arena.compare(luz.new_game, bots, games=1, max_moves=0).names == (
        "first",
        "HeuristicBot",
        "Plain",
        "fails_now_and_then(kind=1)",
        "fails_now_and_then",
    )


def test_records_are_played_as_they_are_wanted_by_the_bots_as_they_were():
    class Fickle:
        choose = staticmethod(first)

        def __call__(self, view, rng):
            return self.choose(view, rng)

    bot = Fickle()
    stream = arena.records(tiny_game, [bot, first], games=10**9, seed=1)
    bot.choose = None
    assert next(stream) == next(arena.records(tiny_game, [first, first], games=1, seed=1))


@pytest.mark.parametrize("bot", [fails_now_and_then, cheats_now_and_then])
def test_a_failure_keeps_the_games_before_it_and_can_be_played_again(bot):
    bots = [anything, bot, first]
    with pytest.raises(arena.BotError, match=bot.__name__) as caught:
        arena.compare(tiny_game, bots, games=1000, seed=1)
    error = caught.value
    assert error.seating[error.seat] == 1 and error.result.stopped_early
    assert (
        error.result.wins == arena.compare(tiny_game, bots, games=error.result.games, seed=1).wins
    )
    assert f"game {error.result.games}," in "".join(error.__notes__)
    with pytest.raises(arena.BotError) as again:
        arena.play(error.record.start, [bots[i] for i in error.seating], seed=error.seed)
    assert (str(again.value), again.value.record) == (str(error), error.record)

    streamed = []
    with pytest.raises(arena.BotError):
        streamed.extend(arena.records(tiny_game, bots, games=1000, seed=1))
    assert len(streamed) == error.result.games


@pytest.mark.parametrize("finished", [0, 4])
def test_ctrl_c_keeps_the_games_finished(finished):
    calls = itertools.count()

    def interrupted(view, rng):
        if next(calls) == 44 * finished + 20:
            raise KeyboardInterrupt
        return first(view, rng)

    result = arena.compare(luz.new_game, [interrupted, first, first], games=30, seed=1)
    assert (result.games, sum(result.wins), result.stopped_early) == (finished, finished, True)
    assert f"Stopped early: {finished} of 30 games" in str(result)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("call", [arena.compare, lambda *a, **k: list(arena.records(*a, **k))])
@pytest.mark.parametrize(
    ("stream", "progress", "shown"),
    [
        (Terminal, None, True),
        (Terminal, False, False),
        (io.StringIO, None, False),
        (io.StringIO, True, True),
    ],
)
def test_the_bar_shows_on_a_terminal_or_when_asked_for(call, stream, progress, shown, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream())
    call(tiny_game, BOTS, games=5, progress=progress)
    assert ("/5 [" in sys.stderr.getvalue()) if shown else not sys.stderr.getvalue()


def test_without_tqdm_only_a_bar_that_was_asked_for_is_an_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert arena.compare(tiny_game, BOTS, games=3).games == 3
    with pytest.raises(dnup.MissingExtraError, match=r'pip install "\.\[arena\]"'):
        arena.compare(tiny_game, BOTS, games=3, progress=True)


def test_a_fresh_python_loads_no_extra_and_gets_the_same_games():
    script = (
        "import sys; from dnup import arena, luz; from dnup.bots import RandomBot\n"
        "result = arena.compare(luz.new_game, [RandomBot()] * 3, games=4, seed=0)\n"
        "print(result.mean_scores, {'tqdm', 'numpy', 'numba', 'dask'} & set(sys.modules))"
    )
    here = arena.compare(luz.new_game, [RandomBot()] * 3, games=4, seed=0)
    assert run_python("-c", script, cwd=ROOT) == f"{here.mean_scores} set()\n"
