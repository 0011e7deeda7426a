"""The base of all events, and those that both games have."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import attrs

from dnup._core.values import Immutable

Namer: TypeAlias = Callable[[int], str]


class GameEvent(Immutable):
    """Something that happened in sight of every seat, in either game."""

    __slots__ = ()

    def describe(self, names: Sequence[str] = ()) -> str:
        """Return an English sentence, with ``names`` by seat; ``str(event)`` uses seat numbers.

        >>> GameEnded(winner=1, scores=(2, 4)).describe(["Ada", "Bo"])
        'Bo won the game with a score of 4.'
        """

        def name(seat: int) -> str:
            return names[seat] if seat < len(names) and names[seat] else f"seat {seat}"

        sentence = self._sentence(name)
        # A name keeps its own spelling, even at the start of a sentence.
        if any(given and sentence.startswith(f"{given} ") for given in names):
            return sentence
        return sentence[0].upper() + sentence[1:]

    def __str__(self) -> str:
        return self.describe()

    def _sentence(self, name: Namer) -> str:
        raise NotImplementedError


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
