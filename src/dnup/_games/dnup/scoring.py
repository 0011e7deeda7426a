"""What going out pays, when a round ends and who has won, and the score sheet that rests on that.

``out`` is the seats whose hands are empty in this round, in the order that they went out.
"""

from collections.abc import Iterable, Sequence
from operator import sub
from typing import NamedTuple, SupportsIndex, final

import attrs

from dnup._core import checks
from dnup._core.errors import worded
from dnup._core.language import ENGLISH, Translator
from dnup._core.names import checked_names
from dnup._core.values import AnyScoreSheet, places
from dnup._games.dnup.options import DEFAULT_RULES, Rules, checked_players, checked_rules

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


def ranking(scores: Sequence[int], winner: int | None, last: int | None) -> tuple[int, ...]:
    """Return each seat's place by score. The rules break only a tie for the win (D16)."""
    return places([(seat == winner, score) for seat, score in enumerate(scores)], last)


@final
@attrs.frozen(init=False)
class ScoreSheet(AnyScoreSheet):
    """The score of a game of dnup, from who went out in each round. Nothing changes it.

    >>> print(ScoreSheet(3, names=["Ada", "Bo", "Cy"]).add_round(2, 0).add_round(2))
    dnup, round 2: Cy has won
    round  Ada  Bo  Cy
    1      1    -   2
    2      -    -   2
    total  1    0   4
    """

    rules: Rules
    """The game's options."""
    outs: tuple[tuple[int, ...], ...]
    """For each round, the seats that went out, in order."""

    def __init__(
        self,
        players: SupportsIndex,
        *,
        rules: Rules = DEFAULT_RULES,
        names: Iterable[str] | None = None,
    ) -> None:
        seats = checked_players(players)
        checked_rules(rules).deck_for(seats)
        self.__attrs_init__(seats, checked_names(names, seats), (), (0,) * seats, None, rules, ())

    def add_round(self, first: SupportsIndex, second: SupportsIndex | None = None) -> "ScoreSheet":
        """Return this sheet with a round in which these seats went out.

        :param second: Left out if the first ends the round: with two players, or by winning.
        :raises InvalidValueError: if no round can have gone so, or the game is over.
        """
        self._check_unfinished()
        out = [checks.integer(first, "the first seat out", 0, self.players - 1)]
        if second is not None:
            out.append(checks.integer(second, "the second seat out", 0, self.players - 1))
        scored = go_out(self.rules, self.scores, out[:1])
        if _fault(ENGLISH, out, scored):
            raise worded(lambda tr: _fault(tr, out, scored))
        if second is not None:
            scored = go_out(self.rules, scored.scores, out)
        return self._with(
            outs=(*self.outs, tuple(out)),
            points=(*self.points, tuple(map(sub, scored.scores, self.scores))),
            scores=scored.scores,
            winner=scored.winner,
        )

    @property
    def ranking(self) -> tuple[int, ...]:
        """Each seat's place from 1. Equal scores share one, but for a tie for the win (D16)."""
        return ranking(self.scores, self.winner, None)

    def _heading(self, tr: Translator, won: str | None) -> str:
        return heading(
            tr, self.round, won or tr("playing to {target}", target=self.rules.target_score)
        )

    def _cell(self, tr: Translator, index: int, seat: int) -> str:
        return str(self.points[index][seat] or "-")


def _fault(tr: Translator, out: Sequence[int], first: Scored) -> str:
    """Say why a round cannot end with these seats out, given what the first scored, or nothing."""
    seat = tr.seat(out[0])
    if len(out) == 1 and not first.ends_round:
        return tr(
            "the round goes on after {seat} {seat:is|are} out: say who went out second", seat=seat
        )
    if len(set(out)) < len(out):
        return tr("{seat} cannot go out twice in one round", seat=seat)
    if len(out) == 1 or not first.ends_round:
        return ""
    if first.winner is None:
        return tr(
            "nobody goes out second: the round ends when {seat} {seat:goes|go} out", seat=seat
        )
    return tr("nobody goes out second: the game ends when {seat} {seat:goes|go} out", seat=seat)


def heading(tr: Translator, round: int, status: str) -> str:
    """Write the line above a table."""
    return tr("dnup, round {round}: {status}", round=round, status=status)
