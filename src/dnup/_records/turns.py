"""The steps of a game as one seat follows it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dnup._core.errors import InvalidValueError
from dnup._core.game import Game
from dnup._core.values import GameEvent


class Turn(NamedTuple):
    """A move, and what a seat learns with it that the move itself does not say."""

    move: Any
    shown: Any = None
    """The card that the move turned out to be, in a game that is played blind."""
    dealt: Any = None
    """If the move ended a round and the next has been dealt, the view of that deal."""

    def __str__(self) -> str:
        return str(self.move) if self.shown is None else f"{self.move} {self.shown}"

    def step(self, view: Any) -> tuple[Any, Sequence[GameEvent]]:
        """Return the view after the move, before any deal, and the events."""
        keywords = {} if self.shown is None else {"shown": self.shown}
        after, events = view.step(self.move, **keywords)
        return after, events


def followed(view: Any, turn: Turn) -> Any:
    """Return the view after a turn that is known to be sound."""
    return turn.dealt or turn.step(view)[0]


def taken(game: Game, view: Any, move: object, shown: object) -> tuple[Turn, Any, Sequence[Any]]:
    """Check a move, and return its turn, the view after it and its events."""
    if shown is not None and game.shown is None:
        raise InvalidValueError(f"a move of {game.title} names its own cards, so leave out shown")
    after, events = Turn(move, shown).step(view)
    return Turn(move, game.shown and game.shown(events)), after, events
