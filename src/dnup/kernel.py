"""Both games at compiled speed, for a search of your own. It needs the ``fast`` extra.

The same functions serve both games under any rules. All but the four that pack and unpack can be
called from ``@numba.njit`` code as well as from Python, and need no GIL there.
"""

# The functions run as they are written from Python, and become part of a compiled caller, where a
# message has to be a constant. Fields are read by key, since NumPy may drop a record's class.
# ruff: noqa: E402

from typing import Any, TypeAlias

from dnup import _kernel

_kernel.require()

import numba
import numpy as np
from numba import types
from numba.extending import overload, register_jitable

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.protocols import GameState, GameView
from dnup._games import DESCRIPTIONS
from dnup._games.dnup.options import MOST_CARDS
from dnup._kernel import games
from dnup._kernel.chance import below
from dnup._kernel.common import GAME_OVER, MOST_MOVES, PLAYING, ROUND_OVER, VIEW, WHOLE, Ints
from dnup._kernel.compiler import INLINE, compiled, inlined
from dnup._kernel.games import BY_TYPE, KERNELS

__all__ = [
    "MOST_MOVES",
    "apply",
    "hand",
    "heuristic_move",
    "is_over",
    "key",
    "legal_moves",
    "pack",
    "pack_move",
    "playout_move",
    "random_move",
    "resample",
    "round",
    "score",
    "seed",
    "to_move",
    "unpack",
    "unpack_move",
    "winner",
]

Positions: TypeAlias = np.ndarray[Any, np.dtype[np.void]]
Position: TypeAlias = np.void | Positions
Integer: TypeAlias = int | np.integer[Any]

_LOADERS = {
    kind: KERNELS[name].arrays.load
    for name, game in DESCRIPTIONS.items()
    for kind in (game.state, game.view)
}
_POSITION = "one position that this release of kernel.pack made, in an array that can be written"
_ARRAY = "an array of np.int64 with one dimension, which can be written"


def _record(position: Any) -> Any:
    is_one = isinstance(position, np.void | np.ndarray) and position.shape in ((), (1,))
    if not (is_one and position.dtype in BY_TYPE and position.flags.writeable):
        raise checks.wrong_type(position, "position", _POSITION)
    return position.reshape(1)[0] if isinstance(position, np.ndarray) else position


@overload(_record, jit_options=INLINE, strict=False)
def _compiled_record(position: Any) -> Any:
    def only(position: Any) -> Any:
        if len(position) != 1:
            raise InvalidValueError("position must be one position, as in positions[0]")
        return _record(position[0])

    if isinstance(position, types.Array) and position.ndim == 1 and position.mutable:
        return only
    if isinstance(position, types.Record) and position.dtype in BY_TYPE:
        return lambda position: position
    raise numba.TypingError(f"position must be {_POSITION}")


def _integer(value: object, name: str) -> int:
    return checks.whole_number(value, name)


@overload(_integer, jit_options=INLINE, strict=False)
def _compiled_integer(value: Any, name: Any) -> Any:
    if isinstance(value, types.Integer):
        return lambda value, name: np.int64(value)
    raise numba.TypingError(f"a move, a seat or a seed must be an integer, not {value}")


def _length(out: Any) -> int:
    is_row = isinstance(out, np.ndarray) and out.ndim == 1
    if not (is_row and out.dtype == np.int64 and out.flags.writeable):
        raise checks.wrong_type(out, "out", _ARRAY)
    return len(out)


@overload(_length, jit_options=INLINE, strict=False)
def _compiled_length(out: Any) -> Any:
    if isinstance(out, types.Array) and (out.ndim, out.dtype) == (1, types.int64) and out.mutable:
        return lambda out: len(out)
    raise numba.TypingError(f"out must be {_ARRAY}, not {out}")


@inlined
def _packed(position: Position) -> Any:
    pos = _record(position)
    if not WHOLE <= pos["sight"] < VIEW + 5:
        raise InvalidValueError("this position is empty: copy one from kernel.pack into it")
    return pos


