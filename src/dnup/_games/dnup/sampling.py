"""Dealing the cards that a seat cannot see."""

from random import Random

from dnup._games.dnup.board import Board
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.piles import GROUPS, MASKS, Pile, flattened, rotated, size_of


def sample_hands(board: Board, sizes: tuple[int, ...], seat: int, hand: Pile, rng: Random) -> Hands:
    """Return hands of these sizes that fit the board and one seat's hand, as a shuffle would."""
    setup, starter = board.standing.setup, board.standing.starter
    hands = list(board.known)
    hands[seat] = hand
    seen = sum(hands) + sum(group.pile for group in board.table if group)
    unseen = setup.pile - board.discards - flattened(seen)
    if starter is not None and unseen & setup.star:
        hands[starter] += _either_way_up(setup.star, rng)
        unseen -= setup.star
    cards = [one for mask in MASKS if unseen & mask for one, _ in GROUPS[unseen & mask].counters]
    rng.shuffle(cards)
    for other, size in enumerate(sizes):
        for _ in range(size - size_of(hands[other])):
            hands[other] += _either_way_up(cards.pop(), rng)
    return tuple(hands)


def _either_way_up(card: Pile, rng: Random) -> Pile:
    return rotated(card) if rng.getrandbits(1) else card
