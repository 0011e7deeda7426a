"""The legal moves of LUZ, and what a move does."""

from dnup._kernel.bits import Ints, count, lowest
from dnup._kernel.common import GAME_OVER, PLAYING, ROUND_OVER
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.luz.position import (
    DEALS,
    FIRST_PLAY,
    NO_BET,
    Position,
    after,
    beating,
    card_for,
    color_of,
    move_for,
    owed,
    playable,
    position_of,
    suit,
)


@compiled
def legal_moves(pos: Position, moves: Ints) -> int:
    """Write the legal moves in the engine's order, and return their number."""
    if pos.phase != PLAYING:
        return 0
    if pos.bets_made < pos.players:
        for bet in range(FIRST_PLAY):
            moves[bet] = bet
        return FIRST_PLAY
    cards = playable(pos.hands[pos.turn], pos.led)
    n = count(cards)
    for i in range(n):
        moves[i] = move_for(pos.hands[pos.turn], lowest(cards))
        cards &= cards - 1
    return n


@inlined
def deal_score(pos: Position, seat: int) -> int:
    """Return what the seat's bet wins or loses with the tricks it has (L11, L12)."""
    safety = pos.bets[seat] & 1
    surplus = -owed(pos, seat)
    made = (surplus >= 0) & (surplus <= safety)
    return pos.round_number * (10 - 5 * safety) if made else -5 * abs(surplus)


@inlined
def _best_seat(pos: Position, by_last_deal: bool) -> int:
    """Return the highest scorer; ties go round from the first player (L6, L13)."""
    best = seat = pos.first
    for _ in range(pos.players - 1):
        seat = after(pos, seat)
        lead = pos.scores[seat] - pos.scores[best]
        if lead == 0 and by_last_deal:
            lead = deal_score(pos, seat) - deal_score(pos, best)
        if lead > 0:
            best = seat
    return best


@inlined
def _end_deal(pos: Position) -> None:
    for seat in range(pos.players):
        pos.scores[seat] += deal_score(pos, seat)
    pos.phase = ROUND_OVER
    if pos.round_number == DEALS:
        pos.phase = GAME_OVER
        pos.winner = _best_seat(pos, True)


@inlined
def place_bet(pos: Position, bet: int) -> None:
    """Make the mover's bet (L5)."""
    pos.bets[pos.turn] = bet
    pos.bets_made += 1
    pos.turn = after(pos, pos.turn)


@inlined
def play_card(pos: Position, card: int) -> None:
    """Play one of the mover's cards, and settle the trick if it is the last (L7)."""
    seat = pos.turn
    pos.played_seats[pos.plays_made] = seat
    pos.played_cards[pos.plays_made] = card
    pos.played_positions[pos.plays_made] = position_of(pos.hands[seat], card)
    pos.plays_made += 1
    pos.hands[seat] ^= 1 << card
    pos.shown[seat] |= 1 << card

    heads = -(pos.beaters >> card & 1)  # All ones or none: a branch would be a guess.
    pos.beaters ^= (pos.beaters ^ beating(card)) & heads
    pos.ahead ^= (pos.ahead ^ seat) & heads
    pos.led = pos.led if pos.led else suit(color_of(card))
    pos.trick_size += 1
    if pos.trick_size < pos.players:
        pos.turn = after(pos, seat)
        return
    pos.tricks_won[pos.ahead] += 1
    pos.leader = pos.ahead
    pos.trick_size = pos.led = 0
    pos.beaters = -1
    if pos.hands[seat]:
        pos.turn = pos.leader
    else:
        _end_deal(pos)


@compiled
def apply(pos: Position, move: int) -> None:
    """Make a legal move. If it leaves ``phase`` at ``ROUND_OVER``, deal next."""
    if move < FIRST_PLAY:
        place_bet(pos, move)
    else:
        play_card(pos, card_for(pos.hands[pos.turn], move))


@inlined
def open_round(pos: Position) -> None:
    """Pass the first-player card on, and give the turn to the first bettor (L4, L6)."""
    if pos.round_number:
        pos.first = after(pos, pos.first)
    pos.round_number += 1
    pos.undealt = pos.deck
    for seat in range(pos.players):
        pos.undealt ^= pos.hands[seat]
        pos.shown[seat] = pos.tricks_won[seat] = 0
        pos.bets[seat] = NO_BET
    by_score = pos.players == 3 and pos.round_number == DEALS
    pos.turn = pos.leader = _best_seat(pos, False) if by_score else pos.first
    pos.bets_made = pos.plays_made = pos.trick_size = pos.led = 0
    pos.beaters = -1
    pos.phase = PLAYING
