"""LUZ's positions and moves, to and from the engine's values and the encoding's arrays."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated, Protocol

import numpy as np

from dnup._encoding.fields import Mask, Observation
from dnup._encoding.luz import BETS, SCORE_UNIT, LuzCodec
from dnup._games.luz.cards import DEFAULT_RULES, Card, Color, Options, Rules
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.reports import Played
from dnup._games.luz.restore import Arrangement, integers, position
from dnup._games.luz.state import State, View
from dnup._kernel import common
from dnup._kernel.chance import mixed
from dnup._kernel.common import ILLEGAL, NOBODY, Ints, Records, ahead_of
from dnup._kernel.compiler import compiled, count, inlined, lowest, record_type
from dnup._kernel.luz import rules
from dnup._kernel.luz.rules import FIRST_PLAY, NO_BET, Position, color_of, suit

_CARDS = [Card(color, value) for color in Color for value in range(1, 13)]


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << 12 * card.color + card.value - 1 for card in cards)


@lru_cache(maxsize=64)
def _blank(players: int, options: Rules) -> bytes:
    slots = common.blank_of(rules.POSITION, players, options)
    pos, trump = slots[0], options.trump
    pos.deck = _mask(options.deck_for(players))
    pos.rounds, pos.penalty, pos.hand_size = options.rounds, options.penalty, options.hand_size
    pos.trumps, pos.highest = suit(trump) if trump else 0, options.highest or 0
    has_usual_deck = options.highest_for(players) == DEFAULT_RULES.highest_for(players)
    pos.is_usual = has_usual_deck and pos.hand_size == DEFAULT_RULES.hand_size and trump is not None
    return slots.tobytes()


def blank(players: int, options: Rules | None = None) -> Records:
    """Return an array of one position: a game before its first deal, with ``rng`` 0."""
    return np.frombuffer(bytearray(_blank(players, options or DEFAULT_RULES)), rules.POSITION)


def rules_of(pos: Position) -> Rules:
    """Return the options that ``blank`` was given."""
    trump = cards_in(pos, pos.trumps)[0].color if pos.trumps else None
    return Rules(pos.rounds, trump, pos.penalty, pos.hand_size, pos.highest or None)


@inlined
def _held_below(pos: Position, card: int) -> int:
    """Return how many lower cards of its colour the seat that played a card still holds (L15)."""
    held, player, lower = 0, NOBODY, suit(color_of(card)) & (1 << card) - 1
    for play in range(pos.plays_made):
        if pos.played_cards[play] == card:
            held, player = pos.played_positions[play] + 0, pos.played_seats[play] + 0
        elif pos.played_seats[play] == player:
            held -= lower >> pos.played_cards[play] & 1
    return held


@inlined
def _fill_hand(pos: Position, seat: int, shape: int) -> None:
    """Give a viewer the lowest unseen cards that fit its shape and its plays."""
    rest = pos.undealt
    while rest:
        gap = rules.first_gap(pos, seat, rest)
        rest ^= gap
        color = color_of(lowest(gap))
        pins = pos.shown[seat] & suit(color) & -1 << lowest(gap)
        held = _held_below(pos, lowest(pins)) if pins else shape >> 4 * color & 15
        wanted = held - count(pos.hands[seat] & suit(color))
        pos.hands[seat] |= gap ^ common.without_lowest(gap, wanted)
    pos.undealt ^= pos.hands[seat]


@compiled
def _read(slots: Records, numbers: Sequence[int], plays: bytes) -> None:
    """Fill a blank from the engine's ``integers``."""
    pos = slots[0]
    at, players = common.read_standing(pos, numbers), pos.players
    pos.turn, pos.first, pos.undealt = numbers[at], numbers[at + 1], pos.deck ^ numbers[at + 2]
    for seat in range(players):
        own = at + 4 + seat
        pos.hands[seat], pos.tricks_won[seat] = numbers[own], numbers[own + players]
        pos.bets[seat] = numbers[own + 2 * players]
        pos.bets_made += pos.bets[seat] != NO_BET
        pos.undealt ^= pos.hands[seat]
    pos.beaters = -1
    for play in range(0, len(plays), 4):
        card = 12 * plays[play + 1] + plays[play + 2] - 1
        rules.show(pos, plays[play] + 0, card, plays[play + 3] + 0)
        pos.undealt ^= 1 << card
        if pos.trick_size == players:
            pos.trick_size, pos.led, pos.beaters = 0, 0, -1
    leader = (pos.turn - pos.trick_size - pos.bets_made) % players
    pos.leader = leader if pos.phase == common.PLAYING else pos.ahead
    if numbers[0] != NOBODY:
        _fill_hand(pos, numbers[0], numbers[at + 3])


