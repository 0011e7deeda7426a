"""Twins: two games with the same moves that differ only in what one seat may not know.

A twin is made without ``view.sample``. The model says which cards the seat has never seen. Those
are dealt otherwise, the seed is changed, and the game is played again from its first move. So
whatever an engine carries along from a deal, it carries into both twins.
"""

from collections import Counter

import dnup
from dnup import luz
from dnup.testing._invariants import invariants_of
from tests.formal.lockstep import model_of
from tests.models.dnup_model import minus, rotated


def twin_of(record, seat, rng):
    """Return a record that ``seat`` cannot tell from this one. ``None`` is a spectator."""
    start, is_dnup = record.start, isinstance(record.start, dnup.State)
    redeal = _dnup_redeal if is_dnup else _luz_redeal
    deals = [redeal(model, dealt, turns, seat, rng) for model, dealt, turns in _rounds(record)]
    game, options = (dnup, {"rules": start.rules}) if is_dnup else (luz, {"first": start.first})
    if len(deals) < 4:
        deals.append(game.new_game(start.players, seed=rng.getrandbits(64), **options).hands)
    twin = dnup.Record(
        game.new_game(start.players, seed=rng.getrandbits(128), deals=deals, **options)
    )
    for move in record.moves:
        twin = twin.apply(move)
    return twin


def _rounds(record):
    """Yield the model as each round ends, with the deal and each seat's number of Rotates."""
    state, model = record.start, model_of(record.start)
    dealt, turns = model.hands[:], Counter()
    for move in record.moves:
        turns[state.to_move] += move == dnup.Rotate()
        state = state.apply(move)
        model.play(str(move), check=False)
        if model.needs_deal:
            yield model, dealt, turns
            model.deal(invariants_of(state).facts(state).hands)
            dealt, turns = model.hands[:], Counter()
    yield model, dealt, turns


def _dnup_redeal(model, dealt, turns, seat, rng):
    """Shuffle and turn the cards of other seats that never showed. The star only turns."""
    hands, pool = list(map(list, dealt)), []
    for other in set(range(model.players)) - {seat}:
        unseen = minus(model.hands[other], model.known[other])
        for card in rotated(unseen) if turns[other] % 2 else unseen:
            hands[other].remove(card)
            is_star = sorted(card) == sorted(model.start_card)
            (hands[other] if is_star else pool).append(rng.choice([card, card[::-1]]))
    rng.shuffle(pool)
    for hand in hands:
        hand += [pool.pop() for _ in range(len(dealt[0]) - len(hand))]
    return [[dnup.Card(*card) for card in hand] for hand in hands]


def _luz_redeal(model, dealt, turns, seat, rng):
    """Swap a seat's unplayed cards with undealt ones that keep their order."""
    model, hands = model.copy(), list(dealt)
    for holder in range(model.players) if seat is None else [seat]:
        played = tuple(card for who, card, _ in model.played if who == holder)
        model.hands[holder] = rng.choice(model.possible_hands(holder))
        hands[holder] = played + model.hands[holder]
    return [[luz.Card(luz.Color(color), value) for color, value in hand] for hand in hands]
