"""Seeded deals are fair, and never change."""

import hashlib
import os
import random
from collections import Counter

import pytest

import dnup
from dnup import luz
from tests.helpers import every_game, random_states, rule, run_python
from tests.statistics import fits

DEALS = 1_500


def deck_of(game, players):
    if game is dnup:
        return list(dnup.Rules().deck_for(players))
    return [luz.Card(color, value) for color in luz.Color for value in range(1, 2 * players + 3)]


def is_fair(deals, game, players):
    """Say whether each card reaches each seat, and in dnup each way up, as often as it should."""
    faces = deck_of(game, players)
    if game is dnup:
        faces += [card.rotated() for card in faces]
    weights = Counter((seat, card) for seat in range(players) for card in faces)
    seen = Counter(
        (seat, card) for deal in deals for seat, hand in enumerate(deal) for card in hand
    )
    return fits(seen, weights)


def home_made_deals(game, players, shuffle, upright=0.5):
    rng, size = random.Random(0), len(game.new_game(players).hands[0])
    for _ in range(DEALS):
        cards = deck_of(game, players)
        shuffle(rng, cards)
        if game is dnup:
            cards = [card if rng.random() < upright else card.rotated() for card in cards]
        yield [cards[seat * size : (seat + 1) * size] for seat in range(players)]


def swap_each_with_any(rng, cards):
    """The classic mistake: it makes some orders likelier than others."""
    for index in range(len(cards)):
        other = rng.randrange(len(cards))
        cards[index], cards[other] = cards[other], cards[index]


@rule("D5", "L2")
@every_game
def test_every_card_reaches_every_seat_each_way_up_equally_often(game, players):
    assert is_fair((game.new_game(players, seed=s).hands for s in range(DEALS)), game, players)


@pytest.mark.parametrize("game", [dnup, luz])
def test_that_test_passes_a_fair_shuffle_and_fails_a_biased_one(game):
    assert is_fair(home_made_deals(game, 4, random.Random.shuffle), game, 4)
    assert not is_fair(home_made_deals(game, 4, swap_each_with_any), game, 4)


@rule("D5")
def test_that_test_fails_cards_that_land_one_way_up_a_little_more_often():
    assert not is_fair(home_made_deals(dnup, 4, random.Random.shuffle, upright=0.53), dnup, 4)


@rule("D5")
def test_later_rounds_are_as_fair_and_owe_nothing_to_the_one_before():
    def starters(seed):
        hands = [dnup.parse_cards(card) for card in ("8/1", "", "9/1")]
        second = dnup.from_position(hands, seed=seed).apply(dnup.Play(hands[0]))
        return dnup.new_game(3, seed=seed).starter, second.starter

    pairs = Counter(map(starters, range(DEALS)))
    assert fits(pairs, {(a, b): 1 for a in range(3) for b in range(3)})


def documented_deal(game, players, seed, round):
    """The derivation, as the manual gives it."""
    deck, name = deck_of(game, players), game.__name__.rpartition(".")[2]
    size = len(deck)
    stream = hashlib.shake_256(f"{name}:{seed}:{round}".encode()).digest(16 * size)
    numbers = [int.from_bytes(stream[at : at + 8], "big") for at in range(0, len(stream), 8)]
    if game is dnup:
        deck = [card.rotated() if numbers[size + i] % 2 else card for i, card in enumerate(deck)]
    cards = [deck[index] for index in sorted(range(size), key=lambda index: numbers[index])]
    if game is dnup:
        return tuple(tuple(sorted(cards[seat::players])) for seat in range(players))
    return tuple(tuple(sorted(cards[10 * seat : 10 * seat + 10])) for seat in range(players))


@every_game
@pytest.mark.parametrize("seed", [0, 2**200 + 1])
def test_a_deal_follows_from_the_seed_and_the_round_as_documented(game, players, seed):
    deals = {}
    for state in random_states(game.new_game(players, seed=seed)):
        deals.setdefault(state.round, state.hands)
    assert len(deals) > 1
    assert deals == {round: documented_deal(game, players, seed, round) for round in deals}


PINNED = [
    (dnup, 2, 0, "2/4 2/6 2/9 2/10 3/6 3/8 3/9 6/4 7/3 7/4 7/5 8/1 8/4"),
    (dnup, 3, 42, "1/7 1/7 2/6 4/5 4/7 4/8 6/1 6/3 8/2 9/3"),
    (dnup, 4, 1, "2/4 2/7 3/5 6/3 7/4 9/1 9/2 9/3 10/1"),
    (dnup, 5, 2**128, "2/5 2/10 3/7 4/6 6/2 6/3 8/4 9/1"),
    (luz, 3, 0, "R5 Y1 Y3 Y6 Y8 G3 G4 G6 B7 P4"),
    (luz, 4, 1, "R1 R10 Y2 Y3 Y4 G3 G7 G10 B5 P1"),
    (luz, 5, 2**128, "R12 Y1 Y11 G8 B2 P1 P7 P8 P10 P11"),
]


@pytest.mark.parametrize(("game", "players", "seed", "hand"), PINNED)
def test_a_seed_keeps_its_deal(game, players, seed, hand):
    assert game.new_game(players, seed=seed).hands[0] == game.parse_cards(hand)


def test_games_and_keys_are_the_same_under_any_hash_seed():
    program = (
        "import dnup, random; from dnup import luz\n"
        "for game in dnup, luz:\n"
        "    state, rng = game.new_game(4, seed=0), random.Random(0)\n"
        "    while not state.is_over:\n"
        "        print(state.key.hex(), state.view(1).sample(rng).key.hex())\n"
        "        state = state.apply(rng.choice(state.legal_moves()))\n"
    )
    runs = {run_python("-c", program, env={**os.environ, "PYTHONHASHSEED": n}) for n in "12"}
    assert len(runs) == 1
