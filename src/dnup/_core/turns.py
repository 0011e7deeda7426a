"""Why it is not the time for a move or a deal, in words that every game shares."""

from enum import Enum

from dnup._core.errors import IllegalMoveError, InvalidValueError


def round_over(reasons: type[Enum], round: int, winner: int | None) -> IllegalMoveError:
    """Return the error for a move after a round's last, with one of a game's ``reasons``."""
    if winner is None:
        message = f"round {round} is over, and the next is not yet dealt"
        return IllegalMoveError(reasons["AWAITS_DEAL"], message)
    return IllegalMoveError(reasons["GAME_OVER"], f"the game is over: seat {winner} has won")


def not_your_turn(reasons: type[Enum], to_move: int, seat: int) -> IllegalMoveError:
    """Return the error for asking a view about a move while another seat is to act."""
    message = f"it is seat {to_move}'s turn, not seat {seat}'s"
    return IllegalMoveError(reasons["NOT_YOUR_TURN"], message)


def under_way(round: int) -> InvalidValueError:
    """Return the error for dealing a state's round anew after its first move."""
    return InvalidValueError(
        f"round {round} is under way: a deal can be replaced only before the round's first move"
    )


def no_deal_due(round: int, winner: int | None) -> InvalidValueError:
    """Return the error for giving a deal to a view that awaits none."""
    cause = f"round {round} is not over" if winner is None else "the game is over"
    return InvalidValueError(f"no deal is due: {cause}")
