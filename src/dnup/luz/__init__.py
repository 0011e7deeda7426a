"""LUZ: a trick-taking game in which you see everyone's values but your own."""

from dnup._core.events import GameEnded, RoundStarted
from dnup._games.luz.cards import Card, Color
from dnup._games.luz.events import BetPlaced, Event, Played, RoundEnded, TrickWon
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.notation import parse_cards, parse_move
from dnup._games.luz.reasons import Reason
from dnup._games.luz.scoring import score_bet
from dnup._games.luz.sheet import ScoreSheet
from dnup._games.luz.start import new_game, new_view
from dnup._games.luz.state import State
from dnup._games.luz.view import PublicView, View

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
    "ScoreSheet",
    "State",
    "TrickWon",
    "View",
    "new_game",
    "new_view",
    "parse_cards",
    "parse_move",
    "score_bet",
]
