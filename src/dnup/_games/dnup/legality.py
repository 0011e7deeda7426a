"""Which moves the rules allow, and why not the others. It takes a board and one hand alone."""

from collections import Counter
from typing import NoReturn

from dnup._core import turns
from dnup._core.checks import not_a_move
from dnup._core.errors import IllegalMoveError
from dnup._games.dnup.board import Board
from dnup._games.dnup.cards import Card
from dnup._games.dnup.catalog import ROTATE, SETS, adds_from, sets_from
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.moves import ZONE_LETTERS, Add, Move, Play, Rotate, Take
from dnup._games.dnup.piles import MASKS, OF_VALUE, Group, Pile, cards_in, group_of, rotated, shared
from dnup._games.dnup.reasons import Reason

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SET_NAMES = {1: "a single", 2: "a pair", 3: "a triple"}


def legal_moves(board: Board, hidden: Hands) -> tuple[Move, ...]:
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
        raise turns.round_over(Reason, board.standing.round, board.standing.winner)
    if type(move) is Play:
        if (cards := move._group) is None:
            _refuse_cards(board, hidden, move.cards)
        hidden = _after_showing(board, hidden, cards)
        if cards.value <= board.to_beat[cards.size]:  # D7
            raise IllegalMoveError(Reason.PLAY_TOO_LOW, _must_beat(board, cards.size))
    elif type(move) is Rotate:
        hidden = rotated(hidden)
    elif type(move) is Take:
        _opponents_set(board, move.seat, move.zone)
    elif type(move) is Add:
        target, card = _opponents_set(board, move.seat, move.zone), move._group
        hidden = _after_showing(board, hidden, card)
        if card.value != target.value:
            raise IllegalMoveError(
                Reason.WRONG_VALUE,
                f"{move.card} shows {card.value}, so it cannot join {_the_set(board, target)}",
            )
        if target.value <= board.to_beat[size := target.size + 1]:  # D7
            raise IllegalMoveError(
                Reason.ADD_TOO_LOW,
                f"that would make {_count(size)} {target.value}s, and {_must_beat(board, size)}",
            )
    else:
        raise IllegalMoveError(Reason.NOT_A_MOVE, not_a_move(move, "dnup"))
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
        raise IllegalMoveError(
            Reason.NO_SUCH_SEAT, f"there is no seat {seat}: seats are 0 to {setup.players - 1}"
        )
    if zone >= setup.zones:
        raise IllegalMoveError(Reason.NO_SUCH_ZONE, "there is a zone b only with two players")
    if seat == board.place.seat:
        raise IllegalMoveError(
            Reason.OWN_SET, f"seat {seat} may only add to or take an opponent's set"
        )
    index = seat * setup.zones + zone
    target = board.table[index]
    if target is None:
        raise IllegalMoveError(Reason.NO_SET, f"there is no set {_where(board, index)}")
    return target


def _refuse_cards(board: Board, hidden: Pile, cards: tuple[Card, ...]) -> NoReturn:
    """Say why some cards are not a set that the hand holds (D9)."""
    if not cards:
        raise IllegalMoveError(Reason.NO_CARDS, "a play needs at least one card; there is no pass")
    if cards[0].up != cards[-1].up:
        raise IllegalMoveError(
            Reason.MIXED_VALUES,
            f"a set has one active value, but {cards[0]} and {cards[-1]} show different ones",
        )
    held = Counter(cards_in(hidden + board.known[board.place.seat]))
    card = min(Counter(cards) - held)
    lack = f"only {_count(held[card])} {card}" if held[card] else f"no {card}"
    hint = f"; the hand holds {card.rotated()}, the other way up" if held[card.rotated()] else ""
    raise IllegalMoveError(Reason.NOT_IN_HAND, f"seat {board.place.seat} has {lack}{hint}")


def _must_beat(board: Board, size: int) -> str:
    (rival,) = (group for group in board.table if group and group.size == size)
    return f"{_SET_NAMES.get(size, f'a set of {size}')} must beat {_the_set(board, rival)}"


def _count(number: int) -> str:
    return _NUMBERS[number - 1] if number <= len(_NUMBERS) else str(number)


def _the_set(board: Board, group: Group) -> str:
    cards = f"{_count(group.size)} {group.value}s" if group.size > 1 else group.value
    return f"the {cards} {_where(board, board.table.index(group))}"


def _where(board: Board, index: int) -> str:
    setup = board.standing.setup
    place = setup.places[index]
    zone = f", in zone {ZONE_LETTERS[place.zone]}" if setup.zones > 1 else ""
    return f"in front of seat {place.seat}{zone}"
