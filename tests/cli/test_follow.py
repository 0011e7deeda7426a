"""``follow`` takes down a real game from one seat, and loses nothing that was typed."""

import json
import shlex
from functools import cache
from pathlib import Path
from random import Random

import pytest

import dnup
from dnup import luz
from tests.cli.real import NAMES, keys, played

HAND = "25 29 38 52 63 64 76 81 84 102"
DNUP = "follow --names Ada Bo Cy --seat bo --no-advice --save game.txt"
LUZ = "follow luz --names Ada Bo Cy --seat bo --no-advice --save game.txt"
RESUME = "follow --resume game.txt --no-advice"
LUZ_DEAL = ["a", "r4 7 y3 g1 3 b1 4 8 p1 7", "r1 y2 4 5 6 7 g7 b3 6 p3", "rrgggbbppp"]


def saved():
    return dnup.load_seat("game.txt")


def moves():
    return [*map(str, saved().moves)]


def printed_command(ran):
    return shlex.split(ran.out.splitlines()[-1].partition("dnup ")[2])


@cache
def until_round_2(game):
    """Return the keys of round 1, and those of the second deal and its first move."""
    whole = played(game, 3)
    while whole.undo().state.round > 1:
        last, whole = whole, whole.undo()
    first = keys(whole, 1)
    return first, keys(last, 1)[len(first) :], last.seen_by(1)


def follow_to_the_end(run, game, players):
    record, seat = played(game, players), players - 1
    command = ["follow", game.__name__.split(".")[-1], "--seat", str(seat), "--no-advice"]
    typed = ["--typed", *keys(record, seat), "--save", "game.txt"]
    ran = run([*command, "--names", *NAMES[:players], *typed], [""])
    assert saved() == record.seen_by(seat) and "won the game" in ran.words and ran.code == 0
    before = Path("game.txt").read_bytes()
    assert "The game is saved in game.txt" in run(RESUME, ["r", ""]).out
    assert Path("game.txt").read_bytes() == before
    run(RESUME, ["undo"])
    assert saved() == record.seen_by(seat).undo()


@pytest.mark.parametrize(("game", "players"), [(dnup, 2), (luz, 3)])
def test_a_whole_game_in_the_shortest_keys_is_the_dealt_game(run, game, players):
    follow_to_the_end(run, game, players)


@pytest.mark.full
@pytest.mark.parametrize(("game", "players"), [(dnup, 3), (dnup, 4), (dnup, 5), (luz, 4), (luz, 5)])
def test_so_is_one_with_any_other_number_of_players(run, game, players):
    follow_to_the_end(run, game, players)


def test_your_turn_brings_the_table_the_odds_and_advice(run):
    ran = run("follow --players 3 --seat 1 --playouts 5", [HAND, "0", "hint", "58"])
    assert "advice only on your turn" in ran.out and "the search bot likes" in ran.out
    view = dnup.load_seat("dnup-seat.txt").view
    ones = round(100 * (1 - view.odds(2, 1)[0]))
    assert f"Seat 2 1+ {ones} " in ran.words and "2/5 2/9 3/8" in ran.out


@pytest.mark.parametrize(
    ("command", "before", "slip", "cause", "right"),
    [
        (DNUP, [], "25 29", "10 cards, not 2", HAND),
        (DNUP, [HAND], "bo", "has no star, 1/5", "a"),
        (DNUP, [HAND], "zed", "0 Ada, 1 Bo, 2 Cy", "a"),
        (DNUP, [HAND, "a"], "29", "Ada cannot have 2/9", "58"),
        (DNUP, [HAND, "a"], "t", "no other player has a set", "58"),
        (LUZ, LUZ_DEAL[:1], "r4 7", "10 cards, not 2", LUZ_DEAL[1]),
        (LUZ, LUZ_DEAL[:1], "r4 4", "R4 is there twice", LUZ_DEAL[1]),
        (LUZ, LUZ_DEAL[:1], "r9", "deck has no R9", LUZ_DEAL[1]),
        (LUZ, LUZ_DEAL[:2], "r4", "R4 is in the hand of Cy", LUZ_DEAL[2]),
        (LUZ, LUZ_DEAL[:3], "r5 r6", "only a colour", LUZ_DEAL[3]),
        (LUZ, [*LUZ_DEAL, "1 2 3"], "y3", "Ada has no Y3", "y2"),
        (LUZ, [*LUZ_DEAL, "1 2 3", "y2"], "play p[2]", "card", "p2"),
        (LUZ, [*LUZ_DEAL, "1 2 3", "y2"], "p7", "P7", "p2"),
    ],
)
def test_a_slip_is_explained_at_once_and_costs_nothing(run, command, before, slip, cause, right):
    with_slip = run(command, [*before, slip, right])
    record = Path("game.txt").read_text()
    Path("game.txt").unlink()
    without = run(command, [*before, right])
    assert cause in with_slip.words.partition(f"> {slip} ")[2]
    assert printed_command(with_slip) == printed_command(without)
    assert record == Path("game.txt").read_text()


