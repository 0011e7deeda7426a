"""Reading a kernel position as the engine's attributes, and playing both side by side."""

import random
from types import SimpleNamespace

import numpy as np

import dnup
from dnup import luz
from dnup._kernel import dnup as dnup_kernel
from dnup._kernel import luz as luz_kernel
from dnup._kernel.common import GAME_OVER, MOST_MOVES, ROUND_OVER
from dnup._kernel.dnup.rules import one


def kernel_for(state):
    return luz_kernel if isinstance(state, luz.State) else dnup_kernel


def listed(kernel, generate, pos):
    """Return the moves that a generator writes, as the kernel's numbers and the engine's moves."""
    moves = np.empty(MOST_MOVES, np.int64)
    moves = moves[: generate(pos, moves)].tolist()
    return moves, [kernel.arrays.decode_move(pos, move) for move in moves]


def _or_none(number):
    return None if number < 0 else number


_CARDS = {}


def _cards(kernel, pos, mask, *looks):
    """Decode a set of cards once, since most stay as they are from move to move."""
    if (key := (mask, *looks)) not in _CARDS:
        _CARDS[key] = kernel.arrays.cards_in(pos, mask)
    return _CARDS[key]


def _dnup_attributes(pos):
    deck, flipped = pos.faces.tobytes(), pos.flipped

    def cards(mask):
        return _cards(dnup_kernel, pos, mask, deck, flipped & mask)

    masks = pos.hands[: pos.players]
    hands = tuple(map(cards, masks))
    sets = {slot: cards(mask) for slot, mask in enumerate(pos.sets) if mask}
    for seat, hand in enumerate(hands):
        assert pos.ups[seat] == sum(one(card.up) for card in hand)
        assert pos.downs[seat] == sum(one(card.down) for card in hand)
    for slot, group in sets.items():
        assert pos.set_values[slot] == pos.to_beat[len(group)] == group[0].up
        assert pos.set_downs[slot] == sum(one(card.down) for card in group)
        assert pos.slot_of[len(group)] == slot
    assert np.count_nonzero(pos.to_beat) == np.count_nonzero(pos.set_values) == len(sets)
    assert not pos.known & ~masks.sum()
    zones = 1 << pos.zone_bits
    return {
        "hands": hands,
        "known": tuple(cards(mask & pos.known) for mask in masks),
        "table": tuple(
            dnup.TableSet(seat=slot // zones, zone=slot % zones, cards=group)
            for slot, group in sets.items()
        ),
        "discards": tuple(sorted(min(card, card.rotated()) for card in cards(pos.discards))),
        "to_move": pos.turn // zones,
        "zone": pos.turn % zones,
        "starter": _or_none(pos.starter),
    }


def _luz_attributes(pos):
    def cards(mask):
        return _cards(luz_kernel, pos, mask)

    seats = range(pos.players)
    log = zip(pos.played_seats, pos.played_cards, pos.played_positions, strict=True)
    played = tuple(
        luz.Played(seat=seat, card=cards(1 << int(card))[0], position=position)
        for seat, card, position in list(log)[: pos.plays_made]
    )
    for seat in seats:
        assert list(cards(pos.shown[seat])) == sorted(p.card for p in played if p.seat == seat)
    assert pos.undealt == pos.deck - pos.hands.sum() - pos.shown.sum()
    return {
        "hands": tuple(cards(pos.hands[seat]) for seat in seats),
        "bets": tuple(
            None if pos.bets[seat] < 0 else luz_kernel.arrays.decode_move(pos, pos.bets[seat])
            for seat in seats
        ),
        "tricks_won": tuple(pos.tricks_won[: pos.players]),
        "played": played,
        "trick": tuple(play.card for play in played[len(played) - pos.trick_size :]),
        "leader": pos.leader,
        "first": pos.first,
        "to_move": pos.turn,
    }


def attributes(kernel, pos):
    """Return a position as a state's attributes, having checked that its fields agree."""
    # Each field is read many times, and a record is slow to read.
    pos = SimpleNamespace(**{name: pos[name] for name in pos.dtype.names})
    return (_luz_attributes if kernel is luz_kernel else _dnup_attributes)(pos) | {
        "round": pos.round_number,
        "scores": tuple(pos.scores[: pos.players]),
        "winner": _or_none(pos.winner),
        "is_over": pos.phase == GAME_OVER,
    }


def assert_same(pos, state):
    found = attributes(kernel_for(state), pos)
    assert found == {name: getattr(state, name) for name in found}


def side_by_side(state, seed, max_moves=400):
    """Yield a state and its position after each move, checking that they never part."""
    kernel, rng = kernel_for(state), random.Random(seed)
    pos = kernel.arrays.load(state)[0]
    for _ in range(max_moves):
        assert_same(pos, state)
        numbers, moves = listed(kernel, kernel.rules.legal_moves, pos)
        assert moves == list(state.legal_moves())
        if state.is_over:
            return
        yield state, pos
        choice = rng.randrange(len(moves))
        state = state.apply(moves[choice])
        if rng.random() < 0.05:  # A position must play on the same after being loaded.
            pos = kernel.arrays.load(state)[0]
            continue
        kernel.rules.apply(pos, numbers[choice])
        if pos.phase == ROUND_OVER:
            kernel.rules.deal_given(pos, kernel.arrays.encode_deal(pos, state.hands))
