"""With on_failure="forfeit", a bot that fails loses that game and no more."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import dnup
from dnup import arena, luz
from tests.arena.players import (
    Deaf,
    anything,
    broken,
    cheats_now_and_then,
    fails_now_and_then,
    first,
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


def test_ctrl_c_is_no_forfeit():
    def interrupted(view, rng):
        raise KeyboardInterrupt

    assert arena.compare(tiny_game, [interrupted] * 2, games=4, **LENIENT).games == 0


def test_another_word_is_refused():
    with pytest.raises(dnup.InvalidValueError, match='"raise" or "forfeit", not \'skip\''):
        arena.compare(tiny_game, [first] * 2, games=1, on_failure="skip")
