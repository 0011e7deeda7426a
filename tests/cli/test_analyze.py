"""``analyze`` marks real mistakes, from the mover's view."""

import json

import dnup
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
