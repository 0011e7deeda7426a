"""How the network sees dnup: the position after a move, as the seat that made it knows it.

An outcome is ``5 * first + second``, the seats that go out counted on from the mover. If the first
ends the round alone, it counts as second too. ``ENDLESS`` is a round that never ends (D17).
"""

from math import exp, sqrt
from typing import Annotated, Protocol

import numpy as np

from dnup._kernel import learned
from dnup._kernel.common import NOBODY, PLAYING, Floats, ahead_of, clear
from dnup._kernel.compiler import compiled, count, inlined, lowest, record_type
from dnup._kernel.dnup import rules
from dnup._kernel.dnup.rules import Position, at_least, down, one, to_move, up, value_at
from dnup._kernel.learned import Network, Singles, Worth, cell, note

ENDLESS = 25
#: A move that is worth this share less than another is made e times less often.
_TEMPERATURE = 0.004


class Mind(learned.Mind, Protocol):
    """Scratch space, with room to try a move and to work out the seats' chances."""

    after: Position
    standings: Annotated[Singles, np.float32, 15]  # by seat, its odds with 0, 1 and 2 more points


MIND = record_type(Mind, after=rules.POSITION)

TABLES = learned.Tables()
_TO_GO = TABLES.add(5, 5)
_UNSEEN = TABLES.add(10, 9)
_STAGE = TABLES.add(4, 2, 6)
_CARD = TABLES.add(10, 10, 3)
_TALLY = TABLES.add(10, 10, 5)
_GROUPS = TABLES.add(8, 8)
_SIZE = TABLES.add(14, 7)
_SINGLES = TABLES.add(6, 3, 3, 3)
_RIVAL = TABLES.add(4, 12, 7)
_THREAT = TABLES.add(4, 4, 4, 4, 2)
_SET = TABLES.add(2, 5, 5, 10)
_BURDEN = TABLES.add(5, 4, 5)
_RETURN = TABLES.add(10, 2, 2)
_RISK = TABLES.add(4, 2, 8, 4)


@inlined
def _held(tally: int, value: int) -> int:
    return tally >> (6 * value - 6 & 63) & 63


@inlined
def _hidden_from(pos: Position, seat: int) -> int:
    cards = 0
    for other in range(pos.players):
        cards |= pos.hands[other]
    return cards & ~pos.hands[seat] & ~pos.known


@inlined
def _note_setting(pos: Position, network: Network, mind: Mind) -> None:
    """Note what no move changes: the scores, and the values on the cards that are hidden."""
    seat, mind.noted = to_move(pos), 0
    for other in range(pos.players):
        to_go = max(0, pos.target_score - pos.scores[other])
        note(mind, cell(_TO_GO, (ahead_of(seat, other, pos.players), to_go)))
    hidden = _hidden_from(pos, seat)
    for value in range(1, 11):
        cards = hidden & (pos.with_low[value] | pos.with_high[value])
        note(mind, cell(_UNSEEN, (value - 1, count(cards))))
    learned.share(mind, network)


@inlined
def _note_tally(mind: Mind, which: int, tally: int) -> None:
    values = at_least(tally, 1)
    while values:
        value = value_at(lowest(values))
        note(mind, cell(_TALLY, (which, value - 1, _held(tally, value) - 1)))
        values &= values - 1


@inlined
def _note_hand(pos: Position, seat: int, mind: Mind) -> None:
    hand, ups, downs = pos.hands[seat], pos.ups[seat], pos.downs[seat]
    for cards in (hand & ~pos.flipped, hand & pos.flipped):  # Hidden copies can't change the order.
        while cards:
            value, back = up(pos, lowest(cards)), down(pos, lowest(cards))
            note(mind, cell(_CARD, (value - 1, back - 1, _held(ups, value) - 1)))
            cards &= cards - 1
    _note_tally(mind, 0, ups)
    _note_tally(mind, 1, downs)
    groups, (low, middle, high) = count(at_least(ups, 1)), rules.singles_by_height(ups)
    note(mind, cell(_GROUPS, (groups, count(at_least(downs, 1)))))
    note(mind, cell(_SIZE, (count(hand), groups)))
    note(mind, cell(_SINGLES, (groups, low, middle, high)))


