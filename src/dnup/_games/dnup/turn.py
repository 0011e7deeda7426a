"""What a legal move does: the action, returns, going out, discards and the next deal.

Each step changes a draft of the next board and a list of the hands. Where there is a ``log``, it
adds its event.
"""

from typing import TypeAlias

from dnup._core.dealing import Dealer
from dnup._core.events import GameEnded, RoundEnded, RoundStarted
from dnup._games.dnup import events
from dnup._games.dnup.board import Board, Draft, Standing, opening_board
from dnup._games.dnup.catalog import Place
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.moves import Add, Move, Play, Take
from dnup._games.dnup.piles import GROUPS, Group, Pile, rotated, without

FIRST_OUT_POINTS = 2
SECOND_OUT_POINTS = 1

Log: TypeAlias = list[events.Event] | None
Outcome: TypeAlias = tuple[Board, Hands, Dealer[Hands]]


def make_move(before: Board, held: Hands, dealer: Dealer[Hands], move: Move, log: Log) -> Outcome:
    """Make a legal move, and go on until someone has to choose."""
    board, hands, place = before.draft(), [*held], before.place
    if type(move) is Play:
        _play(board, hands, move, log)
    elif type(move) is Take:
        _take(board, hands, move, log)
    elif type(move) is Add:
        _add(board, hands, move, log)
    else:
        _rotate(board, hands, log)
    # Returns come first: beating your own set with your last card is not going out (D21).
    if not hands[place.seat] and _go_out(board, hands, log):
        return _end_round(board.finished(), tuple(hands), dealer, log)
    # The turn passes on (D6, D18) and discards the set at each place that it reaches (D8).
    # It reaches the place of a player who is out, too, but does not stop there (D13).
    while True:
        place = place.next
        if board.table[place.index]:
            _discard(board, place, False, log)
        if hands[place.seat]:
            board.place = place
            return board.finished(), tuple(hands), dealer


def _play(board: Draft, hands: list[Pile], move: Play, log: Log) -> None:
    """Lay a new set in the zone being played (D9)."""
    group, place = move._group, board.place
    assert group is not None
    if log is not None:
        log.append(events.Played(seat=place.seat, zone=place.zone, cards=group.cards))
    _lay(board, hands, group, group, place, log)


def _add(board: Draft, hands: list[Pile], move: Add, log: Log) -> None:
    """Grow an opponent's set by one card (D10)."""
    seat, target = board.place.seat, board.standing.setup.seats[move.seat][move.zone]
    if log is not None:
        log.append(events.Added(seat=seat, card=move.card, owner=move.seat, zone=move.zone))
    grown = GROUPS[board.lift(target).pile + move._pile]
    _lay(board, hands, GROUPS[move._pile], grown, target, log)


def _take(board: Draft, hands: list[Pile], move: Take, log: Log) -> None:
    """Take an opponent's set into the hand (D11)."""
    seat = board.place.seat
    group = board.lift(board.standing.setup.seats[move.seat][move.zone])
    if log is not None:
        log.append(events.Taken(seat=seat, owner=move.seat, zone=move.zone, cards=group.cards))
    _receive(board, hands, group, seat)


def _rotate(board: Draft, hands: list[Pile], log: Log) -> None:
    """Turn the whole hand, and with it the cards that are known to be there (D12)."""
    seat = board.place.seat
    if log is not None:
        log.append(events.Rotated(seat=seat))
    hands[seat] = rotated(hands[seat])
    board.known[seat] = rotated(board.known[seat])


def _lay(
    board: Draft, hands: list[Pile], shown: Group, made: Group, place: Place, log: Log
) -> None:
    """Show cards from the mover's hand. The set that they make beats any of its size (D7)."""
    seat = board.place.seat
    hands[seat] -= shown.pile
    # A card equal to a known one counts as that one (D23).
    if board.known[seat] & shown.mask:
        board.known[seat] = without(board.known[seat], shown)
    if board.barred & made.lowest_rank:
        _send_back(board, hands, board.place_of_size(made.size), log)
    board.table[place.index] = made
    board.barred += made.bars


def _send_back(board: Draft, hands: list[Pile], place: Place, log: Log) -> None:
    """Return a beaten set to its owner (D7, D20), or discard it if they are out (D13)."""
    if not hands[place.seat] and place.seat != board.place.seat:
        _discard(board, place, True, log)
        return
    group = board.lift(place)
    if log is not None:
        log.append(events.Returned(seat=place.seat, zone=place.zone, cards=group.cards))
    _receive(board, hands, group, place.seat)


def _receive(board: Draft, hands: list[Pile], group: Group, seat: int) -> None:
    """Put cards from the table into a hand: rotated (D4), and in sight of all (D23)."""
    hands[seat] += group.rotated
    board.known[seat] += group.rotated


def _discard(board: Draft, place: Place, beaten: bool, log: Log) -> None:
    """Put a set out of play for the round."""
    group = board.lift(place)
    if log is not None:
        log.append(
            events.Discarded(seat=place.seat, zone=place.zone, cards=group.cards, beaten=beaten)
        )
    board.discards += group.flattened


def _go_out(board: Draft, hands: list[Pile], log: Log) -> bool:
    """Score the mover's empty hand (D13, D14, D22), and say whether the round ends."""
    was, seat = board.standing, board.place.seat
    rules = was.setup.rules
    earlier = [other for other, hand in enumerate(hands) if not hand and other != seat]
    points = SECOND_OUT_POINTS if earlier else FIRST_OUT_POINTS
    if log is not None:
        log.append(events.WentOut(seat=seat, points=points))
    scores = list(was.scores)
    scores[seat] += points
    is_played_out = bool(earlier) or was.setup.players == 2
    winner = None
    # The target wins at once (D15), or under finish_round when the round is played out (D16).
    if max(scores) >= rules.target_score and (is_played_out or not rules.finish_round):
        winner = max([*earlier, seat], key=scores.__getitem__)  # A tie goes to the earlier.
    board.standing = Standing(was.setup, was.round, tuple(scores), was.starter, winner)
    return is_played_out or winner is not None


def _end_round(board: Board, hands: Hands, dealer: Dealer[Hands], log: Log) -> Outcome:
    """Leave a won game as it ended, or else deal the next round."""
    standing = board.standing
    if log is not None:
        log.append(RoundEnded(round=standing.round, scores=standing.scores))
    if standing.winner is not None:
        if log is not None:
            log.append(GameEnded(winner=standing.winner, scores=standing.scores))
        return board, hands, dealer
    setup, round = standing.setup, standing.round + 1
    hands, dealer = dealer.deal(round, setup.seeded_deal)
    board = opening_board(setup, round, standing.scores, hands)
    if log is not None:
        log.append(RoundStarted(round=round, starter=board.place.seat))
    return board, hands, dealer
