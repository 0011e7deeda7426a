"""The encoding means what the manual says, shows no secret, and never changes."""

import hashlib
import json
import random
import re
from pathlib import Path

import pytest

import dnup
from dnup import luz
from tests.formal.twins import twin_of
from tests.helpers import ROOT, position, random_states
from tests.rl.support import (
    HOUSE_RULES,
    LUZ_RULES,
    MODULES,
    both_copies,
    both_games,
    endgames,
    every_house,
    every_table,
    states,
)

np = pytest.importorskip("numpy")
rl = pytest.importorskip("dnup.rl")
pytestmark = pytest.mark.full

MANUAL = ROOT / "docs" / "encoding.md"
PINNED = Path(__file__).with_name("encoding-v0.json")


def dnup_fields(view, cards):
    """Yield each field's name, an index and an amount, from the view's public attributes."""
    players, zones = view.players, 2 if view.players == 2 else 1
    deck = view.rules.deck_for(players)
    ahead = {seat: (seat - view.seat) % players for seat in range(players)}
    for card in view.hand:
        yield "hand", cards.index(card), 1
        yield "hand_ups", card.up - 1, 1
        yield "hand_downs", card.down - 1, 1
    for group in view.table:
        place = ahead[group.seat] * zones + group.zone
        yield "set_values", (place, group.value - 1), 1
        yield "set_sizes", place, group.size
        yield "to_beat", group.size - 1, group.value / 10
        for card in group.cards:
            yield "set_downs", (place, card.down - 1), 1
    for card in view.discards:
        yield "discards", sorted(set(deck)).index(card), 1
    for seat in range(players):
        for card in view.known[seat]:
            yield "known", (ahead[seat], cards.index(card)), 1
        yield "hand_sizes", ahead[seat], view.hand_sizes[seat] / (len(deck) // players)
        yield "out", ahead[seat], view.hand_sizes[seat] == 0
        yield "scores", ahead[seat], view.scores[seat] / view.rules.target_score
        yield "starter", ahead[seat], seat == view.starter
        yield "winner", ahead[seat], seat == view.winner
    yield "turn", ahead[view.to_move] * zones + view.zone, 1


def luz_fields(view, cards):
    """Yield the same for LUZ."""
    ahead = {seat: (seat - view.seat) % view.players for seat in range(view.players)}
    cell = {card: (card.color, card.value - 1) for card in cards}
    unseen = set(cards) - {play.card for play in view.played} - set(view.played_before)
    for seat, hand in view.others.items():
        unseen -= set(hand)
        yield from (("others", (ahead[seat] - 1, *cell[card]), 1) for card in hand)
    yield from (("unseen", cell[card], 1) for card in unseen)
    yield from (("colors", color, 1) for color in view.colors[view.seat])
    yield from (("played", (ahead[play.seat], *cell[play.card]), 1) for play in view.played)
    yield from (("trick", cell[card], 1) for card in view.trick)
    yield from (("led", card.color, 1) for card in view.trick[:1])
    # Every hand that fits the view has as many cards below each one that the seat has played.
    hand = view.sample(random.Random(0)).hands[view.seat]
    for card in [play.card for play in view.played if play.seat == view.seat]:
        below = [held for held in hand if held.color == card.color and held.value < card.value]
        yield "held_below", cell[card], len(below)
    yield "round", view.round - 1, 1
    for seat, bet in enumerate(view.bets):
        if bet is not None:
            yield "bets", (ahead[seat], bet.tricks), 1
            yield "safety", ahead[seat], bet.safety
        yield "tricks_won", ahead[seat], view.tricks_won[seat]
        yield "scores", ahead[seat], view.scores[seat] / 100
        yield "first", ahead[seat], seat == view.first
        yield "leader", ahead[seat], seat == view.leader
        yield "turn", ahead[seat], seat == view.to_move
        yield "winner", ahead[seat], seat == view.winner


def check_against_the_views(encoding, game_states):
    low, high = encoding.bounds()
    describe, used = dnup_fields if encoding.game == "dnup" else luz_fields, set()
    for state in [*game_states[: -1 : 7 if len(game_states) > 20 else 1], game_states[-1]]:
        for view in map(state.view, range(state.players)):
            observation = encoding.observe(view)
            expected = encoding.split(np.zeros_like(observation))
            for name, index, amount in describe(view, encoding.cards):
                expected[name][index] += amount
                used.add(name)
            for name, field in encoding.split(observation).items():
                assert field.tolist() == expected[name].tolist(), name
            assert (low <= observation).all() and (observation <= high).all()
            actions = encoding.mask(view).nonzero()[0]
            assert sorted(encoding.action(view, move) for move in view.legal_moves()) == [*actions]
            assert {encoding.move(view, action) for action in actions} == set(view.legal_moves())
    assert used == set(encoding.fields)


@every_table
def test_each_field_and_the_mask_say_what_the_view_says(game, players):
    check_against_the_views(rl.Encoding(game, players), states(game, players))


@every_house
def test_other_rules_get_their_own_fields_and_refuse_the_published_game(game, players, rules):
    encoding, published = rl.Encoding(game, players, rules=rules), rl.Encoding(game, players)
    played = states(game, players, rules=rules)
    assert encoding.rules == rules and published.rules == MODULES[game].Rules()
    check_against_the_views(encoding, played)
    for one, state in (published, played[0]), (encoding, MODULES[game].new_game(players)):
        with pytest.raises(dnup.InvalidValueError, match="a view with other rules"):
            one.observe(state.view(0))


@pytest.mark.parametrize(("players", "rules"), LUZ_RULES)
def test_extreme_totals_of_luz_are_observed_as_they_are(players, rules):
    encoding = rl.Encoding("luz", players, rules=rules)
    state = luz.new_game(players, rules=rules, seed=0)
    while not state.is_over:
        # Each deal is tried out first, so that seat 0 can make its bet and seat 1 miss its own.
        trial = start = state
        while trial.round == start.round and not trial.is_over:
            trial, events = trial.step(trial.legal_moves()[0])
        won = next(event for event in events if isinstance(event, luz.RoundEnded)).tricks_won
        far = 0 if won[1] > rules.hand_size / 2 else rules.hand_size
        while state.round == start.round and not state.is_over:
            is_bet = state.bets[state.to_move] is None
            bet = luz.Bet(far if state.to_move == 1 else won[state.to_move])
            state = state.apply(bet if is_bet else state.legal_moves()[0])
    observed = encoding.split(encoding.observe(state.view(0)))["scores"]
    assert np.rint(observed * 100).tolist() == list(state.scores)
    assert encoding.fields["scores"].high == state.scores[0] / 100
    assert encoding.fields["scores"].low == -rules.rounds * rules.hand_size * rules.penalty / 100


def test_cards_that_are_known_to_be_gone_are_not_unseen():
    for state in endgames():
        check_against_the_views(
            rl.Encoding("luz", 3, rules=state.rules), [*random_states(state, 0)]
        )


def test_a_position_without_a_starter_has_none_marked():
    encoding, view = rl.Encoding("dnup", 2), position(["3/8 4/8", "2/5"]).view(0)
    assert not encoding.split(encoding.observe(view))["starter"].any()


@every_table
def test_every_action_is_a_move_of_its_own(game, players):
    encoding, view = rl.Encoding(game, players), MODULES[game].new_game(players, seed=0).view(1)
    actions = list(range(encoding.action_count))
    assert [encoding.action(view, encoding.move(view, action)) for action in actions] == actions


def test_five_players_have_all_2092_plays():
    encoding, view = rl.Encoding("dnup", 5), dnup.new_game(5, seed=0).view(0)
    moves = [encoding.move(view, action) for action in range(encoding.action_count)]
    assert sum(isinstance(move, dnup.Play) for move in moves) == 2092


def test_an_action_aims_at_the_same_neighbour_from_every_seat():
    encoding, state = rl.Encoding("dnup", 4), dnup.new_game(4, seed=0)
    action = encoding.action(state.view(0), dnup.Take(1))
    assert [encoding.move(state.view(seat), action).seat for seat in range(4)] == [1, 2, 3, 0]


@every_table
def test_twins_give_the_same_observation_and_mask(game, players):
    encoding, rng, told_apart = rl.Encoding(game, players), random.Random(0), 0
    record = dnup.Record(MODULES[game].new_game(players, seed=0))
    while not record.state.is_over and len(record.moves) < 130:
        if len(record.moves) % 13 == 0:
            seat = rng.choice([record.state.to_move, rng.randrange(players)])
            twins = record.state, twin_of(record, seat, rng).state
            for read in encoding.observe, encoding.mask:
                assert np.array_equal(*(read(twin.view(seat)) for twin in twins))
            other = (seat + 1) % players
            told_apart += not np.array_equal(*(encoding.observe(t.view(other)) for t in twins))
        record = record.apply(rng.choice(record.state.legal_moves()))
    assert told_apart


def sample_of(game, players):
    """Return the layout, and digests of every action's move and of a whole game's arrays."""
    encoding, state = rl.Encoding(game, players, version=0), MODULES[game].new_game(players, seed=0)
    moves = [str(encoding.move(state.view(1), action)) for action in range(encoding.action_count)]
    arrays, turn = hashlib.sha256(), 0
    while True:
        for view in map(state.view, range(players)):
            arrays.update(encoding.observe(view).astype("<f4").tobytes())
            arrays.update(encoding.mask(view).tobytes())
        if state.is_over:
            break
        options, turn = state.legal_moves(), turn + 1
        state = state.apply(options[hashlib.sha256(b"%d" % turn).digest()[0] % len(options)])
    return {
        "fields": {
            name: f"at {field.start}, {field.shape}, {field.low:g} to {field.high:g}"
            for name, field in encoding.fields.items()
        },
        "action_count": encoding.action_count,
        "moves": hashlib.sha256("\n".join(moves).encode()).hexdigest(),
        "arrays": arrays.hexdigest(),
    }


@every_table
def test_version_0_is_as_it_was_released(game, players):
    """Trained policies rest on this. A change needs a new version, never a new sample."""
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    assert sample_of(game, players) == pinned[f"{game}-{players}"]


@both_games
def test_the_manual_lists_every_field_where_it_is(game):
    section = MANUAL.read_text(encoding="utf-8").lower().split(f"\n## {game}\n")[1]
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| ([\d x]+) \|", section.split("\n## ")[0], re.M)
    assert rows == [
        (name, str(field.start), " x ".join(map(str, field.shape)))
        for name, field in rl.Encoding(game, 4).fields.items()
    ]


@every_table
def test_the_manual_gives_the_sizes(game, players):
    encoding = rl.Encoding(game, players)
    row = f"| {game} | {players} | {encoding.observation_size:,} | {encoding.action_count:,} |"
    assert row in MANUAL.read_text(encoding="utf-8").lower()


@both_copies
def test_a_copy_is_equal_and_works(copied):
    encoding, view = rl.Encoding("dnup", 3, rules=HOUSE_RULES), dnup.new_game(3, rules=HOUSE_RULES)
    twin = copied(encoding)
    assert twin == encoding != rl.Encoding("dnup", 3) and hash(twin) == hash(encoding)
    assert np.array_equal(twin.observe(view.view(0)), encoding.observe(view.view(0)))


@both_games
def test_each_array_is_new_and_can_be_written(game):
    encoding, state = rl.Encoding(game, 3), MODULES[game].new_game(3, seed=0)
    view = state.view(state.to_move)
    for read, dtype in (encoding.observe, np.float32), (encoding.mask, np.int8):
        first = read(view)
        first[:] = 0
        assert first.dtype == dtype and read(view).any()


def test_numpy_integers_are_integers():
    encoding, view = rl.Encoding("luz", np.int8(3), version=np.int64(0)), luz.new_game(3).view(0)
    assert type(encoding.players) is int
    assert encoding.move(view, np.uint8(7)) == encoding.move(view, np.array(7)) == luz.Bet(3, True)


def test_a_batch_splits_without_a_copy():
    encoding = rl.Encoding("luz", 4)
    batch = np.zeros((2, 3, encoding.observation_size), np.float32)
    bets = encoding.split(batch)["bets"]
    assert bets.shape == (2, 3, 4, 11) and np.shares_memory(bets, batch)


FOUR = dnup.new_game(4, seed=0)
VIEW = FOUR.view(0)
LONGER = dnup.new_game(4, seed=0, rules=dnup.Rules(target_score=6))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda e: rl.Encoding("chess"), "game must be 'dnup' or 'luz', not 'chess'"),
        (lambda e: rl.Encoding("luz", 2), "number of players"),
        (lambda e: rl.Encoding("dnup", True), "number of players"),
        (lambda e: rl.Encoding(version=1), "the encoding's version"),
        (lambda e: rl.Encoding("luz", rules=dnup.Rules()), "rules must be a luz.Rules"),
        (lambda e: rl.Encoding("dnup", rules=luz.Rules()), "rules must be a dnup.Rules"),
        (lambda e: rl.Encoding("luz", 5, rules=luz.Rules(highest=8)), "too few for 5 hands"),
        (lambda e: rl.Encoding("dnup", 5, rules=HOUSE_RULES), "does not deal evenly"),
        (lambda e: rl.Encoding(rules={}), "rules must be"),
        (lambda e: e.observe(LONGER.view(0)), "cannot express a view with other rules"),
        (lambda e: e.mask(LONGER.view(0)), "cannot express a view with other rules"),
        (lambda e: e.observe(luz.new_game(4).view(0)), "the view is of luz with 4"),
        (lambda e: e.observe(dnup.new_game(3).view(0)), "the view is of dnup with 3"),
        (lambda e: e.observe(FOUR), "one seat's view"),
        (lambda e: e.observe(FOUR.public_view()), "one seat's view"),
        (lambda e: e.action(VIEW, dnup.Take(0)), "seat 0 can never make that move"),
        (lambda e: e.action(VIEW, luz.Bet(1)), "has no action"),
        (lambda e: e.action(VIEW, []), "has no action"),
        (lambda e: e.move(VIEW, -1), "an action must be"),
        (lambda e: e.move(VIEW, e.action_count), "an action must be"),
        (lambda e: e.move(VIEW, 1.0), "an action must be"),
        (lambda e: e.split(np.zeros(3)), "is not its shape"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        call(rl.Encoding("dnup", 4))
