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
from dnup._games.luz import scoring, text
from dnup._games.luz.cards import HAND_SIZE, checked_players
from dnup._games.luz.moves import Bet


@final
@attrs.frozen(init=False)
class ScoreSheet(AnyScoreSheet):
    """The score of a game of LUZ, from the bets and tricks of each deal. Nothing changes it.

    >>> sheet = ScoreSheet(3, names=["Ada", "Bo", "Cy"])
    >>> print(sheet.add_round([Bet(3), Bet(2, safety=True), Bet(5)], [3, 3, 4]))
    LUZ, round 2: Bo to bet
    round  Ada                 Bo                  Cy
    1      +10 (bet 3, won 3)  +5 (bet 2+, won 3)  -5 (bet 5, won 4)
    total  10                  5                   -5
    """

    first: int
    """Who held the first-player card in deal 1."""
    bets: tuple[tuple[Bet, ...], ...]
    """For each deal, the bets by seat."""
    tricks_won: tuple[tuple[int, ...], ...]
    """For each deal, the tricks by seat."""

    def __init__(
        self,
        players: SupportsIndex,
        *,
        first: SupportsIndex = 0,
        names: Iterable[str] | None = None,
    ) -> None:
        seats = checked_players(players)
        first = checks.integer(first, "first", 0, seats - 1)
        named = checked_names(names, seats)
        self.__attrs_init__(seats, named, (), (0,) * seats, None, first, (), ())

    @property
    def leader(self) -> int:
        """Who bets first in the next deal, or once the game is over who did so in the last."""
        before = [*map(sub, self.scores, self.points[-1])] if self.is_over else self.scores
        return scoring.opening_seat(self.round, self._holder, before)

    @property
    def _holder(self) -> int:
        """Who has the first-player card."""
        return scoring.first_after(self.round - 1, self.first, self.players)

    def add_round(self, bets: Iterable[Bet], tricks_won: Iterable[SupportsIndex]) -> "ScoreSheet":
        """Return this sheet with one more deal. Both lists go by seat, whoever bet first.

        :raises InvalidValueError: if no deal can have gone so, or the game is over.
        """
        self._check_unfinished()
        made = checks.by_seat(bets, self.players, "bets", "bets")
        counts = checks.by_seat(tricks_won, self.players, "tricks_won", "numbers")
        for seat, bet in enumerate(made):
            name = f"seat {seat}'s bet"
            checks.integer(checks.instance(bet, Bet, name).tricks, name, 0, HAND_SIZE)
        won = tuple(
            checks.integer(count, f"seat {seat}'s tricks", 0, HAND_SIZE)
            for seat, count in enumerate(counts)
        )
        if sum(won) != HAND_SIZE:
            raise InvalidValueError(f"the tricks add up to {sum(won)}, but a deal has {HAND_SIZE}")
        points, scores, winner = scoring.score_round(
            self.round, self._holder, self.scores, made, won
        )
        return self._with(
            bets=(*self.bets, made),
            tricks_won=(*self.tricks_won, won),
            points=(*self.points, points),
            scores=scores,
            winner=winner,
        )

    def _heading(self, tr: Translator, won: str | None) -> str:
        return text.heading(tr, self.round, won or text.to_bet(tr, self.leader))

    def _round_word(self, tr: Translator) -> str:
        return text.round_word(tr)

    def _cell(self, tr: Translator, index: int, seat: int) -> str:
        bet, won = self.bets[index][seat], self.tricks_won[index][seat]
        return text.result(tr, self.points[index][seat], bet, won)
