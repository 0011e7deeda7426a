"""Computer players for both games, and the playouts to build your own on."""

from dnup.bots._base import Bot, RandomBot
from dnup.bots._heuristic import HeuristicBot
from dnup.bots._search import Estimate, SearchBot, estimate_moves

__all__ = ["Bot", "Estimate", "HeuristicBot", "RandomBot", "SearchBot", "estimate_moves"]