@inlined
def _seat(pos: Any, seat: Integer) -> int:
    number = _integer(seat, "seat")
    if not 0 <= number < pos["players"]:
        raise InvalidValueError("seat must be from 0 to one less than the number of players")
    return number


@inlined
def _whole(position: Position) -> Any:
    pos = _packed(position)
    if pos["sight"] != WHOLE:
        raise InvalidValueError("a packed view lacks the hidden cards: call kernel.resample first")
    return pos


@inlined
def _with_moves_in_sight(position: Position) -> Any:
    pos = _packed(position)
    sight = pos["sight"]
    if sight != WHOLE and pos["phase"] == PLAYING and sight != VIEW + games.to_move(pos):
        raise InvalidValueError("this view's seat is not to move: call kernel.resample first")
    return pos


@inlined
def _in_play(pos: Any) -> Any:
    if pos["phase"] != PLAYING:
        raise InvalidValueError("no move can be made: the game is over, or the view awaits a deal")
    return pos


@inlined
def _legal(pos: Any, move: Integer) -> int:
    number = _integer(move, "move")
    if not (0 <= number < 1 << 62 and games.is_legal(pos, number)):
        raise InvalidValueError("this number is not a legal move in this position")
    return number


_below = compiled(below)  # Python cannot run it as it is written.


def pack(value: GameState[Any] | GameView[Any]) -> Positions:
    """Return an array of one position, whose fields are private.

    A state's seed and future deals are left out, and the position's dice start at ``seed(0)``.
    A view's position holds only what its seat may know, so :func:`resample` it before you play on.
    """
    if not (load := _LOADERS.get(type(value))):
        raise checks.wrong_type(value, "value", "a state or a seat's view")
    positions: Positions = load(value)
    return positions


def unpack(position: Position) -> GameState[Any]:
    """Return the engine's state of a position. Its future deals are not those of the kernel."""
    pos = _with_attributes(_whole(position))
    return _state_of(pos)._with_future(int(pos.rng) % 2**64, {})  # type: ignore[no-any-return]


def _state_of(pos: Any) -> Any:
    arrays = BY_TYPE[pos.dtype].arrays
    return arrays.state_of(pos, arrays.rules_of(pos))


def _with_attributes(pos: Any) -> Any:
    return np.frombuffer(bytearray(pos.tobytes()), BY_TYPE[pos.dtype].rules.POSITION)[0]


def pack_move(position: Position, move: object) -> int:
    """Return the number of one of the engine's moves in a position.

    :raises IllegalMoveError: with the reason, if the rules forbid the move.
    """
    pos, numbers = _with_attributes(_with_moves_in_sight(position)), np.empty(MOST_MOVES, np.int64)
    for number in numbers[: legal_moves(pos, numbers)].tolist():
        if BY_TYPE[pos.dtype].arrays.decode_move(pos, number) == move:
            return int(number)
    if pos["phase"] != GAME_OVER:
        _in_play(pos)
    _state_of(pos).apply(move)
    raise AssertionError(f"the kernel refused {move}, which the engine allows")


def unpack_move(position: Position, number: Integer) -> Any:
    """Return the engine's move for the number of a legal move, before that is made."""
    pos = _with_attributes(_in_play(_with_moves_in_sight(position)))
    return BY_TYPE[pos.dtype].arrays.decode_move(pos, _legal(pos, number))


@inlined
def legal_moves(position: Position, out: Ints) -> int:
    """Write the numbers of the legal moves, in the engine's order, and return how many they are.

    A number stands for a move in this position, and in samples of it for the seat to move.

    :param out: An array of at least :data:`MOST_MOVES` ``np.int64``. The rest of it may change.
    """
    if _length(out) < MOST_MOVES:
        raise InvalidValueError("out must have room for kernel.MOST_MOVES moves")
    return int(games.legal_moves(_with_moves_in_sight(position), out))


