"""Which moves the rules allow, and why not the others. Values play no part, so none can leak."""

from functools import cache
from typing import NoReturn

from dnup._core import positions
from dnup._core.errors import refusal
from dnup._games.luz.board import OF_COLOR, Board, Shape, held_in
from dnup._games.luz.cards import COLORS, Color
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.reports import Reason


def legal_moves(board: Board) -> tuple[Move, ...]:
    """List the moves of the seat to act."""
    if board.bets[board.to_move] is None:
        return _bets_to(board.standing.setup.rules.hand_size)
    return plays_from(_playable(board))


def _playable(board: Board) -> Shape:
    """Return the mover's cards of the colour led, or if it has none all its cards (L9)."""
    shape = board.shapes[board.to_move]
    return (shape & OF_COLOR[board.trick[0].color] or shape) if board.trick else shape


def check(board: Board, move: object) -> None:
    """Raise :class:`IllegalMoveError` unless the seat to act may so move."""
    standing, seat = board.standing, board.to_move
    if standing.is_round_over:
        raise positions.round_over(Reason, standing)
    if type(move) is Play:
        if board.bets[seat] is None:
            raise refusal(Reason.MUST_BET, seat=seat)
        if move.position >= held_in(_playable(board), move.color):
            _refuse_card(board, move.color)
    elif type(move) is Bet:
        if board.bets[seat] is not None:
            raise refusal(Reason.ALREADY_BET, seat=seat)
        if move.tricks > (most := standing.setup.rules.hand_size):
            raise refusal(Reason.BET_TOO_HIGH, tricks=move.tricks, most=most)
    else:
        raise positions.no_move(Reason, move, "LUZ")


def _refuse_card(board: Board, color: Color) -> NoReturn:
    """Say why a play names none of the cards that may be played."""
    seat = board.to_move
    held = held_in(board.shapes[seat], color)
    if not held:
        raise refusal(Reason.COLOR_NOT_HELD, seat=seat, color=color)
    if not held_in(_playable(board), color):
        raise refusal(Reason.MUST_FOLLOW, seat=seat, led=board.trick[0].color)
    raise refusal(Reason.NO_SUCH_POSITION, seat=seat, color=color, held=held, highest=held - 1)


# Ready-made moves, so that listing the legal ones builds none.


@cache
def _bets_to(most: int) -> tuple[Bet, ...]:
    return tuple([Bet(n, safety) for n in range(most + 1) for safety in (False, True)])


@cache
def _plays(color: Color, held: int) -> list[Play]:
    return [Play(color, n) for n in range(held)]


@cache  # There are 3,003 shapes.
def plays_from(shape: Shape) -> tuple[Play, ...]:
    """Return a Play for each card of a shape."""
    return tuple([play for color in COLORS for play in _plays(color, held_in(shape, color))])
