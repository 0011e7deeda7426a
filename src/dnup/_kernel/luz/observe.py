"""LUZ's encoding, on the kernel's positions."""

from typing import Annotated, Protocol

import numpy as np

from dnup._encoding.fields import Observation
from dnup._encoding.luz import BETS, SCORE_UNIT, LuzCodec
from dnup._kernel.bits import Records, count, lowest
from dnup._kernel.common import ILLEGAL, NOBODY, ahead_of
from dnup._kernel.compiler import inlined, record_type
from dnup._kernel.luz.position import (
    FIRST_PLAY,
    NO_BET,
    Position,
    color_of,
    playable,
    position_of,
    suit,
)

#: A mover does not know its own cards, and so not what it will see once it has played one.
HAS_AFTERSTATES = False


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

    index_of: Annotated[list[int], np.uint8, 60]  # by card, its place among the encoding's


PLAN = record_type(Plan)


def plan_for(codec: LuzCodec) -> Records:
    """Return one plan."""
    plans = np.zeros(1, PLAN)
    for name, start in codec.starts.items():
        plans[name] = start
    plans["index_of"] = [card // 12 * codec.values + card % 12 for card in range(60)]
    return plans


@inlined
def action_of(pos: Position, plan: Plan, move: int) -> int:
    """Return the action of a move. The kernel numbers moves as the encoding does."""
    return move


@inlined
def move_of(pos: Position, plan: Plan, action: int) -> int:
    """Return the legal move that an action means, or ``ILLEGAL``."""
    if pos.bets_made < pos.players:
        return action if action < FIRST_PLAY else ILLEGAL
    if action < FIRST_PLAY:
        return ILLEGAL
    color, position = divmod(action - FIRST_PLAY, 10)
    held = count(playable(pos.hands[pos.turn], pos.led) & suit(color))
    return action if position < held else ILLEGAL


@inlined
def _cell(plan: Plan, start: int, card: int) -> np.uint64:
    return np.uint64(start + plan.index_of[card])  # Unsigned, it needs no test for a negative.


@inlined
def _mark(plan: Plan, cards: int, start: int, cells: Observation) -> None:
    while cards:
        cells[_cell(plan, start, lowest(cards))] = 1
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
        cells[_cell(plan, plan.held_below, lowest(cards))] = position_of(hand, lowest(cards))
        cards &= cards - 1

    for play in range(pos.plays_made - pos.trick_size, pos.plays_made):
        cells[_cell(plan, plan.trick, pos.played_cards[play] + 0)] = 1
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
