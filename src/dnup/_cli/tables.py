"""Positions as tables. Each shows what it is given, so a view keeps its secrets."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text

import dnup
from dnup import luz
from dnup._cli.cards import painted, spaced
from dnup._cli.games import Position

_ZONES = "ab"


def grid(*headings: str) -> Table:
    """Return an empty table with no lines, whose cells wrap and are never cut."""
    table = Table(box=None, padding=(0, 2, 0, 0), header_style="dim", show_header=any(headings))
    for heading in headings:
        table.add_column(heading, overflow="fold")
    return table


def position_table(position: Position, names: Sequence[str]) -> Table:
    """Return a row for each seat."""
    if isinstance(position, dnup.State | dnup.View | dnup.PublicView):
        headings, rows = ["table", "cards", "hand"], _dnup_rows(position)
    else:
        headings, rows = ["bet", "won", "trick", "hand"], _luz_rows(position)
    table = grid("  seat", "score", *headings)
    table.columns[0].max_width = 18
    for seat, row in enumerate(rows):
        is_next = seat == position.to_move and not position.is_over
        who = Text(f"{'>' if is_next else ' '} {seat} {names[seat]}", "bold" if is_next else "")
        table.add_row(who, str(position.scores[seat]), *map(painted, row))
    return table


def _dnup_rows(game: dnup.State | dnup.View | dnup.PublicView) -> list[list[object]]:
    sets = {(lying.seat, lying.zone): spaced(lying.cards) for lying in game.table}
    rows: list[list[object]] = []
    for seat, size in enumerate(game.hand_sizes):
        if isinstance(game, dnup.State):
            shown = game.hands[seat]
        else:
            shown = (
                game.hand if isinstance(game, dnup.View) and seat == game.seat else game.known[seat]
            )
        if game.players == 2:
            lying = "\n".join(f"{_ZONES[zone]}: {sets.get((seat, zone), '-')}" for zone in (0, 1))
        else:
            lying = sets.get((seat, 0), "-")
        rows.append([lying, size, spaced([*shown, *"?" * (size - len(shown))]) or "out"])
    return rows


def _luz_rows(game: luz.State | luz.View | luz.PublicView) -> list[list[object]]:
    if isinstance(game, luz.State):
        hands = dict(enumerate(game.hands))
    else:
        hands = dict(game.others) if isinstance(game, luz.View) else {}
    trick = {(game.leader + index) % game.players: card for index, card in enumerate(game.trick)}
    return [
        [
            str(bet or "-").removeprefix("bet "),
            game.tricks_won[seat],
            trick.get(seat, "-"),
            spaced(hands.get(seat, [f"{color.name[0]}?" for color in game.colors[seat]])),
        ]
        for seat, bet in enumerate(game.bets)
    ]


def heading(position: Position) -> str:
    """Say which round it is, and what else decides the next move."""
    if position.is_over:
        return "Final scores"
    if isinstance(position, dnup.State | dnup.View | dnup.PublicView):
        zone = f", zone {_ZONES[position.zone]}" if position.players == 2 else ""
        return f"dnup, round {position.round}{zone}"
    if not all(position.bets):
        return f"LUZ, round {position.round}, bets"
    led = f", {position.trick[0].color} led" if position.trick else ""
    return f"LUZ, round {position.round}, trick {sum(position.tricks_won) + 1}{led}"
