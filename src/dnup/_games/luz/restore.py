"""For the other layers: building any state from its parts, and taking one apart.

A position is the start of its deal and the moves made since, so the rules themselves check it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dnup._core.dealing import Dealer
from dnup._core.errors import InvalidValueError
from dnup._games.luz.board import (
    SUITS,
    PastPlay,
    Setup,
    cards_in,
    counts_of,
    hand_of,
    opening_board,
    shape_of,
    suit_cards,
)
from dnup._games.luz.cards import Card, Color, Options
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.reports import Played
from dnup._games.luz.scoring import ScoreSheet, check_scores, score_bet
from dnup._games.luz.start import new_view
from dnup._games.luz.state import InSight, State, View
from dnup._games.luz.unseen import gaps_of, row_of


def options_of(seen: InSight | ScoreSheet) -> Options:
    """Return the options that give a state's or a view's round, or a whole sheet."""
    return Options(seen.first, seen.rules)


def opening(options: Options, round: int, scores: Sequence[int], seed: int) -> State:
    """Return a round as the seed deals it, that ``with_future`` has yet to complete."""
    setup = Setup(options.rules, len(scores))
    check_scores(setup.rules, round, scores)
    hands = setup.seeded_deal(seed, round)
    board = opening_board(setup, round, tuple(scores), options.first, [*map(shape_of, hands)])
    return State((board, hands, Dealer(seed)))


def scores_before(
    options: Options,
    round: int,
    scores: Sequence[int],
    bets: Sequence[Bet | None],
    tricks_won: Sequence[int],
) -> list[int]:
    """Return the scores as they were before a deal that has been scored."""
    return [
        score - (score_bet(bet, won, round, rules=options.rules) if bet else 0)
        for score, bet, won in zip(scores, bets, tricks_won, strict=True)
    ]


def dealt(hands: Sequence[Sequence[Card]], played: Sequence[Played]) -> list[list[Card]]:
    """Return the hands with the cards played put back."""
    return [
        [*hand, *(play.card for play in played if play.seat == seat)]
        for seat, hand in enumerate(hands)
    ]


def unwound(state: State) -> tuple[State, list[Move]]:
    """Return the start of a state's deal, and the moves that have been made in it."""
    start = opening(options_of(state), state.round, _opening_scores(state), 0)
    start = start.with_deal(dealt(state.hands, state.played))
    return start, [move for move, _ in _moves(state, start.to_move)]


def unwound_view(view: View) -> tuple[View, list[tuple[Move, Card | None]]]:
    """Return the view of the start of a view's deal, and each move since with its card."""
    hands = dealt([view.others.get(seat, ()) for seat in range(view.players)], view.played)
    start = new_view(
        view.players,
        seat=view.seat,
        colors=[*view.colors[view.seat], *(card.color for card in hands[view.seat])],
        others={seat: hands[seat] for seat in view.others},
        first=view.first,
        scores=_opening_scores(view),
        round=view.round,
        rules=view.rules,
    )
    return start, _moves(view, start.to_move)


def _opening_scores(game: InSight) -> Sequence[int]:
    if any(game.hand_sizes):
        return game.scores
    return scores_before(options_of(game), game.round, game.scores, game.bets, game.tricks_won)


def _moves(game: InSight, opener: int) -> list[tuple[Move, Card | None]]:
    bets = game.bets[opener:] + game.bets[:opener]
    plays = [(Play(play.card.color, play.position), play.card) for play in game.played]
    return [*((bet, None) for bet in bets if bet), *plays]


def fitting_hands(
    options: Options,
    colors: Sequence[Sequence[Color]],
    seen: Mapping[int, Sequence[Card]],
    played: Sequence[Played],
) -> list[list[Card]]:
    """Return some hands that fit the colours, the hands seen and the plays, to check a view by."""
    hands = [[*seen.get(seat, ())] for seat in range(len(colors))]
    placed = {card for hand in dealt(hands, played) for card in hand}
    unseen = [card for card in options.rules.deck_for(len(hands)) if card not in placed]
    plays = [(play.seat, play.card.color, play.card.value, play.position) for play in played]
    for color in Color:
        suit = hand_of(card for card in unseen if card.color is color)
        needs = [
            (gap.candidates, seat)
            for seat, held in enumerate(colors)
            if seat not in seen
            for gap in gaps_of(color, row_of(color, seat, held.count(color), plays), suit)
            for _ in range(gap.hidden)
        ]
        # Serving the tightest upper bound first, with the lowest card, finds a fit if one exists.
        for candidates, seat in sorted(needs, key=lambda need: need[0][-1:]):
            card = next((card for card in candidates if card not in placed), None)
            if card is None:
                raise InvalidValueError(f"no unseen values fit the {color} cards of seat {seat}")
            placed.add(card)
            hands[seat].append(card)
    return hands


def fixed_deals(state: State) -> dict[int, list[tuple[Card, ...]]]:
    """Return by round the later deals that do not come from the seed."""
    return {round: [*map(cards_in, hands)] for round, hands in state._position[2].fixed}


class Readout(NamedTuple):
    """The cards that a seat can see."""

    shape: Sequence[int]
    """By colour, how many cards its own hand has."""
    others: Sequence[Sequence[Sequence[Card]]]
    """By seat and colour, the cards held. Its own seat has none."""
    played: Sequence[PastPlay]
    """The deal's plays: the seat, the card's colour and value, and the position it came from."""


def readout(view: View) -> Readout:
    """Read a view's cards without building them, which is three times as quick."""
    board = view._board
    others = [[suit_cards(hand & suit) for suit in SUITS] if hand else () for hand in view._others]
    return Readout(counts_of(board.shapes[view._seat]), others, board.played)
