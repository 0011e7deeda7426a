"""What a move does: the bet or the card, the trick, the score and the next deal.

Where there is a ``log``, each step adds its event.
"""

from typing import TypeAlias

from dnup._core.dealing import Dealer
from dnup._core.events import GameEnded, RoundStarted
from dnup._games.luz.board import Board, Draft, Standing, opening_board
from dnup._games.luz.cards import HAND_SIZE
from dnup._games.luz.deals import Hands, seeded_deals
from dnup._games.luz.events import BetPlaced, Event, Played, RoundEnded, TrickWon
from dnup._games.luz.legality import check
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.scoring import ROUNDS, game_winner, score_bet, winning_index

Log: TypeAlias = list[Event] | None
Outcome: TypeAlias = tuple[Board, Hands, Dealer[Hands]]


def make_move(before: Board, hands: Hands, dealer: Dealer[Hands], move: Move, log: Log) -> Outcome:
    """Make a move if it is legal, and go on until someone has to choose."""
    seat, players = before.to_move, len(hands)
    check(before, hands[seat], move)
    # After the last bet the turn is back with the first to bet, who leads (L7).
    board = before.draft((seat + 1) % players)
    if type(move) is Play:
        hands = _play_card(board, hands, seat, move, log)
        if len(board.trick) == players:
            _settle_trick(board, log)
            if len(board.played) == players * HAND_SIZE:
                board.to_move = seat
                return _end_round(board, hands, dealer, log)
    else:
        _place_bet(board, seat, move, log)
    return board.finished(), hands, dealer


def _place_bet(board: Draft, seat: int, bet: Bet, log: Log) -> None:
    """Note a bet (L5)."""
    if log is not None:
        log.append(BetPlaced(seat=seat, bet=bet))
    bets = [*board.bets]
    bets[seat] = bet
    board.bets = tuple(bets)


def _play_card(board: Draft, hands: Hands, seat: int, play: Play, log: Log) -> Hands:
    """Show the card at a position (L8), and return the hands without it."""
    color, position = play.color, play.position
    after, hand = [*hands], [*hands[seat]]
    suit = [*hand[color]]
    card = suit.pop(position)
    hand[color] = tuple(suit)
    after[seat] = tuple(hand)
    if log is not None:
        log.append(Played(seat=seat, card=card, position=position))
    board.trick += (card,)
    board.played += ((seat, color, card.value, position),)
    return tuple(after)


def _settle_trick(board: Draft, log: Log) -> None:
    """Give a full trick to its winner, who leads the next (L7)."""
    leader, trick = board.to_move, board.trick  # The turn has come round.
    winner = (leader + winning_index(trick)) % len(trick)
    if log is not None:
        log.append(TrickWon(seat=winner, leader=leader, cards=trick))
    won = [*board.tricks_won]
    won[winner] += 1
    board.to_move, board.tricks_won, board.trick = winner, tuple(won), ()


def _end_round(board: Draft, hands: Hands, dealer: Dealer[Hands], log: Log) -> Outcome:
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
        board.standing = Standing(was.players, was.round, was.first, scores, winner)
        return board.finished(), hands, dealer
    round = was.round + 1
    hands, dealer = dealer.deal(round, seeded_deals(was.players))
    dealt = opening_board(round, (was.first + 1) % was.players, scores)
    if log is not None:
        log.append(RoundStarted(round=round, starter=dealt.to_move))
    return dealt, hands, dealer
