"""The rules of LUZ on bit masks: a position, its legal moves, what they do, and chance.

A card is ``12 * color + value - 1``. A bet is the move ``2 * tricks + safety``, and a play is
``FIRST_PLAY + 10 * color + position``.
"""

from typing import Annotated, Protocol

import numpy as np

from dnup._kernel import common
from dnup._kernel.chance import Draws, below, rank, room_for, scattered, share_of
from dnup._kernel.common import GAME_OVER, PLAYING, ROUND_OVER, BySeat, Ints, nth
from dnup._kernel.compiler import compiled, count, inlined, lowest, position_type

NO_BET, FIRST_PLAY = -1, 22


class Position(common.AnyPosition, Protocol):
    """The fields of a position's record."""

    turn: int  # the seat to act; once the deal is over, the one that acted last
    first: int  # who holds the first-player card
    leader: int
    bets_made: int
    plays_made: int  # in this deal
    trick_size: int  # the trick is the last so many plays
    led: int  # all cards of the colour led, or 0
    beaters: int  # all cards that would head the trick
    ahead: int  # the seat that heads it
    undealt: int
    shown: BySeat  # the cards that each has played
    bets: BySeat  # as moves, or NO_BET
    tricks_won: BySeat
    played_seats: Annotated[list[int], np.int8, 56]  # this deal's plays, in order
    played_cards: Annotated[list[int], np.int8, 56]
    played_positions: Annotated[list[int], np.int8, 56]

    # The options.
    rounds: int
    trumps: int  # all cards of the trump colour, or 0
    penalty: int
    hand_size: int
    highest: int  # or 0, if the players decide it
    is_usual: int  # whether the cards and the trump are as in the game that was learned

    # Only playouts use these.
    guesses: BySeat
    styles: Annotated[list[int], np.int8, 8]
    beliefs: Annotated[list[int], np.int16, 16]  # by seat, two cuts of 1024 into its styles


POSITION = position_type(Position)


@inlined
def to_move(pos: Position) -> int:
    return pos.turn & 7  # The mask spares each index a test for a negative.


@inlined
def after(pos: Position, seat: int) -> int:
    """Return the next seat in turn order."""
    return seat + 1 if seat + 1 < pos.players else 0


@inlined
def color_of(card: int) -> int:
    """Return ``card // 12``, without a division."""
    return card * 43 >> 9


@inlined
def suit(color: int) -> int:
    """Return all cards of a colour."""
    return 0xFFF << 12 * color


@inlined
def beating(pos: Position, card: int) -> int:
    """Return the cards that beat one which heads a trick (L10)."""
    same = suit(color_of(card))
    return same & -2 << card | pos.trumps & ~same


@inlined
def playable(hand: int, led: int) -> int:
    """Return the cards of a hand that may be played (L9)."""
    return hand & led if hand & led else hand


@inlined
def position_of(hand: int, card: int) -> int:
    """Return how many lower cards of its colour a hand holds (L8)."""
    return count(hand & suit(color_of(card)) & (1 << card) - 1)


@inlined
def move_for(hand: int, card: int) -> int:
    """Return the move that plays a card of a hand."""
    return FIRST_PLAY + 10 * color_of(card) + position_of(hand, card)


@inlined
def place_of(move: int) -> tuple[int, int]:
    """Return a play's colour and position, without a division."""
    color = (move - FIRST_PLAY) * 26 >> 8
    return color, move - FIRST_PLAY - 10 * color


@inlined
def card_for(hand: int, move: int) -> int:
    """Return the card of a hand that a move plays."""
    color, position = place_of(move)
    return nth(hand & suit(color), position)


@inlined
def role_of(pos: Position, card: int) -> int:
    """Return 0 if the mover would lead a card, 1 if follow suit, 2 if ruff and 3 if discard."""
    same = suit(color_of(card))
    return 0 if not pos.led else 1 if same == pos.led else 3 - int(same == pos.trumps)


@inlined
def first_gap(pos: Position, seat: int, unseen: int) -> int:
    """Return the lowest run of unseen cards that the seat cannot tell apart (L15).

    A run ends with its colour, or at a card that the seat has played. The seat
    knows how many of each run it holds, and no more.
    """
    card = lowest(unseen)
    pins = pos.shown[seat] & -1 << card
    return unseen & suit(color_of(card)) & (pins & -pins) - 1


@inlined
def seen_by(pos: Position, seat: int) -> int:
    """Return the cards in the other seats' hands."""
    cards = 0
    for other in range(pos.players):
        cards |= pos.hands[other]
    return cards ^ pos.hands[seat]


@inlined
def sees(pos: Position, viewer: int, seat: int) -> bool:
    """Say whether a viewer knows all of a seat's hand (L3)."""
    return seat != viewer or not pos.hands[seat]


@inlined
def owed(pos: Position, seat: int) -> int:
    """Return how many more tricks a seat has bet than won."""
    return (pos.bets[seat] >> 1) - pos.tricks_won[seat]


@inlined
def bet_count(pos: Position) -> int:
    """Return how many bets there are to choose from (L5)."""
    return 2 * pos.hand_size + 2


@compiled
def legal_moves(pos: Position, moves: Ints) -> int:
    """Write the legal moves in the engine's order, and return their number."""
    if pos.phase != PLAYING:
        return 0
    if pos.bets_made < pos.players:
        for bet in range(bet_count(pos)):
            moves[bet] = bet
        return bet_count(pos)
    n, cards = 0, playable(pos.hands[to_move(pos)], pos.led)
    for color in range(5):
        held = count(cards & suit(color))
        for position in range(4):  # A fixed count needs no branch, and is nearly always enough.
            moves[np.uint64(n + position)] = FIRST_PLAY + 10 * color + position
        for position in range(4, held):
            moves[n + position] = FIRST_PLAY + 10 * color + position
        n += held
    return n


