"""The deals that a file lists, and the dealer that they make."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from dnup._games.registry import game_of
from dnup._records.places import at, fault


class Deal(NamedTuple):
    """A round's hands by seat, and the place in a file that gave them."""

    round: int
    hands: Sequence[Sequence[Any]]
    place: str = ""


def fixed_deals(state: Any) -> list[Deal]:
    """Return the later deals that do not come from the seed."""
    game = game_of(state)
    assert game is not None
    return [Deal(*deal) for deal in game.fixed_deals(state).items()]


def with_future(state: Any, seed: int, deals: Iterable[Deal]) -> Any:
    """Return a state whose later rounds are dealt as listed, or else by the seed."""
    game = game_of(state)
    assert game is not None
    rounds, fixed = range(state.round + 1, game.last_round + 1), {}
    for round, hands, place in deals:
        if round < rounds.start:
            raise fault(
                place, f"deal {round} is not to come: the start is in round {rounds.start - 1}"
            )
        if round >= rounds.stop:
            raise fault(place, f"there is no deal {round}: the last is deal {rounds.stop - 1}")
        if round in fixed:
            raise fault(place, f"deal {round} is given twice")
        with at(place):
            fixed[round] = game.stored_deal(state, hands, f"deal {round}")
    return game.with_future(state, seed, fixed)
