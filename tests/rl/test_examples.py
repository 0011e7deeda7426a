"""Any stream of records becomes arrays to learn from."""

import pytest

import dnup
from dnup import arena, luz
from dnup.bots import HeuristicBot
from tests.rl.support import MODULES, both_rewards

np = pytest.importorskip("numpy")
rl = pytest.importorskip("dnup.rl")
pytestmark = pytest.mark.full


@both_rewards
@pytest.mark.parametrize(("game", "rules"), [("dnup", dnup.Rules()), ("luz", luz.Rules(rounds=2))])
def test_each_move_is_a_row_with_what_its_mover_went_on_to_earn(game, rules, reward):
    whole = arena.play(MODULES[game].new_game(3, seed=1, rules=rules), [HeuristicBot()] * 3, seed=1)
    records = [whole, dnup.Record(whole.start), whole.undo()]
    encoding = rl.Encoding(game, 3, rules=rules)
    found, count = rl.examples(iter(records), reward=reward), len(whole.moves)
    assert found.games.tolist() == [0] * count + [2] * (count - 1)
    for row, (state, move) in enumerate(zip(whole.states(), whole.moves, strict=False)):
        seat, view = state.to_move, state.view(state.to_move)
        assert np.array_equal(found.observations[row], encoding.observe(view))
        assert np.array_equal(found.masks[row], encoding.mask(view))
        assert (found.actions[row], found.seats[row]) == (encoding.action(view, move), seat)
        points = whole.state.scores[seat] - state.scores[seat]
        won = 1 if seat == whole.state.winner else -0.5
        assert found.returns[row] == (points if reward == "points" else won)
    assert found.returns[count:].any() == (reward == "points")


@pytest.mark.parametrize(
    ("ending", "paid"), [({"reason": "resigned", "seat": 0}, -1), ({"reason": "abandoned"}, 0)]
)
def test_a_game_that_ended_early_pays_its_winner_if_it_has_one(ending, paid):
    record = dnup.Record(dnup.new_game(2, seed=1))
    for _ in range(4):
        record = record.apply(dnup.Rotate())
    found = rl.examples([record.end(**ending)])
    assert {*zip(found.seats, found.returns, strict=True)} == {(0, paid), (1, -paid)}


def test_no_records_give_empty_arrays_of_the_encoding_s_width():
    assert rl.examples([], rl.Encoding("luz", 3)).observations.shape == (0, 388)


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([], "there are no records"),
        (dnup.Record(luz.new_game(3)), "a stream of records"),
        (["game.txt"], "record 0 must be a Record"),
        ([dnup.Record(luz.new_game(players)) for players in (3, 4)], "record 1 does not fit"),
    ],
)
def test_bad_input_is_refused_with_its_cause(records, cause):
    with pytest.raises(dnup.InvalidValueError, match=cause):
        rl.examples(records)