@inlined
def is_legal(pos: Position, move: int) -> bool:
    """Say whether any integer is a legal move, in a deal that is being played."""
    if pos.bets_made < pos.players:
        return 0 <= move < bet_count(pos)
    if not FIRST_PLAY <= move < FIRST_PLAY + 50:
        return False
    color, position = place_of(move)
    return position < count(playable(pos.hands[to_move(pos)], pos.led) & suit(color))


@inlined
def deal_score(pos: Position, seat: int) -> int:
    """Return what the seat's bet wins or loses with the tricks it has (L11, L12)."""
    safety = pos.bets[seat] & 1
    surplus = -owed(pos, seat)
    made = (surplus >= 0) & (surplus <= safety)
    return pos.round_number * (10 - 5 * safety) if made else -pos.penalty * abs(surplus)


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
    if pos.round_number == pos.rounds:
        pos.phase = GAME_OVER
        pos.winner = _best_seat(pos, True)


@inlined
def show(pos: Position, seat: int, card: int, position: int) -> None:
    """Add a card to the trick and to the deal's plays."""
    play = pos.plays_made & 63
    pos.played_seats[play] = seat
    pos.played_cards[play] = card
    pos.played_positions[play] = position
    pos.plays_made = play + 1
    pos.shown[seat] |= 1 << card
    heads = -(pos.beaters >> card & 1)  # All ones or none: a branch would be a guess.
    pos.beaters ^= (pos.beaters ^ beating(pos, card)) & heads
    pos.ahead ^= (pos.ahead ^ seat) & heads
    pos.led = pos.led if pos.led else suit(color_of(card))
    pos.trick_size += 1


@inlined
def _play_card(pos: Position, move: int) -> None:
    """Play one of the mover's cards, and settle the trick if it is the last (L7)."""
    seat = to_move(pos)
    card = card_for(pos.hands[seat], move)
    show(pos, seat, card, place_of(move)[1])
    pos.hands[seat] ^= 1 << card
    if pos.trick_size < pos.players:
        pos.turn = after(pos, seat)
        return
    pos.tricks_won[pos.ahead & 7] += 1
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
    if move < FIRST_PLAY:  # L5
        pos.bets[to_move(pos)] = move
        pos.bets_made += 1
        pos.turn = after(pos, pos.turn)
    else:
        _play_card(pos, move)


@inlined
def _open_round(pos: Position) -> None:
    """Pass the first-player card on, and give the turn to the first bettor (L4, L6)."""
    if pos.round_number:
        pos.first = after(pos, pos.first)
    pos.round_number += 1
    pos.undealt = pos.deck
    for seat in range(pos.players):
        pos.undealt ^= pos.hands[seat]
        pos.shown[seat] = pos.tricks_won[seat] = 0
        pos.bets[seat] = NO_BET
    by_score = pos.players == 3 and pos.round_number == pos.rounds
    pos.turn = pos.leader = _best_seat(pos, False) if by_score else pos.first
    pos.bets_made = pos.plays_made = pos.trick_size = pos.led = 0
    pos.beaters = -1
    pos.phase = PLAYING


@compiled
def deal(pos: Position) -> None:
    """Start the next deal with cards from the position's own generator (L2)."""
    room = room_for(pos.players, count(pos.deck) - pos.players * pos.hand_size)
    for seat in range(pos.players):
        room += room_for(seat, pos.hand_size)
    masks = scattered(pos, pos.deck, room)
    for seat in range(pos.players):
        pos.hands[seat] = share_of(seat, pos.deck, masks)
    _open_round(pos)


@compiled
def deal_given(pos: Position, given: Ints) -> None:
    """Start the next deal with a mask for each seat."""
    for seat in range(pos.players):
        pos.hands[seat] = given[seat]
    _open_round(pos)


#: How many of the engine's random numbers a deal takes for each card of the deck.
DRAWS_A_CARD = 1


@inlined
def write_deal(pos: Position, draws: Draws, given: Ints) -> None:
    """Write the deal that the engine makes of these draws into zeros, for ``deal_given``."""
    cards = pos.deck
    for index in range(count(pos.deck)):
        seat = rank(draws, index, count(pos.deck)) // pos.hand_size
        given[min(seat, pos.players)] |= cards & -cards
        cards &= cards - 1


@compiled
def resample(pos: Position, viewer: int) -> None:
    """Shuffle all that a seat cannot know, leaving its view as it is (L15)."""
    hand = 0
    unseen = rest = pos.hands[viewer] | pos.undealt
    while rest:
        gap = first_gap(pos, viewer, rest)
        rest ^= gap
        wanted = count(pos.hands[viewer] & gap)
        while gap:
            taken = int(below(pos, count(gap)) < wanted)
            hand |= gap & -gap & -taken
            wanted -= taken
            gap &= gap - 1
    pos.hands[viewer] = hand
    pos.undealt = unseen ^ hand


@inlined
def random_card(pos: Position) -> int:
    """Return one of the cards that the mover may play."""
    cards = playable(pos.hands[to_move(pos)], pos.led)
    return nth(cards, below(pos, count(cards)))


@inlined
def random_move(pos: Position) -> int:
    """Return a legal move, each as likely as any other."""
    if pos.bets_made < pos.players:
        return below(pos, bet_count(pos))
    cards = playable(pos.hands[to_move(pos)], pos.led)
    index = below(pos, count(cards))
    move = FIRST_PLAY + index
    for color in range(4):  # Each colour that is passed leaves some of its ten numbers unused.
        is_passed = index >= count(cards & (1 << 12 * color + 12) - 1)
        move += is_passed * (10 - count(cards & suit(color)))
    return move
