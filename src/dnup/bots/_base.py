"""What a bot is, and the simplest one."""

from abc import abstractmethod
from collections.abc import Sequence
from numbers import Real
from random import Random
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.game import Game
from dnup._core.protocols import GameView, MoveT
from dnup._games.registry import GAMES

if TYPE_CHECKING:  # Defaults let a bare ``Bot`` pass a strict check. ``typing`` has them from 3.13.
    import typing_extensions

    ViewT_contra = typing_extensions.TypeVar("ViewT_contra", contravariant=True, default=Any)
    MoveT_co = typing_extensions.TypeVar("MoveT_co", covariant=True, default=Any)
else:
    ViewT_contra = TypeVar("ViewT_contra", contravariant=True)
    MoveT_co = TypeVar("MoveT_co", covariant=True)


class Bot(Protocol[ViewT_contra, MoveT_co]):
    """Any callable that takes a view and a ``random.Random``, and returns a legal move.

    ``Bot[dnup.View, dnup.Move]`` plays dnup, ``Bot[luz.View, luz.Move]`` plays LUZ, and plain
    ``Bot`` leaves the game open. If a bot has a method ``observe(events)``, whatever runs the
    game calls it after every seat's move. If it has ``end_game()``, that is called once on each
    game's copy, however the game ends: the place to stop a process or close a file.
    """

    def __call__(self, view: ViewT_contra, rng: Random, /) -> MoveT_co:
        """Return the move to make. Draw random numbers from ``rng`` alone, and games repeat."""


class BothGames(Protocol):
    """The base of our bots, so that a list of them has a type."""

    __slots__ = ()

    @abstractmethod
    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return a legal move for the seat whose view this is."""


def check_is_bot(bot: object, name: str) -> None:
    """Refuse what cannot be a bot. A class is callable, but is meant as one of its bots."""
    if isinstance(bot, type):
        raise InvalidTypeError(f"{bot.__name__} is a class: pass {bot.__name__}() instead")
    if not callable(bot):
        raise InvalidTypeError(
            f"{name} must be a callable, not {checks.quote(bot)}: "
            "a bot is a callable of a view and an rng"
        )


def checked_seconds(given: object, name: str, most: int) -> float:
    """Return a time limit."""
    if isinstance(given, bool) or not isinstance(given, Real):
        raise InvalidTypeError(f"{name} must be a number, not {checks.quote(given)}")
    if given <= 0 or not given <= most:
        raise InvalidValueError(
            f"{name} must be above 0 and at most {most:,}, not {checks.quote(given)}"
        )
    return float(given)


def game_seen(view: object) -> Game:
    """Return the game that a view is of, and refuse what is no seat's view."""
    for game in GAMES.values():
        if isinstance(view, game.view):
            return game
    raise InvalidTypeError(
        f"a bot takes one seat's view, as from state.view(seat), not {checks.quote(view)}"
    )


def moves_to_choose(view: GameView[MoveT], rng: Random) -> Sequence[MoveT]:
    """Return a view's legal moves, having checked a bot's arguments."""
    game_seen(view)
    checks.instance(rng, Random, "rng")
    if moves := view.legal_moves():
        return moves
    raise no_move(view)


def has_turn(view: GameView[Any]) -> bool:
    """Say whether a view's seat has a move to choose, without listing the moves."""
    return view.seat == view.to_move and not view.is_over and not _awaits_deal(view)


def no_move(view: GameView[Any]) -> InvalidValueError:
    """Return the error that says why a view's seat has no move to choose."""
    if view.is_over:
        cause = "the game is over"
    elif _awaits_deal(view):
        cause = f"round {view.round} is over, and the view awaits the next deal from with_deal"
    else:
        cause = f"it is seat {view.to_move}'s turn"
    return InvalidValueError(f"seat {view.seat} has no move to choose: {cause}")


def _awaits_deal(view: GameView[Any]) -> bool:
    return getattr(view, "awaits_deal", False)  # A user's own view need not have it.


@attrs.frozen
class RandomBot(BothGames):
    """Makes each legal move as often as any other.

    >>> import dnup, random
    >>> state = dnup.new_game(players=4, seed=1)
    >>> state.is_legal(RandomBot()(state.view(state.to_move), random.Random(0)))
    True
    """

    def __call__(self, view: GameView[MoveT], rng: Random) -> MoveT:
        """Return a legal move for the seat whose view this is."""
        moves = moves_to_choose(view, rng)
        return rng.choice(moves)