@inlined
def random_move(position: Position) -> int:
    """Return a legal move by the position's dice, each as likely as any other."""
    return int(games.random_move(_in_play(_with_moves_in_sight(position))))


@register_jitable
def playout_move(position: Position) -> int:
    """Return a quick, sensible move, as in the playouts of :class:`~dnup.bots.SearchBot`.

    It goes by what the seat to move may know, and settles close calls by the position's dice.
    """
    pos = _in_play(_with_moves_in_sight(position))
    return int(games.playout_move(pos, np.empty(32, np.int64)))


@register_jitable
def heuristic_move(position: Position) -> int:
    """Return a move that :class:`~dnup.bots.HeuristicBot` would make, drawing by the dice."""
    pos, moves = _in_play(_with_moves_in_sight(position)), np.empty(MOST_MOVES, np.int64)
    return int(moves[_below(pos, games.heuristic_moves(pos, moves))])


@inlined
def apply(position: Position, move: Integer) -> None:
    """Make a move in place. If that ends a round, deal the next from the position's dice.

    :raises InvalidValueError: if the number is not a legal move. The position stays as it was.
    """
    pos = _in_play(_whole(position))
    games.apply(pos, _legal(pos, move))
    if pos["phase"] == ROUND_OVER:
        games.deal(pos)


@inlined
def resample(position: Position, seat: Integer) -> None:
    """Deal anew all that a seat cannot know, by the position's dice and with ``sample``'s odds.

    A packed view takes its own seat alone, and becomes a whole position.
    """
    pos = _packed(position)
    viewer = _seat(pos, seat)
    if pos["sight"] != WHOLE and pos["sight"] != VIEW + viewer:
        raise InvalidValueError("a packed view can be resampled only for its own seat")
    if pos["phase"] == ROUND_OVER:
        games.deal(pos)
    else:
        games.resample(pos, viewer)
    pos["sight"] = WHOLE


@inlined
def seed(position: Position, number: Integer) -> None:
    """Set the position's dice from an integer's low 63 bits. A copy rolls as its original does."""
    _packed(position)["rng"] = _integer(number, "a seed") & 0x7FFF_FFFF_FFFF_FFFF


@inlined
def to_move(position: Position) -> int:
    """Return the seat to act, or once the game is over the seat that acted last."""
    return int(games.to_move(_packed(position)))


@inlined
def round(position: Position) -> int:
    """Return the round being played, from 1."""
    return int(_packed(position)["round_number"])


@inlined
def score(position: Position, seat: Integer) -> int:
    """Return a seat's total so far."""
    pos = _packed(position)
    return int(pos["scores"][_seat(pos, seat)])


@inlined
def is_over(position: Position) -> bool:
    """Say whether someone has won."""
    return bool(_packed(position)["phase"] == GAME_OVER)


@inlined
def winner(position: Position) -> int:
    """Return the winning seat, or -1 while the game goes on."""
    return int(_packed(position)["winner"])


@inlined
def hand(position: Position, seat: Integer, out: Ints) -> int:
    """Write a seat's cards in rising order, and return how many they are.

    A card of dnup is ``100 * up + down``, and one of LUZ is ``100 * color + value``.
    A packed view gives only the hands that its seat sees in full.

    :param out: An array of at least 60 ``np.int64``, which is room for any hand.
    """
    pos = _packed(position)
    holder = _seat(pos, seat)
    if pos["sight"] != WHOLE and not games.sees(pos, pos["sight"] - VIEW, holder):
        raise InvalidValueError("this view's seat cannot see that hand: call kernel.resample first")
    if _length(out) < MOST_CARDS:
        raise InvalidValueError("out must have room for 60 cards")
    return int(games.hand(pos, holder, out))


@inlined
def key(position: Position) -> int:
    """Return a hash of 64 bits, as a signed integer, which is equal where ``State.key`` is.

    The dice take no part. Keys may change from release to release.
    """
    return int(games.key(_packed(position)))
