"""Change what is hidden from a seat, and everything that the seat gets stays the same."""

import gc
import pickle
from random import Random
from types import FunctionType, ModuleType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz, render
from dnup.testing import records
from dnup.testing._invariants import invariants_of, refusal
from tests.formal.starts import SEEDS
from tests.formal.twins import twin_of
from tests.helpers import every_game, random_states, rule


def view_of(state, seat):
    return state.public_view() if seat is None else state.view(seat)


def forms_of(value):
    return value, hash(value), repr(value), str(value), pickle.dumps(value), dnup.to_data(value)


def all_that_a_seat_gets(state, seat):
    view = view_of(state, seat)
    gets = {"view": forms_of(view), "picture": render.svg(view)}
    if seat is None:
        return gets
    game = invariants_of(state)
    now = game.facts(state)
    # The moves tried must not themselves depend on a hidden hand.
    tried = game.near_misses(now._replace(to_move=seat))
    gets["moves"] = list(map(forms_of, view.legal_moves()))
    gets["errors of the view"] = [refusal(view.check, move) for move in tried]
    if seat == state.to_move:
        gets["errors of the state"] = [refusal(state.apply, move) for move in tried]
    sampled = view.sample(Random(0))
    gets["sample"] = sampled, sampled.seed, pickle.dumps(sampled)
    if isinstance(view, luz.View):
        gets["odds"] = [(card, view.odds(card.color, card.position)) for card in view.hand]
    return gets


def check_twins(record, seat, rng):
    """Return whether the twin's hands differ, having checked that the seat cannot tell."""
    one, other = record.start, twin_of(record, seat, rng).start
    for move in record.moves:
        assert view_of(one, seat) == view_of(other, seat)
        (one, events), (other, others_events) = one.step(move), other.step(move)
        assert (events, pickle.dumps(events)) == (others_events, pickle.dumps(others_events))
    assert one != other
    assert all_that_a_seat_gets(one, seat) == all_that_a_seat_gets(other, seat)
    return one.hands != other.hands


def check_many_twins(game, players, examples):
    """Return for each pair of twins whether their hands differed."""
    differed = []

    @settings(max_examples=examples)
    @given(records(game.State, players=players), st.sampled_from([*range(players), None]), SEEDS)
    def check(record, seat, seed):
        differed.append(check_twins(record, seat, Random(seed)))

    check()
    return differed


@rule("D23", "L3", "L14")
@every_game
def test_a_seat_cannot_tell_twins_apart(game, players):
    assert sum(check_many_twins(game, players, examples=12)) >= 2


@pytest.mark.full
@every_game
def test_a_seat_cannot_tell_more_twins_apart(game, players):
    assert sum(check_many_twins(game, players, examples=40)) >= 10


def reachable_from(value):
    """Return every object that attributes and items lead to, private ones too."""
    found, waiting = {}, [value]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type | ModuleType):
            found[id(item)] = item
            if isinstance(item, FunctionType):  # Its globals are the module's, and not the value's.
                waiting += [item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)]
            else:
                waiting += gc.get_referents(item)
    return found.values()


def test_a_secret_is_found_behind_a_built_in_method_and_in_a_closure():
    state = dnup.new_game(2)
    for hiding_place in {0: state}.__getitem__, lambda: state:
        assert any(found is state for found in reachable_from([hiding_place]))


@every_game
def test_a_view_reaches_nothing_that_other_games_or_seats_change(game, players):
    def contents():
        return {id(it): [*map(id, gc.get_referents(it))] for it in reachable_from(given)}

    states = list(random_states(game.new_game(players, seed=1)))[:40:8]
    given = [(s.view(0), s.public_view(), s.view(s.to_move).legal_moves()) for s in states]
    assert not any(isinstance(it, dict | set) for it in reachable_from(given) if game is dnup)
    before, kept = contents(), list(reachable_from(given))
    for seed, state in enumerate([*states, game.new_game(players, seed=2)]):
        *_, last = random_states(state, seed)
    assert last.is_over and contents() == before and len(kept) == len(before)


@every_game
def test_nothing_that_a_seat_gets_leads_to_the_seed_or_a_state(game, players):
    seed = 0x5EC2E7_5EC2E7_5EC2E7

    def secrets_in(value):
        return [it for it in reachable_from(value) if it == seed or isinstance(it, game.State)]

    states = list(random_states(game.new_game(players, seed=seed)))[:-1:25]
    assert seed in secrets_in(states[0])
    views = [view_of(state, seat) for state in states for seat in (0, 1, None)]
    moves = [state.legal_moves() for state in states]
    events = [state.step(state.legal_moves()[0])[1] for state in states]
    assert not secrets_in(
        [views, moves, events, [state.view(0).sample(Random(0)).seed for state in states]]
    )
