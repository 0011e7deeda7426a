"""Building any state or view from its parts, and taking one apart.

A position is the start of its deal and the moves made since, so the rules themselves check it.
One that was composed by hand starts later: after the tricks that it has no plays for.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import sub
from random import Random
from typing import TypeAlias

import attrs

from dnup._core import checks
from dnup._core.dealing import Dealer
from dnup._core.errors import InvalidValueError
from dnup._core.words import counted
from dnup._games.luz import turn
from dnup._games.luz.board import (
    CARDS,
    SUITS,
    Board,
    PastPlay,
    Setup,
    Shape,
    card_at,
    counts_of,
    hand_of,
    opening_board,
    shape_of,
    suit_cards,
)
from dnup._games.luz.cards import Card, Color, Options, Rules
from dnup._games.luz.legality import check
from dnup._games.luz.moves import Bet, Move, Play
from dnup._games.luz.reports import Played
from dnup._games.luz.scoring import check_scores, points_of, winning_index
from dnup._games.luz.state import InSight, PublicView, State, View
from dnup._games.luz.unseen import gaps_of, row_of

Hands: TypeAlias = Sequence[Sequence[Card]]


@attrs.frozen(kw_only=True)
class Arrangement:
    """A position but for its hands, with each part as the attribute of its name shows it."""

    options: Options
    round: int
    scores: Sequence[int]
    bets: Sequence[Bet | None]
    played: Sequence[Played] = ()
    tricks_won: Sequence[int] | None = None
    """Only a composed position needs this and the rest, since its plays do not tell them."""
    leader: int | None = None
    played_before: Sequence[Card] = ()


def is_composed(seen: InSight) -> bool:
    """Say whether some of the deal's tricks were won before its plays begin."""
    return sum(seen.tricks_won) > len(seen._board.played) // seen.players


def checked_opening(
    setup: Setup, round: object, scores: Sequence[int], first: object, shapes: list[Shape]
) -> Board:
    """Return the board of a deal just made, if a game can come to that round with those scores."""
    round = checks.integer(round, "round", 1, setup.rules.rounds)
    first = checks.integer(first, "first", 0, setup.players - 1)
    check_scores(setup.rules, round, scores)
    return opening_board(setup, round, tuple(scores), first, shapes)


def opening(options: Options, round: int, scores: Sequence[int], seed: int) -> State:
    """Return a round as the seed deals it."""
    setup = Setup(options.rules, len(scores))
    hands = setup.seeded_deal(seed, round)
    board = checked_opening(setup, round, scores, options.first, [*map(shape_of, hands)])
    return State((board, hands, Dealer(seed)))


def position(layout: Arrangement, hands: Hands, seed: int = 0) -> State:
    """Return a state, finished or not, if its parts agree with each other."""
    state = _replayed(layout, hands, seed)
    if state.awaits_deal:
        raise InvalidValueError(f"round {state.round} would be over, and the next dealt")
    return state


def sight(
    layout: Arrangement,
    colors: Sequence[Sequence[Color]],
    others: Mapping[int, Sequence[Card]],
    seat: int | None,
) -> View | PublicView:
    """Return a seat's view, or for no seat and no ``others`` the public one, if it can be so."""
    state = _replayed(layout, _fitting_hands(layout, colors, others), 0)
    return state.public_view() if seat is None else state.view(seat)


def _replayed(layout: Arrangement, hands: Hands, seed: int) -> State:
    """Put the cards played back, and make the bets and the plays again."""
    setup, start = Setup(layout.options.rules, len(hands)), _dealt(hands, layout.played)
    setup.check_in_deck(chain(*start, layout.played_before), "the position")
    won, won_before = _tricks(layout, setup)
    for seat, hand in enumerate(start):
        if extra := len(hand) + sum(won_before) - setup.hand_size:
            raise InvalidValueError(
                f"seat {seat} has {counted(len(hands[seat]), 'card')}, which is {abs(extra)} too "
                f"{'many' if extra > 0 else 'few'}: a deal has "
                f"{counted(setup.hand_size, 'trick')}, and the tricks won add up to {sum(won)}"
            )
    if (any(won) or layout.played) and not all(layout.bets):
        raise InvalidValueError("all must bet before cards are played")
    held, scores = [*map(hand_of, start)], _opening_scores(setup.rules, layout, won)
    shapes = [*map(shape_of, held)]
    board = checked_opening(setup, layout.round, scores, layout.options.first, shapes)
    for _ in filter(None, layout.bets):
        if (bet := layout.bets[board.to_move]) is None:
            raise InvalidValueError(f"seat {board.to_move} bets before a seat that has bet")
        check(board, bet)
        board = turn.after_bet(board, bet, None)
    _skip_tricks(board, layout, won_before)
    for play in layout.played:
        seat, card, at = play.seat, play.card, play.position
        if seat != board.to_move:
            raise InvalidValueError(
                f"seat {seat} cannot have played {card}: it was seat {board.to_move}'s turn"
            )
        check(board, Play(card.color, at))
        if CARDS[card_at(held[seat], card.color, at)] != card:
            raise InvalidValueError(f"{card} was not at position {at} of its colour")
        held[seat] -= hand_of([card])
        board = turn.after_play(board, card, at, None)
    return State((board, tuple(held), Dealer(seed)))


