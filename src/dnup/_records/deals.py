"""The deals that a file lists, and the dealer that they make."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from dnup._core.dealing import Dealer
from dnup._records.places import at, fault

StoredT = TypeVar("StoredT")


class Deal(NamedTuple):
    """A round's hands by seat, and the place in a file that gave them."""

    round: int
    hands: Sequence[Sequence[Any]]
    place: str = ""


def dealer_of(
    seed: int,
    deals: Iterable[Deal],
    rounds: range,
    checked: Callable[[Sequence[Sequence[Any]], str], StoredT],
    seeded: Callable[[int, int], StoredT],
) -> Dealer[StoredT]:
    """Return a dealer that deals these, whatever the seed would, in some of ``rounds``."""
    fixed: dict[int, StoredT] = {}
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
            fixed[round] = checked(hands, f"deal {round}")
    return Dealer.fixing(seed, sorted(fixed.items()), seeded)
