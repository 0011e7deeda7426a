"""Positions on one line."""

import random
import re
from contextlib import suppress
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dnup
from dnup import ParseError, from_line, luz, testing, to_line
from tests.formal.starts import luz_endings, new_games
from tests.formal.twins import twin_of
from tests.helpers import ROOT, after, every_game, position, random_states

SAVED = (ROOT / "tests" / "records" / "lines.txt").read_text(encoding="ascii").split("\n")[:-1]
SAMPLES = dict(zip(SAVED[::2], SAVED[1::2], strict=True))
"""Each line, and under it the value that it stands for."""

DECK = dnup.parse_cards("1/2 1/3 1/3 1/3 2/3 2/4 2/4 3/4 3/10 4/10 1/10 2/10")
HOUSE_RULES = [
    (dnup, 3, dnup.Rules(target_score=3, finish_round=True)),
    (dnup, 2, dnup.Rules(deck=DECK, start_card=dnup.Card(2, 3))),
    (dnup, 4, dnup.Rules(deck=DECK, start_card=dnup.Card(1, 2), finish_round=True)),
    (luz, 3, luz.Rules(rounds=2, trump=None, penalty=0, hand_size=5, highest=3)),
    (luz, 5, luz.Rules(rounds=10, trump=luz.Color.RED, penalty=1000, hand_size=1, highest=1)),
]


def sights(state):
    return [state.public_view(), *map(state.view, range(state.players))]


def check_comes_back(value):
    line = to_line(value)
    back = from_line(line, type(value))
    assert line.isascii() and line.isprintable() and to_line(back) == line
    if isinstance(value, dnup.State | luz.State):
        assert (back.key, sights(back)) == (value.key, sights(value))
    else:
        assert back == value
    if value.rules == type(value.rules)():
        assert len(line) <= (250 if line.startswith("dnup") else 350)


def check_game(start, share, seed=0):
    """Check some of a random game's positions, with each that begins or ends a round."""
    rng, state = random.Random(seed), start
    while not state.is_over:
        before, move = state, rng.choice(state.legal_moves())
        state, events = state.step(move)
        if state.round != before.round or state.is_over:
            shown = {"shown": events[0].card} if isinstance(move, luz.Play) else {}
            ended = before.view(rng.randrange(state.players)).after(move, **shown)
            check_comes_back(ended)
            check_comes_back(ended.public_view())
        elif rng.random() > share:
            continue
        check_comes_back(state)
        check_comes_back(rng.choice(sights(state)))


@pytest.mark.parametrize("share", [0.02, pytest.param(0.3, marks=pytest.mark.full)])
@every_game
def test_the_positions_of_a_game_come_back(game, players, share):
    check_game(game.new_game(players, seed=players), share)


@pytest.mark.parametrize(("game", "players", "rules"), HOUSE_RULES)
def test_positions_come_back_under_house_rules(game, players, rules):
    check_game(game.new_game(players, seed=1, rules=rules), 0.1)


@pytest.mark.full
@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.one_of(testing.states(dnup.State), testing.states(luz.State)))
def test_any_reachable_state_or_view_comes_back(state):
    for value in state, *sights(state):
        check_comes_back(value)


@pytest.mark.full
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.data(), st.integers(3, 5), st.integers(0, 80))
def test_a_position_comes_back_under_any_rules_and_from_any_endgame(data, players, moves):
    start = data.draw(new_games(dnup, players) | new_games(luz, players) | luz_endings(players))
    *_, state = islice(random_states(start), moves + 1)
    for value in start, state, *sights(start), *sights(state):
        check_comes_back(value)


@pytest.mark.parametrize("trick", ["", "R5"])
def test_a_composed_endgame_comes_back_to_its_end(trick):
    hands = ["R2 R8 G1" if trick else "R2 R5 R8 G1", "R7 Y1 Y2 B3", "G3 G4 R1 P2"]
    options = {"bets": [luz.Bet(3)] * 3, "tricks_won": [1, 2, 3], "leader": 0, "first": 2}
    cards = {"trick": luz.parse_cards(trick), "played": luz.parse_cards("R3 Y8")}
    for round in 1, 4:
        start = luz.from_position(
            map(luz.parse_cards, hands), round=round, **options, **cards, seed=1
        )
        for state in islice(random_states(start), 13):
            for value in state, *sights(state):
                check_comes_back(value)


def test_a_round_that_only_looks_just_dealt_stays_under_way():
    state = after(dnup.new_game(3, seed=1), *["rotate"] * 3)
    assert "fresh=no" in to_line(state) and "fresh" not in to_line(dnup.new_game(3, seed=1))
    check_comes_back(state.view(0))


