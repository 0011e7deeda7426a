"""Games between bots, and a measured answer to "is mine better?"."""

from dnup.arena._errors import ArenaError, BotError
from dnup.arena._games import outcomes, play, records
from dnup.arena._matches import compare, duel, tournament
from dnup.arena._outcome import Outcome
from dnup.arena._ratings import Ratings
from dnup.arena._result import Result
from dnup.arena._verdict import Verdict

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
