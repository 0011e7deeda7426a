"""The chance of winning a game from the scores at the end of a round.

A playout stops when the round does. These say what its result is worth, so that
a search plays for the game: it stops the leader, and gambles when far behind.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import exp, sqrt

from dnup._games.dnup.view import View

#: By LUZ deal, the lead after it that makes a player e times as likely to win.
#: Fitted to four-player games among the playout policy.
LUZ_SPREADS = (22.0, 21.0, 17.0)

#: Up to this target, dnup's chances are worked out exactly. Beyond it that would take too long.
_LONGEST_EXACT_RACE = 8


def luz_chance(scores: Sequence[int], seat: int, deals_played: int) -> float:
    """Return a seat's chance after one of the first three deals."""
    return _share(scores, seat, LUZ_SPREADS[deals_played - 1])


def dnup_chance(scores: Sequence[int], seat: int, target: int, finish_round: bool) -> float:
    """Return a seat's chance as a round starts, if every finishing order is as likely."""
    needs = [target - score for score in scores]
    if max(target, *needs) > _LONGEST_EXACT_RACE:
        # Leads wander as a random walk does: by the root of the way that is left to go.
        return _share(scores, seat, sqrt(max(1, min(needs))))
    return _race(needs.pop(seat), tuple(sorted(needs)), finish_round)


def _share(scores: Sequence[int], seat: int, spread: float) -> float:
    """Return a seat's chance if a lead of ``spread`` makes a player e times as likely to win."""
    odds = [exp((score - max(scores)) / spread) for score in scores]
    return odds[seat] / sum(odds)


def dnup_outcomes(view: View) -> dict[tuple[int, int | None], float]:
    """Return the seat's chance for each pair who may go out first and second in this round.

    The second is ``None`` where the first ends the round or the game.
    """
    target, finish, seats = view.rules.target_score, view.rules.finish_round, range(view.players)
    out = [seat for seat in seats if not view.hand_sizes[seat]]
    chances = {}
    for first in out or seats:
        for second in [None, *(seat for seat in seats if seat != first)]:
            scores = [
                score + (2 if seat == first and not out else seat == second)
                for seat, score in enumerate(view.scores)
            ]
            winner = _winner([target - score for score in scores], first, second, finish)
            chances[first, second] = (
                dnup_chance(scores, view.seat, target, finish)
                if winner is None
                else float(winner == view.seat)
            )
    return chances


def _winner(needs: Sequence[int], first: int, second: int | None, finish: bool) -> int | None:
    """Return who has won, given the points that each seat still needs (D15, D16)."""
    if second is None or (needs[first] <= 0 and not finish):
        best = first
    else:
        best = second if needs[second] < needs[first] else first
    return best if needs[best] <= 0 else None


@cache
def _race(own: int, others: tuple[int, ...], finish: bool) -> float:
    orders: list[tuple[int, int | None]] = [(0, None), (1, None)]
    if len(others) > 1:
        orders = [(first, second) for first, second in permutations(range(len(others) + 1), 2)]
    total = 0.0
    for first, second in orders:
        needs = [need - 2 * (s == first) - (s == second) for s, need in enumerate((own, *others))]
        winner = _winner(needs, first, second, finish)
        if winner is None:
            total += _race(needs[0], tuple(sorted(needs[1:])), finish)
        else:
            total += winner == 0
    return total / len(orders)
