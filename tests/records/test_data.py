"""JSON data for every value, its schema, and the checks on what is read."""

import functools
import json
import random
import re
import typing
from decimal import Decimal
from fractions import Fraction

import pytest
from jsonschema import Draft202012Validator

import dnup
from dnup import luz
from dnup.bots import Review
from tests.helpers import every_game, position
from tests.records import schema
from tests.records.games import FOLDER, NEW_SAMPLES, SAMPLES, deals_of, played


@functools.cache
def validator(name=None):
    whole = dnup.json_schema()
    return Draft202012Validator(
        {"$defs": whole["$defs"], "$ref": f"#/$defs/{name}"} if name else whole
    )


def sent(value, kind):
    """Return a value's data, having checked that it comes back equal through JSON text."""
    data = dnup.to_data(value)
    assert json.loads(json.dumps(data)) == data
    assert dnup.from_data(json.loads(json.dumps(data)), kind) == value
    return data


def test_the_schema_is_valid_and_not_shared():
    Draft202012Validator.check_schema(dnup.json_schema())
    dnup.json_schema().clear()
    assert dnup.json_schema()["$defs"]


def test_the_schema_says_what_the_classes_do():
    """``python -m tests.records.schema`` mends this."""
    assert dnup.json_schema() == schema.updated(dnup.json_schema())


@every_game
def test_states_and_views_survive_and_fit_the_schema(game, players):
    name = game.__name__.rpartition(".")[2]
    start = game.new_game(players, seed=2**127, deals=deals_of(game, players, 1, 2, 3))
    states = list(played(start).states())
    for index, state in enumerate(states[::-11]):
        for word, value in {
            "state": state,
            "view": state.view(index % players),
            "public_view": state.public_view(),
        }.items():
            data = sent(value, type(value))
            if index % 5 == 0:
                validator(f"{name}_{word}").validate(data)


@pytest.mark.full
@every_game
def test_the_views_of_every_moment_survive(game, players):
    for state in played(game.new_game(players, seed=7)).states():
        sent(state.view(state.to_move), game.View)
        sent(state.public_view(), game.PublicView)


@pytest.mark.parametrize("game", [dnup, luz])
def test_every_type_of_move_and_event_survives_and_fits_the_schema(game):
    name, examples = game.__name__.rpartition(".")[2], {}
    for players in (3, 5):
        record = played(game.new_game(players, seed=1))
        for state, move in zip(record.states(), record.moves, strict=False):
            examples[type(move)] = "move", sent(move, game.Move)
            assert dnup.from_data(str(move), game.Move) == move
            for event in state.step(move)[1]:
                examples[type(event)] = "event", sent(event, game.Event)
    assert set(examples) == set(typing.get_args(game.Move | game.Event))
    for kind, (word, data) in examples.items():
        validator(f"{name}_{word}").validate(data)
        validator().validate(data)
        assert not validator().is_valid(data | {"other": 1})
        assert type(dnup.from_data(data, dnup.Move | luz.Move | dnup.Event | luz.Event)) is kind


@pytest.mark.parametrize("name", SAMPLES)
def test_a_record_fits_the_schema(name):
    data = sent(record := SAMPLES[name](), dnup.Record[type(record.start)])
    assert data == json.loads((FOLDER / f"{name}.json").read_bytes())
    validator().validate(data)
    assert not validator().is_valid(data | {"seed": 1})


@pytest.mark.parametrize("name", NEW_SAMPLES)
def test_all_that_version_2_has_added_fits_the_schema(name):
    value = NEW_SAMPLES[name]()
    validator().validate(data := dnup.to_data(value))
    assert data["version"] == 2 and not validator().is_valid(data | {"tags": {"round": 1}})
    if isinstance(value, dnup.Record):
        for each in (value.state, value.state.view(0), value.state.public_view()):
            validator().validate(sent(each, type(each)))


def test_a_record_of_version_1_needs_its_seed():
    data = dnup.to_data(NEW_SAMPLES["dnup-awaits-deal"]()) | {"version": 1}
    assert not validator().is_valid(data)
    with pytest.raises(dnup.ParseError, match="the field 'seed' is missing"):
        dnup.from_data(data, dnup.Record)


@every_game
def test_twins_give_a_seat_the_same_json(game, players):
    rng, differed = random.Random(0), 0
    for state in list(played(game.new_game(players, seed=3)).states())[::9]:
        seat = rng.randrange(players)
        twin = state.view(seat).sample(rng)
        differed += twin.hands != state.hands
        for look in (lambda s, seat=seat: s.view(seat), game.State.public_view):
            assert json.dumps(dnup.to_data(look(twin))) == json.dumps(dnup.to_data(look(state)))
    assert differed


