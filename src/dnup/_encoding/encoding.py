"""The public encoding: a game's codec behind checks of what users pass."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, SupportsIndex, TypeAlias, TypeVar, cast, final

import attrs
import numpy as np

from dnup._core import checks
from dnup._core.errors import InvalidTypeError, InvalidValueError
from dnup._core.game import GameName
from dnup._core.protocols import GameView, MoveT
from dnup._core.values import Immutable
from dnup._encoding.codec import Actions, Codec
from dnup._encoding.dnup import DnupCodec
from dnup._encoding.fields import Field, Mask, Observation
from dnup._encoding.luz import LuzCodec
from dnup._games import description_of
from dnup._games.dnup.cards import Card
from dnup._games.dnup.options import Rules
from dnup._games.luz.cards import Card as LuzCard
from dnup._games.luz.cards import Rules as LuzRules

T = TypeVar("T")

AnyRules: TypeAlias = Rules | LuzRules

VERSION = 0

CODECS: dict[str, type[Codec[Any, Any]]] = {"dnup": DnupCodec, "luz": LuzCodec}


def one_of(value: T, name: str, *allowed: str | None) -> T:
    """Return a value that is among a few words, and refuse all else."""
    if (value is None or isinstance(value, str)) and value in allowed:
        return value
    *rest, last = map(repr, allowed)
    raise checks.wrong_value(value, name, f"{', '.join(rest)} or {last}")


@lru_cache(maxsize=32)
def _codec(game: str, players: int, rules: AnyRules) -> Codec[Any, Any]:
    return CODECS[game](players, rules)


def codec_of(encoding: "Encoding") -> Codec[Any, Any]:
    """Return the unchecked encoder, for adapters that make their own views."""
    return encoding._codec


def encoding_for(view: object) -> "Encoding":
    """Return the encoding of a view's game, players and rules."""
    game = description_of(view)
    if game is None or type(view) is not game.view:
        raise InvalidTypeError(
            f"an encoding takes one seat's view, as from state.view(seat), not {checks.quote(view)}"
        )
    seen: Any = view
    return Encoding(game.name, seen.players, rules=seen.rules)


@final
@attrs.frozen(init=False, getstate_setstate=False)
class Encoding(Immutable):
    """Turns views into arrays, and moves into actions and back, from the view alone.

    Seats count from the viewer's, so one policy plays every seat. An encoding is for one game,
    number of players and set of rules, and it refuses views of any other.

    >>> import dnup
    >>> encoding = Encoding("dnup", players=4)
    >>> view = dnup.new_game(players=4, seed=1).view(2)
    >>> encoding.observe(view).shape, encoding.mask(view).shape
    ((424,), (1678,))
    >>> encoding.move(view, encoding.action(view, dnup.Take(3)))
    Take(seat=3, zone=0)

    :param game: ``"dnup"`` or ``"luz"``.
    :param rules: That game's ``Rules``, by default the published ones. Others can give other sizes.
    :param version: The layout. There is only 0 so far, and it will never change.
    """

    game: GameName
    players: int
    rules: Rules | Any | None  # With ``Any`` for LUZ's, code that is typed for dnup stays so.
    version: int
    _codec: Codec[Any, Any] = attrs.field(eq=False, repr=False)

    def __init__(
        self,
        game: GameName = "dnup",
        players: SupportsIndex = 4,
        *,
        rules: AnyRules | None = None,
        version: SupportsIndex = VERSION,
    ) -> None:
        kind = CODECS[one_of(game, "game", *CODECS)]
        seats = kind.game.seats
        players = checks.integer(players, "the number of players", seats[0], seats[-1])
        rules = kind.rules_type() if rules is None else rules
        if not isinstance(rules, kind.rules_type):
            raise checks.wrong_type(rules, "rules", f"a {game}.Rules")
        version = checks.integer(version, "the encoding's version", VERSION, VERSION)
        self.__attrs_init__(game, players, rules, version, _codec(game, players, rules))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.game, self.players, self.rules, self.version)

    @property
    def observation_size(self) -> int:
        """The length of an observation."""
        return self._codec.size

    @property
    def action_count(self) -> int:
        """The number of actions, which count from 0, and so the length of a mask."""
        return len(self._codec.actions[0].moves)

    @property
    def fields(self) -> Mapping[str, Field]:
        """The parts of an observation, by name and in order."""
        return MappingProxyType(self._codec.fields)

    @property
    def cards(self) -> tuple[Card, ...] | tuple[LuzCard, ...]:
        """The distinct cards, in the order that fields count them: dnup's both ways up."""
        return self._codec.cards

    def bounds(self) -> tuple[Observation, Observation]:
        """Return the least and the most that each entry of an observation can be."""
        low, high = (np.empty(self.observation_size, np.float32) for _ in range(2))
        for field in self.fields.values():
            low[field.start : field.stop], high[field.start : field.stop] = field.low, field.high
        return low, high

    def observe(self, view: GameView[MoveT]) -> Observation:
        """Return a view as a new, flat ``float32`` array."""
        self._check(view)
        return self._codec.observe(view)

    def split(self, observations: Observation) -> dict[str, Observation]:
        """Return each field of an observation, or of a batch, in its shape and without copying.

        >>> from dnup import luz
        >>> encoding = Encoding("luz", players=3)
        >>> encoding.split(encoding.observe(luz.new_game(players=3).view(0)))["round"].tolist()
        [1.0, 0.0, 0.0, 0.0]
        """
        shape = checks.instance(observations, np.ndarray, "an observation").shape
        if shape[-1:] != (self.observation_size,):
            raise InvalidValueError(
                f"an observation has {self.observation_size} entries, so {shape} is not its shape"
            )
        return {
            name: observations[..., field.start : field.stop].reshape(shape[:-1] + field.shape)
            for name, field in self.fields.items()
        }

    def mask(self, view: GameView[MoveT]) -> Mask:
        """Return a new ``int8`` array with 1 for each legal action: none, out of turn."""
        return self._actions(view).mask(view.legal_moves())

    def action(self, view: GameView[MoveT], move: MoveT) -> int:
        """Return the number of a move by the view's seat, whether or not it is legal now.

        :raises InvalidValueError: for a move that has no action, such as taking one's own set.
        """
        numbers = self._actions(view).numbers
        if description_of(move) is self._codec.game and move in numbers:
            return numbers[move]
        raise InvalidValueError(
            f"{checks.quote(move)} has no action: seat {view.seat} can never make that move"
        )

    def move(self, view: GameView[MoveT], action: SupportsIndex) -> MoveT:
        """Return the move that an action means for the view's seat, whether or not it is legal."""
        return self._actions(view).move(action)

    def _actions(self, view: GameView[MoveT]) -> Actions[MoveT]:
        self._check(view)
        return cast("Actions[MoveT]", self._codec.actions[view.seat])

    def _check(self, view: Any) -> None:
        is_ours = type(view) is self._codec.game.view
        if is_ours and (view.players, view.rules) == (self.players, self.rules):
            return
        needed = encoding_for(view)
        if (needed.game, needed.players) == (self.game, self.players):
            raise InvalidValueError(
                "this encoding cannot express a view with other rules: "
                "build one with rules=view.rules"
            )
        raise InvalidValueError(
            f"this encoding is for {self.game} with {self.players} players, "
            f"but the view is of {needed.game} with {needed.players}"
        )


def _unpickled(game: GameName, players: int, rules: AnyRules | None, version: int) -> Encoding:
    """Trained models that hold an encoding name this function, so it must stay here."""
    return Encoding(game, players, rules=rules, version=version)
