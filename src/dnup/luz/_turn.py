"""What a move does: the bet or the card, the trick, the score and the next deal.

Where there is a ``log``, each step adds its event.
"""

from typing import TypeAlias

from dnup._core.dealing import Dealer
from dnup._core.events import GameEnded, RoundStarted
from dnup.luz._board import Board, Standing, opening_board
from dnup.luz._cards import HAND_SIZE
from dnup.luz._deals import Hands, seeded_deals
from dnup.luz._events import BetPlaced, Event, Played, RoundEnded, TrickWon
from dnup.luz._legality import check
from dnup.luz._moves import Bet, Move, Play
from dnup.luz._scoring import ROUNDS, game_winner, score_bet, winning_index

Log: TypeAlias = list[Event] | None
Outcome: TypeAlias = tuple[Board, Hands, Dealer[Hands]]

_new = tuple.__new__  # It makes a Board in a third of the time that the constructor takes.


def make_move(board: Board, hands: Hands, dealer: Dealer[Hands], move: Move, log: Log) -> Outcome:
    """Make a move if it is legal, and go on until someone has to choose."""
    check(board, hands[board.to_move], move)
    if isinstance(move, Play):
        return _play_card(board, hands, dealer, move, log)
    return _place_bet(board, move, log), hands, dealer


def _place_bet(board: Board, bet: Bet, log: Log) -> Board:
    """Note a bet (L5). After the last, the turn is back with the first to bet, who leads (L7)."""
    standing, seat, bets, tricks_won, trick, played = board
    if log is not None:
        log.append(BetPlaced(seat=seat, bet=bet))
    bets = (*bets[:seat], bet, *bets[seat + 1 :])
    return _new(Board, (standing, (seat + 1) % standing.players, bets, tricks_won, trick, played))


def _play_card(board: Board, hands: Hands, dealer: Dealer[Hands], play: Play, log: Log) -> Outcome:
    """Show the card at a position (L8), and settle the trick and the deal if it ends them."""
    standing, seat, bets, tricks_won, trick, played = board
    after, hand = [*hands], [*hands[seat]]
    suit = [*hand[play.color]]
    card = suit.pop(play.position)
    hand[play.color] = tuple(suit)
    after[seat] = tuple(hand)
    if log is not None:
        log.append(Played(seat=seat, card=card, position=play.position))
    trick += (card,)
    played += ((seat, card.color, card.value, play.position),)
    following = (seat + 1) % standing.players
    if len(trick) < standing.players:
        board = _new(Board, (standing, following, bets, tricks_won, trick, played))
        return board, tuple(after), dealer

    # The turn has come round to the leader. The trick's winner leads the next (L7).
    winner = (following + winning_index(trick)) % standing.players
    if log is not None:
        log.append(TrickWon(seat=winner, leader=following, cards=trick))
    won = [*tricks_won]
    won[winner] += 1
    if sum(won) < HAND_SIZE:
        return _new(Board, (standing, winner, bets, tuple(won), (), played)), tuple(after), dealer
    return _end_round(
        Board(standing, seat, bets, tuple(won), (), played), tuple(after), dealer, log
    )


def _end_round(board: Board, hands: Hands, dealer: Dealer[Hands], log: Log) -> Outcome:
    """Score the bets; then end the game, or pass the first-player card on and deal (L4)."""
    was, tricks_won = board.standing, board.tricks_won
    bets = tuple([bet for bet in board.bets if bet])
    points = tuple([score_bet(bet, tricks_won[seat], was.round) for seat, bet in enumerate(bets)])
    scores = tuple([score + points[seat] for seat, score in enumerate(was.scores)])
    if log is not None:
        log.append(
            RoundEnded(
                round=was.round, bets=bets, tricks_won=tricks_won, points=points, scores=scores
            )
        )
    if was.round == ROUNDS:
        winner = game_winner(was.first, scores, points)
        if log is not None:
            log.append(GameEnded(winner=winner, scores=scores))
        standing = Standing(was.players, was.round, was.first, scores, winner)
        return board._replace(standing=standing), hands, dealer
    round = was.round + 1
    hands, dealer = dealer.deal(round, seeded_deals(was.players))
    board = opening_board(round, (was.first + 1) % was.players, scores)
    if log is not None:
        log.append(RoundStarted(round=round, starter=board.to_move))
    return board, hands, dealer
