"""LUZ's encoding, on the kernel's positions."""

from typing import Protocol

import numpy as np

from dnup._encoding.fields import Observation
from dnup._encoding.luz import BETS, SCORE_UNIT, LuzCodec
from dnup._kernel.bits import Records, count, lowest
from dnup._kernel.common import NOBODY, ahead_of
from dnup._kernel.compiler import inlined, record_type
from dnup._kernel.luz.position import NO_BET, Position, color_of, position_of, suit


class Plan(Protocol):
    """Where an encoding puts things."""

    colors: int
    unseen: int
    held_below: int
    others: int
    played: int
    trick: int
    led: int
    bets: int
    safety: int
    tricks_won: int
    scores: int
    round: int
    first: int
    leader: int
    turn: int
    winner: int

    values: int


PLAN = record_type(Plan)


def plan_for(codec: LuzCodec) -> Records:
    """Return one plan."""
    plans = np.zeros(1, PLAN)
    for name, start in codec.starts.items():
        plans[name] = start
    plans["values"] = codec.values
    return plans


@inlined
def action_of(pos: Position, plan: Plan, move: int) -> int:
    """Return the action of a move. The kernel numbers moves as the encoding does."""
    return move


@inlined
def _index(plan: Plan, card: int) -> int:
    return card - color_of(card) * (12 - plan.values)


@inlined
def _mark(plan: Plan, cards: int, start: int, cells: Observation) -> None:
    while cards:
        cells[start + _index(plan, lowest(cards))] = 1
        cards &= cards - 1


@inlined
def write_observation(pos: Position, plan: Plan, seat: int, cells: Observation) -> None:
    """Write what a seat may know into an array of zeros."""
    hand, deck = pos.hands[seat], count(pos.deck)
    for color in range(5):
        cells[plan.colors + color] = count(hand & suit(color))
    _mark(plan, hand | pos.undealt, plan.unseen, cells)
    cards = pos.shown[seat]
    while cards:
        cells[plan.held_below + _index(plan, lowest(cards))] = position_of(hand, lowest(cards))
        cards &= cards - 1

    for play in range(pos.plays_made - pos.trick_size, pos.plays_made):
        cells[plan.trick + _index(plan, pos.played_cards[play] + 0)] = 1
    if pos.led:
        cells[plan.led + color_of(lowest(pos.led))] = 1

    for other in range(pos.players):
        ahead = ahead_of(seat, other, pos.players)
        if ahead:
            _mark(plan, pos.hands[other], plan.others + (ahead - 1) * deck, cells)
        _mark(plan, pos.shown[other], plan.played + ahead * deck, cells)
        if pos.bets[other] != NO_BET:
            cells[plan.bets + ahead * BETS + (pos.bets[other] >> 1)] = 1
            cells[plan.safety + ahead] = pos.bets[other] & 1
        cells[plan.tricks_won + ahead] = pos.tricks_won[other]
        cells[plan.scores + ahead] = pos.scores[other] / SCORE_UNIT

    cells[plan.round + pos.round_number - 1] = 1
    cells[plan.first + ahead_of(seat, pos.first, pos.players)] = 1
    cells[plan.leader + ahead_of(seat, pos.leader, pos.players)] = 1
    cells[plan.turn + ahead_of(seat, pos.turn, pos.players)] = 1
    if pos.winner != NOBODY:
        cells[plan.winner + ahead_of(seat, pos.winner, pos.players)] = 1
