"""Between the LUZ engine's values and the kernel's integers."""

from collections.abc import Iterable, Sequence

import numpy as np

from dnup._games.luz.cards import HIGHEST_VALUE, Card, Color
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.options import Options
from dnup._games.luz.restore import opening
from dnup._games.luz.state import State
from dnup._kernel.bits import Ints, Records
from dnup._kernel.common import GAME_OVER, NOBODY, PLAYING, ROUND_OVER
from dnup._kernel.luz.position import (
    FIRST_PLAY,
    NO_BET,
    POSITION,
    Position,
    beating,
    color_of,
    suit,
)


def _number(card: Card) -> int:
    return 12 * card.color + card.value - 1


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << _number(card) for card in cards)


def blank(players: int, rules: None = None) -> Records:
    """Return an array of one position: a game before its first deal, with ``rng`` 0."""
    slots = np.zeros(1, POSITION)
    pos = slots[0]
    pos.phase, pos.winner, pos.players = ROUND_OVER, NOBODY, players
    pos.deck = sum((1 << HIGHEST_VALUE[players]) - 1 << 12 * color for color in Color)
    return slots


def load(state: State) -> Records:
    """Return an array of one position, equal to a state but for its future deals.

    To load a view, load any sample of it, and ``resample``.
    """
    players, bets, played = state.players, state.bets, state.played
    slots = blank(players)
    pos = slots[0]
    pos.first = state.first
    hands = [_mask(hand) for hand in state.hands]
    shown = [_mask(play.card for play in played if play.seat == seat) for seat in range(players)]
    pos.hands[:players], pos.shown[:players] = hands, shown
    pos.undealt = pos.deck - sum(hands) - sum(shown)
    pos.round_number, pos.turn, pos.leader = state.round, state.to_move, state.leader
    pos.scores[:players], pos.tricks_won[:players] = state.scores, state.tricks_won
    pos.bets[:players] = [2 * bet.tricks + bet.safety if bet else NO_BET for bet in bets]
    pos.bets_made, pos.plays_made = players - bets.count(None), len(played)
    pos.played_seats[: len(played)] = [play.seat for play in played]
    pos.played_cards[: len(played)] = [_number(play.card) for play in played]
    pos.played_positions[: len(played)] = [play.position for play in played]
    pos.trick_size, pos.beaters = len(state.trick), -1
    for play in played[len(played) - len(state.trick) :]:
        pos.led = pos.led or suit(int(play.card.color))
        if pos.beaters >> _number(play.card) & 1:
            pos.beaters, pos.ahead = beating(_number(play.card)), play.seat
    pos.phase, pos.winner = (PLAYING, NOBODY) if state.winner is None else (GAME_OVER, state.winner)
    return slots


def encode_deal(pos: Position, hands: Sequence[Iterable[Card]]) -> Ints:
    """Return a whole deal in the form that ``deal_given`` takes."""
    return np.array([_mask(hand) for hand in hands], np.int64)


def cards_in(pos: Position, mask: int) -> tuple[Card, ...]:
    """Return the cards of a mask, sorted."""
    mask = int(mask)
    return tuple(Card(Color(i // 12), i % 12 + 1) for i in range(60) if mask >> i & 1)


def decode_deal(pos: Position, given: Ints) -> list[tuple[Card, ...]]:
    """Return the hands that ``encode_deal`` was given."""
    return [cards_in(pos, hand) for hand in given[: pos.players]]


def decode_move(pos: Position, move: int) -> Move:
    """Return the engine's form of a move."""
    if move < FIRST_PLAY:
        return Bet(move >> 1, bool(move & 1))
    color, position = divmod(int(move) - FIRST_PLAY, 10)
    return Play(Color(color), position)


def is_fresh(state: State) -> bool:
    """Say whether the deal has had no move yet."""
    return not any(state.bets)


def state_of(pos: Position, rules: None, is_fresh: bool) -> State:
    """Return the engine's form of a position in mid-deal, but for its future deals."""
    players, plays = int(pos.players), pos.plays_made
    hands = [cards_in(pos, pos.hands[seat] | pos.shown[seat]) for seat in range(players)]
    scores = [*map(int, pos.scores[:players])]
    state = opening(Options(int(pos.first)), int(pos.round_number), scores, 0).with_deal(hands)
    for _ in range(pos.bets_made):
        state = state.apply(decode_move(pos, pos.bets[state.to_move]))
    for card, position in zip(pos.played_cards[:plays], pos.played_positions, strict=False):
        state = state.apply(Play(Color(color_of(int(card))), position))
    return state