def test_the_longest_lines_keep_to_the_limits():
    """In dnup all is known and each seat but one has a set. In LUZ each seat has one colour."""
    sets = ["9/1", "8/1 8/1", "7/1 7/1 7/2", "6/1 6/1 6/2 6/2"]
    hands = ["2/4", "2/5", "3/4", "3/5", "3/6"]
    table = {(seat, 0): cards for seat, cards in enumerate(sets, 1)}
    longest = position(hands, known=hands, table=table, starter=0).view(0)
    assert len(to_line(longest)) == 250
    deal = [[luz.Card(color, value) for value in range(3, 13)] for color in luz.Color]
    line = "luz round=4 scores=-150,-150,-150,-150,-150 bets=10+,10+,10+,10+,10+"
    state = from_line(" | ".join([line, *(" ".join(map(str, hand)) for hand in deal)]))
    for _ in range(45):
        state = state.apply(state.legal_moves()[-1])
    assert 335 < len(to_line(state.public_view())) <= 350


@every_game
def test_twins_give_a_seat_the_same_line(game, players):
    rng, record = random.Random(players), dnup.Record(game.new_game(players, seed=players))
    for _ in range(12):
        record = record.apply(rng.choice(record.state.legal_moves()))
    for seat in None, rng.randrange(players):
        pair = record.state, twin_of(record, seat, rng).state
        lines = {to_line(it.public_view() if seat is None else it.view(seat)) for it in pair}
        assert len(lines) == 1 and to_line(pair[0]) != to_line(pair[1])


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_line_has_no_future_and_its_reader_draws_a_secret_one(game):
    state, other = game.new_game(3, seed=1), game.new_game(3, seed=2)
    line = to_line(state)
    assert line == to_line(game.new_game(3, seed=3, deals=[state.hands, other.hands]))
    assert from_line(line).seed != from_line(line).seed > 2**64
    assert from_line(line, game.State, seed=1) == state


@pytest.mark.parametrize(("line", "value"), SAMPLES.items())
def test_a_saved_line_keeps_its_meaning(line, value):
    found = from_line(line)
    assert to_line(found) == line
    assert "  " + " / ".join(" ".join(row.split()) for row in str(found).split("\n")) == value


@pytest.mark.parametrize(
    "paste",
    [
        lambda line: f' "{line}"\r\n',
        lambda line: f"\ufeff\u201c{line}\u201d.",
        lambda line: f"```\n{line}\n```",
        lambda line: f"> '{line.upper()}'",
        lambda line: line.replace(" ", "\u00a0\t").replace("-", "\u2013"),
        lambda line: line.replace(" | ", "|").replace("=", " = ").replace(",", ", "),
        lambda line: line.replace(" | ", "\n\\| ").replace(",", " "),
        lambda line: line.replace("?", "? ").replace("+", " +"),
    ],
)
def test_a_line_reads_the_same_however_it_is_pasted(paste):
    assert [to_line(from_line(paste(line))) for line in SAMPLES] == [*SAMPLES]


@pytest.mark.parametrize(
    "typed",
    [
        *SAMPLES,
        "dnup | 7/1 | 2/5 2/10",
        "luz hand_size=1 highest=12 | R2 | G3 | Y12",
        "luz view=0 hand_size=1 highest=12 | R? | G3 | Y10",
    ],
)
def test_a_line_that_is_cut_short_anywhere_in_its_seats_is_refused(typed):
    line = to_line(from_line(typed))
    for end in range(line.index("|"), len(line)):
        with pytest.raises(ParseError):
            from_line(line[:end])


