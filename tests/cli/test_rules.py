"""Each field of a game's ``Rules`` is an option, and the command follows the rules in force."""

import json

import attrs
import pytest

import dnup
from dnup import luz

FLAGS = "--rounds 2 --trump none --penalty 7 --hand-size 2 --highest 3"
SMALL = luz.Rules(rounds=2, trump=None, penalty=7, hand_size=2, highest=3)


@pytest.mark.parametrize(
    "command", ["demo", "play", "follow", "score", "arena", "duel", "tournament"]
)
def test_every_command_that_starts_a_game_offers_every_rule(run, command):
    text = run(f"{command} --help").out
    for name in *attrs.fields_dict(dnup.Rules), *attrs.fields_dict(luz.Rules):
        assert f"--{name.replace('_', '-')}" in text


def test_play_teaches_keeps_and_resumes_the_rules(run):
    ran = run(f"play luz --players 3 {FLAGS} --save g.json", ["rules", "3", "2"])
    for words in "Bet 0 to 2", "of the 2 tricks", "costs 7", "after 2 rounds", "Not allowed":
        assert words in ran.words
    assert "highest yellow" not in ran.words and dnup.load("g.json").state.rules == SMALL
    run("play --resume g.json", ["1"] * 5)
    assert dnup.load("g.json").state.is_over
    assert "The highest blue wins" in run("demo luz --trump B --rounds 1 --hand-size 1").words


def test_dnup_has_its_options_too(run):
    rules = "--target-score 1 --finish-round --start-card 2/1 --save g.txt"
    ran = run([*f"play --players 2 {rules}".split(), "--deck", "1/2 3/4 5/6 7/8"], ["rules"])
    deck = dnup.parse_cards("1/2 3/4 5/6 7/8")
    assert dnup.load("g.txt").state.rules == dnup.Rules(1, True, deck, deck[0])
    assert "1 point wins" in ran.words and "played to its end" in ran.words


def test_a_real_table_is_checked_by_the_rules(run):
    typed = ["0", "r1 2 3", "r4 g1", "r1 2", "g1 2", "yyy", "yy", "odds"]
    ran = run(f"follow luz --players 3 {FLAGS} --no-advice --save seat.json", typed)
    assert ran.words.count("2 cards, not 3") == 2 and "deck has no R4" in ran.words
    assert dnup.load_seat("seat.json").view.rules == SMALL and "of 1 2 3 yellow[0]" in ran.words
    typed = ["0", "0 0 3", "0 0 2", "1 1 1", "1 1 0"]
    ran = run(f"score luz --players 3 {FLAGS} --save sheet.json", typed)
    assert "0 to 2, not 3" in ran.words and "add up to 3, not 2" in ran.words
    assert dnup.load_sheet("sheet.json").scores == (-7, -7, -14)


def test_the_arena_plays_by_the_rules(run):
    command = "arena luz random random random --games 3 --seed 1 --json --rounds 1 --hand-size 1"
    mild, harsh = (json.loads(run(f"{command} --penalty {n}").out) for n in (0, 1000))
    assert mild != harsh


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play luz --rounds 11", "--rounds must be from 1 to 10, not 11"),
        ("play luz --trump pink", "purple or none, not 'pink'"),
        ("play luz --highest 6", "too few for 4 hands"),
        ("score luz --players 3 --highest 2", "too few for 3 hands"),
        ("play --rounds 2", "--rounds is a rule of LUZ, not dnup"),
        ("duel luz random random --target-score 2", "--target-score is a rule of dnup"),
        ("play --start-card 9/10", "start card 9/10"),
        ("play --resume g.txt --hand-size 2", "--hand-size is for a new game"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_cause(run, command, cause):
    dnup.Record(luz.new_game(3)).save("g.txt")
    ran = run(command)
    assert (ran.code, ran.out) == (2, "") and cause in ran.err
