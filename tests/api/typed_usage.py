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


def keep_a_season(record: dnup.Record[dnup.State], sheet: luz.ScoreSheet) -> None:
    better = record.parse_move("Ada takes from Bo")
    record = record.with_tags({"event": "Club night"}).annotate(1, "timid", variations=[[better]])
    note: dnup.Note = record.end("resigned", seat=0).notes[1]
    print(note.text, record.start.apply(record.notes[1].variations[0][0]))
    dnup.save_all([record, record.seen_by(0), sheet.annotate(0, "close")], "club.txt")
    for game in dnup.load_all("club.txt"):
        assert_type(game.ranking, tuple[int, ...])
        print(game.tags["event"], game.names, game.winner, game.notes[0].text)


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


def one_app_for_both_games(name: str, text: str, data: object) -> list[str]:
    game: dnup.Game = dnup.GAMES[name]
    state = game.new_game(game.players[0], seed=1, rules=game.rules_type())
    record = dnup.Record(state).apply(game.parse_move(text, ["Ada", "Bo"]))
    record = record.apply(dnup.from_data(data, dnup.game_of(record).move_type))
    record.apply(text)  # rejected
    return [move.describe(language="fr") for move in record.state.legal_moves()]


def a_game_keeps_its_moves(state: dnup.GameState[MoveT], tricks: luz.State, text: str) -> str:
    assert_type(dnup.game_of(tricks).parse_move(text), luz.Move)
    tricks.apply(dnup.game_of(dnup.Record(tricks)).parse_move(text))
    move = dnup.game_of(state.view(0)).parse_move(text)
    state.apply(move)
    return svg(state, highlight=move)


def a_real_table(tricks: luz.State) -> None:
    assert_type(dnup.Record(tricks).with_deal(tricks.hands), dnup.Record[luz.State])


def one_seat_s_record(shedding: dnup.State, tricks: luz.State) -> None:
    record = dnup.SeatRecord(shedding.view(0), names=["Ada", "Bo"]).apply(dnup.Rotate()).undo()
    record = record.with_deal(hand=shedding.hands[0], starter=1)
    assert_type(record.view, dnup.View)
    assert_type(record.moves, Sequence[dnup.Move])
    assert_type(record.step(dnup.Rotate())[1], Sequence[dnup.Event])
    assert_type(dnup.Record(shedding).seen_by(0), dnup.SeatRecord[dnup.View])
    blind = dnup.load_seat("seat.txt", luz.View)
    move, shown = blind.parse_move("play Y7")
    blind, events = blind.step(move, shown=shown)
    blind = blind.with_deal(colors=blind.view.colors[0], others=blind.view.others)
    assert_type(events, Sequence[luz.Event])
    assert_type(blind.views(), Iterator[luz.View])
    assert_type(dnup.load_seat("seat.txt").view, dnup.View | luz.View)
    record.apply(luz.Bet(1))  # rejected
    record.apply(dnup.Rotate(), shown=tricks.hands[0][0])  # rejected
    blind.apply(dnup.Rotate())  # rejected
    blind.with_deal(hand=shedding.hands[0], starter=1)  # rejected
    dnup.SeatRecord(shedding)  # rejected


def one_follower_for_both_games(record: dnup.SeatRecord[dnup.GameView[MoveT]], text: str) -> None:
    move, shown = record.parse_move(text)
    record, events = record.step(move, shown=shown)
    print(*events, *record.events(), record.view.describe(record.names))


def score_sheets() -> None:
    dnup.save_sheet(dnup.ScoreSheet(3, rules=dnup.Rules(6)).add_round(2, 0), "scores.txt")
    sheet = dnup.load_sheet("scores.txt", luz.ScoreSheet).add_round([luz.Bet(1)] * 3, [3, 3, 4])
    assert_type((sheet.leader, sheet.winner), tuple[int, int | None])
    sheet.add_round(2, 0)  # rejected
    sheet.scores = (0, 0, 0)  # rejected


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
    dnup.Record(shedding).annotate(1, "", variations=[[luz.Bet(1)]])  # rejected
    dnup.Record(shedding).end("drawn")  # rejected
    svg(dnup.Rotate())  # rejected
    dnup.load("game.txt", luz.View)  # rejected
    arena.play(tricks, [first_move] * 3)  # rejected
