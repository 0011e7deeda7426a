"""The fixed opponents that strength is measured against. Never tune them."""

import dnup
from dnup import luz


def hand_after(view, move):
    """Return the mover's hand after a move of dnup, with any own set that it sends back."""
    hand = list(view.hand)
    sets = {(group.seat, group.zone): group.cards for group in view.table}
    match move:
        case dnup.Rotate():
            return [card.rotated() for card in hand]
        case dnup.Take(seat, zone):
            return hand + [card.rotated() for card in sets[seat, zone]]
        case dnup.Add(card, seat, zone):
            laid, size = [card], len(sets[seat, zone]) + 1
        case dnup.Play(cards):
            laid, size = cards, len(cards)
    for card in laid:
        hand.remove(card)
    for (seat, _), cards in sets.items():
        if seat == view.seat and len(cards) == size:
            hand += [card.rotated() for card in cards]
    return hand


def dnup_baseline(view, rng):
    """Leave the fewest different active values, then the fewest cards."""

    def cost(move):
        hand = hand_after(view, move)
        return len({card.up for card in hand}), len(hand)

    costs = {move: cost(move) for move in view.legal_moves()}
    least = min(costs.values())
    return rng.choice([move for move in costs if costs[move] == least])


def luz_baseline(view, rng):
    """Bet the yellows held, with the bead; play high while short of the bet, then low."""
    colors, bet = view.colors[view.seat], view.bets[view.seat]
    if bet is None:
        return luz.Bet(colors.count(luz.Color.YELLOW), safety=True)
    color = rng.choice(sorted({move.color for move in view.legal_moves()}))
    is_short = view.tricks_won[view.seat] < bet.tricks
    return luz.Play(color, colors.count(color) - 1 if is_short else 0)
