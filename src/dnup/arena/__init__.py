"""Games between bots, and a measured answer to "is mine better?"."""

from dnup.arena._api import compare, duel, outcomes, play, records, tournament
from dnup.arena._errors import ArenaError, BotError
from dnup.arena._results import Outcome, Ratings, Result, Verdict

__all__ = [
    "ArenaError",
    "BotError",
    "Outcome",
    "Ratings",
    "Result",
    "Verdict",
    "compare",
    "duel",
    "outcomes",
    "play",
    "records",
    "tournament",
]
