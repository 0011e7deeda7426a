"""Playing: choosing moves, undo, hints, bots, and keeping secrets at a shared keyboard."""

import json
import re
from itertools import repeat

import pytest

import dnup
from dnup import luz
from dnup._cli import play
from tests.helpers import position

DNUP = "play --players 3 --seed 4 --delay 0"  # Seat 0 starts, with 1/5 1/7 2/10 3/4 3/6 ... 9/3.
LUZ = "play luz --players 3 --seed 1 --delay 0"
WIPE = "\x1b[H\x1b[2J\x1b[3J"


def saved_moves(path):
    return [str(move) for move in dnup.load(path).moves]


def plain(text):
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


@pytest.mark.parametrize(
    ("game", "players"), [("dnup", 2), pytest.param("dnup", 5, marks=pytest.mark.full), ("luz", 4)]
)
def test_a_person_plays_to_the_end_in_80_columns_of_ascii(run, folder, game, players):
    ran = run(f"play {game} --players {players} --seed 1 --json", repeat("1", 1000))
    result = json.loads(ran.out)
    assert ran.code == 0 and result["game"] == game and len(result["scores"]) == players
    assert result["scores"][result["winner"]] == max(result["scores"])
    assert "won the game" in ran.err and "Final scores" in ran.err
    assert ran.err.isascii() and "\x1b" not in ran.err
    assert all(len(line) <= 80 and line == line.rstrip() for line in ran.err.splitlines())
    assert not list(folder.iterdir())


@pytest.mark.parametrize("answer", ["3", "play 1/5 1/7", "PLAY 1/7, 1/5", "1/5 1/7", "\ufeff3"])
def test_a_move_is_chosen_by_number_or_typed(run, answer):
    assert "3) play 1/5 1/7" in run(DNUP, [answer]).out
    assert saved_moves("dnup-game.txt")[0] == "play 1/5 1/7"


def test_a_number_bets_that_many_tricks_and_a_card_is_named_by_position(run):
    run(LUZ, ["3+", "y[4]"])
    assert saved_moves("luz-game.txt")[0:4:3] == ["bet 3+", "play yellow[4]"]


@pytest.mark.parametrize(
    ("command", "answer", "explanation"),
    [
        (DNUP, "5/1", "Not allowed. You have no 5/1"),
        (DNUP, "take 1", "There is no set in front of Ada"),
        (DNUP, "15", "choose a number from 1 to 14"),
        (DNUP, "0", "choose a number from 1 to 14"),
        (DNUP, "[/red]\x1b[2J", "'[/red]\\x1b[2J' is not a dnup move"),
        (DNUP, "undo", "no move to undo"),
        (DNUP, "help", "go back to your last choice"),
        (DNUP, "rules", "How to play dnup"),
        (LUZ, "11", "A bet is on 0 to 10 tricks"),
        (LUZ, "y[0]", "must bet before"),
        (LUZ, "y7", "not by value"),
    ],
)
def test_an_answer_that_is_no_legal_move_is_explained_and_changes_nothing(
    run, folder, command, answer, explanation
):
    ran = run(command, [answer])
    assert explanation in ran.words and "\x1b" not in ran.out
    assert saved_moves(*folder.iterdir()) == []


def test_luz_shows_each_card_s_odds_and_not_its_value(run):
    ran = run(LUZ)
    assert "blue[0] . . 67 . 33 . . . blue[1]" in ran.words
    shown = set(re.findall(r"[RYGBP]\d+", ran.out))
    own, *others = luz.new_game(3, seed=1).hands
    assert shown == {str(card) for hand in others for card in hand} and own


def test_undo_goes_back_to_the_person_s_own_last_choice(run):
    run(DNUP, ["3"])
    ran = run(DNUP, ["3", "rotate", "undo"])
    assert "Took back rotate" in ran.out
    assert saved_moves("dnup-game-2.txt") == saved_moves("dnup-game.txt")