@inlined
def _note_rival(pos: Position, seat: int, rival: int, mind: Mind) -> int:
    """Note what is known of another hand, and return the tally of its known cards."""
    cards, ups, downs = pos.hands[rival] & pos.known, 0, 0
    place = ahead_of(seat, rival, pos.players)
    size, hidden = count(pos.hands[rival]), count(pos.hands[rival] ^ cards)
    while cards:
        ups += one(up(pos, lowest(cards)))
        downs += one(down(pos, lowest(cards)))
        cards &= cards - 1
    _note_tally(mind, 2 * place, ups)
    _note_tally(mind, 2 * place + 1, downs)
    values, blocked = at_least(ups, 1), 0
    if pos.to_beat[min(size, 31)] >= value_at(lowest(values)):
        owner = pos.slot_of[size] >> pos.zone_bits
        blocked = int(not 0 < ahead_of(seat, owner, pos.players) <= place)  # Or it goes first (D8).
    note(mind, cell(_RIVAL, (place - 1, size, hidden)))
    groups, rotated = count(values), count(at_least(downs, 1))
    note(mind, cell(_THREAT, (place - 1, hidden, groups, rotated, blocked)))
    return ups


@inlined
def _note_own_set(pos: Position, seat: int, slot: int, beatable: int, mind: Mind) -> None:
    """Note how likely a set of the seat's is to come back, and what that would do to its hand."""
    values, backs = at_least(pos.ups[seat], 1), at_least(pos.set_downs[slot], 1)
    higher = count(_hidden_from(pos, seat) & pos.high_above[pos.set_values[slot]])
    size, new = count(pos.sets[slot]), count(backs & ~values)
    note(mind, cell(_RISK, (size - 1, beatable, (higher + 1) // 2, new)))
    while backs:
        value = value_at(lowest(backs))
        cards = _held(pos.set_downs[slot], value)
        note(mind, cell(_RETURN, (value - 1, cards - 1, _held(pos.ups[seat], value))))
        backs &= backs - 1


@compiled
def _judge_move(pos: Position, move: int, network: Network, mind: Mind) -> None:
    """Set the outlook after a move."""
    seat, mind.noted = to_move(pos), mind.shared
    mind.after = pos
    pos = mind.after
    rules.apply(pos, move)
    if pos.phase != PLAYING:
        write_outcome(pos, seat, mind.outlook)
        return
    out = 0 if pos.first_out == NOBODY else 1 + ahead_of(seat, pos.first_out, pos.players)
    note(mind, cell(_STAGE, (pos.players - 2, int(to_move(pos) == seat), out)))
    _note_hand(pos, seat, mind)
    beatable = 0  # by slot, whether known cards can beat the set
    for rival in range(pos.players):
        if rival != seat:
            ups = _note_rival(pos, seat, rival, mind)
            for slot in range(seat << pos.zone_bits, seat + 1 << pos.zone_bits):
                higher = at_least(ups, count(pos.sets[slot])) >> 6 * pos.set_values[slot]
                beatable |= int(higher != 0) << slot
    for slot in range(pos.slots):
        if pos.sets[slot]:
            owner, wait = slot >> pos.zone_bits, ahead_of(pos.turn, slot, pos.slots)
            place, size = ahead_of(seat, owner, pos.players), count(pos.sets[slot])
            when = wait if pos.zone_bits else place
            note(mind, cell(_SET, (pos.zone_bits, when, size - 1, pos.set_values[slot] - 1)))
            backs = count(at_least(pos.set_downs[slot], 1))
            note(mind, cell(_BURDEN, (place, backs - 1, count(pos.hands[owner]))))
            if owner == seat:
                _note_own_set(pos, seat, slot, beatable >> slot & 1, mind)
    clear(mind.outlook)
    learned.judge(mind, network, 1.0)


@inlined
def write_outcome(pos: Position, seat: int, outlook: Singles) -> None:
    """Write the outlook that is sure of how this round has ended for a seat."""
    clear(outlook)
    if pos.phase == PLAYING:
        outlook[ENDLESS] = 1
    else:
        second = pos.first_out if pos.second_out == NOBODY else pos.second_out
        first = ahead_of(seat, pos.first_out, pos.players)
        outlook[5 * first + ahead_of(seat, second, pos.players)] = 1


@inlined
def _odds(to_go: int) -> float:
    """Return a number in proportion to the chance of a seat that lacks so many points."""
    return exp(-1.7 * sqrt(max(0, to_go)))


@inlined
def _write_worths(pos: Position, mind: Mind) -> None:
    """Write the mover's chance of winning the game after each outcome."""
    players, seat, worths, odds = pos.players, to_move(pos), mind.worths[0], mind.standings
    clear(worths)
    total = 0.0
    for other in range(players):
        to_go = pos.target_score - pos.scores[other] + 2 * (other == pos.first_out)
        for points in range(3):
            odds[3 * other + points] = _odds(min(to_go, 1000) - points)
        total += odds[3 * other]
    for first in range(players):
        lacks = pos.target_score - pos.scores[first] - 2 * (first != pos.first_out)
        for second in range(players):
            also_lacks = pos.target_score - pos.scores[second] - 1 if second != first else 1
            own = odds[3 * seat + (2 if seat == first else int(seat == second))]
            gains = odds[3 * first + 2] - odds[3 * first]
            gains += (odds[3 * second + 1] - odds[3 * second]) * (second != first)
            worth = own / (total + gains)
            if min(lacks, also_lacks) <= 0:
                worth = seat == (second if also_lacks < lacks else first)
            worths[5 * ahead_of(seat, first, players) + ahead_of(seat, second, players)] = worth


@compiled
def value_moves(pos: Position, network: Network, mind: Mind) -> int:
    """Leave the legal moves and their values in the mind, and return their number."""
    _write_worths(pos, mind)
    return _value_by_worths(pos, network, mind)


@compiled
def _value_by_worths(pos: Position, network: Network, mind: Mind) -> int:
    _note_setting(pos, network, mind)
    n = rules.legal_moves(pos, mind.moves[:])
    for i in range(n):
        _judge_move(pos, mind.moves[i], network, mind)
        learned.conclude(mind, i, mind.worths[0])
    return n


@inlined
def neural_move(pos: Position, network: Network, mind: Mind, draw: int) -> int:
    """Return the network's move. The draw settles close calls, so that play never circles."""
    _write_worths(pos, mind)
    seat, first = to_move(pos), pos.first_out
    if first != NOBODY and pos.scores[first] >= max(pos.target_score, pos.scores[seat] + 1):
        # The game is lost (D16). With nothing to play for, the seats that are left would stall.
        clear(mind.worths[0])
        mind.worths[0, 5 * ahead_of(seat, first, pos.players)] = 1
    n = _value_by_worths(pos, network, mind)
    top, total = mind.values[mind.best], 0.0
    for i in range(n):
        total += exp((mind.values[i] - top) / (_TEMPERATURE * top + 1e-12))
        mind.values[i] = total
    mind.best = 0
    while mind.values[mind.best] < total * (draw + 0.5) / learned.DRAWS:
        mind.best += 1
    return int(mind.moves[mind.best])


@compiled
def review(pos: Position, move: int, network: Network, mind: Mind) -> None:
    """Leave in the mind the features and the outlook of what a move in fact leads to."""
    _note_setting(pos, network, mind)
    _judge_move(pos, move, network, mind)


@compiled
def appraise(pos: Position, move: int, network: Network, mind: Mind, table: Floats) -> Worth:
    """Return what a move is worth to the mover, by the table of chances that ``worth`` takes."""
    review(pos, move, network, mind)
    seat, chance, points = to_move(pos), 0.0, 0.0
    for first in range(pos.players):
        for second in range(pos.players):
            outcome = 5 * ahead_of(seat, first, pos.players) + ahead_of(seat, second, pos.players)
            chance += mind.outlook[outcome] * max(table[first, second], table[first, NOBODY])
            points += mind.outlook[outcome] * (2 if seat == first else int(seat == second))
    return chance, points
