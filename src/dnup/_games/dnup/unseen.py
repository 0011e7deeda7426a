"""What one seat can work out about the cards that it has not seen (D23).

They fill the other seats' hidden places, each either way up, and a fair shuffle makes every way as
likely as any other. The one exception is the star, which the starter holds until it shows (D6).
"""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random
from typing import NoReturn

from dnup._core.dealing import Holdings
from dnup._core.errors import refusal
from dnup._games.dnup.board import Board
from dnup._games.dnup.cards import Card, low_up
from dnup._games.dnup.moves import Add, Play
from dnup._games.dnup.piles import (
    MASKS,
    OF_VALUE,
    Pile,
    cards_in,
    flattened,
    group_of,
    rotated,
    shared,
    size_of,
)
from dnup._games.dnup.reports import Reason


def unseen_by(board: Board, own: Pile) -> Pile:
    """Return, with their lower values up, the cards that the holder of ``own`` has not seen."""
    seen = own + sum(board.known) + sum([group.pile for group in board.table if group])
    return board.standing.setup.pile - board.discards - flattened(seen)


def _room(board: Board, seat: int) -> int:
    """Return how many of a seat's cards are hidden."""
    return board.sizes[seat] - size_of(board.known[seat])


def _star_holder(board: Board, unseen: Pile) -> int | None:
    """Return who must hold the star, if it is unseen and the starter is known."""
    return board.standing.starter if unseen & board.standing.setup.star else None


def sample_hidden(board: Board, seat: int, own: Pile, rng: Random) -> Holdings:
    """Return hidden cards for every seat that fit the board and one seat's, as a shuffle would."""
    setup, unseen = board.standing.setup, unseen_by(board, own)
    hidden = [0] * setup.players
    hidden[seat] = own
    if (holder := _star_holder(board, unseen)) is not None:
        hidden[holder] += _either_way_up(setup.star, rng)
        unseen -= setup.star
    cards = [one for mask in MASKS if unseen & mask for one in group_of(unseen & mask).ones]
    rng.shuffle(cards)
    for other in range(setup.players):
        for _ in range(_room(board, other) - size_of(hidden[other])):
            hidden[other] += _either_way_up(cards.pop(), rng)
    return tuple(hidden)


def _either_way_up(card: Pile, rng: Random) -> Pile:
    return rotated(card) if rng.getrandbits(1) else card


def odds_of(board: Board, own: Pile, other: int, value: int) -> dict[int, Fraction]:
    """Return the odds of each number of cards showing a value in another seat's hand."""
    unseen, room, star = unseen_by(board, own), _room(board, other), board.standing.setup.star
    bearing = OF_VALUE[value] + rotated(OF_VALUE[value])  # The cards with the value on a side.
    sure = 0
    if (holder := _star_holder(board, unseen)) is not None:
        unseen -= star
        if holder == other:
            room, sure = room - 1, size_of(star & bearing)
    total, bearers = size_of(unseen), size_of(unseen & bearing)
    known = size_of(board.known[other] & OF_VALUE[value])
    odds: dict[int, Fraction] = {}
    # The seat was dealt some of those cards, and each of them shows the value half of the time.
    for dealt in range(max(0, room + bearers - total), min(room, bearers) + 1):
        ways, held = comb(bearers, dealt) * comb(total - bearers, room - dealt), dealt + sure
        for up in range(held + 1):
            chance = Fraction(ways * comb(held, up), comb(total, room) << held)
            odds[known + up] = odds.get(known + up, 0) + chance
    return odds


def revealed(board: Board, seat: int, own: Pile, move: object) -> Pile:
    """Return the hidden cards that another's move shows to ``seat``, or say why it cannot have."""
    if type(move) is not Play and type(move) is not Add:
        return 0
    mover, shown = board.place.seat, move._group
    if shown is None:
        # The rules refuse what is no set at all, which leaves too many copies of a card.
        if type(move) is Play and len({card.up for card in move.cards}) == 1:
            _refuse_seen(board, seat, own, move.cards)
        return 0
    if not (new := shown.pile - shared(board.known[mover], shown)):
        return 0
    unseen, cards = unseen_by(board, own), group_of(new)
    if shared(unseen + rotated(unseen), cards) != new:
        _refuse_seen(board, seat, own, shown.cards)
    room, holder = _room(board, mover), _star_holder(board, unseen)
    setup = board.standing.setup
    star, shows_star = setup.rules.start_card, cards.flattened & setup.star
    if shows_star and holder not in (None, mover):
        raise refusal(Reason.STAR_ELSEWHERE, starter=holder, star=star)
    keeps_star = holder == mover and not shows_star
    if cards.size > room - keeps_star:
        kept = star if keeps_star else None
        raise refusal(Reason.TOO_MANY_UNSEEN, seat=mover, shown=cards.size, unseen=room, star=kept)
    return new


def _refuse_seen(board: Board, seat: int, own: Pile, cards: tuple[Card, ...]) -> NoReturn:
    """Say where the copies are of a card that the mover cannot have had."""
    setup, unseen = board.standing.setup, unseen_by(board, own)
    possible = Counter(cards_in(board.known[board.place.seat]))
    possible.update(cards_in(unseen + rotated(unseen)))
    card = min(Counter(cards) - possible)

    def copies_in(pile: Pile) -> tuple[Card, ...]:
        return tuple([copy for copy in cards_in(pile) if low_up(copy) == low_up(card)])

    hands = [known + (own if other == seat else 0) for other, known in enumerate(board.known)]
    raise refusal(
        Reason.CARD_ELSEWHERE,
        seat=board.place.seat,
        card=card,
        possible=possible[card],
        copies=setup.deck.count(low_up(card)),
        in_hands=tuple(map(copies_in, hands)),
        on_table=copies_in(sum([group.pile for group in board.table if group])),
        discarded=copies_in(board.discards),
    )
