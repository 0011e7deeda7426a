"""Any position that can be set up or loaded is observed within the bounds, on the kernel too."""

import random
from contextlib import suppress
from itertools import product

import pytest

import dnup
from tests.helpers import position
from tests.rl.support import HOUSE_RULES, TABLES, states

np = pytest.importorskip("numpy")
rl = pytest.importorskip("dnup.rl")
pytest.importorskip("numba")

from dnup._encoding.encoding import encoding_for  # noqa: E402
from dnup._kernel import loops  # noqa: E402
from dnup._kernel.slots import Slots  # noqa: E402

pytestmark = pytest.mark.full

NUMBERS = [*range(12), -1000, -205, -200, -150, -50, 60, 100, 105, 1000, 10**9]


def check(state):
    encoding = encoding_for(state.view(0))
    (low, high), slots = encoding.bounds(), Slots(1, encoding, 1, (0, 0, 0))
    slots.load(slots.all, state)
    for seat in range(state.players):
        observation, compiled = encoding.observe(state.view(seat)), np.zeros_like(low)
        assert (low <= observation).all() and (observation <= high).all()
        mask = np.zeros(encoding.action_count, np.int8)
        loops.look_at_one(slots.episodes, slots.setups, seat, compiled, mask)
        assert np.array_equal(compiled, observation)


def test_a_score_that_no_play_reaches_counts_as_the_highest_that_play_does():
    state = position(["3/4", "", "7/1"], scores=[0, 10**9, 3], rules=dnup.Rules(finish_round=True))
    encoding = encoding_for(state.view(0))
    assert encoding.split(encoding.observe(state.view(0)))["scores"].tolist() == [0, 5 / 4, 3 / 4]
    check(state)
    check(state.apply(state.legal_moves()[0]))


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [(*table, {}) for table in TABLES] + [("dnup", 3, {"rules": HOUSE_RULES})],
)
def test_whatever_numbers_a_saved_view_has_it_is_refused_or_within_bounds(game, players, options):
    played, rng, loaded = states(game, players, **options), random.Random(0), []
    for state in [*played[:: len(played) // 4 + 1], played[-1]]:
        data, kind = dnup.to_data(state.view(0)), type(state.view(0))
        changes = [{"starter": None} if "starter" in data else {}]
        changes += [{"round": number} for number in NUMBERS]
        for number, seat in product(NUMBERS, range(players)):
            scores = [*data["scores"]]
            scores[seat] = number
            changes.append({"scores": scores})
        for change in changes:
            with suppress(dnup.DnupError):
                loaded.append(dnup.from_data(data | change, kind))
    assert max(max(view.scores) for view in loaded) >= (10**9 if game == "dnup" else 10)
    for view in set(loaded):
        check(view.sample(rng))


@pytest.mark.parametrize(
    ("players", "rules"),
    [*((n, dnup.Rules()) for n in (2, 3, 4, 5)), *((n, HOUSE_RULES) for n in (2, 3, 4))],
)
def test_however_lopsided_a_position_is_it_is_within_bounds(players, rules):
    for value in range(1, 11):
        deck = [c.rotated() if c.down == value else c for c in rules.deck_for(players)]
        same = [card for card in deck if card.up == value]
        rest = [card for card in deck if card.up != value]
        few = [[rest.pop()] for _ in range(players - 1)]
        hands = [rest + same, *few]
        check(dnup.from_position(hands, known=hands, rules=rules))
        if same and rest:
            check(dnup.from_position([rest, *few], table={(1, 0): same}, rules=rules))
