"""Strategies for new games under every option."""

from itertools import combinations

from hypothesis import strategies as st

import dnup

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
def new_games(draw, game, players):
    """Draw a game just begun, whose first deal is the seed's or fixed."""
    if game is dnup:
        options = {"rules": draw(dnup_rules(players))}
    else:
        options = {"first": draw(st.integers(0, players - 1))}
    deals = [
        game.new_game(players, seed=seed, **options).hands
        for seed in draw(st.lists(SEEDS, max_size=2))
    ]
    return game.new_game(players, seed=draw(SEEDS), deals=deals, **options)
