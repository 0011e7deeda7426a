"""A slice of the exhaustive checks. ``python -m tests.formal.deep`` runs them all.

The counts are pinned, so that a search that stops early cannot pass.
"""

import pytest

from dnup import luz
from tests.formal import every_dnup, every_luz
from tests.formal.every_dnup import Family
from tests.helpers import position, rule

full = pytest.mark.full


@rule("D4", "D7", "D13", "D17", "D21")
@pytest.mark.parametrize(
    ("family", "positions"),
    [
        (Family("1/2 1/2|1/2", scores=(2, 0)), 696),
        (Family("1/2|1/2|1/2", scores=(3, 1, 2), finish_round=True), 696),
        (Family("1/2|1/3|-", "1/2"), 340),
        (Family("1/2|-|1/2|1/2|2/3"), 64),
        pytest.param(Family("1/2 2/3|1/3"), 2208, marks=full),
        pytest.param(Family("1/2|2/3|1/3", scores=(2, 3, 0)), 528, marks=full),
        pytest.param(Family("1/2|1/2|1/2|2/3"), 15832, marks=full),
        pytest.param(Family("1/2|1/2|-|2/3", "1/2"), 3688, marks=full),
    ],
    ids=str,
)
def test_every_position_of_a_small_round(family, positions):
    assert every_dnup.explore(family)["positions"] == positions


def test_a_round_that_could_never_end_would_be_noticed():
    stuck, free = (every_dnup.Visit(position([hand, "2/4"]), None) for hand in ("1/5", "5/1"))
    stuck.sources += [stuck, free]
    with pytest.raises(AssertionError, match="can never end"):
        every_dnup.check_that_the_round_can_end([free, stuck], endings=[free])


@rule("L5", "L11", "L12")
def test_every_bet_with_every_result_in_every_deal():
    assert every_luz.every_bet(3).total() == 22 * 11 * 4


@rule("L13")
@pytest.mark.parametrize("players", [3, pytest.param(4, marks=full)])
def test_every_pattern_of_ties(players):
    assert every_luz.every_tie(players).total() == (3**players - 2**players) * players


@rule("L6")
def test_every_order_of_scores_before_the_last_deal_of_three():
    assert every_luz.every_lead_of_deal_four().total() == 3**3 * 3


@rule("L7", "L9", "L10", "L15")
@pytest.mark.parametrize(
    ("players", "tricks", "seed", "lines"),
    [(3, 3, 0, 48), (5, 2, 2, 8), pytest.param(4, 3, 1, 248, marks=full)],
)
def test_every_line_of_an_endgame(players, tricks, seed, lines):
    assert every_luz.every_line(players, tricks, seed)["lines"] == lines


@rule("L16", "L17", "L18", "L19", "L20")
@pytest.mark.parametrize(
    ("rules", "deals", "scorings"),
    [
        (
            luz.Rules(rounds=2, trump=luz.Color.BLUE, penalty=3, hand_size=1, highest=1),
            2 * 60,
            64 * 3 * (1 + 27),
        ),
        pytest.param(
            luz.Rules(rounds=1, trump=None, hand_size=1, highest=2), 720, 64 * 3, marks=full
        ),
    ],
)
def test_every_small_game_from_every_deal(rules, deals, scorings):
    tally = every_luz.every_small_game(3, rules, in_full=True)
    assert tally == {"deals": deals, "lines": deals, "scorings": scorings}
