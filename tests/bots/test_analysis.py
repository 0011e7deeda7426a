"""``analyze`` judges every move from the mover's view, and marks real mistakes but not noise."""

import json
import pickle
from random import Random

import pytest
from jsonschema import Draft202012Validator

import dnup
from dnup import luz
from dnup.bots import Review, _analysis, _search, analyze
from tests.helpers import position


@pytest.fixture(autouse=True)
def on_the_engine(monkeypatch):
    monkeypatch.setattr(_search, "has_kernel", lambda: False)


def blunder():
    """Seat 0 can win at once, and lets seat 1 win."""
    record = dnup.Record(position(["7/1 7/3", "2/5", "4/6 8/1"], scores=[3, 3, 0]))
    return record.apply(dnup.Rotate()).apply(dnup.parse_move("play 2/5"))


def opening(game):
    record, rng = dnup.Record(game.new_game(players=3, seed=1)), Random(0)
    for _ in range(5):
        record = record.apply(rng.choice(record.state.legal_moves()))
    return record


def test_good_moves_are_reviewed_as_well_as_mistakes():
    missed, taken = analyze(blunder(), playouts=50)
    assert (missed.number, missed.seat, str(missed.best)) == (1, 0, "play 7/1 7/3")
    assert missed.is_mistake and missed.value < 0.1 and missed.best_value == 1
    assert (taken.number, taken.seat, taken.best, taken.value) == (2, 1, taken.move, 1)
    assert not taken.is_mistake
    assert taken.describe(["Al", "Bo"]) == "Move 2, Bo: play 2/5 wins about 100% of games."
    assert "Better: play 7/1 7/3" in str(missed)
    assert not next(analyze(blunder(), playouts=50, threshold=1)).is_mistake


def test_a_record_that_ended_early_is_judged_up_to_its_end():
    record = dnup.Record(blunder().start).apply(dnup.Rotate())
    expected = list(analyze(record, playouts=20))
    assert [review.is_mistake for review in expected] == [True]
    for ended in record.end("resigned", seat=0), record.end("abandoned"):
        assert list(analyze(ended, playouts=20)) == expected
        assert list(analyze(ended.seen_by(0), playouts=20)) == expected
        assert list(analyze(ended, seat=1, playouts=20)) == []


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_seats_record_gets_that_seats_reviews_which_survive_as_data(game):
    record = opening(game)
    options = {"playouts": 1, "threshold": 1}
    reviews = list(analyze(record, **options))
    assert [review.move for review in reviews] == list(record.moves)
    own = [review for review in reviews if review.seat == 1]
    assert own == list(analyze(record.seen_by(1), **options))
    assert own == list(analyze(record, seat=1, **options))
    assert own != list(analyze(record, seat=1, seed=1, **options))
    for review in reviews:
        data = json.loads(json.dumps(dnup.to_data(review)))
        Draft202012Validator(dnup.json_schema() | {"$ref": "#/$defs/review"}).validate(data)
        assert dnup.from_data(data, Review) == dnup.from_data(data, Review[game.Move]) == review
        assert {pickle.loads(pickle.dumps(review))} == {review}
    with pytest.raises(dnup.ParseError, match="was asked for"):
        dnup.from_data(data, Review[luz.Move if game is dnup else dnup.Move])


@pytest.mark.parametrize(
    "change",
    [
        {"value": "1"},
        {"value": 1.5},
        {"best_value": 0.5},
        {"move": {"type": "bet"}},
        {"points_lost": -1},
    ],
)
def test_bad_data_is_refused_by_its_field(change):
    data = dnup.to_data(next(analyze(blunder(), seat=1, playouts=5)))
    with pytest.raises(dnup.ParseError, match=f"^{next(iter(change))}"):
        dnup.from_data(data | change, Review)


@pytest.mark.parametrize(
    ("record", "options", "cause"),
    [
        (blunder().state, {}, "Record or a SeatRecord"),
        (blunder(), {"seat": 3}, "seat"),
        (blunder(), {"playouts": 0}, "playouts"),
        (blunder(), {"threshold": 5}, "from 0 to 1"),
        (blunder(), {"threshold": "5"}, "a number"),
        (blunder().seen_by(0), {"seat": 1}, "seat 0 saw this record"),
    ],
)
def test_bad_arguments_are_refused_before_any_search(record, options, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        analyze(record, **options)


def marks(chances, trials):
    """Count the marks on move 0, when a playout of each move is a coin of the given bias."""

    def wins(move, playouts):
        return sum(rng.random() < chances[move] for _ in range(playouts)) / playouts

    marked, rng = 0, Random(0)
    for _ in range(trials):
        top, best = max((wins(move, 10), move) for move in range(len(chances)))
        _, is_mistake = _analysis._retest(lambda b=best: (wins(b, 10), wins(0, 10)), 0.05, top)
        marked += is_mistake
    return marked


def test_noise_among_equal_moves_is_not_marked():
    # The best of 20 such estimates is about 0.3 too high.
    assert marks([0.5] * 20, trials=500) <= 1


def test_a_large_loss_is_marked_through_the_same_noise():
    assert marks([0.2] + [0.5] * 19, trials=100) >= 80