def test_undo_passes_over_another_person_s_move(run):
    run(f"{DNUP} --people Ann Ben", ["3", "rotate", "undo"])
    assert saved_moves("dnup-game.txt") == []


def test_a_bot_observes_every_move_and_forgets_those_taken_back(run, my_bots):
    ran = run("play --players 3 --seed 4 --bots my_bots:Listener", ["3", "undo", "3"])
    assert re.findall(r"heard (\d+)", ran.out) == ["1", "2", "1", "2"]


@pytest.mark.parametrize(
    ("command", "answers", "copies"),
    [
        (f"{DNUP} --bots my_bots:Tidy", ["3", "undo", "quit"], 4),
        (f"{DNUP} --bots my_bots:Tidy", [KeyboardInterrupt()], 2),
        (f"{DNUP} --bots my_bots:Tidy my_bots:broken", ["3"], 1),
        (f"{LUZ} --people --bots my_bots:Tidy", [], 3),
    ],
)
def test_each_copy_of_a_bot_is_ended_once(run, my_bots, command, answers, copies):
    assert run(f"{command} --json", answers).err.count("ended 1 time") == copies


def test_a_bot_that_fails_to_end_is_named_and_the_game_is_kept(run, my_bots):
    ran = run(f"{DNUP} --bots my_bots:Untidy", ["3"])
    assert ran.code == 1 and "the bot my_bots:Untidy failed: OSError: stuck" in ran.err
    assert len(saved_moves("dnup-game.txt")) == 3


def test_a_hint_names_the_winning_move_by_its_number(run, monkeypatch):
    monkeypatch.setattr(play, "_HINTER", dnup.bots.SearchBot(playouts=40))
    dnup.Record(position(["7/1 7/3", "2/5"], scores=[2, 2], zone=1)).save("puzzle.txt")
    assert "3) play 7/1 7/3 about 100%" in run("play --resume puzzle.txt", ["hint"]).words


def test_a_huge_hand_has_a_short_menu_and_a_full_one(run):
    deck = dnup.Rules().deck_for(2)
    state = dnup.from_position([deck[:-1], deck[-1:]])
    dnup.Record(state).save("huge.txt")
    short, full = run("play --resume huge.txt", ["moves"]).out.split("Your move> moves")
    moves = len(state.legal_moves())
    assert len(short.splitlines()) < 40 and f"{moves}) rotate" in short
    assert len(re.findall(r"\d\) ", full)) == moves


@pytest.mark.parametrize("game", [dnup, luz])
def test_people_sharing_a_keyboard_never_have_each_other_s_secrets_on_screen(run, game):
    command = f"{DNUP if game is dnup else LUZ} --people Ann Ben"
    move = "rotate" if game is dnup else "2"
    ran = run(command, ["", move, "", KeyboardInterrupt()], terminal=True)
    screens = [set(plain(screen).split()) for screen in ran.out.split(WIPE)]
    hands = game.new_game(3, seed=4 if game is dnup else 1).hands
    ann, ben = ({str(card) for card in hand} for hand in hands[:2])
    first, anns, between, bens, last = screens
    assert not (first | between | last) & (ann | ben)
    if game is luz:
        assert ben <= anns and ann <= bens and not ann & anns and not ben & bens
    else:
        assert ann <= anns and ben <= bens and not ben <= anns and not ann <= bens


def test_names_stay_text_and_survive_a_save(run):
    names = ["[bold]Zo\xeb[/] :smile:", 'A"\x1b]0;x\x07#']
    ran = run([*DNUP.split(), "--people", *names], ["3", "rotate"])
    assert f"{names[0]} played 1/5 1/7" in ran.out and 'A"\\x1b]0;x\\x07# rotated' in ran.out
    assert dnup.load("dnup-game.txt").names == (*names, "Ada (heuristic)")
    assert "\x1b" not in ran.out + run("replay dnup-game.txt").out


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("broken", "ZeroDivisionError: division by zero (my_bots.py, line 6)"),
        ("cheat", "illegal move"),
    ],
)
def test_a_failing_bot_is_named_and_the_game_is_kept(run, my_bots, bot, cause):
    ran = run(f"{DNUP} --bots my_bots:{bot}", ["3"])
    assert ran.code == 1 and f"my_bots:{bot}" in ran.err and cause in ran.err
    assert saved_moves("dnup-game.txt") == ["play 1/5 1/7"]


