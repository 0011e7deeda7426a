"""The secret side of a move: which card a play turns out to be, and the next deal."""

from typing import TypeAlias

from dnup._core import checks
from dnup._core.dealing import Dealer
from dnup._core.errors import IllegalMoveError, InvalidValueError, refusal
from dnup._games.luz import turn, unseen
from dnup._games.luz.board import Board
from dnup._games.luz.cards import Card
from dnup._games.luz.deals import Hands, seeded_deals
from dnup._games.luz.legality import check
from dnup._games.luz.moves import Move, Play
from dnup._games.luz.piles import CARDS, card_at, shape_of
from dnup._games.luz.reasons import Reason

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
        return deal_next(board, dealer, log)
    kept = [*hands]
    kept[seat] -= 1 << card
    return board, tuple(kept), dealer


def deal_next(ended: Board, dealer: Dealer[Hands], log: turn.Log) -> Position:
    """Deal the round after one that has ended."""
    hands, dealer = dealer.deal(ended.standing.round + 1, seeded_deals(len(ended.bets)))
    return turn.next_round(ended, [shape_of(hand) for hand in hands], log), hands, dealer


def follow(
    board: Board, seat: int, others: Hands, move: Move, shown: Card | None, log: turn.Log
) -> tuple[Board, Hands]:
    """Return the board and the hands that a seat sees after any move, if it can have happened."""
    check(board, move)
    if shown is not None:
        checks.instance(shown, Card, "shown")
    if type(move) is not Play:
        if shown is not None:
            raise InvalidValueError(f"a bet shows no card, so leave out shown={shown}")
        return turn.after_bet(board, move, log), others
    mover = board.to_move
    if mover != seat:
        card = card_at(others[mover], move.color, move.position)
        if shown is not None and shown != CARDS[card]:
            raise _wrong_card(mover, move, shown, CARDS[card])
        kept = [*others]
        kept[mover] -= 1 << card
        shown, others = CARDS[card], tuple(kept)
    elif shown is None:
        raise refusal(Reason.CARD_NOT_SHOWN, seat=seat)
    elif shown.color is not move.color:
        raise _wrong_card(seat, move, shown, None)
    else:
        unseen.check_own_card(board, others, move, shown)
    return turn.after_play(board, shown, move.position, log), others


def _wrong_card(seat: int, play: Play, shown: Card, actual: Card | None) -> IllegalMoveError:
    claim = {"color": play.color, "position": play.position, "shown": shown}
    return refusal(Reason.WRONG_CARD, seat=seat, **claim, actual=actual)
