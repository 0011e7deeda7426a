"""What a legal move does to the board: the bet or the card, the trick and the score.

It takes public facts alone. Each step adds its event where there is a ``log``.
"""

from typing import TypeAlias

from dnup._core.values import GameEnded, RoundStarted
from dnup._games.luz import scoring
from dnup._games.luz.board import ONE_CARD, Board, Shape, Standing, opening_board
from dnup._games.luz.cards import Card
from dnup._games.luz.moves import Bet
from dnup._games.luz.reports import BetPlaced, Event, Played, RoundEnded, TrickWon

Log: TypeAlias = list[Event] | None


def after_bet(before: Board, bet: Bet, log: Log) -> Board:
    """Return the board after a bet (L5). After the last, the first to bet leads (L7)."""
    board, seat, bets = before.passed_on(), before.to_move, [*before.bets]
    if log is not None:
        log.append(BetPlaced(seat=seat, bet=bet))
    bets[seat] = bet
    board.bets = tuple(bets)
    return board


def after_play(before: Board, card: Card, position: int, log: Log) -> Board:
    """Return the board once the card from a position has shown (L8), or as the deal ended."""
    board, seat, players, color = before.passed_on(), before.to_move, len(before.bets), card.color
    if log is not None:
        log.append(Played(seat=seat, card=card, position=position))
    board.shapes[seat] -= ONE_CARD[color]
    board.trick += (card,)
    board.played += ((seat, color, card.value, position),)
    if len(board.trick) == players:
        _settle_trick(board, log)
        if sum(board.tricks_won) == board.standing.setup.rules.hand_size:
            board.to_move = seat
            _end_round(board, log)
    return board


def next_round(ended: Board, shapes: list[Shape], log: Log) -> Board:
    """Return the board of the next deal, with the first-player card passed on (L4)."""
    was = ended.standing
    first = scoring.first_after(1, was.first, len(shapes))
    board = opening_board(was.setup, was.round + 1, was.scores, first, shapes)
    if log is not None:
        log.append(RoundStarted(round=was.round + 1, starter=board.to_move))
    return board


def _settle_trick(board: Board, log: Log) -> None:
    """Give a full trick to its winner (L10), who leads the next (L7)."""
    leader, trick = board.to_move, board.trick  # The turn has come round.
    winner = (leader + scoring.winning_index(trick, board.standing.setup.rules.trump)) % len(trick)
    if log is not None:
        log.append(TrickWon(seat=winner, leader=leader, cards=trick))
    won = list(board.tricks_won)
    won[winner] += 1
    board.to_move, board.tricks_won, board.trick = winner, tuple(won), ()


def _end_round(board: Board, log: Log) -> None:
    """Score the bets, which after the last deal ends the game."""
    was, won = board.standing, board.tricks_won
    bets = tuple([bet for bet in board.bets if bet])
    points, scores, winner = scoring.score_round(
        was.setup.rules, was.round, was.first, was.scores, bets, won
    )
    board.standing = Standing(
        was.setup, was.round, scores, was.first, was.gone, winner=winner, is_round_over=True
    )
    if log is not None:
        log.append(
            RoundEnded(round=was.round, bets=bets, tricks_won=won, points=points, scores=scores)
        )
        if winner is not None:
            log.append(GameEnded(winner=winner, scores=scores))
