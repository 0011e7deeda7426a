"""Strategies for new games under every option."""

from itertools import combinations, islice
from math import ceil

from hypothesis import strategies as st

import dnup
from dnup import luz
from tests.helpers import random_states

SEEDS = st.integers(0, 2**64)


@st.composite
def dnup_rules(draw, players):
    options = {"target_score": draw(st.integers(1, 6)), "finish_round": draw(st.booleans())}
    if draw(st.booleans()):
        # Few values and up to three copies make for big sets, ties and equal cards.
        values = draw(st.lists(st.integers(1, 10), min_size=4, max_size=6, unique=True))
        star, *others = (dnup.Card(*pair) for pair in combinations(values, 2))
        cards = draw(st.randoms(use_true_random=True)).sample(others * 3, len(others) * 3)
        hand = draw(st.integers(1, min(6, 16 // players)))
        options |= {"deck": [star, *cards[: players * hand - 1]], "start_card": star}
    return dnup.Rules(**options)


@st.composite
def luz_rules(draw, players):
    """Draw the published rules, or any others that so many players can play by."""
    if not draw(st.integers(0, 2)):
        return luz.Rules()
    hand_size = draw(st.integers(1, 10))
    return luz.Rules(
        rounds=draw(st.integers(1, 10)),
        trump=draw(st.sampled_from([None, *luz.Color])),
        penalty=draw(st.integers(0, 12) | st.just(1000)),
        hand_size=hand_size,
        highest=draw(st.sampled_from([*range(ceil(players * hand_size / 5), 13), None])),
    )


@st.composite
def luz_endings(draw, players):
    """Draw a position that is set up by hand, with some of its earlier cards known."""
    rng, start = draw(st.randoms(use_true_random=True)), draw(new_games(luz, players))
    moves = draw(st.integers(players, players * (start.rules.hand_size + 1) - 1))
    *_, state = islice(random_states(start, rng.getrandbits(32)), moves + 1)
    earlier = [play.card for play in state.played if play.card not in state.trick]
    names = "bets", "tricks_won", "leader", "trick", "first", "seed", "rules"
    played = rng.sample(earlier, rng.randint(0, len(earlier)))
    return luz.from_position(state.hands, played=played, **{n: getattr(state, n) for n in names})


@st.composite
def new_games(draw, game, players):
    """Draw a game just begun, whose first deal is the seed's or fixed."""
    if game is dnup:
        options = {"rules": draw(dnup_rules(players))}
    else:
        options = {"first": draw(st.integers(0, players - 1)), "rules": draw(luz_rules(players))}
    deals = [
        game.new_game(players, seed=seed, **options).hands
        for seed in draw(st.lists(SEEDS, max_size=min(2, getattr(options["rules"], "rounds", 2))))
    ]
    return game.new_game(players, seed=draw(SEEDS), deals=deals, **options)
