"""Which moves the rules allow, and why not the others. Values play no part, so none can leak."""

from collections.abc import Sequence, Sized
from typing import Final

from dnup._core.checks import not_a_move
from dnup._core.errors import IllegalMoveError
from dnup._core.words import counted
from dnup._games.luz.board import Board
from dnup._games.luz.cards import COLORS, HAND_SIZE
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.reasons import Reason

_BETS: Final = tuple(
    Bet(tricks, safety) for tricks in range(HAND_SIZE + 1) for safety in (False, True)
)
_EVERY_PLAY = [tuple(Play(color, position) for position in range(HAND_SIZE)) for color in COLORS]
_PLAYS: Final = [[plays[:held] for held in range(HAND_SIZE + 1)] for plays in _EVERY_PLAY]
"""By colour and the number of cards held in it."""


def legal_moves(board: Board, suits: Sequence[Sized]) -> tuple[Move, ...]:
    """List the moves of the seat to act, which holds so many cards of each colour."""
    if board.bets[board.to_move] is None:
        return _BETS
    if trick := board.trick:
        led = trick[0].color
        if held := len(suits[led]):
            return _PLAYS[led][held]
    return every_play(suits)


def every_play(suits: Sequence[Sized]) -> tuple[Play, ...]:
    """Return a Play for each card of a hand."""
    plays: tuple[Play, ...] = ()
    for color, suit in enumerate(suits):
        plays += _PLAYS[color][len(suit)]
    return plays


def check(board: Board, suits: Sequence[Sized], move: object) -> None:
    """Raise :class:`IllegalMoveError` unless the seat to act may so move."""
    standing, seat, trick = board.standing, board.to_move, board.trick
    if standing.winner is not None:
        raise IllegalMoveError(
            Reason.GAME_OVER, f"the game is over: seat {standing.winner} has won"
        )
    if type(move) is Play:
        if board.bets[seat] is None:
            raise IllegalMoveError(Reason.MUST_BET, f"seat {seat} must bet before cards are played")
        color, held = move.color, len(suits[move.color])
        if not held:
            raise IllegalMoveError(Reason.COLOR_NOT_HELD, f"seat {seat} has no {color} card")
        if trick and color is not trick[0].color and suits[trick[0].color]:
            raise IllegalMoveError(
                Reason.MUST_FOLLOW, f"seat {seat} must follow {trick[0].color}, the colour led"
            )
        if move.position >= held:
            raise IllegalMoveError(
                Reason.NO_SUCH_POSITION,
                f"seat {seat} has {counted(held, f'{color} card')}, "
                f"so the highest is {color}[{held - 1}]",
            )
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
