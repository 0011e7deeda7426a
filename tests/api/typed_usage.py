"""A user's program. Type checkers must reject the lines marked so, and accept all others."""

import random
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar, assert_never, assert_type

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot, RandomBot, SearchBot
from dnup.render import svg
from dnup.testing import check_invariants

MoveT = TypeVar("MoveT")

rng = random.Random(0)


def the_first_loop() -> None:
    state = dnup.new_game(players=4, seed=1)
    while not state.is_over:
        view = state.view(state.to_move)
        state = state.apply(rng.choice(view.legal_moves()))
    print(state.winner, state.scores)


def play_either_game(state: dnup.GameState[MoveT]) -> int | None:
    while not state.is_over:
        view: dnup.GameView[MoveT] = state.view(state.to_move)
        state, events = state.step(rng.choice(view.sample(rng).legal_moves()))
        print(*(event.describe() for event in events), state.public_view().scores)
    return state.winner


def both_games() -> None:
    play_either_game(dnup.new_game(3))
    play_either_game(luz.new_game(3))


def cards_shed(move: dnup.Move) -> int:
    match move:
        case dnup.Play(cards):
            return len(assert_type(cards, tuple[dnup.Card, ...]))
        case dnup.Add(card, seat):
            return min(card.up, assert_type(seat, int), 1)
        case dnup.Take() | dnup.Rotate():
            return 0
        case _:
            assert_never(move)


def first_move(view: dnup.View, rng: random.Random) -> dnup.Move:
    return view.legal_moves()[0]


def results_keep_their_game(shedding: dnup.State, tricks: luz.State) -> None:
    assert_type(shedding.apply(dnup.Play([dnup.Card(5, 1)])), dnup.State)
    assert_type(tricks.step(luz.Bet(3, safety=True)), tuple[luz.State, Sequence[luz.Event]])
    assert_type(tricks.view(0).odds(luz.Color.RED, 0), Mapping[int, Fraction])
    bots = [RandomBot(), HeuristicBot(), SearchBot(playouts=10)]
    assert_type(arena.play(tricks, bots).state, luz.State)
    assert_type(arena.play(shedding, [first_move, RandomBot()]).state, dnup.State)
    print(arena.compare(luz.new_game, bots, games=3).win_rates[0] + 1)


def play_first(record: dnup.Record[dnup.GameState[MoveT]]) -> Sequence[MoveT]:
    return record.apply(record.state.legal_moves()[0]).moves


def records_keep_their_game(shedding: dnup.State, tricks: luz.State) -> None:
    record = dnup.Record(shedding, names=["a", "b", "c"]).apply(dnup.Rotate())
    assert_type(record.undo(), dnup.Record[dnup.State])
    assert_type(record.moves, Sequence[dnup.Move])
    assert_type(record.states(), Iterator[dnup.State])
    assert_type(dnup.Record(tricks).apply(luz.Bet(1)).undo().state, luz.State)
    assert_type(play_first(dnup.Record(tricks)), Sequence[luz.Move])
    assert_type(dnup.load("game.txt", luz.State), dnup.Record[luz.State])
    assert_type(dnup.load("game.txt").state, dnup.State | luz.State)
    assert_type(record.step(dnup.Rotate()), tuple[dnup.Record[dnup.State], Sequence[dnup.Event]])
    assert_type(dnup.Record(tricks).events(), Iterator[Sequence[luz.Event]])
    print([event.describe() for events in dnup.load("game.txt").events() for event in events])
    assert_type(dnup.parse_record("", dnup.State).state, dnup.State)


def data_is_read_as_its_kind(data: object) -> None:
    assert_type(dnup.from_data(data, dnup.Move), dnup.Move)
    assert_type(dnup.from_data(data, luz.Event), luz.Event)
    assert_type(dnup.from_data(data, luz.View), luz.View)
    assert_type(dnup.from_data(data, dnup.Record[luz.State]), dnup.Record[luz.State])


def send_either_game(state: dnup.GameState[MoveT], move: MoveT) -> list[dict[str, object]]:
    after, events = state.step(move)
    return [
        dnup.to_data(move),
        dnup.to_data(events[0]),
        dnup.to_data(after),
        dnup.to_data(after.view(0)),
        dnup.to_data(after.public_view()),
        dnup.to_data(dnup.Record(state).apply(move)),
    ]


def one_ui_for_both_games(record: dnup.Record[dnup.GameState[MoveT]], move: MoveT) -> str:
    if record.state.view(0).is_legal(move):
        record, events = record.step(move)
        print(*events, *record.events(), record.state.hands)
    check_invariants(record)
    spectators: dnup.GameProgress = record.state.public_view()
    return svg(record.state.view(0), record.names) + svg(spectators)


def a_real_table(tricks: luz.State) -> None:
    assert_type(dnup.Record(tricks).with_deal(tricks.hands), dnup.Record[luz.State])


def wrong_uses(shedding: dnup.State, tricks: luz.State) -> None:
    shedding.apply(luz.Bet(1))  # rejected
    tricks.apply(dnup.Rotate())  # rejected
    shedding.apply("rotate")  # rejected
    shedding.view(0).check(luz.Bet(1))  # rejected
    shedding.view("0")  # rejected
    shedding.to_move = 1  # rejected
    dnup.Card(7, 1).up = 2  # rejected
    dnup.Card("7", 1)  # rejected
    dnup.Play(luz.parse_cards("Y7"))  # rejected
    dnup.Rotated(0)  # rejected
    luz.Play("red", 0)  # rejected
    print(shedding.view(0).hands)  # rejected
    print(shedding.view(0).seed)  # rejected
    print(tricks.view(0).hand[0].value)  # rejected
    dnup.Record(shedding).step(luz.Bet(1))  # rejected
    tricks.public_view().sample(rng)  # rejected
    dnup.Record(shedding).apply(luz.Bet(1))  # rejected
    dnup.load("game.txt", luz.State).apply(dnup.Rotate())  # rejected
    dnup.Record(shedding).with_deal(tricks.hands)  # rejected
    svg(dnup.Rotate())  # rejected
    dnup.load("game.txt", luz.View)  # rejected
    arena.play(tricks, [first_move] * 3)  # rejected