ENDGAME = "bets=3,3,3 won=3,2,3 played=R5"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "a line begins with dnup or luz"),
        ("dnup " * 3000, "at most 10,000 characters"),
        ("dnup | 7/1", "the number of seats, each after a |: it must be from 2 to 5, not 1"),
        ("dnup | 7/1 | 2/5 | 3/4 |", "a | has no seat after it"),
        ("dnup trun=1 | 7/1 | 2/5", "no part 'trun'; is turn meant?"),
        ("dnup bets=1,1 | 7/1 | 2/5", "a line of dnup has no part 'bets'; it has view, round"),
        ("dnup turn=1 turn=0 | 7/1 | 2/5", "turn: this part is given twice"),
        ("dnup turn=1 last=0 | 7/1 | 2/5", "turn: nobody has the turn after the last move"),
        ("dnup turn=1b | 7/1 | 2/5 | 3/4", "turn: "),
        ("dnup public view=1 | ? | ?", "view: a public view is no seat's"),
        ("dnup round=two | 7/1 | 2/5", "round: it must be a whole number, not 'two'"),
        ("dnup scores=1,2,3 | 7/1 | 2/5", "scores: it must have 2 items, one a seat, not 3"),
        ("dnup finish_round=2 | 7/1 | 2/5", "finish_round: it must be yes or no, not '2'"),
        ("dnup target_score=0 | 7/1 | 2/5", "target_score must be from 1"),
        ("dnup | 7/1 | 2/55", "seat 1: '2/55' is not a card"),
        ("dnup | 7/1 [3/4 | 2/5", "seat 0: '[3/4' is not a card"),
        ("dnup | 7/1 | 2/5 (3/4)", "seat 1: a seat has one set, or if two play a(...) and b(...)"),
        ("dnup | 7/1 | ?", "seat 1: a ? is for a hand that is hidden"),
        ("dnup view=0 | 7/1 | 2/5", "seat 1: write ? for 2/5, or [2/5] if all have seen it"),
        ("dnup view=0 | 7/1 | ?", "discards: the hands have room for 1 unseen cards"),
        ("dnup discards=1/6 | 7/1 | 2/5", "discards: the hands have room for 0 unseen cards"),
        ("dnup | 1/5 | 5/1", "the 2-player deck lacks or has fewer of: 1/5"),
        ("dnup | 7/1 | 2/5 a(3/4 4/6)", "the set 3/4 4/6 has mixed active values"),
        ("dnup last=0 | - | 2/5", "the round is over, and a state would have dealt the next"),
        ("dnup last=0 | 7/1 | 2/5", "seat 0, which acted last, has cards"),
        ("luz trump=pink | R1 | R2 | R3", "trump: it must be red, yellow"),
        ("luz bets=1,x,1 | R1 | R2 | R3", "bets: it must be a whole number, not 'x'"),
        ("luz hand_size=1 turn=2 | R1 | R2 | R3", "turn: the other parts make this turn=0"),
        ("luz hand_size=1 | R1 | R1 | R3", "has R1 more than once"),
        (f"luz turn=1 {ENDGAME} | R8 | R7 | G3 G4", "seat 1 has 1 card, which is 1 too few"),
        (f"luz {ENDGAME} | R8 | R7 Y1 | G3 G4", "turn: this part is needed"),
        (f"luz view=0 turn=1 {ENDGAME} | R8 | R7 Y1 | G3 G4", "seat 0: this hand is hidden"),
        (f"luz view=0 turn=1 {ENDGAME} | R? | R7 Y1 | G3 G4", "seat 0: red needs an x"),
        (f"luz view=0 turn=1 {ENDGAME} | Rx? | R7 R6 | R8 G4", "no unseen values fit the red"),
    ],
)
def test_a_bad_line_is_refused_with_the_part_at_fault(line, message):
    with pytest.raises(ParseError, match=re.escape(message)):
        from_line(line)


def test_the_first_player_card_moves_on_with_the_rounds_unless_a_line_says():
    line = "luz round=2 hand_size=1 {} | R1 | R2 | R3"
    assert [from_line(line.format(part)).to_move for part in ("", "first=0")] == [1, 0]


def test_another_kind_is_refused():
    with pytest.raises(ParseError, match=r"the line of a luz\.View, not a luz\.State"):
        from_line(to_line(luz.new_game(3).view(0)), luz.State)
    for call in lambda: from_line(b"dnup"), lambda: from_line("", []), lambda: to_line("dnup"):
        with pytest.raises(dnup.InvalidTypeError):
            call()


def mutated(line, rng):
    words = re.findall(r"[a-z_]+=|[0-9]+|.", line)
    others = re.findall(r"[a-z_]+=|[0-9]+|.", rng.choice([*SAMPLES]))
    odd = ["-1", "0", "9" * 30, "none", "\0", "\u0663", "\ud800", " last=0 ", " won=0,0,0 ", "()"]
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        start = rng.randrange(len(words) + 1)
        new = rng.choice([[], [], [rng.choice(others)], [rng.choice(odd)], [str(rng.randrange(6))]])
        words[start : start + rng.choice([0, 1, 1, 1, 3, 12])] = new
    return "".join(words)


@pytest.mark.parametrize("count", [300, pytest.param(3000, marks=pytest.mark.full)])
def test_a_mutated_line_gives_a_sound_position_or_a_parse_error(count):
    rng, read = random.Random(count), []
    for _ in range(count):
        with suppress(ParseError):
            read.append(from_line(mutated(rng.choice([*SAMPLES]), rng)))
    assert count / 20 < len(read) < count / 2
    for value in read:
        check_comes_back(value)
