"""Between a record and what both forms save of it: the deals made, the moves and the result."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dnup._core.errors import InvalidValueError
from dnup._core.words import counted, spaced
from dnup._records.games import Game
from dnup._records.places import at, fault
from dnup._records.record import Record


class Result(NamedTuple):
    """What a file says of how its game stands. ``None`` says nothing."""

    place: str
    is_over: bool | None
    winner: int | None
    scores: Sequence[int] | None
    moves: int | None


def moved(
    record: Record[Any], game: Game, text: str, place: str, names: tuple[str, ...] = ()
) -> Record[Any]:
    """Return a record with the move that a file gives at a place. ``names`` may stand for seats."""
    try:
        return record.apply(game.read_move(record.state, text, names))
    except InvalidValueError:
        with at(place):
            raise


def check_result(record: Record[Any], result: Result) -> None:
    """Refuse a record whose moves do not lead where its file says that they do."""
    state, count = record.state, len(record.moves)
    if result.moves not in (None, count):
        said, found = counted(result.moves or 0, "move"), f"there are {count}"
    elif result.is_over not in (None, state.is_over) or result.winner not in (None, state.winner):
        said = "unfinished" if result.winner is None else f"that seat {result.winner} won"
        found = f"seat {state.winner} won" if state.is_over else "the game is unfinished"
    elif result.scores is not None and tuple(result.scores) != state.scores:
        said, found = f"scores {spaced(result.scores[:6])}", f"they are {spaced(state.scores)}"
    else:
        return
    raise fault(
        result.place,
        f"the result says {said}, but {found}; if the moves are as meant, remove the result",
    )
