"""Computer players for both games, the playouts to build your own on, and a host to seat them."""

from dnup._core.review import Review
from dnup.bots._analysis import analyze
from dnup.bots._base import Bot, RandomBot
from dnup.bots._heuristic import HeuristicBot
from dnup.bots._host import Host, ProgramError, SeatError
from dnup.bots._neural import NeuralBot
from dnup.bots._program import ProcessBot
from dnup.bots._search import Estimate, SearchBot, estimate_moves, estimate_state

__all__ = [
    "Bot",
    "Estimate",
    "HeuristicBot",
    "Host",
    "NeuralBot",
    "ProcessBot",
    "ProgramError",
    "RandomBot",
    "Review",
    "SearchBot",
    "SeatError",
    "analyze",
    "estimate_moves",
    "estimate_state",
]
