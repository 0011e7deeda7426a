"""What the bots know of LUZ. Chances of a trick are in hundredths, so a sure one counts 100."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from random import Random
from typing import cast

from dnup._games.luz.scoring import winning_index
from dnup.bots._base import share_of_wins
from dnup.luz import Bet, Card, Color, Play, Rules, State, View

_PUBLISHED = Rules()


def costs(view: View) -> list[int]:
    """Return how bad each legal move looks."""
    colors, others, trump = view.colors[view.seat], view.others, view.rules.trump
    seen = [card for cards in others.values() for card in cards]
    hand = {play: Card(play.color, likely_value(view, play)) for play in view.hand}
    promised = sum(promise(card, seen, trump) for card in hand.values())
    scale = scale_of(view, [[*hand.values()], *others.values()])

    def bet_cost(bet: Bet) -> int:
        return 50 * abs(bet.tricks - promised * scale // 10_000) + (0 if bet.safety else 25)

    def play_cost(play: Play) -> int:
        card = hand[play]
        winning = chance_to_win(view, card, [(seat, others[seat]) for seat in still_to_play(view)])
        expected = (promised - promise(card, seen, trump)) * scale // 100
        # Aim just above the bet: with the bead, one trick more does no harm.
        cost = 4 * abs(expected + winning - 100 * owed(view, view.seat) - 20)
        # All else being equal, empty a short colour and be rid of cards that force a win.
        cost += 40 * colors.count(card.color) - (70 if card.color is trump else 0)
        return cost - card.value * (9 if winning < 50 else 3)

    return [bet_cost(m) if isinstance(m, Bet) else play_cost(m) for m in view.legal_moves()]


def scale_of(view: View, hands: Sequence[Sequence[Card]]) -> int:
    """Return the percentage of its promise that a card counts for, given all hands, own first.

    A promise is tuned to the published cards and a trump. Under other rules it is scaled, so that
    the hands together promise nine tenths of the tricks that are left.
    """
    if _cards_of(view.rules, view.players) == _cards_of(_PUBLISHED, view.players):
        return 100
    promised = 1
    for hand in hands:
        rest = [card for other in hands if other is not hand for card in other]
        promised += sum(promise(card, rest, view.rules.trump) for card in hand)
    return 9000 * len(hands[0]) // promised


def _cards_of(rules: Rules, players: int) -> tuple[bool, int, int]:
    """Return all in the rules that bears on who wins a trick. One trump is as good as another."""
    return rules.trump is None, rules.hand_size, rules.highest_for(players)


def quick_move(state: State, rng: Random) -> Play | None:
    """Play high or low, as the bet asks. The odds would cost ten times the rest of a playout."""
    if None in state.bets:
        return None
    plays = cast("Sequence[Play]", state.legal_moves())
    color = rng.choice(plays).color
    same = [play for play in plays if play.color is color]
    return same[-1 if owed(state, state.to_move) > 0 else 0]


def likely_value(view: View, play: Play) -> int:
    """Return the median of the values that an own card can have."""
    odds = view.odds(play.color, play.position)
    totals = zip(odds, accumulate(odds.values()), strict=True)
    return next(value for value, total in totals if total >= 0.5)


def promise(card: Card, seen: Sequence[Card], trump: Color | None) -> int:
    """Return the chance that a card wins a trick at some time."""
    rivals = [other.value for other in seen if other.color is card.color]
    lower = sum(value < card.value for value in rivals)
    if card.color is trump:
        return 40 + 65 * (lower + 1) // (len(rivals) + 1)
    return 30 * lower // (len(rivals) + 1) // (1 + 2 * (len(rivals) - lower))


def chance_to_win(view: View, card: Card, later: Sequence[tuple[int, Sequence[Card]]]) -> int:
    """Return the chance that a card wins this trick, with these seats and hands yet to play."""
    trick, trump = (*view.trick, card), view.rules.trump
    if winning_index(trick, trump) != len(trick) - 1:
        return 0
    winning = 100
    for seat, hand in later:
        playable = [other for other in hand if other.color is trick[0].color] or hand
        beats = [winning_index((*trick, other), trump) == len(trick) for other in playable]
        if all(beats):
            return 0
        if any(beats) and owed(view, seat) > 0:
            winning = winning * 3 // 5
    return winning


def still_to_play(view: View) -> list[int]:
    """Return the seats that play to this trick after this one."""
    return [(view.seat + step) % view.players for step in range(1, view.players - len(view.trick))]


def owed(view: View | State, seat: int) -> int:
    """Return how many more tricks a seat has bet than won."""
    bet = view.bets[seat]
    return (bet.tricks if bet else 0) - view.tricks_won[seat]


def farthest_judged(view: View) -> int:
    """Leave the last tricks to a playout, which is the better judge with so little choice."""
    return len(view.colors[view.seat]) - 3


def chance(state: State, seat: int) -> float:
    """Return a seat's chance of winning the game, as a deal after the first starts."""
    return share_of_wins(state.scores, seat, _spread(state.rules, state.round))


def worths(view: View) -> Sequence[float]:
    """Return the spread after this deal, from which the kernel works out the same chances."""
    return [_spread(view.rules, view.round + 1)]


def judging(view: View) -> None:
    """Leave a move's chance to playouts: the network underrates how players turn on the leader."""


def _spread(rules: Rules, round: int) -> int:
    """Return the lead before a deal that makes a player e times as likely to win the game.

    It grows as the luck of the deals to come does. The factors fit games among networks.
    """
    swings = (7.5 * later + 1.2 * rules.penalty for later in range(round, rules.rounds + 1))
    return int(0.52 * sqrt(sum(swing**2 for swing in swings)) + 0.5)


def stake(view: View) -> int:
    """Return the points between making a bet and missing it by one (L11, L12)."""
    return 10 * view.round + view.rules.penalty
