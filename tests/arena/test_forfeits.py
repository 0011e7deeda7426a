"""With on_failure="forfeit", a bot that fails loses that game and no more."""

import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import ProcessBot
from tests.arena.players import (
    Deaf,
    anything,
    broken,
    cheats_now_and_then,
    fails_now_and_then,
    first,
    program,
    tiny_game,
)

LENIENT = {"seed": 1, "on_failure": "forfeit"}


class Untidy:
    __call__ = staticmethod(first)

    def end_game(self):
        raise OSError("stuck")


@pytest.mark.parametrize("bot", [broken, lambda view, rng: "no move", Deaf(), Untidy()])
def test_a_bot_that_fails_cannot_win_and_another_does(bot):
    result = arena.compare(tiny_game, [first, bot], games=20, names=["good", "bad"], **LENIENT)
    assert result.failures[0] == 0 and result.failures[1] > 15
    assert (result.cut_short, result.wins[0]) == (0, 20)
    assert f"Forfeits: {result.failures[1]} by bad." in str(result)
    assert [bot["failures"] for bot in json.loads(result.to_json())["bots"]] == [*result.failures]


def test_a_stand_in_s_win_goes_to_the_best_score_left():
    bots = [broken, anything, anything]
    games = list(arena.outcomes(luz.new_game, bots, games=3, keep_records=True, **LENIENT))
    assert any(game.record.state.winner == game.seating.index(0) for game in games)
    for game in games:
        left = [score for score, bot in zip(game.scores, game.seating, strict=True) if bot]
        assert game.seating[game.winner] != 0 and game.scores[game.winner] == max(left)
        assert "ZeroDivisionError" in game.failures[game.seating.index(0)]


def test_bots_that_fail_on_the_same_move_all_forfeit_and_then_nobody_wins():
    result = arena.compare(tiny_game, [Deaf(), Deaf()], games=4, **LENIENT)
    assert (result.failures, result.wins) == ((4, 4), (0, 0))


def test_games_with_no_failure_are_the_usual_games():
    compare = partial(arena.compare, tiny_game, [first, anything, anything], games=30)
    assert compare(**LENIENT) == compare(seed=1)


def test_a_bot_that_has_failed_is_ended_once_and_hears_no_more():
    calls = []

    class Quitter:
        __call__ = staticmethod(broken)

        def observe(self, events):
            calls.append("observe")

        def end_game(self):
            calls.append("end_game")

    record = arena.play(luz.new_game(3, seed=1), [first, Quitter(), first], **LENIENT)
    assert record.state.is_over and calls == ["observe", "end_game"]


def test_every_call_goes_on_and_gives_the_same_on_an_executor():
    bots = {"a": fails_now_and_then, "b": cheats_now_and_then, "c": anything}
    calls = [
        partial(arena.compare, tiny_game, bots.values(), games=60),
        partial(arena.duel, tiny_game, bots["a"], bots["b"], players=3, max_games=60),
        partial(arena.tournament, tiny_game, bots, players=2, games=60),
    ]
    with ThreadPoolExecutor(3) as threads:
        for call in calls:
            assert "Forfeits" in str(found := call(**LENIENT))
            assert call(executor=threads, **LENIENT) == found
    assert all(r.state.is_over for r in arena.records(tiny_game, [broken] * 2, games=3, **LENIENT))


def test_each_bot_s_first_forfeit_is_logged_as_plain_text(caplog):
    arena.compare(tiny_game, [broken, first], games=10, **LENIENT)
    (message,) = caplog.messages
    assert "'broken' forfeits game 0" in message and r"\x1b[2Jbroken" in message


def test_a_stand_in_s_points_are_nobody_s():
    call = {"new_game": tiny_game, "bots": [fails_now_and_then, first], "games": 100, **LENIENT}
    result = arena.compare(**call)
    seats = [(game, game.seating.index(0)) for game in arena.outcomes(**call)]
    earned = [game.scores[seat] for game, seat in seats if not game.failures[seat]]
    assert len(earned) < 100 and result.mean_scores[0] == sum(earned) / len(earned)

    result = arena.compare(luz.new_game, [broken, first, first], games=3, **LENIENT)
    assert result.mean_scores[0] == 0 and str(result).splitlines()[1].split()[-2:] == ["-", "-"]


posix = pytest.mark.skipif(os.name != "posix", reason="runs programs")


@posix
@pytest.mark.parametrize(
    "command", [["./no-such-bot"], ["sh", "no-such-bot.sh"], [os.devnull], ["echo", "usage: bot"]]
)
def test_a_program_that_never_started_gives_no_verdict(command, tmp_path):
    duel = partial(arena.duel, tiny_game, first, players=2, journal=tmp_path / "j", **LENIENT)
    with pytest.raises(arena.BotError, match=r"the bot 'old', .* never started") as caught:
        duel(ProcessBot(command), names=["new", "old"], margin=0.4)
    verdict = caught.value.partial
    assert verdict.is_better is None and verdict.failures == (0, 0)


def test_a_module_that_is_missing_is_no_forfeit():
    def needy(view, rng):
        raise ModuleNotFoundError("no torch")

    with pytest.raises(arena.BotError, match=r"failed at move \d with ModuleNotFoundError"):
        arena.compare(tiny_game, [needy, first], games=2, **LENIENT)


@pytest.mark.parametrize("on_failure", ["raise", "forfeit"])
@pytest.mark.parametrize(
    "error", [MemoryError(), *(OSError(n, "none") for n in (errno.EMFILE, errno.ENOMEM))]
)
def test_a_failure_of_the_machine_stops_the_run_and_is_no_bot_s(error, on_failure, tmp_path):
    moves_left = [20]

    def starved(view, rng):
        moves_left[0] -= 1
        if not moves_left[0]:
            raise error
        return first(view, rng)

    options = {"games": 30, "seed": 1, "on_failure": on_failure, "journal": tmp_path / "j"}
    compare = partial(arena.compare, tiny_game, [starved, first], **options)
    with ThreadPoolExecutor(1) as thread, pytest.raises(arena.ArenaError) as caught:
        compare(executor=thread)
    assert "the machine failed" in str(caught.value) and caught.value.partial.failures == (0, 0)
    assert not isinstance(caught.value, arena.BotError)
    found = compare()
    assert found.resumed and found == compare(journal=None)


@posix
def test_sound_programs_with_no_descriptors_left_forfeit_nothing(tmp_path):
    import resource

    bots = [ProcessBot(program(tmp_path), seconds=60, start_seconds=60)] * 4
    compare = partial(arena.compare, luz.new_game, bots, games=1, max_moves=4, **LENIENT)
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    with open(os.devnull) as file, pytest.raises(arena.ArenaError, match="the machine failed"):
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (file.fileno() + 14, limits[1]))
            compare(journal=tmp_path / "j")
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert compare(journal=tmp_path / "j").failures == (0,) * 4


def test_ctrl_c_is_no_forfeit():
    def interrupted(view, rng):
        raise KeyboardInterrupt

    assert arena.compare(tiny_game, [interrupted] * 2, games=4, **LENIENT).games == 0


def test_another_word_is_refused():
    with pytest.raises(dnup.InvalidValueError, match='"raise" or "forfeit", not \'skip\''):
        arena.compare(tiny_game, [first] * 2, games=1, on_failure="skip")
