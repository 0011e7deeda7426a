"""What immutable values have in common, and the events that both games have."""

from abc import abstractmethod
from collections.abc import Sequence
from hashlib import blake2b
from typing import Protocol, Self

import attrs

from dnup._core.errors import translator
from dnup._core.language import Translator


class Immutable:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class AnyMove(Immutable):
    """A move of some game."""

    __slots__ = ()


class Printer(Protocol):
    """The pretty-printer of IPython, and of Hypothesis."""

    def text(self, text: str, /) -> None:
        """Write text as it is."""


def digest(*parts: object) -> bytes:
    """Return 16 bytes that stand for some numbers, text and tuples, the same in any process."""
    return blake2b(repr(parts).encode(), digest_size=16).digest()


class GameEvent(Immutable):
    """Something that happened in sight of every seat, in either game."""

    __slots__ = ()

    def describe(
        self, names: Sequence[str] = (), *, language: str = "en", you: int | None = None
    ) -> str:
        """Return a sentence, with ``names`` by seat; ``str(event)`` uses English and seat numbers.

        >>> GameEnded(winner=1, scores=(2, 4)).describe(["Ada", "Bo"])
        'Bo won the game with a score of 4.'

        :param language: One of :data:`~dnup.LANGUAGES`.
        :param you: A seat to speak to in the second person.
        """
        return translator(names, language, you).sentence(self._sentence)

    def __str__(self) -> str:
        return self.describe()

    @abstractmethod
    def _sentence(self, tr: Translator) -> str:
        """Tell what happened."""


@attrs.frozen(kw_only=True)
class RoundEnded(GameEvent):
    """The round is over, with these totals. The next round or the game's end follows.

    LUZ's is a subclass with more fields, so a ``match`` on this one catches both.
    """

    round: int
    scores: tuple[int, ...]

    def _sentence(self, tr: Translator) -> str:
        totals = ", ".join(
            tr("{score} for {seat}", score=score, seat=tr.seat(seat))
            for seat, score in enumerate(self.scores)
        )
        return tr("Round {round} ended with scores of {totals}.", round=self.round, totals=totals)


@attrs.frozen(kw_only=True)
class RoundStarted(GameEvent):
    """The next round was dealt, and ``starter`` acts first in it."""

    round: int
    starter: int

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "Round {round} was dealt, with {starter} to start.",
            round=self.round,
            starter=tr.seat(self.starter),
        )


@attrs.frozen(kw_only=True)
class GameEnded(GameEvent):
    """The game is over. This is its last event."""

    winner: int
    scores: tuple[int, ...]

    def _sentence(self, tr: Translator) -> str:
        return tr(
            "{winner} won the game with a score of {score}.",
            winner=tr.seat(self.winner),
            score=self.scores[self.winner],
        )
