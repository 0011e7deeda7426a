"""dnup, compiled. The parent package shows how these names fit together."""

from dnup._kernel.dnup.bridge import blank, cards_in, decode_move, encode_deal, load
from dnup._kernel.dnup.chance import deal, deal_given, play_randomly, random_move, resample
from dnup._kernel.dnup.heuristic import heuristic_move, heuristic_moves
from dnup._kernel.dnup.position import (
    GAME_OVER,
    MAX_MOVES,
    NOBODY,
    PLAYING,
    POSITION,
    ROUND_OVER,
    Position,
    to_move,
)
from dnup._kernel.dnup.rules import apply, legal_moves

__all__ = [
    "GAME_OVER",
    "MAX_MOVES",
    "NOBODY",
    "PLAYING",
    "POSITION",
    "ROUND_OVER",
    "Position",
    "apply",
    "blank",
    "cards_in",
    "deal",
    "deal_given",
    "decode_move",
    "encode_deal",
    "heuristic_move",
    "heuristic_moves",
    "legal_moves",
    "load",
    "play_randomly",
    "random_move",
    "resample",
    "to_move",
]
