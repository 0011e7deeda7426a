"""What a user's type checker must accept of bots and the arena, and reject."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import TypeVar, assert_type

import dnup
from dnup import arena, luz
from dnup.bots import Bot, HeuristicBot, Host, RandomBot, SearchBot

MoveT = TypeVar("MoveT")


def plays_dnup(view: dnup.View, rng: random.Random) -> dnup.Move:
    return rng.choice(view.legal_moves())


def plays_luz(view: luz.View, rng: random.Random) -> luz.Move:
    return rng.choice(view.legal_moves())


def plays_both(view: dnup.GameView[MoveT], rng: random.Random) -> MoveT:
    return rng.choice(view.legal_moves())


def rotates(view: dnup.View, rng: random.Random) -> dnup.Rotate:
    return dnup.Rotate()


def one_game() -> None:
    record = arena.play(dnup.new_game(4), [RandomBot(), plays_dnup, plays_both, rotates])
    assert_type(record, dnup.Record[dnup.State])
    other = arena.play(luz.new_game(3), [plays_luz, HeuristicBot(), plays_both], seed=1)
    assert_type(other, dnup.Record[luz.State])
    arena.play(luz.new_game(3), [lambda view, rng: rng.choice(view.legal_moves())] * 3)


def lists_made_beforehand() -> None:
    ours = [RandomBot(), HeuristicBot(), SearchBot(playouts=10)]
    assert_type(arena.play(dnup.new_game(3), ours), dnup.Record[dnup.State])
    assert_type(arena.compare(luz.new_game, ours, games=100), arena.Result)
    mixed: list[Bot] = [plays_dnup, RandomBot()]
    assert_type(arena.play(dnup.new_game(2), mixed), dnup.Record[dnup.State])
    exact: list[Bot[luz.View, luz.Move]] = [plays_luz, RandomBot(), plays_both]
    assert_type(arena.play(luz.new_game(3), exact), dnup.Record[luz.State])


def many_games() -> None:
    quick = partial(dnup.new_game, rules=dnup.Rules(target_score=2))
    result = arena.compare(
        quick, [plays_dnup, RandomBot()], games=2, executor=ProcessPoolExecutor()
    )
    assert_type(result.win_rates, tuple[float, ...])
    assert_type(result.intervals[0], tuple[float, float])
    for record in arena.records(partial(luz.new_game, first=1), [plays_luz] * 3, games=3):
        assert_type(record, dnup.Record[luz.State])
    for game in arena.records(dnup.new_game, [RandomBot(), plays_dnup], games=3):
        assert_type(game, dnup.Record[dnup.State])


def deciding() -> None:
    verdict = arena.duel(luz.new_game, plays_luz, RandomBot(), players=3, journal="duel.jsonl")
    assert_type(verdict.is_better, bool | None)
    arena.duel(luz.new_game, SearchBot(), HeuristicBot(), players=3)
    arena.duel(dnup.new_game, plays_both, HeuristicBot(), players=3)
    found = arena.tournament(
        dnup.new_game, {"a": plays_dnup, "b": RandomBot()}, players=4, games=8, on_failure="forfeit"
    )
    assert_type(found.intervals["a"], tuple[float, float])
    assert_type(next(arena.outcomes(luz.new_game, [plays_luz] * 3, games=3)).winner, int | None)
    arena.duel(luz.new_game, plays_dnup, RandomBot(), players=3)  # rejected
    arena.play(luz.new_game(3), [plays_luz] * 3, on_failure="skip")  # rejected


def either_game(state: dnup.GameState[MoveT]) -> int | None:
    return arena.play(state, [RandomBot(), plays_both]).state.winner


def a_failure_again(error: arena.BotError, bots: list[Bot]) -> None:
    arena.play(error.record.start, [bots[i] for i in error.seating], seed=error.seed)


def a_server_of_one_s_own(state: luz.State) -> None:
    with Host([None, plays_luz, RandomBot()], seed=1) as host:
        state, events = state.step(host.choose(state.view(1)))
        host.tell(events)
        dnup.new_game(2).apply(host.choose(state.view(1)))  # rejected
        host.choose(state)  # rejected


def mistakes() -> None:
    arena.play(dnup.new_game(2), [plays_luz, plays_luz])  # rejected
    arena.compare(luz.new_game, [plays_dnup] * 3, games=3)  # rejected
    arena.compare(luz.new_game(3), [plays_luz] * 3, games=3)  # rejected
