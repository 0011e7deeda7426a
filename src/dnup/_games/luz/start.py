"""The ways to begin: a new game, or one seat's view of a deal."""

from collections.abc import Iterable, Mapping
from typing import SupportsIndex

from dnup._core import checks
from dnup._core.errors import InvalidValueError
from dnup._core.words import counted
from dnup._games.luz.board import Setup, opening_board, shape_of
from dnup._games.luz.cards import DEFAULT_RULES, Card, Color, Rules, checked_players
from dnup._games.luz.scoring import check_scores
from dnup._games.luz.state import State, View


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deals: Iterable[Iterable[Iterable[Card]]] = (),
    first: SupportsIndex = 0,
    rules: Rules = DEFAULT_RULES,
) -> State:
    """Deal a game of LUZ for 3 to 5 players.

    >>> new_game(players=4, seed=1, first=2).to_move
    2

    :param seed: Fixes every deal, whatever the moves. ``None`` draws a secret seed.
        A small one can be found from a single hand, so a server should leave it ``None``.
    :param deals: The first deals, each a hand for every seat. The seed makes the rest.
    :param first: Who holds the first-player card in deal 1.
    """
    players = checked_players(players)
    first = checks.integer(first, "first", 0, players - 1)
    setup, given = Setup(rules, players), checks.items(deals, "deals", "deals")
    if len(given) > setup.rules.rounds:
        raise InvalidValueError(f"a game has {counted(rules.rounds, 'deal')}, not {len(given)}")
    hands, dealer = setup.first_deal(seed, given)
    board = opening_board(setup, 1, (0,) * players, first, [*map(shape_of, hands)])
    return State((board, hands, dealer))


def new_view(
    players: SupportsIndex,
    *,
    seat: SupportsIndex,
    colors: Iterable[Color],
    others: Mapping[int, Iterable[Card]],
    first: SupportsIndex = 0,
    scores: Iterable[SupportsIndex] | None = None,
    round: SupportsIndex = 1,
    rules: Rules = DEFAULT_RULES,
) -> View:
    """Return what a seat knows of a deal that someone else has just made.

    Follow the game with :meth:`View.after`.

    >>> seen = new_game(players=3, seed=1).view(2)
    >>> new_view(3, seat=2, colors=seen.colors[2], others=seen.others) == seen
    True

    :param colors: The colours of the seat's own cards, in any order.
    :param others: Each other seat's cards, by its number.
    :param first: Who holds the first-player card in this deal.
    :param scores: By seat, the totals of the earlier deals.
    :raises InvalidValueError: with the cause, if no such deal can have been made.
    """
    players = checked_players(players)
    seat = checks.integer(seat, "seat", 0, players - 1)
    first = checks.integer(first, "first", 0, players - 1)
    setup = Setup(rules, players)
    round = checks.integer(round, "round", 1, setup.rules.rounds)
    given = checks.by_seat(
        [0] * players if scores is None else scores, players, "scores", "numbers"
    )
    totals = tuple(checks.whole_number(score, "a score") for score in given)
    check_scores(setup.rules, round, totals)
    hands, shapes = setup.checked_sight(seat, colors, others)
    return View(opening_board(setup, round, totals, first, shapes), seat, hands)
