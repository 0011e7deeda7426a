"""The stream of outcomes, and the other ways in which a comparison sums it up."""

import json
from collections import Counter

import pytest

import dnup
from dnup import arena, luz
from dnup.arena._statistics import interval
from tests.arena.players import anything, first, tiny_game

BOTS = [first, anything, anything]
OPTIONS = {"games": 61, "seed": 1}


def test_an_outcome_says_what_its_record_does():
    games = list(
        arena.outcomes(tiny_game, BOTS, keep_records=True, names=["a", "b", "c"], **OPTIONS)
    )
    assert [(game.number, game.deal) for game in games] == [(n, n // 3) for n in range(61)]
    for game in games:
        record, end = game.record, game.record.state
        assert tuple("abc"[bot] for bot in game.seating) == record.names
        assert (game.starter, game.winner) == (record.start.to_move, end.winner)
        assert (game.scores, sum(game.moves)) == (end.scores, len(record.moves))


def test_a_seed_gives_the_games_that_it_gave_in_the_first_release():
    result = arena.compare(luz.new_game, BOTS, games=7, seed=1)
    assert (result.wins, [round(7 * score) for score in result.mean_scores]) == (
        (2, 2, 3),
        [-445, -405, -420],
    )


def test_copies_pool_into_a_row_with_the_rate_of_one_of_them():
    apart = arena.compare(tiny_game, BOTS, **OPTIONS)
    pooled = arena.compare(tiny_game, BOTS, pooled=True, **OPTIONS)
    assert (pooled.names, pooled.copies) == (("first", "anything"), (1, 2))
    assert pooled.wins == (apart.wins[0], sum(apart.wins[1:]))
    assert pooled.win_rates[1] == pytest.approx(sum(apart.win_rates[1:]) / 2)
    assert pooled.mean_scores[1] == pytest.approx(sum(apart.mean_scores[1:]) / 2)
    low, high = apart.intervals[0]  # The copies win just the games that the other bot loses.
    assert pooled.intervals[1] == pytest.approx(((1 - high) / 2, (1 - low) / 2))
    assert "anything (each of 2)" in str(pooled) and "even match is 33.3%" in str(pooled)
    assert [bot["copies"] for bot in json.loads(pooled.to_json())["bots"]] == [1, 2]


@pytest.mark.parametrize("share_deals", [True, False])
def test_wins_by_position_count_from_the_seat_that_moves_first(share_deals):
    options = {**OPTIONS, "share_deals": share_deals}
    positions = arena.compare(tiny_game, BOTS, **options).by_position
    played = list(arena.records(tiny_game, BOTS, **options))
    assert len({record.start.to_move for record in played}) > 1
    assert positions.names == ("starter", "starter + 1", "starter + 2")
    size = 3 if share_deals else 1
    for after in range(3):
        won = [record.state.winner == (record.start.to_move + after) % 3 for record in played]
        deals = Counter((len(won[n:][:size]), sum(won[n:][:size])) for n in range(0, 61, size))
        assert (positions.wins[after], positions.intervals[after]) == (sum(won), interval(deals))


def test_a_journal_cannot_keep_records(tmp_path):
    with pytest.raises(dnup.InvalidValueError, match="a journal keeps no records"):
        arena.outcomes(tiny_game, BOTS, games=3, journal=tmp_path / "j", keep_records=True)
