"""A score sheet of dnup scores as the engine does, and refuses what cannot be."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dnup
from dnup import testing

RULES = st.builds(dnup.Rules, target_score=st.integers(1, 5), finish_round=st.booleans())


@given(RULES.flatmap(lambda rules: testing.records(dnup.State, rules=rules, is_over=True)))
def test_its_scores_and_winner_are_the_engine_s(record):
    state = record.start
    sheet, out = dnup.ScoreSheet(state.players, rules=state.rules), {}
    for move in record.moves:
        state, events = state.step(move)
        out |= {event.seat: event.points for event in events if isinstance(event, dnup.WentOut)}
        if any(isinstance(event, dnup.RoundEnded) for event in events):
            sheet = sheet.add_round(*out)
            assert sheet.outs[-1] == tuple(out)
            assert sheet.points[-1] == tuple(out.get(seat, 0) for seat in range(state.players))
            for name in ("round", "scores", "winner", "is_over"):
                assert getattr(sheet, name) == getattr(state, name)
            out = {}
    assert len(sheet.outs) == len(sheet.points) == state.round


@pytest.mark.parametrize(
    ("players", "rounds", "error"),
    [
        (3, [(1, 1)], "seat 1 cannot go out twice in one round"),
        (3, [(1,)], "the round goes on after seat 1 is out: say who went out second"),
        (2, [(1, 0)], "nobody goes out second: the round ends when seat 1 goes out"),
        (3, [(1, 0), (1, 2)], "nobody goes out second: the game ends when seat 1 goes out"),
        (3, [(1, 0), (1,), (0, 2)], "there is no further round: seat 1 won the game in round 2"),
        (3, [(3, 0)], "the first seat out must be from 0 to 2, not 3"),
        (3, [(0, -1)], "the second seat out must be from 0 to 2, not -1"),
    ],
)
def test_a_round_that_cannot_be_is_refused(players, rounds, error):
    sheet = dnup.ScoreSheet(players)
    for out in rounds[:-1]:
        sheet = sheet.add_round(*out)
    with pytest.raises(dnup.InvalidValueError, match=f"^{error}$"):
        sheet.add_round(*rounds[-1])


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"players": 6}, "the number of players"),
        ({"rules": 4}, "^rules must be a dnup.Rules"),
        ({"rules": dnup.Rules(deck=dnup.parse_cards("1/5 2/3"))}, "does not deal evenly"),
        ({"names": ["Ada"]}, "names must have 3"),
        ({"names": ["A" * 201] * 3}, "at most 200"),
    ],
)
def test_a_game_that_cannot_be_is_refused(options, error):
    with pytest.raises(dnup.InvalidValueError, match=error):
        dnup.ScoreSheet(**{"players": 3, **options})


def test_it_is_a_value_that_prints_as_a_table():
    empty = dnup.ScoreSheet(2, names=["Ada", "Bo"])
    sheet = empty.add_round(1)
    assert len({empty, sheet, empty.add_round(0), pickle.loads(pickle.dumps(sheet))}) == 3
    assert str(sheet).splitlines() == [
        "dnup, round 2: playing to 4",
        "round  Ada  Bo",
        "1      -    2",
        "total  0    2",
    ]
    assert sheet.add_round(1).describe(["Cy", "Di"]).startswith("dnup, round 2: Di has won\n")
