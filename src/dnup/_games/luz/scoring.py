"""Who wins a trick, what a bet pays and who is ahead, and the score sheet that rests on that."""

from collections.abc import Iterable, Sequence
from math import gcd
from operator import sub
from typing import SupportsIndex, final

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError, worded
from dnup._core.language import Translator
from dnup._core.names import checked_names
from dnup._core.values import AnyScoreSheet, places
from dnup._games.luz.cards import DEFAULT_RULES, Card, Color, Rules, checked_players, checked_rules
from dnup._games.luz.moves import Bet, bare

PRIZE = 10
SAFE_PRIZE = 5


def winning_index(trick: Sequence[Card], trump: Color | None) -> int:
    """Return where in a trick the highest trump is, or else the highest of the lead (L10)."""
    winner, best = 0, trick[0]
    for index, card in enumerate(trick):
        is_higher = card.color is best.color and card.value > best.value
        if is_higher or (card.color is trump and best.color is not trump):
            winner, best = index, card
    return winner


def score_bet(
    bet: Bet, tricks_won: SupportsIndex, round: SupportsIndex, *, rules: Rules = DEFAULT_RULES
) -> int:
    """Return the points that a bet wins or loses in deal ``round``, from 1 (L11, L12).

    >>> score_bet(Bet(3), tricks_won=6, round=1)
    -15
    >>> score_bet(Bet(3, safety=True), tricks_won=4, round=2)
    10
    """
    checked_rules(rules)
    checks.integer(checks.instance(bet, Bet, "bet").tricks, "a bet's tricks", 0, rules.hand_size)
    round = checks.integer(round, "round", 1, rules.rounds)
    return _points(rules, bet, checks.integer(tricks_won, "tricks_won", 0, rules.hand_size), round)


def _points(rules: Rules, bet: Bet, tricks_won: int, round: int) -> int:
    """Pay a bet that is made (L11), or charge for each trick that it is off (L12)."""
    surplus = tricks_won - bet.tricks
    if surplus == 0 or (bet.safety and surplus == 1):
        return round * (SAFE_PRIZE if bet.safety else PRIZE)
    return -rules.penalty * abs(surplus)


def points_of(
    rules: Rules, round: int, bets: Sequence[Bet | None], won: Sequence[int]
) -> tuple[int, ...]:
    """Return what each seat's bet pays in a deal that is played out."""
    return tuple([_points(rules, bet, won[seat], round) for seat, bet in enumerate(bets) if bet])


def score_round(
    rules: Rules,
    round: int,
    first: int,
    scores: Sequence[int],
    bets: Sequence[Bet],
    won: Sequence[int],
) -> tuple[tuple[int, ...], tuple[int, ...], int | None]:
    """Return each seat's points for a deal, the new totals, and after the last deal the winner."""
    points = points_of(rules, round, bets, won)
    totals = tuple([score + points[seat] for seat, score in enumerate(scores)])
    return points, totals, game_winner(first, totals, points) if round == rules.rounds else None


def check_scores(rules: Rules, round: int, scores: Sequence[int]) -> None:
    """Refuse totals that the deals before a round cannot have left."""
    lowest, highest = -rules.penalty * rules.hand_size * (round - 1), PRIZE * sum(range(round))
    step = gcd(rules.penalty, SAFE_PRIZE)
    for seat, score in enumerate(scores):
        if score % step or not lowest <= score <= highest:
            possible = f"multiples of {step} from {lowest} to {highest}" if highest else "0"
            raise InvalidValueError(
                f"seat {seat} cannot start round {round} with {score}: scores are then {possible}"
            )


def first_after(deals: int, first: int, players: int) -> int:
    """Return who holds the first-player card so many deals after ``first`` did (L4)."""
    return (first + deals) % players


def opening_seat(rules: Rules, round: int, first: int, scores: Sequence[int]) -> int:
    """Return who bets first and leads: the first player (L5), but for L6."""
    if len(scores) == 3 and round == rules.rounds:
        return max(_in_turn(first, len(scores)), key=scores.__getitem__)
    return first


def game_winner(first: int, scores: Sequence[int], last_points: Sequence[int]) -> int:
    """Return the highest total; ties go by the last deal, then by turn from ``first`` (L13)."""
    return max(_in_turn(first, len(scores)), key=lambda seat: (scores[seat], last_points[seat]))


