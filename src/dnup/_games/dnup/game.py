"""dnup, as the other layers see it."""

from operator import attrgetter

from dnup._core.events import GameEnded, RoundEnded, RoundStarted
from dnup._core.game import Game
from dnup._games.dnup import events, moves, notation, restore
from dnup._games.dnup.cards import PLAYERS, Card
from dnup._games.dnup.options import Rules
from dnup._games.dnup.sheet import ScoreSheet
from dnup._games.dnup.start import new_game
from dnup._games.dnup.state import State
from dnup._games.dnup.view import PublicView, View

DNUP = Game(
    name="dnup",
    title="dnup",
    seats=PLAYERS,
    last_round=10**15,  # The rules set no limit (D17), but a file's numbers have this one.
    card=Card,
    state=State,
    view=View,
    public_view=PublicView,
    moves={"play": moves.Play, "add": moves.Add, "take": moves.Take, "rotate": moves.Rotate},
    events={
        "played": events.Played,
        "added": events.Added,
        "taken": events.Taken,
        "rotated": events.Rotated,
        "returned": events.Returned,
        "discarded": events.Discarded,
        "went_out": events.WentOut,
        "round_ended": RoundEnded,
        "round_started": RoundStarted,
        "game_ended": GameEnded,
    },
    options=Rules,
    options_of=attrgetter("rules"),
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
)
