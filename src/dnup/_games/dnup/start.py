"""The ways to begin: a new game, one seat's view of a deal, or any position."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, SupportsIndex

from dnup._core import checks
from dnup._core.dealing import Dealer, checked_seed
from dnup._games.dnup.board import opening_board
from dnup._games.dnup.cards import Card
from dnup._games.dnup.layout import (
    Layout,
    check_unfinished,
    checked_layout,
    checked_scores,
    checked_setup,
)
from dnup._games.dnup.options import DEFAULT_RULES, Rules
from dnup._games.dnup.state import State
from dnup._games.dnup.view import View


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deals: Iterable[Iterable[Iterable[Card]]] = (),
    rules: Rules = DEFAULT_RULES,
) -> State:
    """Deal a game of dnup for 2 to 5 players.

    >>> new_game(players=4, seed=1).hand_sizes
    (9, 9, 9, 9)

    :param seed: Fixes every round's deal, whatever the moves. ``None`` draws a secret seed.
        A small one can be found from a single hand, so a server should leave it ``None``.
    :param deals: The first rounds' deals, each a hand for every seat. The seed deals the rest.
    """
    setup = checked_setup(rules, players)
    fixed = [
        (round, setup.checked_deal(deal, f"deal {round}"))
        for round, deal in enumerate(checks.items(deals, "deals", "deals"), 1)
    ]
    dealer = Dealer.fixing(checked_seed(seed), fixed, setup.seeded_deal)
    hands, dealer = dealer.deal(1, setup.seeded_deal)
    board = opening_board(setup, 1, (0,) * setup.players, setup.starter_of(hands))
    return State((board, hands, dealer))


def new_view(
    players: SupportsIndex,
    *,
    seat: SupportsIndex,
    hand: Iterable[Card],
    starter: SupportsIndex,
    scores: Iterable[SupportsIndex] | None = None,
    round: SupportsIndex = 1,
    rules: Rules = DEFAULT_RULES,
) -> View:
    """Return what a seat knows of a round that someone else has just dealt.

    Follow the game with :meth:`View.after`.

    >>> from dnup import parse_cards, parse_move
    >>> hand = parse_cards("7/1 5/2 9/2 3/7 8/4 6/4 2/10 1/8 5/7")
    >>> view = new_view(4, seat=2, hand=hand, starter=0).after(parse_move("play 3/4 3/6"))
    >>> view.to_move, view.hand_sizes
    (1, (7, 9, 9, 9))

    :param starter: Who was dealt the star.
    :param scores: By seat, the totals of the earlier rounds.
    :raises InvalidValueError: with the cause, if no such round can have been dealt.
    """
    setup = checked_setup(rules, players)
    seat = checks.integer(seat, "seat", 0, setup.players - 1)
    hidden, starter = setup.checked_hand(hand, seat, starter)
    totals = checked_scores(setup, scores, [setup.hand_size] * setup.players)
    board = opening_board(setup, checks.integer(round, "round", 1), totals, starter)
    check_unfinished(board)
    return View(board, seat, hidden)


def from_position(
    hands: Iterable[Iterable[Card]],
    *,
    table: Mapping[tuple[int, int], Iterable[Card]] = MappingProxyType({}),
    to_move: SupportsIndex = 0,
    zone: SupportsIndex = 0,
    scores: Iterable[SupportsIndex] | None = None,
    round: SupportsIndex = 1,
    known: Iterable[Iterable[Card]] | None = None,
    starter: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    rules: Rules = DEFAULT_RULES,
) -> State:
    """Set up any position, whether or not play could have led there.

    The deck's other cards count as discarded.

    >>> from dnup import parse_cards
    >>> hands = [parse_cards("8/1 3/4"), parse_cards("2/5"), parse_cards("9/2")]
    >>> state = from_position(hands, table={(1, 0): parse_cards("7/3")})
    >>> [str(move) for move in state.legal_moves()]
    ['play 8/1', 'take 1', 'rotate']

    :param hands: A hand for each seat. An empty one is out.
    :param table: The sets, by ``(seat, zone)``. The zone being played has none.
    :param scores: By seat. If left out, they are 0, and 2 for a seat that is out.
    :param known: By seat, the cards of that hand that everyone has seen go into it.
    :param starter: Who was dealt the star.
    :raises InvalidValueError: with the cause, if the rules cannot go on from the position.
    """
    # Whatever the user passed in place of these types is refused by the checks.
    given: dict[str, Any] = {"scores": scores, "starter": starter, "table": table, "known": known}
    given |= {"to_move": to_move, "zone": zone}
    layout = Layout(rules=rules, round=checks.integer(round, "round", 1), **given)
    return State((*checked_layout(layout, hands), Dealer(checked_seed(seed))))
