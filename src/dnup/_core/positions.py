"""What the positions of every game have in common, and the refusals that they share."""

from dnup._core.checks import quote
from dnup._core.errors import AnyReason, IllegalMoveError, InvalidValueError, refusal
from dnup._core.language import Translator
from dnup._core.values import AnyMove


def round_over(reasons: type[AnyReason], round: int, winner: int | None) -> IllegalMoveError:
    """Return the error for a move after a round's last, with one of a game's ``reasons``."""
    if winner is None:
        return refusal(reasons["AWAITS_DEAL"], round=round)
    return refusal(reasons["GAME_OVER"], winner=winner)


def no_move(reasons: type[AnyReason], value: object, game: str) -> IllegalMoveError:
    """Return the error for a value that is not a move of a game, with a guess at what it is."""
    kind = "other_game" if isinstance(value, AnyMove) else "other"
    kind = "text" if isinstance(value, str) else kind
    return refusal(reasons["NOT_A_MOVE"], game=game, given=quote(value), kind=kind)


def under_way(round: int) -> InvalidValueError:
    """Return the error for dealing a state's round anew after its first move."""
    return InvalidValueError(
        f"round {round} is under way: a deal can be replaced only before the round's first move"
    )


def no_deal_due(round: int, winner: int | None) -> InvalidValueError:
    """Return the error for giving a deal to a view that awaits none."""
    cause = f"round {round} is not over" if winner is None else "the game is over"
    return InvalidValueError(f"no deal is due: {cause}")


def game_over(tr: Translator, winner: int) -> str:
    return tr("the game is over: {winner} {winner:has|have} won", winner=tr.seat(winner))


def not_your_turn(tr: Translator, seat: int, to_move: int) -> str:
    return tr(
        "it is {to_move:*'s|your} turn, not {seat:*'s|yours}",
        to_move=tr.seat(to_move),
        seat=tr.seat(seat),
    )


def not_a_move(tr: Translator, game: str, given: str, kind: str) -> str:
    if kind == "text":
        return tr("{given} is not a {game} move; parse_move reads text", given=given, game=game)
    if kind == "other_game":
        return tr(
            "{given} is not a {game} move; it is a move of the other game", given=given, game=game
        )
    return tr("{given} is not a {game} move", given=given, game=game)
