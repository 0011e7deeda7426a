"""Parts as Rich draws them. Without the colour they read just the same."""

from rich.columns import Columns
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from dnup._cli.games import GAMES
from dnup._cli.parts import Choices, Grid, Styled


def drawn(part: object) -> RenderableType:
    """Return any part as something that Rich can show."""
    if isinstance(part, Grid):
        return _table(part)
    if isinstance(part, Choices):
        width = max(map(len, part.moves)) + 1
        items = [
            Text.assemble((f"{key:>{width}}) ", "bold"), painted(move))
            for key, move in part.moves.items()
        ]
        return Columns(items, padding=(0, 2), column_first=True)
    return painted(part)


def painted(words: object) -> Text:
    """Return text with each card in it in its colour."""
    styled = words if isinstance(words, Styled) else Styled(str(words), has_cards=True)
    line = Text(styled.text, styled.style)
    for game in GAMES.values() if styled.has_cards else ():
        for pattern, style in game.card_styles():
            line.highlight_regex(pattern, style)
    return line


def _table(grid: Grid) -> Table:
    padding = (0, 1 if grid.figures else 2, 0, 0)
    table = Table(box=None, padding=padding, header_style="dim", show_header=any(grid.headings))
    for n, heading in enumerate(grid.headings):
        table.add_column(heading, overflow="fold", justify="right" if n in grid.figures else "left")
    table.columns[0].max_width = grid.first_width
    for n, row in enumerate(grid.rows):
        table.add_row(*map(painted, row), style="dim" if n in grid.dim else "")
    return table
