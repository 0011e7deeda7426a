"""One suite of promises that both games keep."""

import copy
import multiprocessing
import pickle
import random
import typing
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

import attrs
import pytest
from hypothesis.vendor.pretty import pretty

import dnup
from dnup import luz
from tests.helpers import check_followed, every_game, random_states, run_python

both_games = pytest.mark.parametrize("game", [dnup, luz], ids=["dnup", "luz"])
PROGRESS = ["players", "round", "to_move", "scores", "is_over", "winner"]


def some_states(game, players, every=7):
    states = list(random_states(game.new_game(players, seed=players), seed=players))
    return [*states[:-1:every], states[-1]]


def mid_game(game, moves=20, seed=1):
    return next(islice(random_states(game.new_game(4, seed=seed)), moves, None))


def values_of(state):
    moves = state.legal_moves()
    events = [event for move in moves[:3] for event in state.step(move)[1]]
    return [state, state.view(0), state.public_view(), *state.hands[0][:1], *moves[-3:], *events]


@every_game
def test_a_whole_game_keeps_the_contract(game, players):
    for state in some_states(game, players, every=3):
        moves = state.legal_moves()
        assert isinstance(state, game.State) and isinstance(state, dnup.GameState)
        assert len(set(moves)) == len(moves)
        assert state.is_over == (not moves) == (state.winner is not None)
        assert all(list(hand) == sorted(hand) for hand in state.hands)
        for move in moves[:: len(moves) // 5 + 1]:
            after, events = state.step(move)
            assert state.is_legal(move) and after == state.apply(move)
            assert game.parse_move(str(move)) == move
            assert events and all(isinstance(event, game.Event) for event in events)
            assert state.view(state.to_move).check(move) is None


@every_game
def test_views_agree_with_their_state_and_their_samples(game, players):
    rng = random.Random(0)
    for state in some_states(game, players):
        public = state.public_view()
        assert not any(hasattr(public, name) for name in ("seat", "hand", "odds", "sample"))
        for seat in range(players):
            view = state.view(seat)
            assert isinstance(view, dnup.GameView) and view.seat == seat
            for name in PROGRESS:
                assert getattr(view, name) == getattr(public, name) == getattr(state, name)
            assert view.legal_moves() == (state.legal_moves() if seat == state.to_move else ())
            assert view.public_view() == public and isinstance(public, dnup.GameProgress)
            assert view.hand_sizes == tuple(map(len, state.hands))
            assert len(view.hand) == len(state.hands[seat])
            sample = view.sample(rng)
            assert (sample.view(seat), sample.public_view()) == (view, public)
            assert sample.seed.bit_length() > 100


@both_games
def test_every_seat_can_follow_a_game_from_its_view_alone(game):
    check_followed(game.new_game(3, seed=1), seed=1)


@both_games
def test_a_view_refuses_moves_out_of_turn_and_after_the_end(game):
    first, *_, last = random_states(game.new_game(3, seed=1))
    move, waiting = first.legal_moves()[0], (first.to_move + 1) % 3
    with pytest.raises(dnup.IllegalMoveError) as caught:
        first.view(waiting).check(move)
    assert caught.value.reason is game.Reason.NOT_YOUR_TURN
    assert str(caught.value) == f"it is seat {first.to_move}'s turn, not seat {waiting}'s"
    for seat in range(3):
        with pytest.raises(dnup.IllegalMoveError) as caught:
            last.view(seat).check(move)
        assert caught.value.reason is game.Reason.GAME_OVER


@both_games
def test_is_legal_never_raises_and_text_is_pointed_to_the_parser(game):
    state = mid_game(game)
    for junk in (None, 3, [], object(), game.Play, 10**5000, state):
        assert state.is_legal(junk) is False
    with pytest.raises(dnup.IllegalMoveError, match="parse_move reads text"):
        state.apply(str(state.legal_moves()[0]))


@every_game
def test_values_are_frozen_hashable_and_survive_copies(game, players):
    for state in some_states(game, players, every=25):
        for value in values_of(state):
            twin = pickle.loads(pickle.dumps(value))
            assert (twin, hash(twin), repr(twin)) == (value, hash(value), repr(value))
            assert copy.copy(value) is copy.deepcopy(value) is value
            for field in attrs.fields(type(value)):
                with pytest.raises(attrs.exceptions.FrozenError):
                    setattr(value, field.name, None)


@both_games
def test_names_stay_text_in_tables_and_sentences(game):
    state, names = game.new_game(3, seed=1), ["\x1b[2Ja\nb"] * 3
    move = state.legal_moves()[0]
    assert game.parse_move(str(move), names) == move
    for told in (state, state.view(0), state.public_view(), state.step(move)[1][0]):
        assert told.describe() == str(told)
        assert r"\x1b[2Ja\nb" in told.describe(names) and "\x1b" not in told.describe(names)
        with pytest.raises(dnup.InvalidTypeError, match="names must be a sequence"):
            told.describe("Ada")
    with pytest.raises(dnup.InvalidTypeError, match="names must be a sequence"):
        game.parse_move(str(move), "Ada")


@both_games
@pytest.mark.parametrize("mark", "\u202e\u2067\u200f\u061c\u2028\x85\ud800", ids=ascii)
def test_a_name_cannot_turn_or_break_a_line(game, mark):
    state, names = game.new_game(3, seed=1), [f"a{mark}b"] * 3
    with pytest.raises(dnup.IllegalMoveError) as caught:
        state.view((state.to_move + 1) % 3).check(state.legal_moves()[0])
    told = [state, state.step(state.legal_moves()[0])[1][0], caught.value]
    for text in *(it.describe(names) for it in told), str(game.ScoreSheet(3, names=names)):
        assert ascii(names[0])[1:-1] in text and mark not in text


def test_a_name_keeps_the_joiners_and_spaces_that_scripts_need():
    for name in "\U0001f469\u200d\U0001f52c", "\u0645\u06cc\u200c\u0631", "Le\xa0Roy":
        assert dnup.Rotated(seat=0).describe([name]).startswith(name)


@both_games
def test_event_fields_are_keyword_only(game):
    kinds = typing.get_args(game.Event)
    assert all(field.kw_only for kind in kinds for field in attrs.fields(kind))


@both_games
def test_a_pretty_printer_shows_no_private_field_and_a_notebook_gets_a_picture(game):
    state = mid_game(game)
    for value in (state, state.view(0), state.public_view()):
        assert pretty(value) == repr(value)
        assert value._repr_svg_().startswith("<svg")


def keys_from_here(state):
    return [later.key for later in random_states(state)]


def test_a_game_plays_on_the_same_in_a_spawned_process():
    states = [mid_game(dnup), mid_game(luz)]
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(keys_from_here, states)) == list(map(keys_from_here, states))


