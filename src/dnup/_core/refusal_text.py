"""The words for the reasons that every game has. Each function takes its reason's details."""

from dnup._core.language import Translator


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
