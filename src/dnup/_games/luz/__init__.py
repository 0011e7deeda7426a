"""LUZ, as the other layers see it."""

from dnup._core.game import Description
from dnup._core.values import GameEnded, RoundStarted
from dnup._games.luz import board, moves, reports, restore
from dnup._games.luz.cards import PLAYERS, Card, Options
from dnup._games.luz.scoring import ScoreSheet
from dnup._games.luz.start import new_game
from dnup._games.luz.state import PublicView, State, View

LUZ = Description(
    name="luz",
    title="LUZ",
    seats=PLAYERS,
    last_round=lambda options: options.rules.rounds,
    card=Card,
    state=State,
    view=View,
    public_view=PublicView,
    sheet=ScoreSheet,
    new_sheet=lambda players, options, names: ScoreSheet(
        players, first=options.first, rules=options.rules, names=names
    ),
    rows_of=lambda sheet: zip(sheet.bets, sheet.tricks_won, strict=True),
    sight_of=lambda view: {"colors": view.colors[view.seat], "others": view.others},
    moves={"bet": moves.Bet, "play": moves.Play},
    events={
        "bet_placed": reports.BetPlaced,
        "played": reports.Played,
        "trick_won": reports.TrickWon,
        "round_ended": reports.RoundEnded,
        "round_started": RoundStarted,
        "game_ended": GameEnded,
    },
    options=Options,
    options_of=lambda seen: Options(seen.first, seen.rules),
    new_game=new_game,
    cards_in=board.cards_in,
    parse_cards=moves.parse_cards,
    parse_move=moves.parse_move,
    opening=restore.opening,
    unwound=restore.unwound,
    shown=lambda log: log[0].card if isinstance(log[0], reports.Played) else None,
)