def test_a_very_long_game_stays_small():
    state = start = dnup.new_game(2, seed=1).apply(dnup.Rotate())
    for _ in range(8_000):
        state = state.apply(dnup.Rotate())
    assert (state, hash(state), repr(state)) == (start, hash(start), repr(start))
    assert len(pickle.dumps(state)) < 1_000


@every_game
def test_a_key_is_the_position_without_its_future(game, players):
    start = game.new_game(players, seed=1)
    other = game.new_game(players, seed=2, deals=[start.hands])
    assert other != start and other.key == start.key and other.view(0) == start.view(0)
    states = [s for seed in (1, 2, 3) for s in list(random_states(start, seed))[1:]]
    assert len({state.key for state in states}) == len(set(states))


def test_everything_that_matters_to_the_rules_breaks_equality():
    cards = dnup.parse_cards
    base = {"hands": [cards("8/1"), cards("7/1")], "table": {(1, 0): cards("3/4")}, "seed": 0}
    deck = dnup.Rules().deck_for(2)
    changes = [
        {},
        {"hands": [cards("1/8"), cards("7/1")]},
        {"table": {(1, 0): cards("4/3")}},
        {"table": {(1, 1): cards("3/4")}},
        {"zone": 1},
        {"to_move": 1, "zone": 1},
        {"scores": [0, 2]},
        {"round": 2},
        {"known": [(), cards("7/1")]},
        {"starter": 0},
        {"rules": dnup.Rules(target_score=5)},
        {"rules": dnup.Rules(finish_round=True)},
        {"rules": dnup.Rules(start_card=dnup.Card(1, 8))},
        {"rules": dnup.Rules(deck=deck[:-2])},
    ]
    states = [dnup.from_position(**base | change) for change in changes]
    assert len({s.key for s in states}) == len({s.view(0) for s in states}) == len(changes)
    assert all(state != states[0] for state in states[1:])
    assert len({luz.new_game(3, seed=0, first=first).key for first in range(3)}) == 3