def test_a_luz_view_gives_a_browser_the_odds_of_each_own_card():
    view = played(luz.new_game(4, seed=1), 15).state.view(0)
    hand = dnup.to_data(view)["hand"]
    assert [card["color"] for card in hand] == [str(color) for color in view.colors[0]]
    for card in hand:
        odds = view.odds(luz.Color[card["color"].upper()], card["position"])
        assert [tuple(item.values()) for item in card["odds"]] == [
            (value, *chance.as_integer_ratio()) for value, chance in odds.items()
        ]


@pytest.mark.parametrize("four", [4.0, Decimal("4.00"), Fraction(8, 2)])
def test_a_whole_number_may_have_any_type(four):
    move = dnup.from_data({"type": "bet", "tricks": four}, luz.Move)
    assert repr(move) == repr(luz.Bet(4))


@pytest.mark.parametrize("number", [4.5, 1e300, float("nan"), float("inf"), Decimal("sNaN")])
def test_no_other_number_is_taken_for_a_whole_one(number):
    with pytest.raises(dnup.ParseError, match="tricks: expected a whole number"):
        dnup.from_data({"type": "bet", "tricks": number}, luz.Move)


@pytest.mark.parametrize("spelling", ["{}.0", "{}e0", "{}.00E+0", "{}.0e-0"])
@pytest.mark.parametrize("name", ["dnup-position", "luz-seat-position", "luz-sheet"])
def test_every_number_in_a_file_may_be_spelled_as_json_allows(name, spelling, tmp_path):
    sample = FOLDER / f"{name}.json"
    text, count = re.subn(
        r'("(?:[^"\\]|\\.)*")|[0-9]+',
        lambda found: found[1] or spelling.format(found[0]),
        sample.read_text(encoding="utf-8"),
    )
    assert count and spelling.format(1) in text
    validator().validate(json.loads(text))
    (tmp_path / "game.json").write_text(text, encoding="utf-8")
    assert dnup.load_any(tmp_path / "game.json") == dnup.load_any(sample)


@pytest.mark.parametrize("game", [dnup, luz])
def test_a_view_s_legal_moves_may_be_in_any_order_and_lack_their_defaults(game):
    state = played(game.new_game(3, seed=1), 1).state
    data = dnup.to_data(view := state.view(state.to_move))
    assert any("zone" in move or "safety" in move for move in data["legal_moves"])
    data["legal_moves"] = [
        {name: part for name, part in move.items() if part or name not in ("zone", "safety")}
        for move in reversed(data["legal_moves"])
    ]
    validator().validate(data)
    assert dnup.from_data(data, game.View) == view
    data["legal_moves"].pop()
    with pytest.raises(dnup.ParseError, match="legal_moves: the other fields make this"):
        dnup.from_data(data, game.View)


@pytest.mark.parametrize("kind", [dnup.Taken, dnup.Returned])
def test_the_cards_received_may_be_in_any_order(kind):
    fields = {"owner": 1} if kind is dnup.Taken else {}
    event = kind(seat=0, zone=0, cards=dnup.parse_cards("5/1 5/2"), **fields)
    data = dnup.to_data(event)
    assert dnup.from_data(data | {"received": data["received"][::-1]}, dnup.Event) == event
    with pytest.raises(dnup.ParseError, match=r"received\[0\]: the other fields make"):
        dnup.from_data(data | {"received": data["cards"]}, dnup.Event)


def test_defaults_may_be_left_out_of_a_move():
    assert dnup.from_data({"type": "bet", "tricks": 2}, luz.Move) == luz.Bet(2)
    assert dnup.from_data({"type": "Take", "seat": 1}, dnup.Take) == dnup.Take(1)


@pytest.mark.full
def test_numpy_numbers_go_in_and_come_out_plain():
    np = pytest.importorskip("numpy")
    data = {"type": "bet", "tricks": np.array(2), "safety": np.True_}
    assert json.dumps(dnup.to_data(dnup.from_data(data, luz.Move))).endswith('2, "safety": true}')
    assert json.dumps(dnup.to_data(dnup.new_game(np.int8(2), seed=np.uint64(7)).view(np.array(1))))