@pytest.mark.parametrize("own", [["p6", "2"], ["p6.2"], ["P6[2]"], ["play P6", "2"]])
def test_your_own_card_of_luz_needs_its_position_only_where_several_fit(run, own):
    run(LUZ, [*LUZ_DEAL, "1 2+ 3 y2", *own, "y3"])
    assert moves() == ["bet 1", "bet 2+", "bet 3", "play yellow[0]", "play purple[2]", moves()[5]]
    assert str(saved().view.played[1].card) == "P6"
    run(RESUME, ["u", "u", *own, "u"])
    assert len(moves()) == 4


def test_a_line_of_moves_is_kept_as_far_as_its_slip(run):
    assert "Left out: 11 3" in run(LUZ, [*LUZ_DEAL, "1 11 3"]).out
    assert moves() == ["bet 1"]


@pytest.mark.parametrize("game", [dnup, luz])
@pytest.mark.parametrize("is_resumed", [pytest.param(False, marks=pytest.mark.full), True])
def test_undo_goes_back_over_a_deal_and_enter_deals_it_again(run, game, is_resumed):
    first, (*deal, move), whole = until_round_2(game)
    there_and_back = [*["u"] * (len(deal) + 2), lambda: str(seen.append(saved()) or "table")]
    there_and_back += [first[-1], *[""] * len(deal), move]
    command, seen = [*(DNUP if game is dnup else LUZ).split(), "--typed", *first, *deal, move], []
    if is_resumed:
        run(command)
    run(RESUME if is_resumed else command, there_and_back)
    assert seen == [whole.undo().undo()] and saved() == whole


@pytest.mark.parametrize(
    "stop",
    [KeyboardInterrupt(), *(pytest.param(s, marks=pytest.mark.full) for s in ("quit", None))],
)
def test_half_a_deal_outlasts_leaving(run, folder, stop):
    ran = run(LUZ, [*LUZ_DEAL[:2], stop])
    assert ran.code == (130 if isinstance(stop, KeyboardInterrupt) else 0)
    assert printed_command(ran) == RESUME.split()
    assert "dnup follow --resume" in run("score --resume game.txt").err
    first, (*deal, _), whole = until_round_2(luz)
    run([*RESUME.split(), "--typed", *first[2:]], [deal[0], stop])
    assert saved().awaits_deal
    run(RESUME, deal[1:])
    assert saved() == whole.undo() and not saved().tags and len([*folder.iterdir()]) == 1


def test_each_line_of_a_first_deal_is_saved_at_once_with_the_rules(run):
    def copy():
        Path("copy.json").write_bytes(Path("game.json").read_bytes())

    run("follow luz --players 3 --seat 2 --hand-size 1 --save game.json", ["1", "r1", copy])
    run("follow --resume copy.json --no-advice", ["u", "r2", "g1", "b"])
    view = dnup.load_seat("copy.json").view
    assert (view.seat, view.first, view.rules.hand_size, str(*view.others[0])) == (2, 1, 1, "R2")


def test_fix_corrects_a_card_that_was_played_and_keeps_the_notes(run):
    run(LUZ, [*LUZ_DEAL, "1 2 3 r1 r5.0 r7"])
    other = [luz.Play(luz.Color.RED, 0)]
    saved().annotate(6, "bold", variations=[other]).with_tags({"event": "Cup"}).save("game.txt")
    before = saved()
    assert "The deal now has R8 for R7" in run(RESUME, ["fix R7 R8"]).words
    assert str(saved().view.played[-1].card) == "R8" and saved().moves == before.moves
    assert (saved().notes, saved().tags) == (before.notes, before.tags)
    run(RESUME, ["b1", "fix r8 r7", "u", "u"])
    fixed = saved()
    for fix, cause in ("fix r8 r5", "would then be impossible"), ("fix r8 r2", "another player's"):
        run(RESUME, ["b1"])
        assert cause in run(RESUME, [fix, "u"]).words and saved() == fixed


