"""LUZ's positions and moves, to and from the engine's values and the encoding's arrays."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Protocol

import numpy as np

from dnup._encoding.fields import Observation
from dnup._encoding.luz import BETS, SCORE_UNIT, LuzCodec
from dnup._games.luz.cards import (
    DEFAULT_RULES,
    HAND_SIZE,
    HIGHEST_VALUE,
    Card,
    Color,
    Options,
    Rules,
)
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.restore import opening
from dnup._games.luz.state import State
from dnup._kernel import common
from dnup._kernel.common import ILLEGAL, NOBODY, Ints, Records, ahead_of
from dnup._kernel.compiler import count, inlined, lowest, record_type
from dnup._kernel.luz import rules
from dnup._kernel.luz.rules import FIRST_PLAY, NO_BET, Position, color_of, suit


def _number(card: Card) -> int:
    return 12 * card.color + card.value - 1


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << _number(card) for card in cards)


def blank(players: int, options: Rules | None = None) -> Records:
    """Return an array of one position: a game before its first deal, with ``rng`` 0."""
    slots = np.zeros(1, rules.POSITION)
    pos = slots[0]
    pos.phase, pos.winner, pos.players = common.ROUND_OVER, NOBODY, players
    options = options or DEFAULT_RULES
    highest, trump = options.highest_for(players), options.trump
    pos.deck = sum((1 << highest) - 1 << 12 * color for color in Color)
    pos.rounds, pos.penalty, pos.hand_size = options.rounds, options.penalty, options.hand_size
    pos.trumps, pos.highest = suit(trump) if trump else 0, options.highest or 0
    has_usual_cards = (pos.hand_size, highest) == (HAND_SIZE, HIGHEST_VALUE[players])
    pos.is_usual = has_usual_cards and trump is not None
    return slots


def load(state: State) -> Records:
    """Return an array of one position, equal to a state but for its future deals.

    To load a view, load any sample of it, and ``resample``.
    """
    players, bets, played = state.players, state.bets, state.played
    slots = blank(players, state.rules)
    pos = slots[0]
    common.load_standing(pos, state)
    hands = [_mask(hand) for hand in state.hands]
    shown = [_mask(play.card for play in played if play.seat == seat) for seat in range(players)]
    pos.hands[:players], pos.shown[:players] = hands, shown
    pos.undealt = pos.deck - sum(hands) - sum(shown)
    pos.first, pos.turn, pos.leader = state.first, state.to_move, state.leader
    pos.tricks_won[:players] = state.tricks_won
    pos.bets[:players] = [2 * bet.tricks + bet.safety if bet else NO_BET for bet in bets]
    pos.bets_made, pos.plays_made = players - bets.count(None), len(played)
    pos.played_seats[: len(played)] = [play.seat for play in played]
    pos.played_cards[: len(played)] = [_number(play.card) for play in played]
    pos.played_positions[: len(played)] = [play.position for play in played]
    pos.trick_size, pos.beaters = len(state.trick), -1
    for play in played[len(played) - len(state.trick) :]:
        pos.led = pos.led or suit(int(play.card.color))
        if pos.beaters >> _number(play.card) & 1:
            pos.beaters, pos.ahead = rules.beating(pos, _number(play.card)), play.seat
    return slots


def encode_deal(pos: Position, hands: Sequence[Iterable[Card]]) -> Ints:
    """Return a whole deal in the form that ``deal_given`` takes."""
    return np.array([_mask(hand) for hand in hands], np.int64)


def cards_in(pos: Position, mask: int) -> tuple[Card, ...]:
    """Return the cards of a mask, sorted."""
    mask = int(mask)
    return tuple(Card(Color(i // 12), i % 12 + 1) for i in range(60) if mask >> i & 1)


def decode_move(pos: Position, move: int) -> Move:
    """Return the engine's form of a move."""
    if move < FIRST_PLAY:
        return Bet(move >> 1, bool(move & 1))
    color, position = divmod(int(move) - FIRST_PLAY, 10)
    return Play(Color(color), position)


def state_of(pos: Position, options: Rules | None) -> State:
    """Return the engine's form of a position in mid-deal, but for its future deals."""
    players, plays = int(pos.players), pos.plays_made
    hands = [cards_in(pos, pos.hands[seat] | pos.shown[seat]) for seat in range(players)]
    scores = [*map(int, pos.scores[:players])]
    chosen = Options(int(pos.first), options or DEFAULT_RULES)
    state = opening(chosen, int(pos.round_number), scores, 0).with_deal(hands)
    for _ in range(pos.bets_made):
        state = state.apply(decode_move(pos, pos.bets[state.to_move]))
    for card, position in zip(pos.played_cards[:plays], pos.played_positions, strict=False):
        state = state.apply(Play(Color(color_of(int(card))), position))
    return state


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


_PLAN = record_type(Plan)


def plan_for(codec: LuzCodec) -> Records:
    """Return one plan."""
    plans = np.zeros(1, _PLAN)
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
    return action if rules.is_legal(pos, action) else ILLEGAL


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
        cells[_cell(plan, plan.held_below, lowest(cards))] = rules.position_of(hand, lowest(cards))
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
