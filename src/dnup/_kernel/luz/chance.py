"""All that is random in LUZ: deals, samples and random play."""

from dnup._kernel.bits import Ints, below, count, nth, random_hand, room_for
from dnup._kernel.common import GAME_OVER, ROUND_OVER, Draws, rank
from dnup._kernel.compiler import compiled, inlined
from dnup._kernel.luz.position import FIRST_PLAY, TRICKS, Position, first_gap, move_for, playable
from dnup._kernel.luz.rules import open_round, place_bet, play_card


@compiled
def deal(pos: Position) -> None:
    """Start the next deal with cards from the position's own generator (L2)."""
    room = room_for(pos.players, TRICKS)
    for seat in range(pos.players):
        pos.hands[seat] = 0
        room += room_for(seat, TRICKS)
    cards = pos.deck
    while cards:
        seat = random_hand(pos, room)
        room -= room_for(seat, 1)
        dealt = -int(seat < pos.players)
        pos.hands[seat & dealt] |= cards & -cards & dealt
        cards &= cards - 1
    open_round(pos)


@compiled
def deal_given(pos: Position, given: Ints) -> None:
    """Start the next deal with a mask for each seat."""
    for seat in range(pos.players):
        pos.hands[seat] = given[seat]
    open_round(pos)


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
    cards = playable(pos.hands[pos.turn], pos.led)
    return nth(cards, below(pos, count(cards)))


@compiled
def random_move(pos: Position) -> int:
    """Return a legal move, each as likely as any other."""
    if pos.bets_made < pos.players:
        return below(pos, FIRST_PLAY)
    return move_for(pos.hands[pos.turn], random_card(pos))


@compiled
def play_randomly(pos: Position, max_moves: int) -> int:
    """Play random moves to the end of the game or the limit, and return how many."""
    for made in range(max_moves):
        if pos.phase == GAME_OVER:
            return made
        if pos.phase == ROUND_OVER:
            deal(pos)
        if pos.bets_made < pos.players:
            place_bet(pos, below(pos, FIRST_PLAY))
        else:
            play_card(pos, random_card(pos))
    return max_moves


#: How many of the engine's random numbers a deal takes for each card of the deck.
DRAWS_A_CARD = 1


@inlined
def deal_drawn(pos: Position, draws: Draws, given: Ints) -> None:
    """Start the next round with the deal that the engine makes of these draws."""
    for seat in range(pos.players + 1):
        given[seat] = 0
    cards = pos.deck
    for index in range(count(pos.deck)):
        given[rank(draws, index, count(pos.deck)) // TRICKS] |= cards & -cards
        cards &= cards - 1
    deal_given(pos, given)
