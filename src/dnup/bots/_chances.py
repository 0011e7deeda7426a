"""The chance of winning a game from the scores at the end of a round.

A playout stops when the round does. These say what its result is worth, so that
a search plays for the game: it stops the leader, and gambles when far behind.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from math import exp, sqrt

from dnup._games.dnup.options import Rules
from dnup._games.dnup.scoring import Scored, go_out
from dnup._games.dnup.state import View

#: By LUZ deal, the lead after it that makes a player e times as likely to win.
#: Fitted to four-player games among the playout policy.
LUZ_SPREADS = (22.0, 21.0, 17.0)

#: Up to this target, dnup's chances are worked out exactly. Beyond it that would take too long.
_LONGEST_EXACT_RACE = 8


def luz_chance(scores: Sequence[int], seat: int, deals_played: int) -> float:
    """Return a seat's chance after one of the first three deals."""
    return _share(scores, seat, LUZ_SPREADS[deals_played - 1])


def dnup_chance(scores: Sequence[int], seat: int, rules: Rules) -> float:
    """Return a seat's chance as a round starts, if every finishing order is as likely."""
    if rules.target_score > _LONGEST_EXACT_RACE:
        # Leads wander as a random walk does: by the root of the way that is left to go.
        return _share(scores, seat, sqrt(max(1, rules.target_score - max(scores))))
    others = sorted([*scores[:seat], *scores[seat + 1 :]], reverse=True)
    return _race((scores[seat], *others), rules)


def _share(scores: Sequence[int], seat: int, spread: float) -> float:
    """Return a seat's chance if a lead of ``spread`` makes a player e times as likely to win."""
    odds = [exp((score - max(scores)) / spread) for score in scores]
    return odds[seat] / sum(odds)


def dnup_worths(view: View) -> Sequence[Sequence[float]]:
    """Return the seat's chance by who goes out first in this round, and then by who is second.

    The last column is for a round that the first ends alone.
    """
    out = tuple(seat for seat in range(view.players) if not view.hand_sizes[seat])
    return _worths(view.rules, view.scores, out, view.seat)


@lru_cache(maxsize=4096)
def _worths(
    rules: Rules, scores: tuple[int, ...], out: tuple[int, ...], seat: int
) -> Sequence[Sequence[float]]:
    worths = [[0.0] * (len(scores) + 1) for _ in scores]
    for order in permutations(range(len(scores)), 2):
        if order[: len(out)] == out:
            count, scored = _ending(rules, scores, order, len(out))
            worths[order[0]][order[1] if count == 2 else -1] = _worth(scored, seat, rules)
    return worths


def _ending(
    rules: Rules, scores: Sequence[int], order: Sequence[int], out: int = 0
) -> tuple[int, Scored]:
    """Let seats go out in order, after so many. Return how many end the round, and its result."""
    scored = go_out(rules, scores, order[: out + 1])
    return (out + 1, scored) if scored.ends_round else _ending(rules, scored.scores, order, out + 1)


def _worth(scored: Scored, seat: int, rules: Rules) -> float:
    if scored.winner is None:
        return dnup_chance(scored.scores, seat, rules)
    return float(scored.winner == seat)


@lru_cache(maxsize=50_000)
def _race(scores: tuple[int, ...], rules: Rules) -> float:
    """Return the chance of seat 0."""
    orders, total = list(permutations(range(len(scores)), 2)), 0.0
    for order in orders:  # From Python 3.12 ``sum`` rounds differently, which could change a move.
        total += _worth(_ending(rules, scores, order)[1], 0, rules)
    return total / len(orders)
