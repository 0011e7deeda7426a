"""dnup, as the other layers see it."""

from operator import attrgetter

from dnup._core.game import Description
from dnup._core.values import GameEnded, RoundEnded, RoundStarted
from dnup._games.dnup import moves, piles, reports, restore
from dnup._games.dnup.cards import PLAYERS, Card
from dnup._games.dnup.options import Rules
from dnup._games.dnup.scoring import ScoreSheet
from dnup._games.dnup.start import new_game
from dnup._games.dnup.state import PublicView, State, View

DNUP = Description(
    name="dnup",
    title="dnup",
    seats=PLAYERS,
    last_round=lambda rules: 10**15,  # The rules set no limit (D17), but files have this one.
    card=Card,
    state=State,
    view=View,
    public_view=PublicView,
    sheet=ScoreSheet,
    new_sheet=lambda players, rules, names: ScoreSheet(players, rules=rules, names=names),
    rows_of=attrgetter("outs"),
    sight_of=lambda view: {"hand": view.hand, "starter": view.starter},
    moves={"play": moves.Play, "add": moves.Add, "take": moves.Take, "rotate": moves.Rotate},
    events={
        "played": reports.Played,
        "added": reports.Added,
        "taken": reports.Taken,
        "rotated": reports.Rotated,
        "returned": reports.Returned,
        "discarded": reports.Discarded,
        "went_out": reports.WentOut,
        "round_ended": RoundEnded,
        "round_started": RoundStarted,
        "game_ended": GameEnded,
    },
    options=Rules,
    options_of=attrgetter("rules"),
    new_game=new_game,
    cards_in=piles.cards_in,
    parse_cards=moves.parse_cards,
    parse_move=moves.parse_move,
    opening=restore.opening,
    unwound=restore.unwound,
    shown=None,
)