def test_bots_that_stall_are_cut_short(run, my_bots, monkeypatch):
    monkeypatch.setattr(play, "MOST_BOT_MOVES", 20)
    ran = run("play --people --bots my_bots:staller --json")
    result = json.loads(ran.out)
    assert "cut short" in ran.err and (result["moves"], result["winner"]) == (20, None)


def test_colour_is_for_terminals_that_want_it(run, monkeypatch):
    colour = re.compile(r"\x1b\[(\d+;)*3\dm")
    assert not colour.search(run(LUZ, terminal=True).out)
    monkeypatch.delenv("NO_COLOR")
    assert colour.search(run(LUZ, terminal=True).out)
    assert "\x1b" not in run(LUZ).out


@pytest.mark.parametrize(
    ("answer", "names"),
    [
        ("take bo b", ["Al", "Bo"]),
        ("take De (Vries) B", ["Al", "de (Vries)"]),
        ("take 1b", ["1b", "0"]),
        ("take 1b", ["1", "2"]),
        ("take 2 b", ["1", "2"]),
    ],
)
def test_a_move_may_aim_at_a_name_or_be_copied_from_the_menu(run, answer, names):
    dnup.Record(position(["3/5 7/1", "2/4"], table={(1, 1): "3/4"}), names=names).save("game.txt")
    run("play --resume game.txt", [answer])
    assert saved_moves("game.txt") == ["take 1b"]


def test_bots_hear_a_resumed_game_from_its_start(run, my_bots):
    run(DNUP, ["3"])
    ran = run("play --resume dnup-game.txt --bots my_bots:Listener", ["rotate"])
    assert re.findall(r"heard (\d+)", ran.out) == ["4", "5"]
    assert dnup.load("dnup-game.txt").names[1] == "Ada (my_bots:Listener)"


@pytest.mark.parametrize(("answers", "ends"), [(["resign", "y"], True), (["resign", ""], False)])
def test_resigning_ends_the_game_once_it_is_confirmed(run, answers, ends):
    ran = run(f"{DNUP} --save game.txt", answers, terminal=True)
    assert dnup.load("game.txt").ending == (dnup.Ending("resigned", 0) if ends else None)
    for shown in ran, run("play --resume game.txt"):
        assert ("You resigned. Ranking: 1. Ada, 1. Bo, 3. you" in plain(shown.words)) == ends


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_game_starts_from_a_line_and_a_seat_gets_its_own(run, game):
    state = game.new_game(3, seed=4)
    state = state.apply(state.legal_moves()[0])
    line, view = dnup.to_line(state), state.view(1)
    ran = run(["play", "--position", line, "--save", "game.txt"], ["position", "1"])
    assert f"\n{dnup.to_line(view)}\n" in ran.out
    run("play --resume game.txt", ["1"])
    record = dnup.load("game.txt")
    assert record.names[1] == "you" and record.start.key == state.key and len(record.moves) > 3
    assert "is a view" in run(["play", "--position", dnup.to_line(view)]).err
    assert "for a new game" in run(["play", "--position", line, "--rounds", "2"]).err


@pytest.mark.full
def test_a_network_of_your_own_plays_and_its_path_is_not_saved(run):
    dnup.bots.Network.shipped("luz").save("my-net.npz")
    ran = run(f"{LUZ} --bots neural:my-net.npz", ["1"])
    assert dnup.load("luz-game.txt").names[1] == "Ada (neural:...)" and "neural:my-net" in ran.out
    assert "the network's file for the dots" in run("play --resume luz-game.txt").err
    assert "network for luz, not for dnup" in run("arena dnup random neural:my-net.npz").err
