"""Holding what a file of either form says against the rules: its game, deals and result."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from dnup._core.game import Game, Hands
from dnup._core.words import counted, spaced
from dnup._records.places import at, fault


class Deal(NamedTuple):
    """A round's hands by seat, and the place in a file that gave them."""

    round: int
    hands: Hands
    place: str


class Result(NamedTuple):
    """What a file says of how its game stands. ``None`` says nothing."""

    place: str
    is_over: bool | None
    winner: int | None
    scores: Sequence[int] | None
    moves: int | None


def with_future(game: Game, state: Any, seed: int, deals: Iterable[Deal]) -> Any:
    """Return a state whose later rounds are dealt as listed, or else by the seed."""
    fixed = {}
    for round, hands, place in deals:
        if round <= state.round:
            raise fault(place, f"deal {round} is not to come: the start is in round {state.round}")
        if round > game.last_round:
            raise fault(place, f"there is no deal {round}: the last is deal {game.last_round}")
        if round in fixed:
            raise fault(place, f"deal {round} is given twice")
        with at(place):
            fixed[round] = game.stored_deal(state, hands, f"deal {round}")
    return game.with_future(state, seed, fixed)


def check_result(state: Any, count: int, result: Result | None) -> None:
    """Refuse a game whose ``count`` moves do not lead where its file says that they do."""
    if result is None:
        return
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
