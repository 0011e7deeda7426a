"""High Card, as the other layers see it."""

from functools import partial

import attrs

from dnup._core.dealing import Dealer, checked_seed
from dnup._core.events import GameEnded, RoundEnded, RoundStarted
from dnup._core.game import Game
from tests.tiny.pieces import Card, Options, Show, Shown, parse_cards, parse_move
from tests.tiny.state import PublicView, State, View, checked_deal, seeded_deal


def new_game(players, *, seed=None, rounds=2):
    return opening(Options(rounds), 1, [0] * players, checked_seed(seed))


def opening(options, round, scores, seed):
    deal = seeded_deal(len(scores), seed, round)
    return State(options, round, tuple(scores), (), deal, Dealer(seed))


def with_future(state, seed, deals):
    dealer = Dealer.fixing(seed, sorted(deals.items()), partial(seeded_deal, state.players))
    return attrs.evolve(state, dealer=dealer)


TINY = Game(
    name="tiny",
    title="High Card",
    seats=range(2, 4),
    last_round=10**15,
    card=Card,
    state=State,
    view=View,
    public_view=PublicView,
    moves={"show": Show},
    events={
        "shown": Shown,
        "round_ended": RoundEnded,
        "round_started": RoundStarted,
        "game_ended": GameEnded,
    },
    options=Options,
    options_of=lambda seen: seen.options,
    new_game=new_game,
    parse_cards=parse_cards,
    parse_move=parse_move,
    opening=opening,
    unwound=lambda state: (attrs.evolve(state, shown=()), [*map(Show, state.shown)]),
    stored_deal=checked_deal,
    with_future=with_future,
    fixed_deals=lambda state: dict(state.dealer.fixed),
)
