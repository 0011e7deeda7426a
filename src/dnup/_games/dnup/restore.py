"""For the other layers: building any state from its parts, and taking one apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random

from dnup._core.errors import InvalidValueError
from dnup._games.dnup.cards import Card, low_up
from dnup._games.dnup.moves import Move
from dnup._games.dnup.options import Rules
from dnup._games.dnup.piles import MASKS, REMEMBERED, Group, Pile, cards_in
from dnup._games.dnup.piles import PAIRS as PAIRS
from dnup._games.dnup.start import Arrangement as Arrangement
from dnup._games.dnup.start import checked_setup
from dnup._games.dnup.start import position as position
from dnup._games.dnup.state import InSight, State, View
from dnup._games.dnup.unseen import sample_hidden


def opening(rules: Rules, round: int, scores: Sequence[int], seed: int) -> State:
    """Return a round as the seed deals it."""
    setup = checked_setup(rules, len(scores))
    deal = setup.seeded_deal(seed, round)
    seat = setup.starter_of(deal)
    zone = setup.opening_place(seat).zone
    layout = Arrangement(
        rules=rules, round=round, scores=scores, to_move=seat, zone=zone, starter=seat
    )
    return position(layout, [*map(cards_in, deal)])


def fitting_hands(
    layout: Arrangement,
    seen: Sequence[Sequence[Card]],
    sizes: Sequence[int],
    discards: Iterable[Card],
) -> list[list[Card]]:
    """Return some hands of these sizes that hold the cards seen in them, to check a view by."""
    hands = [[*cards] for cards in seen]
    for seat, hand in enumerate(hands):
        if len(hand) > sizes[seat]:
            raise InvalidValueError(f"seat {seat} has {sizes[seat]} cards, not {len(hand)} or more")
    placed = [card for cards in [*hands, *layout.table.values(), discards] for card in cards]
    checked_setup(layout.rules, len(sizes)).check_in_deck(placed, "the view")
    unseen = Counter(layout.rules.deck_for(len(sizes))) - Counter(map(low_up, placed))
    if (room := sum(sizes) - sum(map(len, hands))) != unseen.total():
        raise InvalidValueError(
            f"the hands have room for {room} unseen cards, but the deck leaves {unseen.total()}"
        )
    star, starter = layout.rules.start_card, layout.starter
    if starter is not None and unseen[star]:
        if len(hands[starter]) == sizes[starter]:
            raise InvalidValueError(f"the starter, seat {starter}, must hold the unseen {star}")
        hands[starter].append(star)
        del unseen[star]
    rest = [*unseen.elements()]
    for hand, size in zip(hands, sizes, strict=True):
        hand += [rest.pop() for _ in range(size - len(hand))]
    return hands


def is_fresh(value: InSight) -> bool:
    """Say whether the round has had no move yet."""
    return value._board.is_fresh


def unwound(state: State) -> tuple[State, Sequence[Move]] | None:
    """Return a state that is just dealt. Any other has forgotten how it came about."""
    return (state, ()) if is_fresh(state) else None


def sample_hands(view: View, rng: Random) -> list[tuple[Card, ...]]:
    """Return hands that fit a view, even one that awaits a deal."""
    hidden = sample_hidden(view._board, view._seat, view._hidden, rng)
    return [cards_in(known + hidden[seat]) for seat, known in enumerate(view._board.known)]


def readout(view: View) -> tuple[Pile, Sequence[Pile], Pile, Sequence[Group | None]]:
    """Return a view's hand, known cards by seat, discards and sets by place, building no card."""
    board = view._board
    return view._hidden + board.known[view._seat], board.known, board.discards, board.table


PILE_BYTES = len(PAIRS) // 4 + 1
_NO_CARDS = bytes(PILE_BYTES)


def integers(seen: State | View) -> tuple[Rules, int, list[int], bytes]:
    """Take a state or a view apart without building a card: its rules, players, numbers and piles.

    The numbers are the viewer, the round, the winner, whether the round is over, the scores, the
    place, the starter, the freshness, and each hand's size; nobody is -1. The piles are the known
    cards and the hidden ones by seat, the sets by place, and the discards. Each takes
    ``PILE_BYTES``, lowest first, with two bits for each of ``PAIRS``.
    """
    if isinstance(seen, View):
        board, seat = seen._board, seen._seat
        hidden = (0,) * seat + (seen._hidden,) + (0,) * (len(board.known) - seat - 1)
    else:
        (board, hidden, _), seat = seen._position, -1
    standing, sets = board.standing, [group.pile if group else 0 for group in board.table]
    starter = -1 if standing.starter is None else standing.starter
    winner = -1 if standing.winner is None else standing.winner
    numbers = [seat, standing.round, winner, standing.is_round_over, *standing.scores]
    numbers += [board.place.index, starter, board.is_fresh, *board.sizes]
    piles = (*board.known, *hidden, *sets, board.discards)
    data = b"".join([pile.to_bytes(PILE_BYTES, "little") if pile else _NO_CARDS for pile in piles])
    return standing.setup.rules, len(hidden), numbers, data


def counter(size: int, cells_of: Callable[[Card], Iterable[int]]) -> Callable[[Pile], bytes]:
    """Return a function from a pile to so many cells, where each card adds 1 to those it names."""

    @lru_cache(REMEMBERED)
    def of_one_value(pile: Pile) -> int:
        # As the bytes of one integer, all the cells add up at once.
        return sum(1 << 8 * cell for card in cards_in(pile) for cell in cells_of(card))

    @lru_cache(maxsize=256)  # A move leaves most piles as they were.
    def count(pile: Pile) -> bytes:
        cells = 0
        for mask in MASKS:
            if held := pile & mask:
                cells += of_one_value(held)
        return cells.to_bytes(size, "little")

    return count
