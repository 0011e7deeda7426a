"""The way to a first state."""

from collections.abc import Iterable
from typing import SupportsIndex

from dnup._core import checks
from dnup._core.dealing import Dealer, checked_seed
from dnup._core.errors import InvalidValueError
from dnup._games.luz.board import opening_board
from dnup._games.luz.cards import Card, checked_players
from dnup._games.luz.deals import checked_deal, seeded_deals
from dnup._games.luz.piles import shape_of
from dnup._games.luz.scoring import ROUNDS
from dnup._games.luz.state import State


def new_game(
    players: SupportsIndex,
    *,
    seed: SupportsIndex | None = None,
    deals: Iterable[Iterable[Iterable[Card]]] = (),
    first: SupportsIndex = 0,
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
    given = checks.items(deals, "deals", "deals")
    if len(given) > ROUNDS:
        raise InvalidValueError(f"a game has {ROUNDS} deals, not {len(given)}")
    fixed = [(n, checked_deal(players, deal, f"deal {n}")) for n, deal in enumerate(given, 1)]
    seeded = seeded_deals(players)
    hands, dealer = Dealer.fixing(checked_seed(seed), fixed, seeded).deal(1, seeded)
    return State((opening_board(1, first, (0,) * players, [*map(shape_of, hands)]), hands, dealer))
