"""The games as an app sees them: a value for each, so that one function serves both."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, Protocol, SupportsIndex, TypeVar, final, overload

import attrs

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError
from dnup._core.game import GameName
from dnup._core.protocols import GameState, GameView, MoveT
from dnup._games import DESCRIPTIONS
from dnup._games.dnup.moves import Move
from dnup._games.dnup.options import Rules
from dnup._games.luz.cards import Rules as LuzRules
from dnup._games.luz.moves import Move as LuzMove
from dnup._records.record import AnyRecord, Record, SeatRecord

if TYPE_CHECKING:
    import typing_extensions

    EitherT = typing_extensions.TypeVar("EitherT", default=Move | LuzMove)
else:
    EitherT = TypeVar("EitherT")
MoveT_co = TypeVar("MoveT_co", covariant=True)


class _NewGame(Protocol[MoveT]):
    def __call__(
        self,
        players: SupportsIndex,
        *,
        seed: SupportsIndex | None = None,
        rules: Rules | LuzRules = ...,
    ) -> GameState[MoveT]: ...


class _ParseMove(Protocol[MoveT_co]):
    def __call__(self, text: str, names: Sequence[str] = ()) -> MoveT_co: ...


@final
@attrs.frozen(repr=False)
class Game(Generic[EitherT]):
    """dnup or LUZ, from :data:`GAMES` or :func:`game_of`.

    To a type checker, a plain ``Game`` has the moves of both, and ``Game[luz.Move]`` is LUZ.

    >>> game = GAMES["luz"]
    >>> state = game.new_game(game.players[0], seed=1).apply(game.parse_move("bet 2"))
    >>> game_of(state).title
    'LUZ'
    """

    name: GameName
    """What files and the command call it: ``"dnup"`` or ``"luz"``."""
    title: str
    """How its name is written for people."""
    players: range
    """The numbers of players that it is for."""
    new_game: _NewGame[EitherT]
    """Its own ``new_game``."""
    parse_move: _ParseMove[EitherT]
    """Its own ``parse_move``."""
    move_type: type[EitherT]
    """Its ``Move``, for :func:`from_data`."""
    rules_type: type[Rules] | type[LuzRules]
    """Its ``Rules``, whose attrs fields are its options."""

    def __repr__(self) -> str:
        return f"dnup.GAMES[{self.name!r}]"


def _public(name: str, move: Any, rules: Any) -> Game[Any]:
    own: Any = DESCRIPTIONS[name]
    return Game(own.name, own.title, own.seats, own.new_game, own.parse_move, move, rules)


GAMES: Mapping[str, Game] = MappingProxyType(
    {"dnup": _public("dnup", Move, Rules), "luz": _public("luz", LuzMove, LuzRules)}
)


@overload
def game_of(value: GameState[MoveT] | GameView[MoveT]) -> Game[MoveT]: ...  # type: ignore[overload-overlap]
@overload
def game_of(  # type: ignore[overload-overlap]
    value: Record[GameState[MoveT]] | SeatRecord[GameView[MoveT]],
) -> Game[MoveT]: ...
@overload
def game_of(value: object) -> Game: ...
def game_of(value: object) -> Game[Any]:
    """Return the game of a state, view, record, score sheet, move, event, card or ``Rules``."""
    kind = type(value._history.state if isinstance(value, AnyRecord) else value)
    found = [
        GAMES[name]
        for name, own in DESCRIPTIONS.items()
        if kind in (*own.types, *own.events.values(), own.sheet, GAMES[name].rules_type)
    ]
    if len(found) != 1:
        raise InvalidTypeError(f"{quote(value)} belongs to no one game")
    return found[0]