@pytest.mark.parametrize(
    ("typed", "play"), [(["81 84"], "play 8/1 8/2"), (["r", "r", "r", "48"], "play 2/8")]
)
def test_fix_corrects_a_played_card_of_dnup_either_way_up(run, typed, play):
    run(DNUP, [HAND, "a", "58", *typed, "fix 84 82"])
    assert moves()[-1] == play


def test_fix_corrects_a_colour_of_your_own(run):
    run(LUZ, [*LUZ_DEAL, "1", "fix r y"])
    assert saved().view.colors[1][:2] == (luz.Color.RED, luz.Color.YELLOW)


def test_a_seat_gets_the_line_of_what_it_sees(run):
    ran = run(DNUP, ["position", HAND, "a", "58", "position"])
    (line,) = [line for line in ran.out.splitlines() if line.startswith("dnup view")]
    assert dnup.from_line(line) == saved().view and "no position until" in ran.out


def test_an_ending_is_shown_and_can_be_taken_back(run):
    run(DNUP, [HAND, "a", "58"])
    saved().end("timeout", seat=2).save("game.txt")
    ran = run(RESUME, ["r", "fix 25 17"])
    assert "Cy ran out of time. Ranking: 1. Ada, 1. Bo, 3. Cy" in ran.words and saved().ending
    run(RESUME, ["undo", "r"])
    assert moves() == ["play 5/8", "rotate"]


def test_a_wrong_card_in_the_deal_is_fixed_after_some_moves(run):
    ran = run(DNUP, [HAND.replace("84", "75"), "a", "58", "81 84", "fix 75 84", "81 84"])
    assert "no 8/4" in ran.words and moves() == ["play 5/8", "play 8/1 8/4"]
    before = saved()
    ran = run(RESUME, ["fix 99 11", "fix 84 75", "fix", "fix 25 17", "undo"])
    assert "no 9/9 in the deal" in ran.words and saved() == before
    assert "(Bo played 8/1 8/4) would then be impossible" in ran.words


def test_fix_swaps_two_hands_cards_in_a_later_round(run):
    first, second, whole = until_round_2(luz)
    cy, ada = whole.view.others[2][0], whole.view.others[0][0]
    run([*LUZ.split(), "--typed", *first, *second], [f"fix {cy} {ada}".lower()])
    assert ada in saved().view.others[2] and cy in saved().view.others[0]
    assert saved().moves == whole.moves and saved().start == whole.start


@pytest.mark.parametrize(
    ("typed", "fix"),
    [([HAND.replace("25", "15"), "r"], "fix 15 25"), ([HAND, "a", "r"], "fix 25 15")],
)
def test_fix_never_hands_the_moves_to_other_players(run, typed, fix):
    run(DNUP, typed)
    before = saved()
    ran = run(RESUME, [fix])
    assert "changes who starts" in ran.words and ran.code == 0 and saved() == before


def test_players_called_by_numbers_are_followed_by_their_names(run):
    ran = run("follow --names 1 2 3 --seat 2 --no-advice --save game.txt", [HAND])
    resumed = [*printed_command(ran), "--typed", "1"]
    ran = run(resumed, ["58", "81 84", "t", "1", "r"])
    assert "Which set: 1 (5/8), 2 (8/1 8/4)" in ran.words
    assert (saved().view.seat, saved().start.starter, moves()[2]) == (1, 0, "take 0")
    run(RESUME, ["fix 25 17"])
    assert moves()[2] == "take 0" and dnup.Card(1, 7) in saved().start.hand
    assert "Took back: 3> take 1" in run(RESUME, ["u", "u"]).out


def test_the_first_seat_is_the_default_whoever_is_called_0(run):
    run("follow --names 2 1 0 --no-advice --save game.txt", [HAND, "0"])
    assert (saved().view.seat, saved().view.starter) == (0, 2)


def test_fix_refuses_a_record_that_starts_in_mid_round(run):
    state = played(dnup, 3).start.apply(dnup.Rotate())
    dnup.SeatRecord(state.view(1)).save("game.txt")
    assert "starts after the deal" in run(RESUME, ["fix 25 17"]).words
    assert saved().view == state.view(1)


