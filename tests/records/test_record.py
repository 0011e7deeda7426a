"""Record: a game so far, with undo and replay."""

import copy
import pickle
import random
import tracemalloc

import pytest
from hypothesis.vendor.pretty import pretty

import dnup
from dnup import luz
from tests.helpers import every_game, run_python
from tests.records.games import deals_of, played


@every_game
def test_a_record_follows_its_game(game, players):
    record = played(game.new_game(players, seed=1), 80)
    states = [record.start]
    for move in record.moves:
        states.append(states[-1].apply(move))
    assert list(record.states()) == states
    assert record.state == states[-1]


def test_any_walk_of_moves_and_undos_agrees_with_a_plain_list():
    rng, record = random.Random(0), dnup.Record(dnup.new_game(5, seed=2))
    earlier, moves = [], []
    for _ in range(1500):
        if moves and (rng.random() < 0.45 or record.state.is_over):
            record, was = record.undo(), earlier.pop()
            moves.pop()
            assert (record, record.state, hash(record)) == (was, was.state, hash(was))
        else:
            earlier.append(record)
            moves.append(rng.choice(record.state.legal_moves()))
            record = record.apply(moves[-1])
        assert record.moves[-1:] == tuple(moves[-1:])
        assert list(reversed(record.moves)) == moves[::-1]
    assert len(moves) > 50


def test_moves_are_a_sequence_like_a_tuple():
    moves = played(luz.new_game(3, seed=1), 40).moves
    plain = tuple(moves)
    assert moves == plain and plain == moves and moves != plain[:-1] and moves != "text"
    assert (len(moves), hash(moves), repr(moves)) == (40, hash(plain), repr(plain))
    assert [moves[index] for index in range(-40, 40)] == [*plain, *plain]
    assert moves[3:30:2] == plain[3:30:2]
    assert type(pickle.loads(pickle.dumps(moves))) is tuple
    for index in (40, -41):
        with pytest.raises(IndexError):
            moves[index]


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(dnup.InvalidValueError, match="no move to undo"):
        dnup.Record(dnup.new_game(2)).apply(dnup.Rotate()).undo().undo()


@pytest.mark.parametrize("move", [dnup.Take(1), luz.Bet(1), "rotate"])
def test_an_illegal_move_is_refused(move):
    with pytest.raises(dnup.IllegalMoveError):
        dnup.Record(dnup.new_game(3)).apply(move)


def test_start_moves_and_names_each_break_equality():
    def record(seed=1, names=None, move=2):
        return dnup.Record(luz.new_game(3, seed=seed), names=names).apply(luz.Bet(move))

    assert record() == record() != record().state
    assert (
        len({record(), record(), record(seed=2), record(names=["a", "b", "c"]), record(move=3)})
        == 4
    )


def test_names_stay_through_moves_and_undos():
    record = dnup.Record(dnup.new_game(2), names=iter(["Ada", ""]))
    assert record.apply(dnup.Rotate()).undo().names == ("Ada", "")
    assert dnup.Record(record.start).names == dnup.Record(record.start, names=["", ""]).names == ()


@pytest.mark.parametrize(
    ("names", "cause"),
    [("ab", "sequence"), (["a"], "2 names"), (["a", 1], "str"), (["a", "b" * 201], "200")],
)
def test_bad_names_are_refused(names, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        dnup.Record(dnup.new_game(2), names=names)


def test_a_record_starts_from_a_state():
    with pytest.raises(dnup.InvalidValueError, match="from a state"):
        dnup.Record(dnup.new_game(2).view(0))


@pytest.mark.parametrize("name", ["start", "state", "moves", "names", "other"])
def test_a_record_cannot_be_changed(name):
    with pytest.raises(AttributeError):
        setattr(dnup.Record(dnup.new_game(2)), name, None)


@pytest.mark.parametrize("show", [repr, pretty])  # Hypothesis's printer is a fork of IPython's.
@pytest.mark.parametrize("game", [dnup, luz])
def test_a_record_shows_briefly_and_without_its_future(game, show):
    one, other = (
        played(game.new_game(3, seed=seed, deals=deals_of(game, 3, 1, seed)), 20) for seed in (2, 3)
    )
    assert one != other
    assert show(one) == show(other) == f"<Record moves=20 state={one.state!r}>"


@pytest.mark.parametrize("count", [2000, pytest.param(100_000, marks=pytest.mark.full)])
def test_a_very_long_game_survives_everything(count, tmp_path):
    record = played(dnup.new_game(2, seed=1, rules=dnup.Rules(target_score=10**6)), count)
    assert len(record.moves) == count
    twin = pickle.loads(pickle.dumps(record))
    assert (twin, twin.state, hash(twin)) == (record, record.state, hash(record))
    assert f"moves={count}" in repr(record)
    assert copy.deepcopy(record) is record
    del twin
    for name in ("long.txt", "long.json"):
        record.save(tmp_path / name)
        assert dnup.load(tmp_path / name) == record


@pytest.mark.parametrize("name", ["long.txt", "long.json"])
def test_even_a_deal_every_move_is_saved_and_read_back_in_little_memory(name, tmp_path):
    rules = dnup.Rules(target_score=10**6, deck=dnup.parse_cards("1/5 2/3"))
    record = dnup.Record(dnup.new_game(2, seed=1, rules=rules))
    record.save(tmp_path / name)  # This imports the codecs.
    for _ in range(300):
        record = record.apply(record.state.legal_moves()[0])
    tracemalloc.start()
    try:
        record.save(tmp_path / name)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert record.state.round == 301
    assert peak < 2000 * len(record.moves)  # 200 MB for 100,000.


def test_importing_dnup_loads_no_codec():
    loaded = run_python("-c", "import dnup, sys; print(*sys.modules)").split()
    assert "dnup._records.record" in loaded
    assert not {"dnup.luz", "dnup._records.json", "dnup._records.text", "json"} & set(loaded)


@every_game
def test_step_and_events_tell_what_the_states_do(game, players):
    whole = played(game.new_game(players, seed=1), 60)
    record, told = dnup.Record(whole.start), []
    for move in whole.moves:
        expected = record.state.step(move)
        record, events = record.step(move)
        assert (record.state, events) == expected
        told.append(events)
    assert record == whole and record.undo() == whole.undo()
    assert list(whole.events()) == told


@every_game
def test_a_real_table_s_deals_go_into_a_record_round_by_round(game, players):
    real = played(game.new_game(players, seed=1), 10_000)
    record = dnup.Record(game.new_game(players, seed=2), names=[*"ABCDE"][:players])
    round = 0
    for state, move in zip(real.states(), real.moves, strict=False):
        if state.round != round:
            wrong = game.new_game(players, seed=3).hands
            record, round = record.with_deal(wrong).with_deal(state.hands), state.round
        assert record.state.key == state.key
        record = record.apply(move)
    assert round > 1 and record.names[0] == "A" and record.state.seed == 2
    assert dnup.parse_record(str(record)) == record
    with pytest.raises(dnup.InvalidValueError, match="under way"):
        record.with_deal(real.start.hands)
