"""LUZ: a trick-taking game in which you see everyone's values but your own."""

from dnup._core.events import GameEnded, RoundStarted
from dnup.luz._cards import Card, Color
from dnup.luz._events import BetPlaced, Event, Played, RoundEnded, TrickWon
from dnup.luz._legality import Reason
from dnup.luz._moves import Bet, Move, Play
from dnup.luz._notation import parse_cards, parse_move
from dnup.luz._scoring import score_bet
from dnup.luz._start import new_game
from dnup.luz._state import State
from dnup.luz._view import PublicView, View

__all__ = [
    "Bet",
    "BetPlaced",
    "Card",
    "Color",
    "Event",
    "GameEnded",
    "Move",
    "Play",
    "Played",
    "PublicView",
    "Reason",
    "RoundEnded",
    "RoundStarted",
    "State",
    "TrickWon",
    "View",
    "new_game",
    "parse_cards",
    "parse_move",
    "score_bet",
]
