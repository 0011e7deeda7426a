"""Computer players for both games, the playouts to build your own on, and a host to seat them."""

from dnup._core.values import Review
from dnup.bots._analysis import analyze
from dnup.bots._base import Bot
from dnup.bots._host import Host, ProgramError, SeatError
from dnup.bots._network import Network, train
from dnup.bots._program import ProcessBot
from dnup.bots._search import Estimate, SearchBot, estimate_moves, estimate_state
from dnup.bots._simple import HeuristicBot, NeuralBot, RandomBot

__all__ = [
    "Bot",
    "Estimate",
    "HeuristicBot",
    "Host",
    "Network",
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
    "train",
]
