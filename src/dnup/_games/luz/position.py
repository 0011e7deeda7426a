"""The secret side of a move: which card a play turns out to be, and the next deal."""

from typing import TypeAlias

from dnup._core.dealing import Dealer
from dnup._games.luz import turn
from dnup._games.luz.board import Board
from dnup._games.luz.cards import Card
from dnup._games.luz.deals import Hands, seeded_deals
from dnup._games.luz.legality import check
from dnup._games.luz.moves import Move, Play

Position: TypeAlias = tuple[Board, Hands, Dealer[Hands]]
"""The board, each seat's cards, and the deals to come."""


def make_move(
    before: Board, hands: Hands, dealer: Dealer[Hands], move: Move, log: turn.Log
) -> Position:
    """Make a move if it is legal, and go on until someone has to choose."""
    check(before, hands[before.to_move], move)
    if not isinstance(move, Play):
        return turn.after_bet(before, move, log), hands, dealer
    card, hands = drawn(hands, before.to_move, move)
    board = turn.after_play(before, card, move.position, log)
    standing = board.standing
    if standing.is_round_over and standing.winner is None:
        hands, dealer = dealer.deal(standing.round + 1, seeded_deals(len(hands)))
        board = turn.next_round(board, log)
    return board, hands, dealer


def drawn(hands: Hands, seat: int, play: Play) -> tuple[Card, Hands]:
    """Return the card that a seat's play names by its position (L8), and the hands without it."""
    color, after, hand = play.color, [*hands], [*hands[seat]]
    suit = [*hand[color]]
    card = suit.pop(play.position)
    hand[color] = tuple(suit)
    after[seat] = tuple(hand)
    return card, tuple(after)
