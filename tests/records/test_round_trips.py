"""A record saved and loaded equals the original, whatever its start and wherever it stands."""

import json
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import dnup
from dnup import luz
from tests.helpers import every_game, position
from tests.records.games import FOLDER, NAMES, SAMPLES, deals_of, played


def assert_survives(record):
    for text in (str(record), json.dumps(dnup.to_data(record))):
        loaded = dnup.parse_record(text)
        assert loaded == record
        assert loaded.state == record.state


def check_moments(game, players, step):
    record = played(game.new_game(players, seed=players), names=NAMES[:players])
    assert record.state.is_over
    while True:
        if len(record.moves) % step == 0 or record.state.is_over:
            assert_survives(record)
            assert_survives(played(record.state, 3))
        if not record.moves:
            return
        record = record.undo()


@every_game
def test_a_game_survives_at_many_moves_and_as_a_start(game, players):
    check_moments(game, players, step=23)


@pytest.mark.full
@every_game
def test_a_game_survives_at_every_move_and_as_a_start(game, players):
    check_moments(game, players, step=1)


@pytest.mark.parametrize("game", [dnup, luz])
@pytest.mark.parametrize("moves", [0, 5, 45])
def test_every_kind_of_start_survives(game, moves):
    deals = deals_of(game, 3, 11, 12, 13)
    seeded = game.new_game(3, seed=5)
    later = next(state for state in played(seeded).states() if state.round == 2)
    for start in [
        game.new_game(3, seed=0),
        game.new_game(3, seed=2**1024 - 1),
        game.new_game(3, seed=5, deals=deals),
        game.new_game(3, seed=5, deals=[deals[0], later.hands, deals[2]]),
        seeded.with_deal(deals[0]),
        later.with_deal(deals[1]),
        played(seeded, 20).state.view(1).sample(random.Random(0)),
        played(seeded).state.view(1).sample(random.Random(0)),
    ]:
        assert_survives(played(start, moves))


TINY = dnup.parse_cards("1/5 2/3 2/3 4/5 1/2 3/9")


@pytest.mark.parametrize(
    "rules",
    [
        dnup.Rules(deck=dnup.Rules().deck_for(3)),
        dnup.Rules(target_score=3, finish_round=True, start_card=dnup.Card(10, 2)),
        dnup.Rules(deck=TINY, target_score=7, finish_round=True),
        dnup.Rules(deck=TINY, target_score=1),
    ],
)
def test_rules_survive_and_so_does_every_way_of_winning(rules):
    for seed in range(8):
        record = played(dnup.new_game(3, seed=seed, rules=rules), seed=seed)
        assert_survives(dnup.Record(record.state))
    assert_survives(record)


@pytest.mark.parametrize(
    "start",
    [
        position(["8/1", "2/4 3/5"], table={(0, 0): "6/2", (1, 1): "7/1 7/3"}, zone=1),
        position(["8/1", "", "9/2"], table={(1, 0): "6/2"}, to_move=2),
        position(["8/1", "", "9/2"], scores=[0, 0, 0]),
        position(["8/1 5/1", "2/4", "9/2"], known=["5/1", "", "9/2"], starter=1),
        position(["8/1", "2/4"], round=10**9),
        dnup.from_position(dnup.new_game(3, seed=1).hands, seed=1),
    ],
)
def test_a_position_survives(start):
    assert_survives(dnup.Record(start))
    record = played(start, 12)
    assert_survives(record)
    assert_survives(dnup.Record(record.state))


def test_a_round_that_only_looks_fresh_stays_under_way():
    state = fresh = dnup.new_game(3, seed=1)
    for _ in range(6):
        state = state.apply(dnup.Rotate())
    assert state.hands == fresh.hands and state != fresh
    assert_survives(dnup.Record(state))
    assert dnup.from_data(dnup.to_data(state.view(0)), dnup.View) == state.view(0)


@given(st.lists(st.text(st.characters(), max_size=12), min_size=2, max_size=2))
@example(["  spaced  ", "a # b"])
@example(['"', "\\"])
@example(["two\nlines\r", "\u2028\0\x1a\x1b[1m\x7f"])
@example(["\ud83d\ude00", "\udce9"])
@example(["e\u0301", "\u201cBo\u201d"])
@example(["rotate", "0"])
@example(["[{" * 100, "/* //"])
def test_any_names_survive_a_file(tmp_path_factory, names):
    record = dnup.Record(dnup.new_game(2, seed=1), names=names).apply(dnup.Rotate())
    for name in ("names.txt", "names.json"):
        record.save(path := tmp_path_factory.getbasetemp() / name)
        assert dnup.load(path).names == record.names


@pytest.mark.parametrize("suffix", [".txt", ".json"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_of_version_1_loads_and_is_written_the_same(name, suffix, tmp_path):
    record, sample = SAMPLES[name](), FOLDER / (name + suffix)
    assert dnup.load(sample, type(record.start)) == record
    record.save(tmp_path / sample.name)
    assert (tmp_path / sample.name).read_bytes() == sample.read_bytes()


@pytest.mark.parametrize("write", [str, lambda record: json.dumps(dnup.to_data(record))])
@pytest.mark.parametrize(
    "record",
    [
        dnup.Record(dnup.new_game(2, seed=123)),
        dnup.Record(dnup.new_game(3, seed=4)).apply(dnup.parse_move("play 1/5 1/7")),
        dnup.Record(luz.new_game(3, seed=1)).apply(luz.Bet(3, safety=True)),
    ],
)
def test_a_save_cut_short_anywhere_is_refused(record, write):
    text = write(record).rstrip()
    assert dnup.parse_record(text) == record
    for length in range(len(text)):
        with pytest.raises(dnup.ParseError):
            dnup.parse_record(text[:length])


@pytest.mark.parametrize("suffix", [".txt", ".json"])
@pytest.mark.parametrize("name", ["dnup-game", "luz-game"])
def test_saved_deals_win_over_what_the_seed_gives(name, suffix):
    text = (FOLDER / (name + suffix)).read_text(encoding="utf-8")
    loaded = dnup.parse_record(text.replace("seed: 1", "seed: 2").replace('seed": "1', 'seed": "2'))
    assert loaded.start.seed == 2
    assert [state.key for state in loaded.states()] == [s.key for s in SAMPLES[name]().states()]


def test_a_saved_deck_wins_over_the_published_one():
    deck = [dnup.Card(9, 10) if c == dnup.Card(6, 7) else c for c in dnup.Rules().deck_for(2)]
    record = played(dnup.new_game(2, seed=1, rules=dnup.Rules(deck=deck)), 30)
    assert dnup.parse_record(str(record).replace("\ndeck:", "\npublished deck:")) == record
    data = dnup.to_data(record)
    data["start"]["rules"]["custom_deck"] = False
    assert dnup.from_data(data, dnup.Record) == record


def test_a_text_that_would_load_as_something_else_is_not_saved(tmp_path, monkeypatch):
    other = str(dnup.Record(dnup.new_game(2, seed=2)))
    monkeypatch.setattr("dnup._records.forms.text_of", lambda value: other)
    with pytest.raises(dnup.InvalidValueError, match="it would load as a different record"):
        dnup.Record(dnup.new_game(2, seed=1)).save(tmp_path / "game.txt")
    with pytest.raises(dnup.InvalidValueError, match="it would load as a different record"):
        dnup.save_sheet(dnup.ScoreSheet(2), tmp_path / "game.txt")
    assert not [*tmp_path.iterdir()]
