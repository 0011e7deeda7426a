"""The course of a game: what either kind of record wraps, and what the forms read and write."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate
from typing import Any, Generic, TypeAlias, TypeVar

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError
from dnup._core.game import Game
from dnup._core.names import checked_names
from dnup._core.protocols import GameProgress
from dnup._games.registry import GAMES
from dnup._records.history import History
from dnup._records.turns import Turn, followed

StateT = TypeVar("StateT", bound=GameProgress)

_Landmarks: TypeAlias = tuple[Any, "_Landmarks | None"]


@attrs.define  # Nothing changes one, but a frozen class would slow every move.
class Course(Generic[StateT]):
    """A start, the moves since, and the state that they lead to.

    If one seat follows the game, the states are its views, and each move is a :class:`Turn`.
    """

    game: Game
    advance: Callable[[Any, Any], StateT]
    start: StateT
    names: tuple[str, ...]
    moves: History[Any]
    state: StateT = attrs.field(eq=False)
    landmarks: _Landmarks = attrs.field(eq=False)
    """The state before each block of the history, the latest first."""

    @staticmethod
    def starting(start: Any, names: Iterable[str] | None) -> "Course[Any]":
        """Return the course of a whole game, with no moves yet."""
        games = {game.state: game for game in GAMES.values()}
        game = _game_of(start, games, "a record starts from a state")
        return _unplayed(game, type(start).apply, start, names)

    @staticmethod
    def following(view: Any, names: Iterable[str] | None) -> "Course[Any]":
        """Return the course of a game as one seat sees it, with no moves yet."""
        games = {game.view: game for game in GAMES.values()}
        game = _game_of(view, games, "a seat's record starts from a view")
        return _unplayed(game, followed, view, names)

    @property
    def is_followed(self) -> bool:
        """Whether this is one seat's course."""
        return self.advance is followed

    def from_here(self) -> "Course[StateT]":
        """Return the course that starts where this one has got to."""
        return _unplayed(self.game, self.advance, self.state, self.names)

    def apply(self, move: object) -> "Course[StateT]":
        """Return this course with one more move, if the rules allow it."""
        return self.after(move, self.advance(self.state, move))

    def after(self, move: object, state: StateT) -> "Course[StateT]":
        """Return this course with one more move, which is known to lead to ``state``."""
        moves, landmarks = self.moves.pushed(move), self.landmarks
        if len(moves.recent) == 1 and self.moves:
            landmarks = (self.state, landmarks)
        return Course(self.game, self.advance, self.start, self.names, moves, state, landmarks)

    def undone(self) -> "Course[StateT]":
        """Return this course without its last move, having replayed one block at most."""
        state, earlier = self.landmarks
        kept, moves = self.moves.recent[:-1], self.moves.popped()
        for move in kept:
            state = self.advance(state, move)
        landmarks = self.landmarks if kept or earlier is None else earlier
        return Course(self.game, self.advance, self.start, self.names, moves, state, landmarks)

    def states(self) -> Iterator[StateT]:
        """Yield the start, and then the state after each move."""
        return accumulate(self.moves, self.advance, initial=self.start)

    def dealt(self: "Course[Any]", deal: Mapping[str, Any]) -> "Course[Any]":
        """Return one seat's course with the round after its last move dealt, or dealt anew."""
        if not self.moves:
            return Course.following(self.state.with_deal(**deal), self.names)
        before, turn = self.undone(), self.moves[-1]
        view = turn.step(before.state)[0].with_deal(**deal)
        return before.after(turn._replace(dealt=view), view)

    def seen_by(self: "Course[Any]", seat: object) -> "Course[Any]":
        """Return the course of a whole game as one seat saw it."""
        state, shown = self.start, self.game.shown
        seen = Course.following(state.view(seat), self.names)
        for move in self.moves:
            state, events = state.step(move)
            view = state.view(seat)
            dealt = view if view.round != seen.state.round else None
            seen = seen.after(Turn(move, shown and shown(events), dealt), view)
        return seen


def _game_of(start: object, games: Mapping[type, Game], need: str) -> Game:
    if type(start) not in games:
        titles = " or ".join(game.title for game in games.values())
        raise InvalidTypeError(f"{need} of {titles}, not {checks.quote(start)}")
    return games[type(start)]


def _unplayed(
    game: Game, advance: Callable[[Any, Any], Any], start: Any, names: Iterable[str] | None
) -> Course[Any]:
    named = checked_names(names, start.players)
    return Course(game, advance, start, named, History(None, ()), start, (start, None))