def load(seen: State | View) -> Records:
    """Return an array of one position: a state but for its future deals, or a view to resample."""
    options, players, numbers, plays = integers(seen)
    slots = blank(players, options)
    _read(slots, array("q", numbers), plays)
    return slots


@inlined
def hand(pos: Position, seat: int, out: Ints) -> int:
    """Write a seat's cards in rising order, as ``100 * color + value``, and return their number."""
    cards = pos.hands[seat]
    for n in range(count(cards)):
        color = color_of(lowest(cards))
        out[n] = 100 * color + lowest(cards) - 12 * color + 1
        cards &= cards - 1
    return count(pos.hands[seat])


@compiled
def key(pos: Position) -> int:
    """Return a hash of a position. Who played which cards counts, and their order does not."""
    total = mixed(mixed(common.key_of_standing(pos), pos.turn << 3 | pos.first), pos.undealt)
    for seat in range(pos.players):
        total = mixed(mixed(total, pos.hands[seat]), pos.shown[seat])
        total = mixed(total, pos.tricks_won[seat] << 5 | pos.bets[seat] + 1)
    for play in range(pos.plays_made - pos.trick_size, pos.plays_made):
        total = mixed(total, pos.played_cards[play])
    return np.int64(total)  # type: ignore[return-value]


def encode_deal(pos: Position, hands: Sequence[Iterable[Card]]) -> Ints:
    """Return a whole deal in the form that ``deal_given`` takes."""
    return np.array([_mask(hand) for hand in hands], np.int64)


def cards_in(pos: Position, mask: int) -> tuple[Card, ...]:
    """Return the cards of a mask, sorted."""
    mask = int(mask)
    return tuple([card for i, card in enumerate(_CARDS) if mask >> i & 1])


def decode_move(pos: Position, move: int) -> Move:
    """Return the engine's form of a move."""
    if move < FIRST_PLAY:
        return Bet(move >> 1, bool(move & 1))
    color, at = divmod(int(move) - FIRST_PLAY, 10)
    return Play(Color(color), at)


def state_of(pos: Position, options: Rules | None) -> State:
    """Return the engine's form of a position that awaits no deal, but for its future deals."""
    seats, plays, bets = pos.players, pos.plays_made, map(int, pos.bets[: pos.players])
    log = zip(pos.played_seats, pos.played_cards, pos.played_positions[:plays], strict=False)
    layout = Arrangement(
        options=Options(int(pos.first), options or DEFAULT_RULES),
        round=int(pos.round_number),
        scores=[*map(int, pos.scores[:seats])],
        bets=[None if bet == NO_BET else Bet(bet >> 1, bool(bet & 1)) for bet in bets],
        played=[Played(seat=int(by), card=_CARDS[card], position=int(at)) for by, card, at in log],
        tricks_won=[*map(int, pos.tricks_won[:seats])],
        leader=int(pos.leader),
        played_before=cards_in(pos, pos.deck - pos.undealt - sum(pos.hands) - sum(pos.shown)),
    )
    return position(layout, [cards_in(pos, hand) for hand in pos.hands[:seats]])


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
def _mark(plan: Plan, cards: int, start: int, cells: Observation | Mask) -> None:
    while cards:
        cells[_cell(plan, start, lowest(cards))] = 1
        cards &= cards - 1


@inlined
def write_hand(pos: Position, plan: Plan, seat: int, cells: Mask) -> None:
    """Write a seat's copies of each of the encoding's cards into an array of zeros."""
    _mark(plan, pos.hands[seat], 0, cells)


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
