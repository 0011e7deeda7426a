"""The base of all events, and those that both games have."""

from abc import abstractmethod
from collections.abc import Sequence

import attrs

from dnup._core.errors import check_names
from dnup._core.values import Immutable
from dnup._core.words import Namer, sentence


class GameEvent(Immutable):
    """Something that happened in sight of every seat, in either game."""

    __slots__ = ()

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return an English sentence, with ``names`` by seat; ``str(event)`` uses seat numbers.

        >>> GameEnded(winner=1, scores=(2, 4)).describe(["Ada", "Bo"])
        'Bo won the game with a score of 4.'
        """
        check_names(names)
        return sentence(self._sentence, names)

    def __str__(self) -> str:
        return self.describe()

    @abstractmethod
    def _sentence(self, name: Namer) -> str:
        """Tell what happened, calling each seat by ``name(seat)``."""


@attrs.frozen(kw_only=True)
class RoundEnded(GameEvent):
    """The round is over, with these totals. The next round or the game's end follows.

    LUZ's is a subclass with more fields, so a ``match`` on this one catches both.
    """

    round: int
    scores: tuple[int, ...]

    def _sentence(self, name: Namer) -> str:
        totals = ", ".join(f"{score} for {name(seat)}" for seat, score in enumerate(self.scores))
        return f"Round {self.round} ended with scores of {totals}."


@attrs.frozen(kw_only=True)
class RoundStarted(GameEvent):
    """The next round was dealt, and ``starter`` acts first in it."""

    round: int
    starter: int

    def _sentence(self, name: Namer) -> str:
        return f"Round {self.round} was dealt, with {name(self.starter)} to start."


@attrs.frozen(kw_only=True)
class GameEnded(GameEvent):
    """The game is over. This is its last event."""

    winner: int
    scores: tuple[int, ...]

    def _sentence(self, name: Namer) -> str:
        return f"{name(self.winner)} won the game with a score of {self.scores[self.winner]}."
