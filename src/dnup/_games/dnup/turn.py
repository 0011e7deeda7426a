"""What a legal move does to the board: the action, returns, going out and discards.

It takes public facts alone. Each step changes the copy that becomes the next board, and adds its
event where there is a ``log``.
"""

from typing import TypeAlias

from dnup._core.values import GameEnded, RoundEnded, RoundStarted
from dnup._games.dnup import reports, scoring
from dnup._games.dnup.board import Board, Place, Standing, opening_board
from dnup._games.dnup.moves import Add, Move, Play, Take
from dnup._games.dnup.piles import Group, group_of, rotated, shared

Log: TypeAlias = list[reports.Event] | None


def after(before: Board, move: Move, log: Log) -> Board:
    """Return the board once someone has to choose again, or else as the round ended."""
    place = before.place
    board = Board(
        before.standing,
        place,
        before.table.copy(),
        before.to_beat.copy(),
        before.known.copy(),
        before.sizes.copy(),
        before.discards,
        False,  # The round is no longer fresh.
    )
    if type(move) is Play:
        _play(board, move, log)
    elif type(move) is Take:
        _take(board, move, log)
    elif type(move) is Add:
        _add(board, move, log)
    else:
        _rotate(board, log)
    # Returns come first: beating your own set with your last card is not going out (D21).
    if not board.sizes[place.seat]:
        _go_out(board, log)
        if board.standing.is_round_over:
            return board
    # The turn passes on (D6, D18) and discards the set at each place that it reaches (D8).
    # It reaches the place of a player who is out, too, but does not stop there (D13).
    while True:
        place = place.next
        if board.table[place.index] is not None:
            _discard(board, place, log, beaten=False)
        if board.sizes[place.seat]:
            board.place = place
            return board


def next_round(ended: Board, starter: int, log: Log) -> Board:
    """Return the board of the round after one that has ended, once it is dealt."""
    was = ended.standing
    if log is not None:
        log.append(RoundStarted(round=was.round + 1, starter=starter))
    return opening_board(was.setup, was.round + 1, was.scores, starter)


def _play(board: Board, move: Play, log: Log) -> None:
    """Lay a new set in the zone being played (D9)."""
    cards, place = move._group, board.place
    assert cards is not None
    if log is not None:
        log.append(reports.Played(seat=place.seat, zone=place.zone, cards=cards.cards))
    _lay(board, cards, cards, place, log)


def _add(board: Board, move: Add, log: Log) -> None:
    """Grow an opponent's set by one card (D10)."""
    card, target = move._group, board.standing.setup.seats[move.seat][move.zone]
    if log is not None:
        seat = board.place.seat
        log.append(reports.Added(seat=seat, card=move.card, owner=target.seat, zone=target.zone))
    _lay(board, card, group_of(board.lift(target).pile + card.pile), target, log)


def _take(board: Board, move: Take, log: Log) -> None:
    """Take an opponent's set into the hand (D11)."""
    seat = board.place.seat
    group = board.lift(board.standing.setup.seats[move.seat][move.zone])
    if log is not None:
        log.append(reports.Taken(seat=seat, owner=move.seat, zone=move.zone, cards=group.cards))
    _receive(board, group, seat)


def _rotate(board: Board, log: Log) -> None:
    """Turn the whole hand, and with it the cards that are known to be there (D12)."""
    seat = board.place.seat
    if log is not None:
        log.append(reports.Rotated(seat=seat))
    board.known[seat] = rotated(board.known[seat])


def _lay(board: Board, shown: Group, made: Group, place: Place, log: Log) -> None:
    """Show cards from the mover's hand, and put the set that they make at a place."""
    seat = board.place.seat
    board.sizes[seat] -= shown.size
    # A card equal to a known one counts as that one (D23).
    if known := shared(board.known[seat], shown):
        board.known[seat] -= known
    # Two sets of one size never stay on the table: the newcomer beats the other (D7).
    if board.to_beat[made.size]:
        _send_back(board, board.place_of_size(made.size), log)
    board.table[place.index] = made
    board.to_beat[made.size] = made.value


def _send_back(board: Board, place: Place, log: Log) -> None:
    """Return a beaten set to its owner (D7, D20), or discard it if they are out (D13)."""
    # The mover is not out yet, even with an empty hand: returns come first (D21).
    is_out = not board.sizes[place.seat] and place.seat != board.place.seat
    if is_out:
        _discard(board, place, log, beaten=True)
        return
    group = board.lift(place)
    if log is not None:
        log.append(reports.Returned(seat=place.seat, zone=place.zone, cards=group.cards))
    _receive(board, group, place.seat)


def _receive(board: Board, group: Group, seat: int) -> None:
    """Put cards from the table into a hand: rotated (D4), and in sight of all (D23)."""
    board.known[seat] += group.rotated
    board.sizes[seat] += group.size


def _discard(board: Board, place: Place, log: Log, *, beaten: bool) -> None:
    """Put a set out of play for the round."""
    group = board.lift(place)
    if log is not None:
        log.append(
            reports.Discarded(seat=place.seat, zone=place.zone, cards=group.cards, beaten=beaten)
        )
    board.discards += group.flattened


def _go_out(board: Board, log: Log) -> None:
    """Score the mover's empty hand, which may end the round (D13, D14) or the game (D15)."""
    was, seat = board.standing, board.place.seat
    points, scores, winner, ends_round = scoring.go_out(was.setup.rules, was.scores, board.out())
    board.standing = Standing(
        was.setup, was.round, scores, was.starter, winner=winner, is_round_over=ends_round
    )
    if log is not None:
        log.append(reports.WentOut(seat=seat, points=points))
        if ends_round:
            log.append(RoundEnded(round=was.round, scores=scores))
        if winner is not None:
            log.append(GameEnded(winner=winner, scores=scores))
