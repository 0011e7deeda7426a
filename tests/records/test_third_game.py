"""A game that only the registry knows of is saved, loaded and played in the arena."""

import json
from functools import partial

import attrs
import pytest

import dnup
from dnup import arena, luz
from dnup._games.registry import GAMES
from tests.records.games import FOLDER, SAMPLES, played
from tests.tiny import TINY
from tests.tiny.pieces import Card, Options, Show

TYPED = "players: Ada, Bo\nrounds: 1\nAda: 3 7\nBo: 5 9\nAda shows 7, Bo shows 5\n"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    dnup.to_data(dnup.parse_record("players: 3\nseed: 1"))  # The forms have run without it.
    monkeypatch.setitem(GAMES, TINY.name, TINY)


def highest(view, rng):
    return view.legal_moves()[-1]


def any_card(view, rng):
    return rng.choice(view.legal_moves())


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
@pytest.mark.parametrize(("players", "rounds"), [(2, 2), (3, 3)])
def test_it_saves_and_loads_up_to_and_from_every_move(players, rounds, name, tmp_path):
    start = TINY.new_game(players, seed=1, rounds=rounds)
    start = TINY.with_future(start, 1, {2: TINY.new_game(players, seed=5).hands})
    for count in range(2 * players * rounds + 1):
        so_far = played(start, count, names=["Ada", "Bo", ""][:players])
        for record in (so_far, played(so_far.state)):
            record.save(tmp_path / name)
            assert dnup.load(tmp_path / name) == dnup.load(tmp_path / name, TINY.state) == record
    assert so_far.state.is_over and so_far.state.round == rounds


def test_its_states_moves_and_events_go_through_json():
    record = played(TINY.new_game(3, seed=1))
    events = [event for step in record.events() for event in step]
    assert {*map(type, events)} == {*TINY.events.values()}
    for value in [*record.states(), *record.moves, *events]:
        assert dnup.from_data(json.loads(json.dumps(dnup.to_data(value))), type(value)) == value
    assert dnup.to_data(Show(Card(7))) == {"type": "show", "card": "7"}
    assert dnup.from_data("show 7", dnup.Move | Show) == Show(Card(7))


def test_its_views_have_no_json_until_it_has_a_module_for_that():
    with pytest.raises(dnup.InvalidValueError, match="High Card has no JSON for a view"):
        dnup.to_data(TINY.new_game(2).view(0))
    data = {"type": "public_view", "game": "tiny", "version": 1}
    with pytest.raises(dnup.ParseError, match="High Card has no JSON for a view"):
        dnup.from_data(data, TINY.public_view)


def test_it_has_no_seat_records_or_score_sheets_until_it_has_a_module_for_them():
    with pytest.raises(dnup.InvalidTypeError, match="starts from a view of dnup or LUZ"):
        dnup.Record(TINY.new_game(2)).seen_by(0)
    with pytest.raises(dnup.ParseError, match="High Card has only records of whole games"):
        dnup.parse_seat(TYPED + "seen by: Ada")


def test_a_typed_game_is_told_by_its_cards():
    state = dnup.parse_record(TYPED).state
    assert (type(state), state.options, state.scores) == (TINY.state, Options(1), (1, 0))


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("shows 5", "shows 7", "line 5: seat 1 cannot show 7"),
        ("rounds: 1", "rounds: two", "line 2: the rounds must be a whole number"),
        ("rounds: 1", "target score: 4", "line 2: tiny has no setting 'target score'"),
        ("rounds: 1", "position", "line 2: High Card has no positions"),
        ("5 9", "5 7", "line 3: the deal must give each seat two cards"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, error):
    with pytest.raises(dnup.ParseError, match=error):
        dnup.parse_record(TYPED.replace(old, new))


@pytest.mark.parametrize("name", ["game.txt", "game.json"])
def test_new_options_are_saved_and_change_no_file_without_them(name, tmp_path, monkeypatch):
    @attrs.frozen
    class More(Options):
        side_stake: int = 0
        is_blind: bool = False
        lucky_card: Card = attrs.field(default=Card(1))

    old, new = tmp_path / f"old {name}", tmp_path / name
    dnup.Record(TINY.new_game(2, seed=1, rounds=3)).save(old)
    monkeypatch.setitem(GAMES, TINY.name, attrs.evolve(TINY, options=More))
    assert dnup.load(old).start.options == More(3)
    dnup.load(old).save(new)
    assert new.read_bytes() == old.read_bytes()
    dnup.Record(TINY.opening(More(3, -2, True, Card(8)), 1, [0, 0], 1)).save(new)
    assert dnup.load(new).start.options == More(3, -2, True, Card(8))


def test_the_other_games_read_as_before():
    for name, record in SAMPLES.items():
        assert dnup.load(FOLDER / f"{name}.txt") == dnup.load(FOLDER / f"{name}.json") == record()
    assert type(dnup.parse_record("players: 3\nseed: 1\nbet 1").start) is luz.State


def test_it_plays_in_the_arena_with_bots_of_one_s_own():
    bots, new_game = [highest, any_card], partial(TINY.new_game, rounds=3)
    record = arena.play(new_game(2, seed=1), bots, seed=1)
    assert record.state.is_over and record.moves[0] == Show(max(record.start.hands[0]))
    records = [*arena.records(new_game, bots, games=10, seed=1)]
    assert [dnup.parse_record(str(record)) for record in records] == records
    # The bots move up one seat each game.
    wins = sum(record.state.winner == number % 2 for number, record in enumerate(records))
    assert arena.compare(new_game, bots, games=10, seed=1).wins == (wins, 10 - wins)