@pytest.mark.full
@pytest.mark.parametrize("game", [dnup, luz])
def test_no_typing_breaks_it(run, game):
    rng = Random(0)
    words = "a t p r + y 1 7 10 0b b bo 71 / . [ ] , ? fix odds u \x1b ٣ ² ß play"
    pieces = [*words.split(), " ", " "]
    noise = ["".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(200)]
    typed = keys(played(game, 3), 1)
    answers = [line for n in range(20) for line in [typed[n], *noise[n::20]]]
    ran = run(DNUP if game is dnup else LUZ, answers)
    assert ran.code == 0 and "\x1b" not in ran.out


def test_a_typed_file_keeps_its_rules_and_its_words(run):
    text = "players: 3\nseen by: 1\ntarget score: 2\n1: " + " ".join(
        map(str, played(dnup, 3).start.hands[1])
    )
    Path("game.txt").write_text(f"Club night\n{text}\nstarter: 0\nplay 5/8 # slow\n")
    run(RESUME, ["r", "fix 25 17"])
    assert saved().view.rules.target_score == 2 and len(moves()) == 2
    assert (saved().tags, saved().notes[1].text) == ({"title": "Club night"}, "slow")


@pytest.mark.parametrize(
    ("command", "code", "cause"),
    [
        ("follow", 2, "say who plays"),
        ("follow luz --players 2", 2, "3 to 5"),
        ("follow --names Ada Bo Cy luz", 2, "name the game before"),
        ("score --names Ada Bo Cy luz", 2, "name the game before"),
        ("follow --names A a", 2, "same name"),
        ("score --names Bo Bo. Cy", 2, "same name"),
        ("follow --names A B --players 3", 2, "--names has 2"),
        ("follow --players 3 --seat 3", 2, "0, 1, 2"),
        ("follow --players 3 --save seat.txt", 1, "already exists"),
        ("follow --players 3 --save no/seat.txt", 1, "no folder"),
        ("follow --resume seat.txt --seat 1", 2, "for a new game"),
        ("follow luz --resume seat.txt", 2, "a game of dnup"),
        ("follow --resume whole.txt", 1, "dnup play --resume"),
        ("play --resume seat.txt", 1, "dnup follow --resume"),
        ("score --resume seat.txt", 1, "dnup follow --resume"),
        ("replay sheet.txt", 1, "dnup score --resume"),
        ("analyze seat.txt --seat 0", 2, "what seat 1 saw"),
    ],
)
def test_bad_arguments_are_refused_before_any_typing(run, command, code, cause):
    whole = dnup.Record(dnup.new_game(3))
    whole.save("whole.txt")
    whole.seen_by(1).save("seat.txt")
    dnup.save_sheet(dnup.ScoreSheet(3), "sheet.txt")
    ran = run(command)
    assert (ran.code, ran.out) == (code, "") and cause in ran.err


@pytest.mark.parametrize("game", [dnup, luz])
def test_replay_and_analyze_say_of_a_seats_record_what_they_say_of_that_seat(run, game):
    whole = played(game, 3)
    while len(whole.moves) > 5:
        whole = whole.undo()
    whole.save("whole.txt")
    whole.seen_by(1).save("seat.json")
    for command in "replay --step", "replay --json", "analyze --playouts 1 --threshold 100 --json":
        ran = run(f"{command} seat.json")
        assert ran == run(f"{command} whole.txt --seat Bo") and ran.code == 0
    assert json.loads(ran.out)["analyzed"] == 2


def test_replay_takes_a_record_that_awaits_a_deal(run):
    run([*DNUP.split(), "--typed", *until_round_2(dnup)[0]])
    assert run("replay game.txt").out.endswith("The game is not over.\n")


@pytest.mark.parametrize(("language", "words"), [("fr", "vos couleurs"), ("de", "deine Farben")])
def test_another_language_takes_the_same_keys_and_saves_the_same_game(run, language, words):
    ran = run(f"{LUZ} --language {language}", [*LUZ_DEAL, "help", "1 2 3 y2 p6", "2"])
    assert words in ran.out and "Round" not in ran.out and moves()[-1] == "play purple[2]"
    assert printed_command(ran)[3:5] == ["--language", language]
