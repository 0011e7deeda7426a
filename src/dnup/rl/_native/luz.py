"""LUZ's encoding and seeded deals, on the kernel's positions."""

from typing import Protocol

import numpy as np

from dnup._kernel import luz as kernel
from dnup._kernel.bits import Ints, Records, count, lowest
from dnup._kernel.compiler import inlined, record_type
from dnup._kernel.luz import NOBODY, Position, deal_given
from dnup._kernel.luz.position import NO_BET, TRICKS, color_of, position_of, suit
from dnup.luz import Color, Play, View, new_game
from dnup.rl._fields import Observation
from dnup.rl._luz_codec import BETS, SCORE_UNIT, LuzCodec
from dnup.rl._native.shared import Draws, ahead_of, rank

DRAWS_A_CARD = 1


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


def blank(codec: LuzCodec) -> Records:
    """Return one position before its first deal."""
    return kernel.blank(codec.players)


def plan_for(codec: LuzCodec) -> Records:
    """Return one plan."""
    plans = np.zeros(1, PLAN)
    for name, start in codec.starts.items():
        plans[name] = start
    plans["values"] = codec.values
    return plans


def mover_view(pos: Position, codec: LuzCodec, seed: int) -> View:
    """Return the mover's view of this deal, replayed, for the engine to judge a move by."""
    players, plays = codec.players, pos.plays_made
    hands = [kernel.cards_in(pos, pos.hands[seat] | pos.shown[seat]) for seat in range(players)]
    opener = pos.played_seats[0] if plays else pos.leader
    state = new_game(players, seed=seed, deals=[hands], first=opener)
    for _ in range(pos.bets_made):
        state = state.apply(kernel.decode_move(pos, pos.bets[state.to_move]))
    for card, position in zip(pos.played_cards[:plays], pos.played_positions, strict=False):
        state = state.apply(Play(Color(color_of(int(card))), position))
    return state.view(state.to_move)


@inlined
def deal(pos: Position, draws: Draws, given: Ints) -> None:
    """Start the next round with the deal that the engine makes of these draws."""
    for seat in range(pos.players + 1):
        given[seat] = 0
    cards = pos.deck
    for index in range(count(pos.deck)):
        given[rank(draws, index, count(pos.deck)) // TRICKS] |= cards & -cards
        cards &= cards - 1
    deal_given(pos, given)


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
def observe(pos: Position, plan: Plan, seat: int, cells: Observation) -> None:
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
