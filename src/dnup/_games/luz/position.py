"""The secret side of a move: which card a play turns out to be, and the next deal."""

from typing import TypeAlias

from dnup._core.dealing import Dealer
from dnup._games.luz import turn
from dnup._games.luz.board import Board
from dnup._games.luz.deals import Hands, seeded_deals
from dnup._games.luz.legality import check
from dnup._games.luz.moves import Move, Play
from dnup._games.luz.piles import CARDS, card_at, shape_of

Position: TypeAlias = tuple[Board, Hands, Dealer[Hands]]
"""The board, each seat's cards, and the deals to come."""


def make_move(position: Position, move: Move, log: turn.Log) -> Position:
    """Make a move if it is legal, and go on until someone has to choose."""
    before, hands, dealer = position
    check(before, move)
    if type(move) is not Play:
        return turn.after_bet(before, move, log), hands, dealer
    seat, at = before.to_move, move.position
    card = card_at(hands[seat], move.color, at)
    board = turn.after_play(before, CARDS[card], at, log)
    standing = board.standing
    if standing.is_round_over and standing.winner is None:
        hands, dealer = dealer.deal(standing.round + 1, seeded_deals(len(hands)))
        return turn.next_round(board, [shape_of(hand) for hand in hands], log), hands, dealer
    kept = [*hands]
    kept[seat] -= 1 << card
    return board, tuple(kept), dealer
