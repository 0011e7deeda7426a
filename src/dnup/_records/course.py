"""The course of a game: what a ``Record`` wraps, and what the forms read and write."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.game import Game
from dnup._core.protocols import GameState
from dnup._games.registry import GAMES
from dnup._records.history import History

StateT = TypeVar("StateT", bound=GameState[Any])

LONGEST_NAME = 200

_Landmarks: TypeAlias = tuple[Any, "_Landmarks | None"]


@attrs.define  # Nothing changes one, but a frozen class would slow every move.
class Course(Generic[StateT]):
    """A start, the moves since, and the state that they lead to."""

    game: Game
    start: StateT
    names: tuple[str, ...]
    moves: History[Any]
    state: StateT = attrs.field(eq=False)
    landmarks: _Landmarks = attrs.field(eq=False)
    """The state before each block of the history, the latest first."""

    @staticmethod
    def starting(start: Any, names: Iterable[str] | None) -> "Course[Any]":
        """Return a course with no moves yet."""
        game = next((known for known in GAMES.values() if known.state is type(start)), None)
        if game is None:
            titles = " or ".join(known.title for known in GAMES.values())
            raise InvalidTypeError(
                f"a record starts from a state of {titles}, not {checks.quote(start)}"
            )
        names = checked_names(names, start.players)
        return Course(game, start, names, History(None, ()), start, (start, None))

    def apply(self, move: object) -> "Course[StateT]":
        """Return this course with one more move, if the rules allow it."""
        return self.after(move, self.state.apply(move))

    def after(self, move: object, state: StateT) -> "Course[StateT]":
        """Return this course with one more move, which is known to lead to ``state``."""
        moves, landmarks = self.moves.pushed(move), self.landmarks
        if len(moves.recent) == 1 and self.moves:
            landmarks = (self.state, landmarks)
        return Course(self.game, self.start, self.names, moves, state, landmarks)

    def undone(self) -> "Course[StateT]":
        """Return this course without its last move, having replayed one block at most."""
        state, earlier = self.landmarks
        kept = self.moves.recent[:-1]
        for move in kept:
            state = state.apply(move)
        landmarks = self.landmarks if kept or earlier is None else earlier
        return Course(self.game, self.start, self.names, self.moves.popped(), state, landmarks)

    def states(self) -> Iterator[StateT]:
        """Yield the start, and then the state after each move."""
        state = self.start
        yield state
        for move in self.moves:
            state = state.apply(move)
            yield state


def checked_names(names: Iterable[str] | None, players: int) -> tuple[str, ...]:
    """Return a name for each seat, or none at all."""
    given = () if names is None else checks.items(names, "names", "names")
    if not given:
        return ()
    for name in checks.by_seat(given, players, "names", "names"):
        if len(checks.instance(name, str, "a name")) > LONGEST_NAME:
            raise InvalidValueError(
                f"a name has at most {LONGEST_NAME} characters, not {len(name):,}"
            )
    return tuple(map(_joined, given)) if any(given) else ()


def _joined(name: str) -> str:
    # JSON cannot tell a character from its two surrogate halves, so a name must not either.
    return name.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
