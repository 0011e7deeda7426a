"""A game as one seat saw it: following it, saving it, and keeping secrets from it."""

import json
import pickle
import random

import pytest
from hypothesis import given, settings

import dnup
from dnup import luz, testing
from tests.helpers import every_game, game_of
from tests.records.games import FOLDER, NAMES, SEAT_SAMPLES, played
from tests.records.test_data import sent, validator

TWELVE_CARDS = dnup.parse_cards("1/5 1/6 1/6 2/4 2/4 2/5 3/4 3/5 3/6 4/5 4/6 5/6")


def deal_in(view):
    if isinstance(view, luz.View):
        return {"colors": view.colors[view.seat], "others": view.others}
    return {"hand": view.hand, "starter": view.starter}


def followed(whole, seat):
    """Yield each record that a seat has in turn, told only what a real table tells it."""
    record = dnup.SeatRecord(whole.start.view(seat), names=whole.names)
    yield record
    for move, events, state in zip(whole.moves, whole.events(), [*whole.states()][1:], strict=True):
        is_blind = isinstance(events[0], luz.Played) and events[0].seat == seat
        record, told = record.step(move, shown=events[0].card if is_blind else None)
        assert [*told] == [event for event in events if not isinstance(event, dnup.RoundStarted)]
        yield record
        if record.view.awaits_deal:
            record = record.with_deal(**deal_in(state.view(seat)))
            yield record


def survives(record):
    assert dnup.parse_seat(str(record), type(record.view)) == record
    return sent(record, dnup.SeatRecord[type(record.view)])


@every_game
def test_following_a_game_gives_what_the_seat_saw_of_it(game, players):
    whole, seat = played(game.new_game(players, seed=3), names=NAMES[:players]), players - 2
    *_, record = followed(whole, seat)
    assert record == whole.seen_by(seat) == pickle.loads(pickle.dumps(record))
    assert record != whole.seen_by(seat + 1) and hash(record) == hash(whole.seen_by(seat))
    assert (record.moves, record.names) == (whole.moves, whole.names)
    assert [*record.views()] == [state.view(seat) for state in whole.states()]
    assert [*record.events()] == [*whole.events()]
    validator("seat_record").validate(survives(record))
    while record.moves:
        record, whole = record.undo(), whole.undo()
        assert (record.view, record.moves) == (whole.state.view(seat), whole.moves)
    with pytest.raises(dnup.InvalidValueError, match="no move to undo"):
        record.undo()


@every_game
@pytest.mark.parametrize("stride", [1000, pytest.param(3, marks=pytest.mark.full)])
def test_it_is_saved_up_to_and_from_any_moment(game, players, stride):
    records = [*followed(played(game.new_game(players, seed=4)), 1)]
    waits = next(n for n, record in enumerate(records) if record.view.awaits_deal)
    for n in {2, waits - 3, waits, waits + 1, *range(0, len(records), stride)}:
        if n < waits + 9:
            survives(records[n])
        survives(dnup.SeatRecord(records[n].view))
    survives(dnup.SeatRecord(records[-1].view))
    view = records[waits].view
    validator("seat_record").validate(dnup.to_data(dnup.SeatRecord(view)))
    for value in (view, view.public_view()):
        validator().validate(sent(value, type(value)))
    dealt = records[waits + 1].view
    assert dnup.SeatRecord(view).with_deal(**deal_in(dealt)) == dnup.SeatRecord(dealt)


@settings(max_examples=15)
@given(testing.records(dnup.State, rules=dnup.Rules(3, finish_round=True, deck=TWELVE_CARDS)))
def test_it_is_saved_under_other_rules(whole):
    *_, before, last = [None, *followed(whole, 0)]
    for record in filter(None, (before, last)):
        survives(record)
        survives(dnup.SeatRecord(record.view))


@every_game
def test_twins_give_the_same_bytes(game, players):
    whole, rng, twins = (
        played(game.new_game(players, seed=5), 6 if game is luz else 2),
        random.Random(0),
        0,
    )
    seen = whole.seen_by(1)
    while twins < 3:
        # A twin has other hidden cards and another future, and its table sees the same events.
        twin = dnup.Record(seen.start.sample(rng))
        for move, events in zip(whole.moves, whole.events(), strict=True):
            if not twin.state.is_legal(move) or twin.step(move)[1] != events:
                break
            twin = twin.apply(move)
        else:
            twins, other = twins + 1, twin.seen_by(1)
            assert str(twin) != str(whole)
            assert (seen, repr(seen), str(seen)) == (other, repr(other), str(other))
            assert json.dumps(dnup.to_data(seen)) == json.dumps(dnup.to_data(other))
            assert b"Dealer" in pickle.dumps(whole) and b"Dealer" not in pickle.dumps(seen)


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_deal_is_corrected_until_its_first_move_and_undone_with_the_move_before(game):
    records = [*followed(played(game.new_game(3, seed=4)), 0)]
    n = next(n for n, record in enumerate(records) if record.view.awaits_deal)
    before, waiting, dealt, moved = records[n - 1 : n + 3]
    slip = waiting.with_deal(**deal_in(game.new_game(3, seed=9).view(0)))
    assert waiting != slip != dealt == slip.with_deal(**deal_in(dealt.view))
    assert dealt.undo() == waiting.undo() == before
    with pytest.raises(dnup.InvalidValueError, match="no deal is due"):
        moved.with_deal(**deal_in(dealt.view))


