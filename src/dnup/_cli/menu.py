"""The moves that a person can choose from, and reading the choice."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

import dnup
from dnup import luz
from dnup._cli.cards import painted, spaced
from dnup._cli.games import Game, Move, View
from dnup._cli.tables import grid

_LONGEST_MENU = 36


def numbered(view: View) -> dict[str, Move]:
    """Return the legal moves by what to type. A bet's number is its own: ``3`` bets 3."""
    moves: list[Move] = [*view.legal_moves()]
    return {
        str(move).removeprefix("bet ") if isinstance(move, luz.Bet) else str(number): move
        for number, move in enumerate(moves, 1)
    }


def read_move(game: Game, view: View, answer: str, names: Sequence[str]) -> Move:
    """Return the legal move that an answer stands for, or raise an error that says why not."""
    moves = numbered(view)
    if answer in moves:
        return moves[answer]
    if re.fullmatch(r"-?[0-9]+ ?\+?", answer):
        if "0" not in moves:
            raise dnup.ParseError(f"choose a number from 1 to {len(moves)}")
        answer = f"bet {answer}"
    elif re.match(r"[0-9]+ ?/|[a-zA-Z]+ ?\[|[rygbpRYGBP][0-9]", answer):
        answer = f"play {answer}"
    move = game.parse_move(answer, names)
    view.check(move)  # type: ignore[arg-type]  # The view and the move are of one game.
    return move


def menu(view: View, *, in_full: bool = False) -> list[RenderableType]:
    """Return what a person needs to choose a move, to go under the table."""
    if isinstance(view, luz.View):
        return _luz_menu(view)
    moves = numbered(view)
    shown = moves if in_full or len(moves) <= _LONGEST_MENU else _main_moves(moves, view)
    width = len(str(len(moves)))
    items = [Text.assemble((f"{key:>{width + 1}}) ", "bold"), painted(shown[key])) for key in shown]
    turned = spaced(sorted(card.rotated() for card in view.hand))
    parts: list[RenderableType] = [
        painted(f"Rotated, your hand would be {turned}"),
        Columns(items, padding=(0, 2), column_first=True),
    ]
    if more := len(moves) - len(shown):
        parts.append(
            Text(f"And {more:,} smaller plays: type the cards, or moves for a list.", "dim")
        )
    return parts


def _main_moves(moves: Mapping[str, Move], view: dnup.View) -> dict[str, Move]:
    """Leave out the plays that are neither one card nor all the cards of a value."""
    values = [card.up for card in view.hand]
    return {
        key: move
        for key, move in moves.items()
        if not isinstance(move, dnup.Play) or len(move.cards) in (1, values.count(move.cards[0].up))
    }


def _luz_menu(view: luz.View) -> list[RenderableType]:
    numbers = {move: number for number, move in numbered(view).items()}
    odds = {card: view.odds(card.color, card.position) for card in view.hand}
    values = range(1, max(max(chances) for chances in odds.values()) + 1)
    table: Table = grid("", "odds in % of", *map(str, values))
    for column in table.columns[0], *table.columns[2:]:
        column.justify = "right"
    table.padding = (0, 1, 0, 0)
    is_betting = view.bets[view.seat] is None
    for card, chances in odds.items():
        name = str(card).removeprefix("play ")
        is_open = is_betting or card in numbers
        table.add_row(
            Text(f"{numbers[card]})".rjust(4) if card in numbers else " " * 4, "bold"),
            painted(name) if is_open else name,
            *(_percent(chances.get(value)).rjust(3) for value in values),
            style="" if is_open else "dim",
        )
    bets = "Bet 0 to 10 tricks. Add + for the safety bead: 3+ is made with 3 or 4."
    return [table, bets] if is_betting else [table]


def _percent(chance: Fraction | None) -> str:
    if chance is None:
        return "."
    return "100" if chance == 1 else "<1" if chance * 100 < 1 else str(min(round(chance * 100), 99))
