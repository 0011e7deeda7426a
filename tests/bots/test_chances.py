"""Hints and reviews give one chance, which comes true, and points decide where it cannot."""

import json
from itertools import islice
from random import Random

import pytest
from jsonschema import Draft202012Validator

import dnup
from dnup import arena, luz
from dnup._games.luz.cards import Options
from dnup._games.luz.restore import opening
from dnup.bots import HeuristicBot, NeuralBot, Review, SearchBot, analyze
from tests.bots.games import play
from tests.helpers import position

#: Before the last deal, with seat 0 out of reach or without hope.
DECIDED = pytest.mark.parametrize("scores", [(-100, 60, 60, 60), (60, -100, -100, -100)])


def last_deal(scores):
    return opening(Options(0), 4, scores, 2)


@DECIDED
def test_in_a_decided_game_a_hint_goes_by_the_deal_s_points(scores, backend):
    """If seat 0 ruffs, it wins both tricks. If it discards, it wins only the last."""
    hands = [luz.parse_cards(hand) for hand in ("Y8 B9", "G1", "G2", "G3")]
    table = {"tricks_won": [2] * 4, "leader": 1, "trick": luz.parse_cards("R1 R2 R3")}
    for tricks, color in (4, luz.Color.YELLOW), (3, luz.Color.BLUE):
        state = luz.from_position(
            hands, bets=[luz.Bet(tricks)] * 4, round=4, scores=scores, **table
        )
        ranking = SearchBot(playouts=32).rank(state.view(0), Random(0))
        assert ranking[0].move == luz.Play(color, 0)
        assert [each.value for each in ranking] == pytest.approx([int(scores[0] > 0)] * 2, abs=1e-6)


@pytest.mark.full
@DECIDED
def test_in_a_decided_game_a_wild_bet_is_a_mistake_by_its_points(scores, backend):
    record = dnup.Record(last_deal(scores)).apply(luz.Bet(10))
    (review,) = analyze(record, playouts=44 if backend == "engine" else 1000)
    assert review.best_value - review.value < 0.01
    assert review.is_mistake and 25 < review.points_lost < 75
    assert f"and scores {review.points_lost:.1f} more points" in str(review)
    data = json.loads(json.dumps(dnup.to_data(review)))
    Draft202012Validator(dnup.json_schema() | {"$ref": "#/$defs/review"}).validate(data)
    assert dnup.from_data(data, Review) == review


@pytest.mark.full
def test_a_game_lost_by_75_points_has_a_mistake():
    pytest.importorskip("numba")
    record = arena.play(luz.new_game(4, seed=2), [HeuristicBot()] + [NeuralBot()] * 3, seed=1)
    assert max(record.state.scores) - record.state.scores[0] == 75
    assert any(review.is_mistake for review in analyze(record, seat=0))


@pytest.mark.full
def test_a_hint_in_dnup_knows_that_a_leader_is_held_back_in_later_rounds():
    """Going out first leaves seat 0 two points short. With all orders as likely, it wins 55%."""
    pytest.importorskip("numba")
    state = position(["7/1", "2/5 3/6", "4/6 8/1", "2/4 1/6"])
    best = SearchBot().rank(state.view(0), Random(0))[0]
    wins = 0
    for seed in range(150):
        start = state.view(0).sample(Random(seed)).apply(best.move)
        wins += play(start, [NeuralBot()] * 4, seed).winner == 0
    assert best.value == pytest.approx(wins / 150, abs=0.08)


@pytest.mark.full
def test_a_hint_and_a_review_know_that_the_others_turn_on_the_leader():
    """Four NeuralBots win 47% with this bet. Among the search's own players it wins 87%."""
    pytest.importorskip("numba")
    record = arena.play(luz.new_game(4, seed=3), [HeuristicBot()] * 4, seed=1)
    state = next(islice(record.states(), 133, None))
    (review,) = analyze(dnup.Record(state).apply(luz.Bet(1)))
    hints = {each.move: each.value for each in SearchBot().rank(state.view(0), Random(0))}
    assert review.value == pytest.approx(0.47, abs=0.07)
    assert review.value == pytest.approx(hints[luz.Bet(1)], abs=0.005)


def test_a_move_s_chance_is_the_same_whichever_move_the_search_prefers():
    """The search finds the three greens about equal, and networks punish the highest."""
    pytest.importorskip("numba")
    state = dnup.from_line(
        "luz round=4 turn=0 first=3 scores=45,10,10,45 bets=2,2,2,2 won=0,1,3,1 played=Y1 Y2 Y4 Y9,"
        " Y7 Y10 Y3 Y5, R8 R6 R4 R10, P4 P5 P10 Y8, B2 B10 B6 B7, G10 G7"
        " | Y6 G1 G5 G8 P1 | G3 G4 G9 B5 B8 | R2 R9 P3 P7 | G6 B4 P2 P9"
    )
    view, bot = state.view(0), SearchBot()
    low, _, high = view.legal_moves()
    seeds = {bot(view, Random(seed)): seed for seed in range(8)}
    reviews = {move: next(analyze(dnup.Record(state).apply(move))) for move in (low, high)}
    assert reviews[low].value > reviews[high].value + 0.2
    for preferred in low, high:
        ranking = bot.rank(view, Random(seeds[preferred]))
        assert ranking[-1].move == high
        hints = {each.move: each.value for each in ranking}
        assert all(hints[move] == review.value for move, review in reviews.items())


@pytest.mark.full
@pytest.mark.parametrize(
    "line",
    [
        "dnup view=1 round=3 turn=1b scores=2,2 discards=1/5 1/6 1/6 1/7 1/7 1/8 1/9 5/7 6/7"
        " | ? [2/5 2/5 3/5 3/8] a(4/2 4/6 4/7 4/8) b(6/2) | 7/3 [4/3 6/3 9/3] a(2/4 2/9 2/10)",
        "luz view=0 round=4 turn=0 first=0 bets=3,3,4 won=3,2,4 played=Y5 Y1 | R? | - | -",
    ],
)
@pytest.mark.parametrize("playouts", [100, None])
def test_a_forced_win_that_the_network_misses_is_sure(line, playouts):
    """Its own values are 0.2 for a win in two turns, and 0.3 for one by a tie-break."""
    pytest.importorskip("numba")
    best, *others = SearchBot(playouts=playouts).rank(dnup.from_line(line), Random(0))
    assert best.value == 1 and all(it.value == 0 for it in others if it.move == dnup.Rotate())


@pytest.mark.full
def test_a_winning_play_that_the_network_thinks_little_of_is_played_out():
    """The network gives it 0.15."""
    pytest.importorskip("numba")
    state = dnup.from_line(
        "luz round=4 turn=2 first=3 scores=15,50,25,-20 bets=0+,1+,4,2+ won=1,2,1,0 "
        "played=G8 G9 G2 G4, G10 G1 Y2 B5, B3 Y5 B6 Y8, Y9 Y4 Y1 P9, P6 "
        "| B1 B2 B4 B7 P3 P5 | R1 R6 R7 P1 P10 | R3 R5 R10 Y6 Y10 B8 | R2 R4 R9 Y7 P4 P8"
    )
    (review,) = analyze(dnup.Record(state).apply(luz.parse_move("play yellow[0]")))
    assert review.value > 0.95
