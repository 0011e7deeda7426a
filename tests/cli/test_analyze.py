"""``analyze`` marks real mistakes, from the mover's view."""

import json
import os
import re
from pathlib import Path

import pytest

import dnup
from dnup import luz
from tests.cli.conftest import room_for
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


@pytest.mark.parametrize("name", ["club.txt", pytest.param("club.jsonl", marks=pytest.mark.full)])
def test_findings_are_saved_once_beside_the_notes_and_the_other_games(run, name):
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    own, best = dnup.parse_move("play 7/1"), dnup.parse_move("play 7/1 7/3")
    game = dnup.load("game.txt").annotate(1, "oops", variations=[[own]]).annotate(2, "thanks")
    dnup.save_all([dnup.ScoreSheet(2).with_tags({"place": "Lyon"}), game, game], name)
    ran = run(f"analyze {name} --game 2 --save")
    assert "# oops" in ran.out and "# thanks" in ran.out and "Ranking: 1. Bo" in ran.out
    first = Path(name).read_text()
    run(f"analyze {name} --game 2 --save --language fr --playouts 30")
    run(f"analyze {name} --game 2 --save")
    sheet, analyzed, other = dnup.load_all(name)
    assert Path(name).read_text() == first and sheet.tags == {"place": "Lyon"}
    assert other.notes == game.notes and analyzed.notes[2] == game.notes[2]
    said = "rotate wins about 0% of games. Better: play 7/1 7/3 wins about 100%."
    assert analyzed.notes[1] == dnup.Note(f"oops\ndnup analyze: {said}", ((own,), (best,)))


def test_a_seats_json_file_takes_findings_too(run):
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    dnup.load("game.txt").seen_by(0).save("seat.json")
    run("analyze seat.json --save")
    assert json.loads(Path("seat.json").read_text()) and [*dnup.load_seat("seat.json").notes] == [1]


def test_a_position_is_ranked_from_the_movers_view(run):
    state = position(["7/1 7/3", "2/5", "4/6 8/1"], scores=[3, 3, 0])
    whole, seen, other, public = (
        run(["analyze", "--json", "--position", dnup.to_line(each)])
        for each in (state, state.view(0), state.view(1), state.public_view())
    )
    moves = json.loads(whole.out)["moves"]
    assert whole == seen and len(moves) == len(state.legal_moves())
    assert moves[0] == {"move": "play 7/1 7/3", "value": 1}
    assert other == public and "no moves to rank" in other.err


def test_in_a_lost_game_the_points_tell_the_moves_apart(run):
    state = luz.new_game(3, seed=1, rules=luz.Rules(rounds=2, penalty=50, hand_size=3))
    record = dnup.Record(state)
    for bet in 3, 0, 0:
        record = record.apply(luz.Bet(bet))
    while record.state.round == 1 or record.state.to_move:
        record = record.apply(record.state.legal_moves()[0])
    record.apply(luz.Bet(3)).save("game.txt")
    ran = run("analyze game.txt --seat 0 --playouts 100")
    assert re.search(r"bet 3 wins about \d% of games. Better: bet \S+ scores about \d+", ran.words)


def test_one_seat_is_shown_no_tag_or_note_of_the_whole_game_and_saving_keeps_them(run):
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    game = dnup.load("game.txt").annotate(0, "Bo has 2/5").annotate(1, "Cy has 8/1")
    game.with_tags({"title": "Secret"}).save("game.txt")
    ran = run("analyze game.txt --seat 0 --save")
    assert "Marked 1 of 1" in ran.out and not re.search("2/5|8/1|Secret", ran.out)
    saved = dnup.load("game.txt")
    assert saved == game and saved.tags == {"title": "Secret"} and saved.notes[0] == game.notes[0]
    assert saved.notes[1].text.startswith("Cy has 8/1\ndnup analyze: ")


def test_a_file_that_cannot_take_findings_is_refused_before_the_search(run, monkeypatch):
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    Path("game.dat").write_text(text := json.dumps(dnup.to_data(dnup.load("game.txt"))))
    as_json = run("analyze game.dat --save")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Permissions would not stop root.
    for ran in as_json, run("analyze game.txt --save"):
        assert (ran.code, ran.out) == (2, "") and "cannot write" in ran.err
    assert Path("game.dat").read_text() == text


def test_a_failure_to_save_hides_no_finding_and_harms_no_file(run):
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    before = Path("game.txt").read_text()
    with room_for(0):
        ran = run("analyze game.txt --save --json")
    assert ran.code == 1 and json.loads(ran.out)["mistakes"]
    assert Path("game.txt").read_text() == before


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_typed_games_behind_a_link_keep_all_their_words(run):
    save_blunder(["7/1 7/3", "2/5", "4/6 8/1"])
    typed = "players: Al, Bo # late\nseed: 1\n# a slow start\nrotate # timid\n# adjourned\n"
    Path("club.txt").write_text(f"{Path('game.txt').read_text()}\nCup\n{typed}")
    Path("link.txt").symlink_to("club.txt")
    assert run("analyze link.txt --game 1 --save").code == 0 and Path("link.txt").is_symlink()
    for words in "dnup analyze", "Cup", "late", "a slow start", "timid", "adjourned":
        assert words in Path("club.txt").read_text()