@pytest.mark.parametrize("form", ["txt", "json"])
@pytest.mark.parametrize("name", SEAT_SAMPLES)
def test_the_samples_load_and_are_saved_the_same(name, form, tmp_path):
    record, sample = SEAT_SAMPLES[name](), FOLDER / f"{name}.{form}"
    assert dnup.load_seat(sample, game_of(record.view).View) == record
    record.save(tmp_path / sample.name)
    assert (tmp_path / sample.name).read_bytes() == sample.read_bytes()


@pytest.mark.parametrize("name", ["dnup-seat-position", "luz-seat-position"])
def test_a_text_that_has_lost_its_last_lines_is_refused(name):
    lines = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    for count in range(len(lines)):
        with pytest.raises(dnup.ParseError):
            dnup.parse_seat("\n".join(lines[:count]))


@pytest.mark.parametrize("form", ["txt", "json"])
@pytest.mark.parametrize("game", ["dnup", "luz"])
def test_each_loader_names_the_one_that_reads_a_file(game, form):
    loaders = {"game": dnup.load, "seat-game": dnup.load_seat, "sheet": dnup.load_sheet}
    for name, right in loaders.items():
        for wrong in {*loaders.values()} - {right}:
            with pytest.raises(dnup.ParseError, match=rf"dnup\.{right.__name__} reads it"):
                wrong(FOLDER / f"{game}-{name}.{form}")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda data: data["deals"].pop(0), r"moves\[\d+\]: round 2 begins here, but has no deal"),
        (lambda data: data["deals"].append(data["deals"][0]), "deal 2 is given twice"),
        (lambda data: data["deals"].append(data["deals"][0] | {"round": 9}), "deal 9 is not due"),
        (lambda data: data["deals"][0].update(seed="1"), r"deals\[0\]: there is no field"),
        (lambda data: data["moves"].pop(), "result: the result says"),
        (lambda data: data["start"].update(is_over=True), "start.is_over: the other fields"),
    ],
)
@pytest.mark.parametrize("game", ["dnup", "luz"])
def test_bad_data_is_refused_with_its_field(game, change, error):
    data = json.loads((FOLDER / f"{game}-seat-game.json").read_bytes())
    change(data)
    with pytest.raises(dnup.ParseError, match=error):
        dnup.from_data(data, dnup.SeatRecord)


def test_wrong_arguments_are_refused():
    state = dnup.new_game(3, seed=1)
    with pytest.raises(dnup.InvalidTypeError, match="starts from a view of dnup or LUZ"):
        dnup.SeatRecord(state)
    with pytest.raises(dnup.InvalidValueError, match="leave out shown"):
        dnup.SeatRecord(state.view(0)).apply(dnup.Rotate(), shown=dnup.Card(1, 5))
    with pytest.raises(dnup.InvalidValueError, match="seat"):
        dnup.Record(state).seen_by(3)
    with pytest.raises(dnup.InvalidTypeError, match=r"dnup\.View or luz\.View"):
        dnup.parse_seat("", dnup.State)
    with pytest.raises(dnup.ParseError, match="a game of dnup, but luz was asked for"):
        dnup.load_seat(FOLDER / "dnup-seat-game.txt", luz.View)


def test_a_later_round_s_first_move_says_who_was_dealt_the_star():
    whole = played(dnup.new_game(3, seed=4))
    count, dealt = next((n, state) for n, state in enumerate(whole.states()) if state.round == 2)
    seat = (dealt.starter + 1) % 3

    def without_the_starter(moves):
        record = played(whole.start, moves).seen_by(seat)
        before, _, after = str(record).rpartition(f"  starter: {dealt.starter}\n")
        return record, before + after

    record, text = without_the_starter(count + 1)
    assert dnup.parse_seat(text) == record
    with pytest.raises(dnup.ParseError, match="say who starts this round"):
        dnup.parse_seat(without_the_starter(count)[1])