@pytest.mark.parametrize(
    ("data", "kind", "error"),
    [
        ({"type": "bet", "tricks": 1}, dnup.Move, "type: expected 'play' or 'add'"),
        ({"type": "take"}, dnup.Move, "the field 'seat' is missing"),
        ({"type": "take", "seat": True}, dnup.Move, "seat: expected a whole number, not true"),
        ({"type": "take", "seat": 1.5}, dnup.Move, "seat: expected a whole number"),
        ({"type": "take", "seat": -1}, dnup.Move, "seat: expected a whole number from 0"),
        ({"type": "take", "seat": 10**5000}, dnup.Move, "seat: expected a whole number"),
        ({"type": "take", "seat": 1, "zones": 1}, dnup.Move, "no field 'zones'; is 'zone' meant"),
        ({"type": "play", "cards": ["5/1", "5/5"]}, dnup.Move, r"cards\[1\]: '5/5' is not a card"),
        ({"type": "play", "cards": "5/1"}, dnup.Move, "cards: expected a list"),
        ({"type": "play", "color": "pink", "position": 0}, luz.Move, "color: expected 'red'"),
        ("take 1", dnup.Play, "expected a move of the type 'play'"),
        ("pass", dnup.Move, "not a dnup move"),
        ('{"type": "rotate"}', dnup.Move, "json.loads"),
        ("rotate", dnup.View, "expected an object"),
        (None, luz.Event, "expected an object, not null"),
        ({"type": "game_ended", "winner": 2, "scores": [4, 0]}, luz.Event, "winner: "),
        ({"type": "played", "seat": 0, "zone": 0, "cards": []}, dnup.Event, "cards: a set is"),
        ({"type": "trick_won", "seat": 0, "leader": 0, "cards": []}, luz.Event, "cards: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data_is_refused_with_its_field(data, kind, error):
    with pytest.raises(dnup.ParseError, match=error):
        dnup.from_data(data, kind)


PUZZLE = position(["8/1 3/4", "2/5 5/1", "9/2"], table={(1, 0): "7/3"}, starter=1)
WON = played(dnup.new_game(3, seed=1)).state
TRICK = played(luz.new_game(3, seed=1), 7).state
BETTING = luz.new_game(3, seed=1).apply(luz.Bet(1))
ENDED = played(luz.new_game(3, seed=1)).state
RECORD = played(dnup.new_game(2, seed=1), 5)
DEAL = {"round": 2, "hands": dnup.to_data(RECORD)["start"]["hands"]}


@pytest.mark.parametrize(
    ("value", "path", "new", "error"),
    [
        (PUZZLE, "hands.0.0", "9/10", "cards that the 3-player deck lacks"),
        (PUZZLE, "to_move", 1, "a set in the zone being played"),
        (PUZZLE, "scores.0", 4, "the game would be over"),
        (PUZZLE, "starter", 0, "cannot be the starter"),
        (PUZZLE, "fresh", True, "cannot be fresh"),
        (PUZZLE, "winner", 0, "acted last, has cards"),
        (PUZZLE, "is_over", True, "is_over: the other fields make this false, not true"),
        (PUZZLE, "table.0.value", 3, r"table\[0\].value: this contradicts"),
        (PUZZLE, "discards", [], "discards: "),
        (PUZZLE, "scores", [0, 0], "scores: expected 3 items, one a seat, not 2"),
        (PUZZLE, "hands.0.0", "8/1 3/4", r"hands\[0\]\[0\]: expected one card"),
        (PUZZLE, "table", dnup.to_data(PUZZLE)["table"] * 2, "an earlier set has the same seat"),
        (dnup.ScoreSheet(3).add_round(2, 0), "rounds.0.out", [], "one or two seats go out, not 0"),
        (TRICK, "played", dnup.to_data(TRICK)["played"] * 8, "a deal has only 30 plays"),
        (BETTING.view(0), "colors.0", ["red"] * 11, "a hand has at most 10 cards"),
        (RECORD, "moves.2", 4, r"moves\[2\]: expected a string, not 4"),
        (PUZZLE, "seed", 2**53, "seed: expected a string of digits"),
        (PUZZLE, "game", "luz", "game: this is a game of luz, but dnup"),
        (PUZZLE, "rules.target_score", 10**7, "rules: target_score"),
        (PUZZLE.view(0), "hand_sizes.1", 3, "room for 4 unseen cards, but the deck leaves 3"),
        (PUZZLE.view(0), "hand", ["8/1"], "hand: hand_sizes gives seat 0 2 cards"),
        (PUZZLE.view(0), "known.0", ["9/2"], "known lists 9/2 for seat 0"),
        (PUZZLE.view(0), "starter", 0, "must hold the unseen 1/5"),
        (PUZZLE.view(0), "legal_moves", [], "legal_moves: the other fields make this 3 items"),
        (PUZZLE.view(0), "hands", [], "no field 'hands'"),
        (PUZZLE.public_view(), "known.2", ["9/2", "2/5"], "seat 2 has 1 card"),
        (WON, "winner", 2, "seat 0 has won this position"),
        (WON, "scores", [3, 0, 0], "nobody has 4"),
        (WON, "scores", [4, 0, 4], "would have won earlier"),
        (TRICK, "played.0.position", 9, "seat 0 has 5 yellow cards"),
        (TRICK, "played.1.seat", 0, "seat 0 has 8 cards, which is 1 too many"),
        (TRICK, "tricks_won", [1, 1, 1], "the tricks won add up to 3"),
        (TRICK, "tricks_won", [0, 0, 0], "tricks_won"),
        (TRICK, "scores.0", 10, "seat 0 cannot start round 1 with 10"),
        (TRICK, "bets.2", None, "all must bet before"),
        (BETTING, "first", 1, "seat 1 bets before"),
        (BETTING, "bets.0.tricks", 11, "a bet is on 0 to 10"),
        (BETTING.view(0), "others.0", [], "null for the view's own seat"),
        (BETTING.view(0), "colors.0", ["red"] * 10, "no unseen values fit"),
        (BETTING.view(0), "hand.0.odds.0.numerator", 99, r"hand\[0\].odds\[0\].numerator"),
        (ENDED, "round", 5, "round: expected a whole number from 1 to 4"),
        (ENDED, "winner", None, "winner: "),
        (RECORD, "moves.2", "take 4", r"moves\[2\]: there is no seat 4"),
        (RECORD, "moves.2", "take" + " " * 10_000, r"moves\[2\]: .* limit of 10,000"),
        (RECORD, "version", "1", "version: expected a whole number, not '1'"),
        (RECORD, "result.scores.0", None, r"result.scores\[0\]: expected a whole number"),
        (RECORD, "result.moves", 6, "result: the result says 6 moves"),
        (RECORD, "result.winner", 1, "result: the result says that seat 1 won"),
        (RECORD, "result.scores", [2, 0], "result: the result says scores 2 0"),
        (RECORD, "names", ["Ada"], "names: names must have 2"),
        (RECORD, "deals", [DEAL, DEAL], r"deals\[1\]: deal 2 is given twice"),
        (RECORD, "deals", [DEAL | {"round": 1}], r"deals\[0\]: deal 1 is not to come"),
        (RECORD, "start.hands.0", [], "start: "),
        (RECORD, "version", 3, "format version 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_data_at_odds_with_itself_or_the_rules_is_refused(value, path, new, error):
    data = part = dnup.to_data(value)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        part = part[step]
    part[last] = new
    with pytest.raises(dnup.ParseError, match=error):
        dnup.from_data(data, type(value))


def test_a_card_played_from_the_wrong_position_is_refused():
    state = BETTING.apply(luz.Bet(1)).apply(luz.Bet(1))
    move = next(move for move in state.legal_moves() if move.position == 1)
    data = dnup.to_data(state.apply(move))
    data["played"][0]["position"] = 0
    with pytest.raises(dnup.ParseError, match="was not at position 0"):
        dnup.from_data(data, luz.State)


def test_a_record_needs_no_names_deals_or_result():
    data = dnup.to_data(RECORD)
    del data["names"], data["deals"], data["result"]
    assert dnup.from_data(data, dnup.Record) == RECORD


def test_data_that_contains_itself_is_refused():
    data = {"type": "play", "cards": []}
    data["cards"].append(data)
    with pytest.raises(dnup.ParseError, match="not an object"):
        dnup.from_data(data, dnup.Move)


def test_other_values_and_kinds_are_refused():
    for value in (dnup.Card(1, 2), [dnup.Rotate()], None):
        with pytest.raises(dnup.InvalidValueError, match="to_data takes"):
            dnup.to_data(value)
    fields = {"number": 1, "seat": 0, "value": 0.0, "best_value": 0.0, "is_mistake": False}
    with pytest.raises(dnup.InvalidTypeError, match="a review's move must be a game's move"):
        dnup.to_data(Review(move="rotate", best="rotate", **fields))
    for kind in (int, "Move", [], dnup.Move | None):
        with pytest.raises(dnup.InvalidValueError, match="from_data reads"):
            dnup.from_data({"type": "rotate"}, kind)
