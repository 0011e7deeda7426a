"""A user's program. Type checkers must reject the lines marked so, and accept all others."""

import random
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeVar, assert_never, assert_type

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot, RandomBot, SearchBot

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
    assert_type(dnup.Record(tricks).apply(luz.Bet(1)).undo().state, luz.State)
    assert_type(dnup.Record(shedding).moves[0], dnup.Move)
    assert_type(dnup.load("game.txt", luz.State), dnup.Record[luz.State])
    assert_type(dnup.from_data(dnup.to_data(dnup.Rotate()), dnup.Move), dnup.Move)
    bots = [RandomBot(), HeuristicBot(), SearchBot(playouts=10)]
    assert_type(arena.play(tricks, bots).state, luz.State)
    assert_type(arena.play(shedding, [first_move, RandomBot()]).state, dnup.State)
    print(arena.compare(luz.new_game, bots, games=3).win_rates[0] + 1)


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
    print(tricks.view(0).hand)  # rejected
    tricks.public_view().sample(rng)  # rejected
    dnup.Record(shedding).apply(luz.Bet(1))  # rejected
    arena.play(tricks, [first_move] * 3)  # rejected
