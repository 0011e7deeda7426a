"""Dealing the cards that a seat cannot see."""

from random import Random

from dnup._games.dnup.board import Board
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.piles import MASKS, Pile, flattened, group_of, rotated, size_of


def sample_hidden(board: Board, seat: int, own: Pile, rng: Random) -> Hands:
    """Return hidden cards for every seat that fit the board and one seat's, as a shuffle would."""
    setup, starter = board.standing.setup, board.standing.starter
    hidden = [0] * setup.players
    hidden[seat] = own
    seen = own + sum(board.known) + sum(group.pile for group in board.table if group)
    unseen = setup.pile - board.discards - flattened(seen)
    if starter is not None and unseen & setup.star:
        hidden[starter] += _either_way_up(setup.star, rng)
        unseen -= setup.star
    cards = [one for mask in MASKS if unseen & mask for one in group_of(unseen & mask).ones]
    rng.shuffle(cards)
    for other, size in enumerate(board.sizes):
        for _ in range(size - size_of(board.known[other] + hidden[other])):
            hidden[other] += _either_way_up(cards.pop(), rng)
    return tuple(hidden)


def _either_way_up(card: Pile, rng: Random) -> Pile:
    return rotated(card) if rng.getrandbits(1) else card
