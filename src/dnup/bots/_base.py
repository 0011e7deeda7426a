"""What a bot is, and what all of ours share."""

from abc import abstractmethod
from collections.abc import Sequence
from math import exp
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.game import Description
from dnup._core.protocols import GameView, MoveT
from dnup._games import DESCRIPTIONS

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


class Judging(NamedTuple):
    """How a network's opinion of a move becomes a chance among networks."""

    worths: Sequence[object]  # as ``Knowledge.worths``, but among networks
    odds: float  # the share of its odds that the opinion keeps
    trust: float  # the weight of playouts among networks against it


class Knowledge(Protocol):
    """What each game's module has, to judge its moves and positions.

    A playout stops when the round does. The chances say what its result is worth, so that a search
    plays for the game: it stops the leader, and gambles when far behind.
    """

    def costs(self, view: Any) -> list[int]:
        """Return how bad each legal move looks."""

    def quick_move(self, state: Any, rng: Random) -> object | None:
        """Return a move for a playout, or ``None`` to go by the costs."""

    def farthest_judged(self, view: Any) -> int:
        """Return the most turns ahead at which a search lets the network judge."""

    def stake(self, view: Any) -> int:
        """Return the points between doing well and doing badly in the view's round."""

    def chance(self, state: Any, seat: int) -> float:
        """Return a seat's chance of winning the game, from a state whose round has just begun."""

    def worths(self, view: Any) -> Sequence[object]:
        """Return the numbers by which the kernel judges how the view's round ended."""

    def judging(self, view: Any) -> Judging | None:
        """Return how to take a network's opinion of a move, unless playouts judge better."""


def check_is_bot(bot: object, name: str) -> None:
    """Refuse what cannot be a bot. A class is callable, but is meant as one of its bots."""
    if isinstance(bot, type):
        raise InvalidTypeError(f"{bot.__name__} is a class: pass {bot.__name__}() instead")
    if not callable(bot):
        raise InvalidTypeError(
            f"{name} must be a callable, not {checks.quote(bot)}: "
            "a bot is a callable of a view and an rng"
        )


def game_seen(view: object) -> Description:
    """Return the game that a view is of, and refuse what is no seat's view."""
    for game in DESCRIPTIONS.values():
        if isinstance(view, game.view):
            return game
    raise no_view(view)


def rules_of(view: Any) -> object:
    """Return the rules of a view of any game."""
    return view.rules


def no_view(given: object) -> InvalidTypeError:
    """Return the error for what was passed in place of a view."""
    return InvalidTypeError(
        f"a bot takes one seat's view, as from state.view(seat), not {checks.quote(given)}"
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


def share_of_wins(scores: Sequence[int], seat: int, spread: float) -> float:
    """Return a seat's chance if a lead of ``spread`` makes a player e times as likely to win."""
    odds = [exp((score - max(scores)) / spread) for score in scores]
    return odds[seat] / sum(odds)
