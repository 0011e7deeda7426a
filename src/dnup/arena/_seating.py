"""Who sits at each table of a run, and in which order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations, repeat
from typing import SupportsIndex, TypeAlias

from dnup._core import checks
from dnup._core.errors import InvalidValueError

Table: TypeAlias = tuple[int, ...]
"""The bots that play a deal, in the order of play. A bot may have several seats."""

_MOST_SEATS = 8
"""More than any game has, and few enough to try every order of."""


def checked_players(players: SupportsIndex) -> int:
    """Return a number of seats that can be filled. The game may still refuse it."""
    return checks.integer(players, "players", 2, _MOST_SEATS)


def tables_for(bots: int, players: SupportsIndex | None) -> Iterator[Table]:
    """Return a tournament's tables or, with no number of players, always the bots as they are."""
    if players is None:
        return repeat(tuple(range(bots)))
    if bots < 2:
        raise InvalidValueError(f"a tournament takes 2 bots or more, not {bots}")
    return balanced(bots, checked_players(players))


def balanced(bots: int, players: int) -> Iterator[Table]:
    """Yield tables for ever, so that wherever they are cut off they are about as even as can be.

    >>> from itertools import islice
    >>> list(islice(balanced(3, 2), 3))
    [(0, 1), (2, 0), (1, 2)]
    """
    seats = [0] * bots
    met = [[0] * bots for _ in range(bots)]
    behind: Counter[tuple[int, int]] = Counter()

    def staleness(table: Table) -> int:
        """How much this order would add to the sum of the squares of ``behind``."""
        pairs = _neighbours(table)
        return sum(2 * behind[pair] + pairs.count(pair) for pair in pairs)

    while True:
        extra: list[int] = []  # With fewer bots than seats, all play, and these play once more.
        for _ in range(players % bots):
            free = (bot for bot in range(bots) if bot not in extra)
            extra.append(min(free, key=lambda bot: seats[bot] + sum(met[bot][b] for b in extra)))
        for bot in extra:
            seats[bot] += players
        for one, other in permutations(extra, 2):
            met[one][other] += 1
        first, *rest = extra + [*range(bots)] * (players // bots)
        table = min(((first, *order) for order in permutations(rest)), key=staleness)
        behind.update(_neighbours(table))
        yield table


def _neighbours(table: Sequence[int]) -> list[tuple[int, int]]:
    return [(table[seat - 1], bot) for seat, bot in enumerate(table)]