def _tricks(layout: Arrangement, setup: Setup) -> tuple[Sequence[int], list[int]]:
    """Return by seat all the tricks won, and those that the plays do not account for."""
    players, by_plays = setup.players, [0] * setup.players
    for end in range(players, len(layout.played) + 1, players):
        trick = layout.played[end - players : end]
        by_plays[trick[winning_index([play.card for play in trick], setup.rules.trump)].seat] += 1
    won = layout.tricks_won or by_plays
    before = [*map(sub, won, by_plays)]
    if min(before) < 0:
        seat = before.index(min(before))
        raise InvalidValueError(f"the plays give seat {seat} more tricks than it won")
    return won, before


def _opening_scores(rules: Rules, seen: Arrangement | State, won: Sequence[int]) -> Sequence[int]:
    """Return the totals that a deal began with. Once it is played out, they include its points."""
    if sum(won) < rules.hand_size:
        return seen.scores
    return [*map(sub, seen.scores, points_of(rules, seen.round, seen.bets, won))]


def _skip_tricks(board: Board, layout: Arrangement, won: list[int]) -> None:
    """Take a new board from its bets to the first play, past the tricks ``won`` before that."""
    if len(layout.played_before) > (most := len(won) * sum(won)):
        raise InvalidValueError(
            f"the earlier tricks took {most} cards, not {len(layout.played_before)} or more"
        )
    leader = layout.played[0].seat if layout.played else layout.leader
    if any(won):
        if leader is None or not any(board.shapes):
            raise InvalidValueError("a position with no history needs a leader and a card to play")
        board.standing = attrs.evolve(board.standing, gone=hand_of(layout.played_before))
        board.tricks_won, board.to_move = tuple(won), leader
    elif all(layout.bets) and leader not in (None, board.to_move):
        raise InvalidValueError(
            f"seat {leader} cannot lead the first trick: seat {board.to_move} is the first to bet"
        )


def _dealt(hands: Hands, played: Sequence[Played]) -> list[list[Card]]:
    """Return the hands with the cards played put back."""
    return [
        [*hand, *(play.card for play in played if play.seat == seat)]
        for seat, hand in enumerate(hands)
    ]


def unwound(state: State) -> tuple[State, list[Move]] | None:
    """Return the start of a state's deal and the moves since, unless it was composed."""
    if is_composed(state):
        return None
    scores = _opening_scores(state.rules, state, state.tricks_won)
    start = opening(Options(state.first, state.rules), state.round, scores, 0)
    bets = state.bets[start.to_move :] + state.bets[: start.to_move]
    plays = [Play(play.card.color, play.position) for play in state.played]
    return start.with_deal(_dealt(state.hands, state.played)), [*filter(None, bets), *plays]


def unwound_view(view: View) -> tuple[View, list[tuple[Move, Card | None]]] | None:
    """Return the same for a view, with the card that each move showed."""
    # Any own hand that fits will do, and a deal that is played out has none left.
    ended = State((view._board, view._others, Dealer(0)))
    if not (found := unwound(ended if view.awaits_deal else view.sample(Random(0)))):
        return None
    shown = [*(None for bet in view.bets if bet), *(play.card for play in view.played)]
    return found[0].view(view.seat), [*zip(found[1], shown, strict=True)]


def _fitting_hands(
    layout: Arrangement, colors: Sequence[Sequence[Color]], seen: Mapping[int, Sequence[Card]]
) -> list[list[Card]]:
    """Return some hands that fit the colours, the hands seen and the plays, to check a view by."""
    hands = [[*seen.get(seat, ())] for seat in range(len(colors))]
    placed = {*layout.played_before, *chain(*_dealt(hands, layout.played))}
    unseen = [card for card in layout.options.rules.deck_for(len(hands)) if card not in placed]
    plays = [(it.seat, it.card.color, it.card.value, it.position) for it in layout.played]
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


def readout(view: View) -> tuple[Sequence[int], Sequence[Hands], Sequence[PastPlay]]:
    """Return a view's own shape, the others' cards by seat and colour, and the plays, quickly."""
    board = view._board
    others = [[suit_cards(hand & suit) for suit in SUITS] if hand else () for hand in view._others]
    return counts_of(board.shapes[view._seat]), others, board.played


def integers(seen: State | View) -> tuple[Rules, int, list[int], bytes]:
    """Take a state or a view apart without building a card: its rules, players, numbers and plays.

    The numbers are the viewer, the round, the winner, whether the round is over, the scores, the
    seat to move, the first player, the cards played before, the viewer's shape, and by seat the
    hands, the tricks and the bets, as ``2 * tricks + safety``. Nobody and no bet are -1.
    A play takes the four bytes of a ``PastPlay``.
    """
    if isinstance(seen, View):
        board, hands, seat = seen._board, seen._others, seen._seat
    else:
        (board, hands, _), seat = seen._position, -1
    standing = board.standing
    bets = [-1 if bet is None else 2 * bet.tricks + bet.safety for bet in board.bets]
    winner = -1 if standing.winner is None else standing.winner
    numbers = [seat, standing.round, winner, standing.is_round_over, *standing.scores]
    numbers += [board.to_move, standing.first, standing.gone]
    numbers += board.shapes[seat], *hands, *board.tricks_won, *bets
    return standing.setup.rules, len(hands), numbers, bytes(chain.from_iterable(board.played))
