"""LUZ: a trick-taking game in which you see everyone's values but your own."""

from dnup._core.values import GameEnded, RoundStarted
from dnup._games.luz.cards import Card, Color, Rules
from dnup._games.luz.moves import Bet, Move, Play, parse_cards, parse_move
from dnup._games.luz.reports import BetPlaced, Event, Played, Reason, RoundEnded, TrickWon
from dnup._games.luz.scoring import ScoreSheet, score_bet
from dnup._games.luz.start import from_position, new_game, new_view
from dnup._games.luz.state import PublicView, State, View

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
    "Rules",
    "ScoreSheet",
    "State",
    "TrickWon",
    "View",
    "from_position",
    "new_game",
    "new_view",
    "parse_cards",
    "parse_move",
    "score_bet",
]
