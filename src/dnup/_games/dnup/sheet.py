"""Keeping the score of a game whose cards nobody enters."""

from collections.abc import Iterable
from operator import sub
from typing import SupportsIndex, final

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.language import Translator
from dnup._core.names import checked_names
from dnup._core.scores import AnyScoreSheet
from dnup._games.dnup import scoring, text
from dnup._games.dnup.options import DEFAULT_RULES, Rules, checked_players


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
        checks.instance(rules, Rules, "rules").deck_for(seats)
        self.__attrs_init__(seats, checked_names(names, seats), (), (0,) * seats, None, rules, ())

    def add_round(self, first: SupportsIndex, second: SupportsIndex | None = None) -> "ScoreSheet":
        """Return this sheet with a round in which these seats went out.

        :param second: Left out if the first ends the round: with two players, or by winning.
        :raises InvalidValueError: if no round can have gone so, or the game is over.
        """
        self._check_unfinished()
        out = [checks.integer(first, "the first seat out", 0, self.players - 1)]
        scored = scoring.go_out(self.rules, self.scores, out)
        if second is not None:
            out.append(checks.integer(second, "the second seat out", 0, self.players - 1))
            if out[0] == out[1]:
                raise InvalidValueError(f"seat {out[0]} cannot go out twice in one round")
            if scored.ends_round:
                ended = "round" if scored.winner is None else "game"
                raise InvalidValueError(
                    f"nobody goes out second: the {ended} ends when seat {out[0]} goes out"
                )
            scored = scoring.go_out(self.rules, scored.scores, out)
        if not scored.ends_round:
            raise InvalidValueError(
                f"the round goes on after seat {out[0]} is out: say who went out second"
            )
        return self._with(
            outs=(*self.outs, tuple(out)),
            points=(*self.points, tuple(map(sub, scored.scores, self.scores))),
            scores=scored.scores,
            winner=scored.winner,
        )

    def _heading(self, tr: Translator, won: str | None) -> str:
        return text.heading(tr, self.round, won or text.playing_to(tr, self.rules.target_score))

    def _cell(self, tr: Translator, index: int, seat: int) -> str:
        return str(self.points[index][seat] or "-")
