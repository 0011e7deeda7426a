"""Games between bots, and a measured answer to "is mine better?"."""

from dnup.arena._calls import compare, play, records
from dnup.arena._errors import ArenaError, BotError
from dnup.arena._result import Result

__all__ = ["ArenaError", "BotError", "Result", "compare", "play", "records"]