@every_game
def test_fixed_deals_come_first_and_the_seed_deals_the_rest(game, players):
    def deals_of(state):
        return list({s.round: s.hands for s in reversed(list(random_states(state)))}.values())[::-1]

    options = {"rules": dnup.Rules(target_score=6)} if game is dnup else {}
    fixed = [game.new_game(players, seed=seed).hands for seed in (7, 8)]
    seeded = game.new_game(players, seed=1, **options)
    state = game.new_game(players, seed=1, deals=fixed, **options)
    assert deals_of(state)[:3] == [*fixed, deals_of(seeded)[2]]
    assert state != game.new_game(players, seed=1, deals=fixed[:1], **options)
    assert game.new_game(players, seed=1, deals=deals_of(seeded)[:2], **options) == seeded
    mixed = [*deals_of(seeded)[:2], fixed[0]]
    assert deals_of(game.new_game(players, seed=1, deals=mixed, **options))[:3] == mixed


@every_game
def test_a_deal_can_be_replaced_only_before_a_round_s_first_move(game, players):
    hands = game.new_game(players, seed=9).hands
    assert game.new_game(players, seed=1).with_deal(hands) == game.new_game(
        players, seed=1, deals=[hands]
    )
    round = 0
    for state in random_states(game.new_game(players, seed=1)):
        if state.round > round:
            new = state.with_deal(hands)
            assert (new.hands, new.round, new.scores) == (hands, state.round, state.scores)
        else:
            with pytest.raises(dnup.InvalidValueError, match=f"round {round} is under way"):
                state.with_deal(hands)
        round = state.round


@both_games
def test_a_secret_seed_is_long_can_be_read_back_and_is_never_shown(game):
    before = random.getstate()
    state = game.new_game(4)
    assert random.getstate() == before
    assert state.seed.bit_length() > 90 and state.seed != game.new_game(4).seed
    assert game.new_game(4, seed=state.seed) == state
    assert str(state.seed) not in repr(state) + str(state)


@both_games
@pytest.mark.parametrize("bad", [True, 1.0, "1", -1, 2**1024], ids=lambda bad: str(bad)[:5])
def test_what_is_no_seat_seed_or_count_is_refused(game, bad):
    state = game.new_game(4, seed=2**1024 - 1)
    for attempt in (state.view, game.new_game, lambda seed: game.new_game(4, seed=seed)):
        with pytest.raises(dnup.InvalidValueError):
            attempt(bad)
    with pytest.raises(dnup.InvalidValueError, match="seat must be from 0 to 3, not 4"):
        state.view(4)
    with pytest.raises(dnup.InvalidValueError, match="rng must be a Random"):
        state.view(0).sample(bad)


