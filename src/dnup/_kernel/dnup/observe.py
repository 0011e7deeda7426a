"""dnup's encoding, on the kernel's positions."""

from itertools import groupby
from typing import Annotated, Protocol

import numpy as np

from dnup._encoding.dnup import TEN, DnupCodec
from dnup._encoding.fields import Observation
from dnup._games.dnup.options import MOST_CARDS, MOST_PLAYS
from dnup._kernel.bits import Records, count, lowest
from dnup._kernel.common import NOBODY, ahead_of
from dnup._kernel.compiler import inlined, record_type
from dnup._kernel.dnup.position import ADD, PLAY, TAKE, Position, down, up


class Plan(Protocol):
    """Where an encoding puts things. A *side* is ``2 * card``, plus 1 if the card is flipped."""

    hand: int
    hand_ups: int
    hand_downs: int
    set_values: int
    set_downs: int
    set_sizes: int
    to_beat: int
    known: int
    discards: int
    hand_sizes: int
    out: int
    scores: int
    turn: int
    starter: int
    winner: int

    faces: int
    first_add: int
    first_take: int
    rotate: int
    top_score: int
    face_of: Annotated[list[int], np.int64, 2 * MOST_CARDS]  # by side
    kind_of: Annotated[list[int], np.int64, MOST_CARDS]
    # A Play's code is the first code of its value plus the weights of its cards' sides.
    weights: Annotated[list[int], np.int64, 2 * MOST_CARDS]
    first_codes: Annotated[list[int], np.int64, TEN + 1]
    plays: Annotated[list[int], np.int16, MOST_PLAYS + TEN]  # by code, the action


PLAN = record_type(Plan)


def plan_for(codec: DnupCodec) -> Records:
    """Return one plan."""
    plans = np.zeros(1, PLAN)
    plan = plans[0]
    for name, start in codec.starts.items():
        plan[name] = start
    targets = (codec.players - 1) * codec.zones
    plan.faces, plan.first_add = len(codec.cards), len(codec.plays)
    plan.first_take = plan.first_add + targets * plan.faces
    plan.rotate = plan.first_take + targets
    plan.top_score = codec.score_range[1]

    weights, codes = {}, 0
    for value, cards in groupby(codec.cards, lambda card: card.up):
        plan.first_codes[value], weight = codes, 1
        for card in cards:
            weights[card] = weight
            weight *= codec.copies[card] + 1
        codes += weight
    for action, play in enumerate(codec.plays):
        code = plan.first_codes[play.cards[0].up] + sum(weights[card] for card in play.cards)
        plan.plays[code] = action
    for number, card in enumerate(codec.deck):
        plan.kind_of[number] = codec.kinds.index(card)
        for side, face in enumerate((card, card.rotated()), 2 * number):
            plan.face_of[side], plan.weights[side] = codec.cards.index(face), weights[face]
    return plans


@inlined
def _side(pos: Position, card: int) -> int:
    return 2 * card + (pos.flipped >> card & 1)


@inlined
def _place(pos: Position, seat: int, slot: int) -> int:
    """Return a slot's number as a seat counts them, its own first."""
    return ahead_of(seat << pos.zone_bits, slot, pos.slots)


@inlined
def action_of(pos: Position, plan: Plan, move: int) -> int:
    """Return the action of one of the mover's moves."""
    kind, detail = move & 3, move >> 2
    if kind == PLAY:
        code = plan.first_codes[up(pos, lowest(detail))]
        while detail:
            code += plan.weights[_side(pos, lowest(detail))]
            detail &= detail - 1
        return plan.plays[code] + 0
    target = _place(pos, pos.turn >> pos.zone_bits, detail & 7) - (1 << pos.zone_bits)
    if kind == ADD:
        return plan.first_add + target * plan.faces + plan.face_of[_side(pos, detail >> 3)]
    return plan.first_take + target if kind == TAKE else plan.rotate


@inlined
def write_observation(pos: Position, plan: Plan, seat: int, cells: Observation) -> None:
    """Write what a seat may know into an array of zeros."""
    cards = pos.hands[seat]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        cells[plan.hand + plan.face_of[_side(pos, card)]] += 1
        cells[plan.hand_ups + up(pos, card) - 1] += 1
        cells[plan.hand_downs + down(pos, card) - 1] += 1

    for slot in range(pos.slots):
        cards, place = pos.sets[slot], _place(pos, seat, slot)
        if cards:
            cells[plan.set_values + place * TEN + pos.set_values[slot] - 1] = 1
            cells[plan.set_sizes + place] = count(cards)
            cells[plan.to_beat + count(cards) - 1] = pos.set_values[slot] / TEN
        while cards:
            cells[plan.set_downs + place * TEN + down(pos, lowest(cards)) - 1] += 1
            cards &= cards - 1

    cards = pos.discards
    while cards:
        cells[plan.discards + plan.kind_of[lowest(cards)]] += 1
        cards &= cards - 1

    dealt = count(pos.deck) // pos.players
    for other in range(pos.players):
        ahead, size = ahead_of(seat, other, pos.players), count(pos.hands[other])
        cells[plan.hand_sizes + ahead] = size / dealt
        cells[plan.out + ahead] = size == 0
        cells[plan.scores + ahead] = min(pos.scores[other], plan.top_score) / pos.target_score
        cards = pos.hands[other] & pos.known
        while cards:
            cells[plan.known + ahead * plan.faces + plan.face_of[_side(pos, lowest(cards))]] += 1
            cards &= cards - 1

    cells[plan.turn + _place(pos, seat, pos.turn)] = 1
    if pos.starter != NOBODY:
        cells[plan.starter + ahead_of(seat, pos.starter, pos.players)] = 1
    if pos.winner != NOBODY:
        cells[plan.winner + ahead_of(seat, pos.winner, pos.players)] = 1
