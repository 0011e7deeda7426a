"""Building any state or view from its parts, and taking one apart.

A position is the start of its deal and the moves made since, so the rules themselves check it.
One that was composed by hand starts later: after the tricks that it has no plays for.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from operator import sub
from typing import NamedTuple

import attrs

from dnup._core import checks
from dnup._core.dealing import Dealer, Holdings
from dnup._core.errors import InvalidValueError
from dnup._core.words import counted
from dnup._games.luz import turn
from dnup._games.luz.board import (
    CARDS,
    SUITS,
    Board,
    PastPlay,
    Setup,
    card_at,
    cards_in,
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
from dnup._games.luz.scoring import ScoreSheet, check_scores, points_of, winning_index
from dnup._games.luz.state import InSight, PublicView, State, View
from dnup._games.luz.unseen import gaps_of, row_of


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


def options_of(seen: InSight | ScoreSheet) -> Options:
    """Return the options that give a state's or a view's round, or a whole sheet."""
    return Options(seen.first, seen.rules)


def arrangement_of(seen: InSight) -> Arrangement:
    """Return all the parts of a state or a view but its hands."""
    parts = {field.name: getattr(seen, field.name) for field in attrs.fields(Arrangement)[1:]}
    return Arrangement(options=options_of(seen), **parts)


def is_composed(seen: InSight) -> bool:
    """Say whether some of the deal's tricks were won before its plays begin."""
    return sum(seen.tricks_won) > len(seen._board.played) // seen.players


def opening(options: Options, round: int, scores: Sequence[int], seed: int) -> State:
    """Return a round as the seed deals it, that ``with_future`` has yet to complete."""
    setup = Setup(options.rules, len(scores))
    check_scores(setup.rules, round, scores)
    hands = setup.seeded_deal(seed, round)
    board = opening_board(setup, round, tuple(scores), options.first, [*map(shape_of, hands)])
    return State((board, hands, Dealer(seed)))


def position(layout: Arrangement, hands: Sequence[Sequence[Card]], seed: int = 0) -> State:
    """Return a state, finished or not, if its parts agree with each other."""
    state = State((*_replayed(layout, hands), Dealer(seed)))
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
    hands = _fitting_hands(layout, colors, others)
    state = State((*_replayed(layout, hands), Dealer(0)))
    return state.public_view() if seat is None else state.view(seat)


def _replayed(layout: Arrangement, hands: Sequence[Sequence[Card]]) -> tuple[Board, Holdings]:
    """Put the cards played back, and make the bets and the plays again."""
    setup, start = Setup(layout.options.rules, len(hands)), _dealt(hands, layout.played)
    setup.check_in_deck(chain(*start, layout.played_before), "the position")
    won_before = _won_before(layout, setup.rules, len(hands))
    for seat, hand in enumerate(start):
        if extra := len(hand) + sum(won_before) - setup.rules.hand_size:
            raise InvalidValueError(
                f"seat {seat} has {counted(len(hands[seat]), 'card')}, which is {abs(extra)} too "
                f"{'many' if extra > 0 else 'few'}: a deal has "
                f"{counted(setup.rules.hand_size, 'trick')}, and the tricks won add up to "
                f"{sum(won_before) + len(layout.played) // len(hands)}"
            )
    held = [*map(hand_of, start)]
    board = _after_bets(layout, setup, held, won_before)
    for play in layout.played:
        if play.seat != board.to_move:
            raise InvalidValueError(
                f"seat {play.seat} cannot have played {play.card}: "
                f"it was seat {board.to_move}'s turn"
            )
        check(board, Play(play.card.color, play.position))
        if CARDS[card_at(held[play.seat], play.card.color, play.position)] != play.card:
            raise InvalidValueError(
                f"{play.card} was not at position {play.position} of its colour"
            )
        held[play.seat] -= hand_of([play.card])
        board = turn.after_play(board, play.card, play.position, None)
    return board, tuple(held)