@pytest.mark.full
def test_numpy_integers_go_wherever_integers_do():
    np = pytest.importorskip("numpy")
    for n in (np.int8, np.uint64, np.array):
        assert dnup.new_game(n(4), seed=n(1)).view(n(2)) == dnup.new_game(4, seed=1).view(2)
        assert luz.new_game(n(4), seed=n(1), first=n(2)) == luz.new_game(4, seed=1, first=2)
        move = dnup.Add(dnup.Card(n(5), n(1)), n(1), n(1))
        assert repr(move) == "Add(card=Card(up=5, down=1), seat=1, zone=1)"
        assert repr(luz.Bet(n(3), np.True_)) == "Bet(tricks=3, safety=True)"
    for bad in (np.True_, np.float64(1), np.array([1]), np.array(1.0)):
        with pytest.raises(dnup.InvalidValueError):
            dnup.Take(bad)


def test_the_checks_hold_with_assertions_off():
    program = (
        "import dnup; from dnup import luz\n"
        "for game, move in (dnup, dnup.Take(1)), (luz, luz.Bet(11)):\n"
        "    state = game.new_game(4, seed=1)\n"
        "    for call, bad in (state.apply, move), (state.with_deal, state.hands[:1] * 4):\n"
        "        try: call(bad)\n"
        "        except dnup.DnupError: print('refused')\n"
    )
    assert run_python("-O", "-c", program).split() == ["refused"] * 4


def test_the_core_imports_nothing_but_attrs_and_the_standard_library():
    program = (
        "import sys; before = set(sys.modules)\n"
        "import dnup, dnup.luz, dnup.bots, dnup.arena, dnup.render\n"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "print(*sorted(new - sys.stdlib_module_names - {'__mp_main__'}))"
    )
    assert run_python("-c", program).split() == ["attr", "attrs", "dnup"]


def test_a_bare_import_reaches_the_subpackages():
    program = "import dnup; print(dnup.bots.RandomBot(), dnup.luz.Bet(1), hasattr(dnup, 'lux'))"
    assert run_python("-c", program) == "RandomBot() bet 1 False\n"


@both_games
def test_a_view_says_whether_a_move_is_legal_and_never_raises(game):
    class Broken:
        def __repr__(self):
            raise KeyError

    state = mid_game(game)
    mover, other = state.view(state.to_move), state.view((state.to_move + 1) % 4)
    assert all(map(mover.is_legal, state.legal_moves()))
    assert not any(map(other.is_legal, state.legal_moves()))
    assert not mover.is_legal(Broken()) and not state.is_legal(Broken())


@both_games
def test_one_pattern_catches_a_round_s_end_in_either_game(game):
    record = dnup.Record(game.new_game(3, seed=1))
    rng = random.Random(0)
    while record.state.round == 1:
        record, events = record.step(rng.choice(record.state.legal_moves()))
    ends = [(e.round, e.scores) for e in events if isinstance(e, dnup.RoundEnded)]
    assert ends == [(1, record.state.scores)]


@both_games
def test_a_move_s_fields_are_all_public(game):
    for state in some_states(game, 4):
        for move in state.legal_moves():
            assert not any(name.startswith("_") for name in attrs.asdict(move))
            assert state.apply(pickle.loads(pickle.dumps(move))) == state.apply(move)


@both_games
def test_a_set_will_do_for_a_hand_but_not_for_what_goes_by_seat(game):
    state = luz.new_game(3, seed=1)
    assert state.with_deal(map(set, state.hands)) == state
    state = game.new_game(3, seed=1)
    with pytest.raises(dnup.InvalidTypeError, match="a set has no order"):
        state.with_deal(set(state.hands))


@pytest.mark.parametrize("names", ["Ada", None, {1: "Bo"}, ["Ada", 2]])
def test_what_is_no_list_of_names_is_refused(names):
    for value in dnup.Rotated(seat=1), dnup.IllegalMoveError(dnup.Reason.NO_SET, "seat 1 has none"):
        with pytest.raises(dnup.InvalidTypeError, match="a sequence of strings"):
            value.describe(names)


@both_games
def test_a_reason_s_value_is_its_name_in_lower_case(game):
    assert all(reason.value == name.lower() for name, reason in game.Reason.__members__.items())
