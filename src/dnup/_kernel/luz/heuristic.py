"""``HeuristicBot``'s play of LUZ, move for move."""

from itertools import accumulate
from math import comb

import numpy as np

from dnup._kernel.bits import Ints, chosen, count, lowest
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.luz.position import (
    TRUMPS,
    Position,
    after,
    beating,
    color_of,
    first_gap,
    move_for,
    owed,
    playable,
    seen_by,
    suit,
)


def _medians(unseen: int, held: int) -> int:
    """Return, as bits, the median rank of each of so many held among so many unseen."""
    ranks = 0
    for i in range(held if held <= unseen else 0):
        ways = (comb(r, i) * comb(unseen - 1 - r, held - 1 - i) for r in range(unseen))
        ranks |= 1 << sum(2 * total < comb(unseen, held) for total in accumulate(ways))
    return ranks


_MEDIANS = np.array([[_medians(unseen, held) for held in range(16)] for unseen in range(13)])


@compiled
def guess(pos: Position, seat: int, among: int) -> int:
    """Return a seat's cards of some colours as it would guess them: each at its median (L15)."""
    guessed = 0
    rest = (pos.hands[seat] | pos.undealt) & among
    while rest:
        gap = first_gap(pos, seat, rest)
        rest ^= gap
        guessed |= chosen(gap, _MEDIANS[count(gap), count(gap & pos.hands[seat])])
    return guessed


@inlined
def _promise(card: int, others: int) -> int:
    same = suit(color_of(card))
    rivals, lower = count(others & same), count(others & same & (1 << card) - 1)
    if same == TRUMPS:
        return 40 + 65 * (lower + 1) // (rivals + 1)
    return 30 * lower // (rivals + 1) // (1 + 2 * (rivals - lower))


@inlined
def _chance_to_win(pos: Position, card: int) -> int:
    chance, seat = 100 * (pos.beaters >> card & 1), pos.turn
    for _ in range(pos.players - 1 - pos.trick_size):
        seat = after(pos, seat)
        cards = playable(pos.hands[seat], pos.led if pos.led else suit(color_of(card)))
        if not cards & ~beating(card):
            return 0
        if cards & beating(card) and owed(pos, seat) > 0:
            chance = chance * 3 // 5
    return chance


@compiled
def heuristic_moves(pos: Position, moves: Ints) -> int:
    """Write the moves that ``HeuristicBot`` draws from, in order, and return their number."""
    hand = cards = guess(pos, pos.turn, pos.deck)
    others, expected = seen_by(pos, pos.turn), 0
    while cards:
        expected += _promise(lowest(cards), others)
        cards &= cards - 1
    if pos.bets_made < pos.players:
        moves[0] = 2 * (expected // 100) + 1
        return 1
    n, least = 0, 1 << 62
    cards = playable(hand, pos.led)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        same, chance = suit(color_of(card)), _chance_to_win(pos, card)
        miss = expected - _promise(card, others) + chance - 100 * owed(pos, pos.turn) - 20
        cost = 4 * abs(miss) + 40 * count(hand & same) - 70 * int(same == TRUMPS)
        cost -= (card - lowest(same) + 1) * (9 if chance < 50 else 3)
        if cost < least:
            n, least = 0, cost
        if cost == least:
            moves[n] = move_for(hand, card)
            n += 1
    return n