def _won_before(layout: Arrangement, rules: Rules, players: int) -> list[int]:
    """Return by seat the tricks that the plays do not account for."""
    if layout.tricks_won is None:
        return [0] * players
    won = [*map(sub, layout.tricks_won, _won_in(layout.played, rules, players))]
    if min(won) < 0:
        raise InvalidValueError(
            f"the plays give seat {won.index(min(won))} more tricks than it won"
        )
    return won


def _won_in(played: Sequence[Played], rules: Rules, players: int) -> list[int]:
    """Return by seat the tricks that some plays have won."""
    tricks = [played[end - players : end] for end in range(players, len(played) + 1, players)]
    winners = [it[winning_index([play.card for play in it], rules.trump)].seat for it in tricks]
    return [*map(winners.count, range(players))]


def _after_bets(layout: Arrangement, setup: Setup, hands: list[int], won: list[int]) -> Board:
    """Return the board before a position's first play, given the hands and tricks ``won`` then."""
    rules, players, scores = setup.rules, setup.players, tuple(layout.scores)
    round = checks.integer(layout.round, "round", 1, rules.rounds)
    first = checks.integer(layout.options.first, "first", 0, players - 1)
    if (any(won) or layout.played) and not all(layout.bets):
        raise InvalidValueError("all must bet before cards are played")
    if sum(won) + len(layout.played) // players == rules.hand_size:
        tricks = layout.tricks_won or _won_in(layout.played, rules, players)
        scores = tuple(map(sub, scores, points_of(rules, round, layout.bets, tricks)))
    check_scores(rules, round, scores)
    board = opening_board(setup, round, scores, first, [*map(shape_of, hands)])
    for _ in filter(None, layout.bets):
        if (bet := layout.bets[board.to_move]) is None:
            raise InvalidValueError(f"seat {board.to_move} bets before a seat that has bet")
        check(board, bet)
        board = turn.after_bet(board, bet, None)
    if len(layout.played_before) > (most := players * sum(won)):
        raise InvalidValueError(
            f"the earlier tricks took {most} cards, not {len(layout.played_before)} or more"
        )
    leader = layout.played[0].seat if layout.played else layout.leader
    if any(won):
        if leader is None or not any(hands):
            raise InvalidValueError("a position with no history needs a leader and a card to play")
        board.standing = attrs.evolve(board.standing, gone=hand_of(layout.played_before))
        board.tricks_won, board.to_move = tuple(won), leader
    elif all(layout.bets) and leader not in (None, board.to_move):
        raise InvalidValueError(
            f"seat {leader} cannot lead the first trick: seat {board.to_move} is the first to bet"
        )
    return board


def _dealt(hands: Sequence[Sequence[Card]], played: Sequence[Played]) -> list[list[Card]]:
    """Return the hands with the cards played put back."""
    return [
        [*hand, *(play.card for play in played if play.seat == seat)]
        for seat, hand in enumerate(hands)
    ]


def unwound(state: State) -> tuple[State, list[Move]] | None:
    """Return the start of a state's deal and the moves since, unless it was composed."""
    if is_composed(state):
        return None
    scores: Sequence[int] = state.scores
    if state._board.standing.is_round_over:
        points = points_of(state.rules, state.round, state.bets, state.tricks_won)
        scores = [*map(sub, scores, points)]
    start = opening(options_of(state), state.round, scores, 0)
    bets = state.bets[start.to_move :] + state.bets[: start.to_move]
    plays = [Play(play.card.color, play.position) for play in state.played]
    return start.with_deal(_dealt(state.hands, state.played)), [*filter(None, bets), *plays]


def unwound_view(view: View) -> tuple[View, list[tuple[Move, Card | None]]] | None:
    """Return the same for a view, with the card that each move showed."""
    hands = _fitting_hands(arrangement_of(view), view.colors, view.others)
    if not (found := unwound(State((view._board, tuple(map(hand_of, hands)), Dealer(0))))):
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
