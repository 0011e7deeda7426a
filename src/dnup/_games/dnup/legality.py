"""Which moves the rules allow, and why not the others. It takes a board and one hand alone."""

from collections import Counter
from functools import lru_cache
from typing import NoReturn

import attrs

from dnup._core import positions
from dnup._core.dealing import Holdings
from dnup._core.errors import refusal
from dnup._games.dnup.board import Board, Place
from dnup._games.dnup.cards import Card
from dnup._games.dnup.moves import Add, Move, Play, Rotate, Take
from dnup._games.dnup.piles import (
    MASKS,
    OF_VALUE,
    REMEMBERED,
    Group,
    Pile,
    cards_in,
    group_of,
    rotated,
    shared,
    size_of,
)
from dnup._games.dnup.reports import Reason


def legal_moves(board: Board, hidden: Holdings) -> tuple[Move, ...]:
    """List the moves of the seat to act. Of the hidden cards by seat, only its own count."""
    if board.standing.is_round_over:
        return ()
    seat, to_beat = board.place.seat, board.to_beat
    hand = hidden[seat] + board.known[seat]
    moves: list[Move] = []
    for mask in MASKS:
        if held := hand & mask:
            try:
                by_size = SETS[held]
            except KeyError:
                by_size = sets_from(held)
            for sets in by_size:
                # A new set must be strictly higher than any set of its size (D7, D9).
                if sets.value > to_beat[sets.size]:
                    moves += sets.plays
    takes: list[Move] = []
    for place in board.place.opponents:
        if (target := board.table[place.index]) is not None:
            # So must a set that has grown by a card (D7, D10).
            if target.value > to_beat[target.size + 1] and (held := hand & OF_VALUE[target.value]):
                moves += adds_from(held, place)
            takes.append(place.take)
    moves += takes
    moves.append(ROTATE)
    return tuple(moves)


def check(board: Board, hidden: Pile, move: object) -> Pile:
    """Return the hidden cards that a move leaves the seat to act, or say why it is illegal."""
    if board.standing.is_round_over:
        raise positions.round_over(Reason, board.standing)
    if type(move) is Play:
        if (cards := move._group) is None:
            _refuse_cards(board, hidden, move.cards)
        hidden = _after_showing(board, hidden, cards)
        if cards.value <= board.to_beat[cards.size]:  # A tie does not beat (D7).
            raise refusal(Reason.PLAY_TOO_LOW, **_rival(board, cards.size))
    elif type(move) is Rotate:
        hidden = rotated(hidden)
    elif type(move) is Take:
        _opponents_set(board, move.seat, move.zone)
    elif type(move) is Add:
        target, card = _opponents_set(board, move.seat, move.zone), move._group
        hidden = _after_showing(board, hidden, card)
        if card.value != target.value:
            where = _where(board, board.table.index(target))
            raise refusal(
                Reason.WRONG_VALUE, card=move.card, size=target.size, value=target.value, **where
            )
        if target.value <= board.to_beat[size := target.size + 1]:  # D7
            raise refusal(Reason.ADD_TOO_LOW, value=target.value, **_rival(board, size))
    else:
        raise positions.no_move(Reason, move, "dnup")
    return hidden


def _after_showing(board: Board, hidden: Pile, shown: Group) -> Pile:
    """Return the mover's hidden cards less those shown. Known cards are shown first (D23)."""
    known = shared(board.known[board.place.seat], shown)
    if known == shown.pile:
        return hidden
    rest = group_of(shown.pile - known) if known else shown
    if shared(hidden, rest) != rest.pile:
        _refuse_cards(board, hidden, shown.cards)
    return hidden - rest.pile


def _opponents_set(board: Board, seat: int, zone: int) -> Group:
    """Return the set that an Add or a Take aims at, which must be an opponent's (D10, D11)."""
    setup = board.standing.setup
    if seat >= setup.players:
        raise refusal(Reason.NO_SUCH_SEAT, seat=seat, last_seat=setup.players - 1)
    if zone >= setup.zones:
        raise refusal(Reason.NO_SUCH_ZONE, zone=zone)
    if seat == board.place.seat:
        raise refusal(Reason.OWN_SET, seat=seat)
    index = seat * setup.zones + zone
    target = board.table[index]
    if target is None:
        raise refusal(Reason.NO_SET, **_where(board, index))
    return target


def _refuse_cards(board: Board, hidden: Pile, cards: tuple[Card, ...]) -> NoReturn:
    """Say why some cards are not a set that the hand holds (D9)."""
    if not cards:
        raise refusal(Reason.NO_CARDS)
    if cards[0].up != cards[-1].up:
        raise refusal(Reason.MIXED_VALUES, card=cards[0], other=cards[-1])
    seat = board.place.seat
    held = Counter(cards_in(hidden + board.known[seat]))
    card = min(Counter(cards) - held)
    turned = card.rotated() if held[card.rotated()] else None
    raise refusal(Reason.NOT_IN_HAND, seat=seat, card=card, held=held[card], rotated=turned)


def _rival(board: Board, size: int) -> dict[str, int | None]:
    """Return the details of the set that another of its size must beat."""
    where = _where(board, board.place_of_size(size).index)
    return {"size": size, "to_beat": board.to_beat[size], **where}


def _where(board: Board, index: int) -> dict[str, int | None]:
    setup = board.standing.setup
    place = setup.places[index]
    return {"owner": place.seat, "zone": place.zone if setup.zones > 1 else None}


# Ready-made moves, so that listing the legal ones builds none.

ROTATE = Rotate()


@attrs.frozen
class Sets:
    """A hand's Plays of one value and size, sorted. The rules allow all of them or none."""

    value: int
    size: int
    plays: list[Play]


SETS: dict[Pile, list[Sets]] = {}
"""What :func:`sets_from` has found, in a plain ``dict`` because that is the quickest to ask."""


def sets_from(held: Pile) -> list[Sets]:
    """Return the sets that the cards held of one value can make, smallest first."""
    group, parts = group_of(held), [0]
    # Rising through the cards, most copies first, leaves the parts of each size in sorted order.
    for one, copies in Counter(group.ones).items():
        parts = [part + count * one for part in parts for count in range(copies, -1, -1)]
    if len(SETS) >= REMEMBERED:
        SETS.clear()
    found = SETS[held] = [
        Sets(group.value, size, [_play_of(part) for part in parts if size_of(part) == size])
        for size in range(1, group.size + 1)
    ]
    return found


@lru_cache(REMEMBERED)
def adds_from(held: Pile, place: Place) -> list[Add]:
    """Return the sorted Adds to a place, of the cards held of one value."""
    return [_add_of(card, place.seat, place.zone) for card in sorted(set(group_of(held).cards))]


@lru_cache(REMEMBERED)
def _play_of(cards: Pile) -> Play:
    return Play(group_of(cards).cards)


_add_of = lru_cache(REMEMBERED)(Add)
