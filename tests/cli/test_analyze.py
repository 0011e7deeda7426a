"""``analyze`` marks real mistakes, from the mover's view, and not noise."""

import json
from random import Random
from types import SimpleNamespace

import dnup
from dnup._cli import mistakes
from dnup.bots import Estimate
from tests.helpers import position


def save_blunder(hands):
    """Seat 0 can win at once, and lets seat 1 win."""
    record = dnup.Record(position(hands, scores=[3, 3, 0]), names=["Al", "Bo", "Cy"])
    record.apply(dnup.Rotate()).apply(dnup.Play(record.state.hands[1])).save("game.txt")


def test_a_missed_win_is_marked_and_the_winning_move_is_not(run):
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    ran = run("analyze game.txt")
    assert "Move 1, Al: rotate wins about 0%" in ran.out and "Marked 1 of 2 moves" in ran.out
    assert "Better: play 7/1 7/3 wins about 100%" in ran.out and "2/5" not in ran.out
    assert "Marked 0 of 1 move" in run("analyze game.txt --seat 1").out


def test_twins_get_the_same_verdict(run):
    verdicts = []
    for hands in ["7/1 7/3", "2/5", "4/6 8/1"], ["7/1 7/3", "8/1", "4/6 2/5"]:
        save_blunder(hands)
        verdicts.append(json.loads(run("analyze game.txt --seat 0 --json").out)["mistakes"])
    assert verdicts[0] == verdicts[1]
    assert [(m["number"], m["move"], m["better"]) for m in verdicts[0]] == [
        (1, "rotate", "play 7/1 7/3")
    ]


def marks(monkeypatch, chances, trials):
    """Count the marks on move 0, when a playout of each move is a coin of the given bias."""

    def estimate_moves(view, rng, playouts_each, moves):
        wins = [sum(rng.random() < chances[move] for _ in range(playouts_each)) for move in moves]
        return [
            Estimate(move=m, value=w / playouts_each, playouts=playouts_each)
            for m, w in zip(moves, wins, strict=True)
        ]

    def rank(view, rng):
        estimates = estimate_moves(view, rng, 200 // len(chances), view.legal_moves())
        return sorted(estimates, key=lambda estimate: -estimate.value)

    monkeypatch.setattr(mistakes, "estimate_moves", estimate_moves)
    view, bot = SimpleNamespace(legal_moves=lambda: range(len(chances))), SimpleNamespace(rank=rank)
    return sum(bool(mistakes.find_mistake(view, 0, bot, 0.05, Random(n))) for n in range(trials))


def test_noise_among_equal_moves_is_not_marked(monkeypatch):
    # The best of 20 such estimates is about 0.3 too high.
    assert marks(monkeypatch, [0.5] * 20, trials=500) <= 1


def test_a_large_loss_is_marked_through_the_same_noise(monkeypatch):
    assert marks(monkeypatch, [0.2] + [0.5] * 19, trials=100) >= 80
