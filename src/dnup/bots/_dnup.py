"""What the bots know of dnup. A move costs about 20 for each turn that it leaves to play."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from math import fsum, sqrt
from random import Random

from dnup import Add, Card, Move, Play, Rotate, Rules, State, TableSet, Take, View
from dnup._games.dnup.options import DEFAULT_RULES
from dnup._games.dnup.scoring import Scored, go_out
from dnup.bots._base import Judging, share_of_wins

GOING_OUT = -1000
_LONGEST_EXACT_RACE = 8  # Working out the chances of a higher target would take too long.
#: Networks hold back whoever nears the target. These are a seat's odds of going out first and
#: second, as it lacks 1, 2, 3 or more points. They are fitted to games of three to five.
_HELD_BACK = (0.3, 0.26, 0.7, 1.0), (0.25, 0.55, 0.7, 1.0)
#: A network learned partly against weaker players, and among networks has this share of its odds.
_HARDER = 0.88


def costs(view: View) -> list[int]:
    """Return how bad each legal move looks."""
    hand, table = view.hand, view.table
    return [move_cost(view, list(hand), table, move) for move in view.legal_moves()]


def hand_cost(hand: list[Card]) -> int:
    """Return how far a hand is from being empty."""
    groups = Counter(card.up for card in hand)
    if_rotated = len({card.down for card in hand})
    cost = 20 * min(len(groups), if_rotated + 1) + 3 * if_rotated
    for value, size in groups.items():
        # A low single is hard to get rid of, and a big group is easy.
        cost += 2 * (10 - value) if size == 1 else 6 - 2 * size
    return cost


def move_cost(view: View, hand: list[Card], table: tuple[TableSet, ...], move: Move) -> int:
    """Return the cost of the hand that a move leaves, and of what it does on the table."""
    sets = {(group.seat, group.zone): group.cards for group in table}
    match move:
        case Rotate():
            return 6 + hand_cost([card.rotated() for card in hand])
        case Take(seat, zone):
            return 6 + hand_cost(hand + [card.rotated() for card in sets[seat, zone]])
        case Add(card, seat, zone):
            hand.remove(card)
            size, cost = len(sets[seat, zone]) + 1, 0
        case Play(cards):
            for card in cards:
                hand.remove(card)
            # A low single will likely be beaten, and come back.
            size, cost = len(cards), 10 - cards[0].up if len(cards) == 1 else 0

    for beaten in (group for group in table if group.size == size):
        if beaten.seat == view.seat:
            hand += [card.rotated() for card in beaten.cards]
        elif 0 < view.hand_sizes[beaten.seat] <= 3:
            cost -= 7  # It sets back a player who is nearly out.
    return cost + hand_cost(hand) if hand else GOING_OUT


def quick_move(state: State, rng: Random) -> None:
    """Name no move: the costs are quick enough for a playout."""


def farthest_judged(view: View) -> int:
    """Let the network judge one turn ahead."""
    return 1


def stake(view: View) -> int:
    """Return the points for going out first."""
    return 2


def chance(state: State, seat: int) -> float:
    """Return a seat's chance of winning the game, as a round starts."""
    return chance_from(state.scores, seat, state.rules)


def chance_from(scores: Sequence[int], seat: int, rules: Rules, wary: bool = False) -> float:
    """Return a seat's chance from the scores: among wary players, or if any order is as likely."""
    if rules.target_score > _LONGEST_EXACT_RACE:
        # Leads wander as a random walk does: by the root of the way that is left to go.
        return share_of_wins(scores, seat, sqrt(max(1, rules.target_score - max(scores))))
    others = sorted([*scores[:seat], *scores[seat + 1 :]], reverse=True)
    return _race((scores[seat], *others), rules, wary and len(scores) > 2)


def worths(view: View, wary: bool = False) -> Sequence[Sequence[float]]:
    """Return the seat's chance by who goes out first in this round, and then by who is second.

    The last column is for a round that the first ends alone.
    """
    out = tuple(seat for seat in range(view.players) if not view.hand_sizes[seat])
    return _worths(view.rules, view.scores, out, view.seat, wary)


def judging(view: View) -> Judging:
    """Lean on the network as far as cards are hidden: real hands beat sampled ones."""
    weight_of_round = min(1, DEFAULT_RULES.target_score / view.rules.target_score)
    others = (seat for seat in range(view.players) if seat != view.seat)
    hidden = sum(view.hand_sizes[seat] - len(view.known[seat]) for seat in others)
    return Judging(worths(view, wary=True), _HARDER**weight_of_round, 2 / (2 + hidden))


@lru_cache(maxsize=4096)
def _worths(
    rules: Rules, scores: tuple[int, ...], out: tuple[int, ...], seat: int, wary: bool
) -> Sequence[Sequence[float]]:
    table = [[0.0] * (len(scores) + 1) for _ in scores]
    for order in permutations(range(len(scores)), 2):
        if order[: len(out)] == out:
            count, scored = _ending(rules, scores, order, len(out))
            table[order[0]][order[1] if count == 2 else -1] = _worth(scored, seat, rules, wary)
    return table


def _ending(
    rules: Rules, scores: Sequence[int], order: Sequence[int], out: int = 0
) -> tuple[int, Scored]:
    """Let seats go out in order, after so many. Return how many end the round, and its result."""
    scored = go_out(rules, scores, order[: out + 1])
    return (out + 1, scored) if scored.ends_round else _ending(rules, scored.scores, order, out + 1)


def _worth(scored: Scored, seat: int, rules: Rules, wary: bool) -> float:
    if scored.winner is None:
        return chance_from(scored.scores, seat, rules, wary)
    return float(scored.winner == seat)


@lru_cache(maxsize=50_000)
def _race(scores: tuple[int, ...], rules: Rules, wary: bool) -> float:
    """Return the chance of seat 0."""
    lacks = [max(1, min(rules.target_score - score, 4)) for score in scores]
    firsts, seconds = ([odds[lack - 1] for lack in lacks] for odds in _HELD_BACK)
    total = weights = 0.0  # From Python 3.12 ``sum`` rounds differently, which could change a move.
    for first, second in permutations(range(len(scores)), 2):
        weight = firsts[first] * seconds[second] / (fsum(seconds) - seconds[first]) if wary else 1
        total += weight * _worth(_ending(rules, scores, (first, second))[1], 0, rules, wary)
        weights += weight
    return total / weights
