"""Rules of thumb for dnup. A move costs about 20 for each turn that it leaves to play."""

from collections import Counter

from dnup import Add, Card, Move, Play, Rotate, TableSet, Take, View

GOING_OUT = -1000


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
