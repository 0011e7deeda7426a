"""LUZ, as the other layers see it."""

from dnup._core.events import GameEnded, RoundStarted
from dnup._core.game import Game
from dnup._games.luz import events, moves, notation, restore
from dnup._games.luz.cards import PLAYERS, Card
from dnup._games.luz.options import Options
from dnup._games.luz.scoring import ROUNDS
from dnup._games.luz.sheet import ScoreSheet
from dnup._games.luz.start import new_game
from dnup._games.luz.state import State
from dnup._games.luz.view import PublicView, View

LUZ = Game(
    name="luz",
    title="LUZ",
    seats=PLAYERS,
    last_round=ROUNDS,
    card=Card,
    state=State,
    view=View,
    public_view=PublicView,
    moves={"bet": moves.Bet, "play": moves.Play},
    events={
        "bet_placed": events.BetPlaced,
        "played": events.Played,
        "trick_won": events.TrickWon,
        "round_ended": events.RoundEnded,
        "round_started": RoundStarted,
        "game_ended": GameEnded,
    },
    options=Options,
    options_of=lambda seen: Options(first=seen.first),
    new_game=new_game,
    parse_cards=notation.parse_cards,
    parse_move=notation.parse_move,
    opening=restore.opening,
    unwound=restore.unwound,
    stored_deal=restore.stored_deal,
    with_future=restore.with_future,
    fixed_deals=restore.fixed_deals,
    can_follow=True,
    sheet=ScoreSheet,
    shown=lambda log: log[0].card if isinstance(log[0], events.Played) else None,
)
