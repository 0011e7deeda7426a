"""Which moves the rules allow, and why not the others. Values play no part, so none can leak."""

from typing import NoReturn

from dnup._core import turns
from dnup._core.checks import not_a_move
from dnup._core.errors import IllegalMoveError
from dnup._core.words import counted
from dnup._games.luz.board import Board
from dnup._games.luz.cards import HAND_SIZE, Color
from dnup._games.luz.catalog import BETS, plays_from
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.piles import OF_COLOR, Shape, held_in
from dnup._games.luz.reasons import Reason


def legal_moves(board: Board) -> tuple[Move, ...]:
    """List the moves of the seat to act."""
    return BETS if board.bets[board.to_move] is None else plays_from(_playable(board))


def _playable(board: Board) -> Shape:
    """Return the mover's cards of the colour led, or if it has none all its cards (L9)."""
    shape = board.shapes[board.to_move]
    return (shape & OF_COLOR[board.trick[0].color] or shape) if board.trick else shape


def check(board: Board, move: object) -> None:
    """Raise :class:`IllegalMoveError` unless the seat to act may so move."""
    standing, seat = board.standing, board.to_move
    if standing.is_round_over:
        raise turns.round_over(Reason, standing.round, standing.winner)
    if type(move) is Play:
        if board.bets[seat] is None:
            raise IllegalMoveError(Reason.MUST_BET, f"seat {seat} must bet before cards are played")
        if move.position >= held_in(_playable(board), move.color):
            _refuse_card(board, move.color)
    elif type(move) is Bet:
        if board.bets[seat] is not None:
            raise IllegalMoveError(
                Reason.ALREADY_BET, f"seat {seat} has already bet, and must play a card"
            )
        if move.tricks > HAND_SIZE:
            raise IllegalMoveError(
                Reason.BET_TOO_HIGH, f"a bet is on 0 to {HAND_SIZE} tricks, not {move.tricks}"
            )
    else:
        raise IllegalMoveError(Reason.NOT_A_MOVE, not_a_move(move, "LUZ"))


def _refuse_card(board: Board, color: Color) -> NoReturn:
    """Say why a play names none of the cards that may be played."""
    seat = board.to_move
    held = held_in(board.shapes[seat], color)
    if not held:
        raise IllegalMoveError(Reason.COLOR_NOT_HELD, f"seat {seat} has no {color} card")
    if not held_in(_playable(board), color):
        raise IllegalMoveError(
            Reason.MUST_FOLLOW, f"seat {seat} must follow {board.trick[0].color}, the colour led"
        )
    raise IllegalMoveError(
        Reason.NO_SUCH_POSITION,
        f"seat {seat} has {counted(held, f'{color} card')}, so the highest is {color}[{held - 1}]",
    )
