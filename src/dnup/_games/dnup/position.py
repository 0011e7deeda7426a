"""The secret side of a move: what it does to the mover's hidden cards, and the next deal.

A hand is stored in two parts. The board has the cards that every seat *knows* to be in it, and a
state has the *hidden* rest. Cards come to a hand only in sight of all, so a move changes no hidden
cards but the mover's own.
"""

from typing import TypeAlias

from dnup._core.dealing import Dealer
from dnup._games.dnup import legality, turn
from dnup._games.dnup.board import Board
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.moves import Move

Position: TypeAlias = tuple[Board, Hands, Dealer[Hands]]
"""The board, each seat's hidden cards, and the deals to come."""


def legal_moves(position: Position) -> tuple[Move, ...]:
    """List the moves of the seat to act."""
    board, hidden, _ = position
    return legality.legal_moves(board, hidden[board.place.seat])


def make_move(position: Position, move: Move, log: turn.Log) -> Position:
    """Make a move if it is legal, and go on until someone has to choose."""
    before, hidden, dealer = position
    own = hidden[before.place.seat]
    kept = legality.check(before, own, move)
    board = turn.after(before, move, log)
    standing = board.standing
    if standing.is_round_over and standing.winner is None:
        hidden, dealer = dealer.deal(standing.round + 1, standing.setup.seeded_deal)
        return turn.next_round(board, standing.setup.starter_of(hidden), log), hidden, dealer
    if kept == own:
        return board, hidden, dealer
    hands = [*hidden]
    hands[before.place.seat] = kept
    return board, tuple(hands), dealer
