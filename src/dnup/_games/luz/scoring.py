"""Who wins a trick, what a bet pays, and who is ahead."""

from collections.abc import Sequence
from typing import SupportsIndex

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._games.luz.cards import HAND_SIZE, TRUMP, Card
from dnup._games.luz.moves import Bet

ROUNDS = 4
PRIZE = 10
SAFE_PRIZE = 5
PENALTY = 5


def winning_index(trick: Sequence[Card]) -> int:
    """Return where in a trick the highest yellow is, or else the highest of the lead (L10)."""
    winner, best = 0, trick[0]
    for index, card in enumerate(trick):
        is_higher = card.color is best.color and card.value > best.value
        if is_higher or (card.color is TRUMP and best.color is not TRUMP):
            winner, best = index, card
    return winner


def score_bet(bet: Bet, tricks_won: SupportsIndex, round: SupportsIndex) -> int:
    """Return the points that a bet wins or loses in deal ``round``, from 1 to 4 (L11, L12).

    >>> score_bet(Bet(3), tricks_won=6, round=1)
    -15
    >>> score_bet(Bet(3, safety=True), tricks_won=4, round=2)
    10
    """
    checks.integer(checks.instance(bet, Bet, "bet").tricks, "a bet's tricks", 0, HAND_SIZE)
    round = checks.integer(round, "round", 1, ROUNDS)
    return _points(bet, checks.integer(tricks_won, "tricks_won", 0, HAND_SIZE), round)


def _points(bet: Bet, tricks_won: int, round: int) -> int:
    """Pay a bet that is made (L11), or charge for each trick that it is off (L12)."""
    surplus = tricks_won - bet.tricks
    if surplus == 0 or (bet.safety and surplus == 1):
        return round * (SAFE_PRIZE if bet.safety else PRIZE)
    return -PENALTY * abs(surplus)


def score_round(
    round: int, first: int, scores: Sequence[int], bets: Sequence[Bet], tricks_won: Sequence[int]
) -> tuple[tuple[int, ...], tuple[int, ...], int | None]:
    """Return each seat's points for a deal, the new totals, and after the last deal the winner."""
    points = tuple([_points(bet, tricks_won[seat], round) for seat, bet in enumerate(bets)])
    totals = tuple([score + points[seat] for seat, score in enumerate(scores)])
    return points, totals, game_winner(first, totals, points) if round == ROUNDS else None


def check_scores(round: int, scores: Sequence[int]) -> None:
    """Refuse totals that the deals before a round cannot have left."""
    if round > ROUNDS:
        raise InvalidValueError(f"there is no round {round}: a game has {ROUNDS}")
    lowest, highest = -PENALTY * HAND_SIZE * (round - 1), PRIZE * sum(range(round))
    for seat, score in enumerate(scores):
        if score not in range(lowest, highest + 1, PENALTY):
            possible = f"multiples of {PENALTY} from {lowest} to {highest}" if highest else "0"
            raise InvalidValueError(
                f"seat {seat} cannot start round {round} with {score}: scores are then {possible}"
            )


def first_after(deals: int, first: int, players: int) -> int:
    """Return who holds the first-player card so many deals after ``first`` did (L4)."""
    return (first + deals) % players


def opening_seat(round: int, first: int, scores: Sequence[int]) -> int:
    """Return who bets first and leads: the first player (L5), but for L6."""
    if len(scores) == 3 and round == ROUNDS:
        return max(_in_turn(first, len(scores)), key=scores.__getitem__)
    return first


def game_winner(first: int, scores: Sequence[int], last_points: Sequence[int]) -> int:
    """Return the highest total; ties go by the last deal, then by turn from ``first`` (L13)."""
    return max(_in_turn(first, len(scores)), key=lambda seat: (scores[seat], last_points[seat]))


def _in_turn(first: int, players: int) -> list[int]:
    # Of equals, max keeps the earliest, so this order is the last tie-break.
    return [*range(first, players), *range(first)]
