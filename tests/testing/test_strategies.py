"""The strategies give what they say, reach rare positions, and shrink."""

from collections import Counter

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import dnup
from dnup import luz, testing
from dnup.testing import records, states, views
from tests.helpers import run_python

both_games = pytest.mark.parametrize("game", [dnup, luz], ids=["dnup", "luz"])


@both_games
@settings(max_examples=8)
@given(data=st.data())
def test_the_options_are_kept(game, data):
    record = data.draw(records(game.State, players=4, is_over=True))
    assert (type(record.state), record.state.players, record.state.is_over) == (game.State, 4, True)
    assert not data.draw(states(game.State, is_over=False)).is_over
    assert data.draw(views(game.State, to_move=True)).legal_moves()
    assert isinstance(data.draw(views(game.State)), game.View)


RULES = dnup.Rules(target_score=2, deck=dnup.parse_cards("1/5 1/2 1/3 2/3 2/3 1/2 1/3 2/5 3/5"))


@settings(max_examples=5)
@given(states(dnup.State, rules=RULES))
def test_a_deck_picks_the_numbers_of_players_that_it_fits(state):
    assert (state.rules, state.players) == (RULES, 3)


def last_events(record):
    return record.undo().state.step(record.moves[-1])[1] if record.moves else ()


RARE = {
    dnup: {
        "two players": lambda state, _: state.players == 2,
        "five players": lambda state, _: state.players == 5,
        "a late round": lambda state, _: state.round >= 3,
        "the end": lambda state, _: state.is_over,
        "a player out": lambda state, _: 0 in state.hand_sizes and not state.is_over,
        "a hand that has grown": lambda state, _: (
            max(state.hand_sizes) > len(state.rules.deck_for(state.players)) // state.players
        ),
        "a finished player's set beaten": lambda _, events: any(
            isinstance(event, dnup.Discarded) and event.beaten for event in events
        ),
        "an Add that beats": lambda _, events: (
            {dnup.Added, dnup.Returned} <= set(map(type, events))
        ),
    },
    luz: {
        "the last deal of three": lambda state, _: (state.players, state.round) == (3, 4),
        "a deal's last card": lambda state, _: sum(map(len, state.hands)) == 1,
        "the end": lambda state, _: state.is_over,
        "a bet made": lambda state, _: max(state.scores) > 0,
        "another first player": lambda state, _: state.round == 1 and state.first > 0,
    },
}


@both_games
def test_the_examples_reach_late_and_rare_positions(game):
    seen = Counter()

    @settings(max_examples=200)
    @given(records(game.State))
    def count(record):
        events = last_events(record)
        seen.update(name for name, holds in RARE[game].items() if holds(record.state, events))

    count()
    assert set(seen) == set(RARE[game])


@pytest.mark.parametrize(
    ("game", "fails", "most_moves"),
    [
        (dnup, lambda state: True, 0),
        (dnup, lambda state: any(state.known), 4),
        (luz, lambda state: any(state.tricks_won), 6),
        (luz, lambda state: state.round > 1, 33),
    ],
)
def test_a_failure_shrinks_to_a_short_game(game, fails, most_moves):
    shrinking = settings(phases=[Phase.generate, Phase.shrink])
    record = find(records(game.State), lambda record: fails(record.state), settings=shrinking)
    assert len(record.moves) <= most_moves


@pytest.mark.parametrize("strategy", [records, states, views])
@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("dnup", {}, "game must be dnup.State or luz.State, not 'dnup'"),
        (luz.State, {"players": 2}, "players must be from 3 to 5, not 2"),
        (luz.State, {"rules": RULES}, "rules must be a luz.Rules"),
        (dnup.State, {"players": 2, "rules": RULES}, "does not deal evenly to 2"),
        (dnup.State, {"rules": "short"}, "rules must be a dnup.Rules"),
    ],
)
def test_bad_options_are_refused_at_once(strategy, game, options, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        strategy(game, **options)


def test_without_hypothesis_the_error_names_the_extra():
    code = """
import sys, dnup
sys.modules["hypothesis"] = None
try:
    import dnup.testing
except dnup.MissingExtraError as error:
    print(error)
"""
    assert 'pip install ".[testing]"' in run_python("-c", code)


def test_a_failure_is_reported_with_its_game():
    @settings(phases=[Phase.generate, Phase.shrink])
    @given(states(luz.State))
    def nobody_bets(state):
        assert not any(state.bets)

    with pytest.raises(AssertionError) as caught:
        nobody_bets()
    text = "\n".join(caught.value.__notes__).partition("reads it:")[2].partition("nobody_bets(")[0]
    text = text.rpartition("\n")[0]  # Without the line that Hypothesis's own report starts on.
    assert [type(move) for move in dnup.parse_record(text).moves] == [luz.Bet]


@settings(max_examples=10)
@given(data=st.data())
def test_luz_s_house_rules_reach_every_strategy(data):
    rules = luz.Rules(rounds=2, trump=None, hand_size=3, highest=2)
    view = data.draw(views(luz.State, rules=rules))
    seen = data.draw(testing.seat_records(luz.State, rules=rules)).view
    assert (view.rules, view.players, seen.rules, seen.players) == (rules, 3, rules, 3)
    testing.check_invariants(data.draw(records(luz.State, rules=rules)))
