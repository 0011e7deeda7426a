"""Building any state from its parts, and taking one apart, for the layers that save games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import attrs

from dnup._core.dealing import Dealer
from dnup._core.errors import InvalidValueError
from dnup._games.dnup import turn
from dnup._games.dnup.cards import Card, low_up
from dnup._games.dnup.deals import Hands
from dnup._games.dnup.moves import Move
from dnup._games.dnup.options import Rules
from dnup._games.dnup.piles import cards_in
from dnup._games.dnup.start import checked_position, checked_setup, from_position
from dnup._games.dnup.state import State
from dnup._games.dnup.view import PublicView, View


@attrs.frozen(kw_only=True)
class Layout:
    """A position but for its hands: what ``from_position`` takes, and what it has no word for."""

    rules: Rules
    round: int
    scores: Sequence[int] | None
    to_move: int
    zone: int
    starter: int | None
    table: Mapping[tuple[int, int], Sequence[Card]] = attrs.field(factory=dict)
    known: Sequence[Sequence[Card]] | None = None
    winner: int | None = None
    fresh: bool | None = None
    """Whether the round has had no move yet; ``None`` goes by the look of the position."""


def position(layout: Layout, hands: Sequence[Sequence[Card]]) -> State:
    """Return a checked state, finished or not, that :func:`with_future` has yet to complete."""
    table, to_move, zone, scores = layout.table, layout.to_move, layout.zone, layout.scores
    known, starter, rules = layout.known, layout.starter, layout.rules
    board, piles = checked_position(hands, table, to_move, zone, scores, 1, known, starter, rules)
    if layout.fresh and not board.is_fresh:
        raise InvalidValueError(
            "the round cannot be fresh: that takes full hands, no known cards, and the starter "
            "to move"
        )
    board = attrs.evolve(
        board,
        # Play can take the round past the highest that from_position accepts.
        standing=attrs.evolve(board.standing, round=layout.round, winner=layout.winner),
        is_fresh=board.is_fresh and layout.fresh is not False,
    )
    state = State(board, piles, Dealer(0))
    if state.is_over:
        _check_won(state)
    else:
        from_position(hands, table=table, to_move=to_move, zone=zone, scores=scores, rules=rules)
    return state


def _check_won(state: State) -> None:
    rules, scores, last = state.rules, state.scores, state.to_move
    if state.hand_sizes[last]:
        raise InvalidValueError(
            f"the game cannot be over: seat {last}, which acted last, has cards"
        )
    earlier = [seat for seat, size in enumerate(state.hand_sizes) if not size and seat != last]
    played_out = min(1, state.players - 2)
    if len(earlier) > played_out:
        raise InvalidValueError(f"the round would have ended before {len(earlier) + 1} were out")
    if rules.finish_round and len(earlier) < played_out:
        raise InvalidValueError("the game cannot be over: the round is not played out")
    contenders = [*earlier, last] if rules.finish_round else [last]
    for seat, score in enumerate(scores):
        if score >= rules.target_score and seat not in contenders:
            raise InvalidValueError(f"seat {seat}, with {score}, would have won earlier")
    winner = max(contenders, key=scores.__getitem__)
    if scores[winner] < rules.target_score:
        raise InvalidValueError(f"the game cannot be over: nobody has {rules.target_score} points")
    if winner != state.winner:
        raise InvalidValueError(f"seat {winner} has won this position, not seat {state.winner}")


def opening(rules: Rules, round: int, scores: Sequence[int], seed: int) -> State:
    """Return a round as the seed deals it."""
    players = len(scores)
    hands = [cards_in(pile) for pile in checked_setup(rules, players).seeded_deal(seed, round)]
    starter = next(s for s, hand in enumerate(hands) if rules.start_card in map(low_up, hand))
    zone = 1 if players == 2 else 0
    return position(
        Layout(
            rules=rules, round=round, scores=scores, to_move=starter, zone=zone, starter=starter
        ),
        hands,
    )


def fitting_hands(
    layout: Layout, seen: Sequence[Sequence[Card]], sizes: Sequence[int], discards: Iterable[Card]
) -> list[list[Card]]:
    """Return some hands of these sizes that hold the cards seen in them, to check a view by."""
    hands = [[*cards] for cards in seen]
    for seat, hand in enumerate(hands):
        if len(hand) > sizes[seat]:
            raise InvalidValueError(f"seat {seat} has {sizes[seat]} cards, not {len(hand)} or more")
    placed = [card for cards in [*hands, *layout.table.values(), discards] for card in cards]
    checked_setup(layout.rules, len(sizes)).check_in_deck(placed, "the view")
    unseen = Counter(layout.rules.deck_for(len(sizes))) - Counter(map(low_up, placed))
    if (room := sum(sizes) - sum(map(len, hands))) != unseen.total():
        raise InvalidValueError(
            f"the hands have room for {room} unseen cards, but the deck leaves {unseen.total()}"
        )
    star, starter = layout.rules.start_card, layout.starter
    if starter is not None and unseen[star]:
        if len(hands[starter]) == sizes[starter]:
            raise InvalidValueError(f"the starter, seat {starter}, must hold the unseen {star}")
        hands[starter].append(star)
        del unseen[star]
    rest = [*unseen.elements()]
    for hand, size in zip(hands, sizes, strict=True):
        hand += [rest.pop() for _ in range(size - len(hand))]
    return hands


def is_fresh(value: State | View | PublicView) -> bool:
    """Say whether the round has had no move yet."""
    return value._board.is_fresh


def unwound(state: State) -> tuple[State, Sequence[Move]] | None:
    """Return a state that is just dealt. Any other has forgotten how it came about."""
    return (state, ()) if is_fresh(state) else None


def undealt(state: State, move: Move) -> State:
    """Return the state after a legal move, where a round that the move ends stays as it ended."""
    board = attrs.evolve(state._board.standing.setup.rules, target_score=2, finish_round=True)
    standing = attrs.evolve(state._board.standing, setup=checked_setup(board, state.players))
    rigged = attrs.evolve(state._board, standing=standing)
    return State(*turn.make_move(rigged, state._hands, state._dealer, move, None))


def stored_deal(state: State, hands: Iterable[Iterable[Card]], name: str) -> Hands:
    """Return a checked deal for a state's game, as :func:`with_future` takes it."""
    return state._board.standing.setup.checked_deal(hands, name)


def with_future(state: State, seed: int, deals: Mapping[int, Hands]) -> State:
    """Return a state whose later rounds are dealt as listed, or else by the seed."""
    dealer = Dealer.fixing(seed, sorted(deals.items()), state._board.standing.setup.seeded_deal)
    return State(state._board, state._hands, dealer)


def fixed_deals(state: State) -> dict[int, list[tuple[Card, ...]]]:
    """Return by round the later deals that do not come from the seed."""
    return {round: [*map(cards_in, piles)] for round, piles in state._dealer.fixed}
