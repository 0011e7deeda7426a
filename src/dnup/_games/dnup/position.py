"""The secret side of a move: what it does to the mover's hidden cards, and the next deal.

A hand is stored in two parts. The board has the cards that every seat *knows* to be in it, and a
state has the *hidden* rest. Cards come to a hand only in sight of all, so a move changes no hidden
cards but the mover's own.
"""

from typing import TypeAlias

from dnup._core.dealing import Dealer
from dnup._games.dnup import legality, turn, unseen
from dnup._games.dnup.board import Board
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.moves import Move
from dnup._games.dnup.piles import Pile

Position: TypeAlias = tuple[Board, Hands, Dealer[Hands]]
"""The board, each seat's hidden cards, and the deals to come."""


def make_move(position: Position, move: Move, log: turn.Log) -> Position:
    """Make a move if it is legal, and go on until someone has to choose."""
    before, hidden, dealer = position
    own = hidden[before.place.seat]
    kept = legality.check(before, own, move)
    board = turn.after(before, move, log)
    standing = board.standing
    if standing.is_round_over and standing.winner is None:
        return deal_next(board, dealer, log)
    if kept == own:
        return board, hidden, dealer
    hands = [*hidden]
    hands[before.place.seat] = kept
    return board, tuple(hands), dealer


def deal_next(ended: Board, dealer: Dealer[Hands], log: turn.Log) -> Position:
    """Deal the round after one that has ended."""
    setup = ended.standing.setup
    hands, dealer = dealer.deal(ended.standing.round + 1, setup.seeded_deal)
    return turn.next_round(ended, setup.starter_of(hands), log), hands, dealer


def follow(board: Board, seat: int, own: Pile, move: Move, log: turn.Log) -> tuple[Board, Pile]:
    """Return the board and a seat's hidden cards after any seat's move, if it can have happened."""
    if seat == board.place.seat or board.standing.is_round_over:
        own = legality.check(board, own, move)
    else:
        legality.check(board, unseen.revealed(board, seat, own, move), move)
    return turn.after(board, move, log), own