def ranking(
    first: int, scores: Sequence[int], last_points: Sequence[int], last: int | None
) -> tuple[int, ...]:
    """Return each seat's place. L13 breaks ties only once there are the last deal's points."""
    if not last_points:
        return places([(score,) for score in scores], last)
    turns = _in_turn(first, len(scores))
    return places([(scores[n], last_points[n], -turns.index(n)) for n in range(len(turns))], last)


def _in_turn(first: int, players: int) -> list[int]:
    # Of equals, max keeps the earliest, so this order is the last tie-break.
    return [*range(first, players), *range(first)]


@final
@attrs.frozen(init=False, repr=False)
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
    rules: Rules
    """The game's options."""

    def __init__(
        self,
        players: SupportsIndex,
        *,
        first: SupportsIndex = 0,
        rules: Rules = DEFAULT_RULES,
        names: Iterable[str] | None = None,
    ) -> None:
        seats = checked_players(players)
        first = checks.integer(first, "first", 0, seats - 1)
        checked_rules(rules).highest_for(seats)
        named = checked_names(names, seats)
        self.__attrs_init__(seats, named, (), (0,) * seats, None, first, (), (), rules)

    def __repr__(self) -> str:
        fields = attrs.asdict(self, recurse=False, filter=lambda field, _: bool(field.repr))
        shown = [f"{name}={value!r}" for name, value in fields.items() if value != DEFAULT_RULES]
        return f"ScoreSheet({', '.join(shown)})"

    @property
    def leader(self) -> int:
        """Who bets first in the next deal, or once the game is over who did so in the last."""
        before = [*map(sub, self.scores, self.points[-1])] if self.is_over else self.scores
        return opening_seat(self.rules, self.round, self._holder, before)

    @property
    def _holder(self) -> int:
        """Who has the first-player card."""
        return first_after(self.round - 1, self.first, self.players)

    def add_round(self, bets: Iterable[Bet], tricks_won: Iterable[SupportsIndex]) -> "ScoreSheet":
        """Return this sheet with one more deal. Both lists go by seat, whoever bet first.

        :raises InvalidValueError: if no deal can have gone so, or the game is over.
        """
        self._check_unfinished()
        made = checks.by_seat(bets, self.players, "bets", "bets")
        counts = checks.by_seat(tricks_won, self.players, "tricks_won", "numbers")
        size = self.rules.hand_size
        won = tuple(map(self._tricks, range(self.players), made, counts))
        if sum(won) != size:
            raise worded(
                lambda tr: tr(
                    "the tricks add up to {sum}, but a deal has {n}", sum=sum(won), n=size
                )
            )
        points, scores, winner = score_round(
            self.rules, self.round, self._holder, self.scores, made, won
        )
        return self._with(
            bets=(*self.bets, made),
            tricks_won=(*self.tricks_won, won),
            points=(*self.points, points),
            scores=scores,
            winner=winner,
        )

    def _tricks(self, seat: int, bet: Bet, won: SupportsIndex) -> int:
        """Return a seat's tricks, if it can have bet and won so many."""
        tricks, most = checks.instance(bet, Bet, f"seat {seat}'s bet").tricks, self.rules.hand_size
        checks.entered(tricks, lambda tr: tr("{seat:*'s|your} bet", seat=tr.seat(seat)), 0, most)
        return checks.entered(
            won, lambda tr: tr("{seat:*'s|your} tricks", seat=tr.seat(seat)), 0, most
        )

    @property
    def ranking(self) -> tuple[int, ...]:
        """Each seat's place from 1. Equal scores share one until the game is over (L13)."""
        return ranking(self._holder, self.scores, self.points[-1] if self.is_over else (), None)

    def _heading(self, tr: Translator, won: str | None) -> str:
        return heading(tr, self.round, won or to_bet(tr, self.leader))

    def _round_word(self, tr: Translator) -> str:
        return tr.within("LUZ", "round")

    def _cell(self, tr: Translator, index: int, seat: int) -> str:
        bet, won = self.bets[index][seat], self.tricks_won[index][seat]
        points = self.points[index][seat]
        return tr("{points:+} (bet {bet}, won {won})", points=points, bet=bare(bet), won=won)


def heading(tr: Translator, round: int, status: str) -> str:
    """Write the line above a table."""
    return tr("LUZ, round {round}: {status}", round=round, status=status)


def to_bet(tr: Translator, seat: int) -> str:
    """Write the status of a deal in which a seat bets next."""
    return tr("{seat} to bet", seat=tr.seat(seat))
