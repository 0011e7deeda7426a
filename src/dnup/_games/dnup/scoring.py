"""What going out pays, when a round ends, and who has won.

``out`` is the seats whose hands are empty in this round, in the order that they went out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dnup._games.dnup.options import Rules

FIRST_OUT_POINTS = 2
SECOND_OUT_POINTS = 1


class Scored(NamedTuple):
    """What follows from a seat's going out."""

    points: int
    scores: tuple[int, ...]
    winner: int | None
    ends_round: bool


def go_out(rules: Rules, scores: Sequence[int], out: Sequence[int]) -> Scored:
    """Score the last seat of ``out``, whose points are not yet among ``scores`` (D13, D14)."""
    points = FIRST_OUT_POINTS if len(out) == 1 else SECOND_OUT_POINTS
    totals = [*scores]
    totals[out[-1]] += points
    winner = game_winner(rules, totals, out)
    return Scored(
        points, tuple(totals), winner, winner is not None or is_played_out(len(totals), out)
    )


def is_played_out(players: int, out: Sequence[int]) -> bool:
    """Say whether two are out (D14), or with two players one (D22)."""
    return len(out) >= (1 if players == 2 else 2)


def game_winner(rules: Rules, scores: Sequence[int], out: Sequence[int]) -> int | None:
    """Return who has won. The target wins at once (D15), or once the round is played out (D16)."""
    if rules.finish_round and not is_played_out(len(scores), out):
        return None
    best = max(out, key=scores.__getitem__)  # A tie goes to whoever went out first.
    return best if scores[best] >= rules.target_score else None
