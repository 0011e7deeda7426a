"""The terminal, or the pipes that stand in for it. Only this module imports Rich."""

import select
import shlex
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from rich.columns import Columns
from rich.console import Console, RenderableType
from rich.segment import Segment, Segments
from rich.table import Table
from rich.text import Text

from dnup._cli.games import GAMES
from dnup._cli.words import Choices, Grid, Styled, tr
from dnup._core.words import printable

_NARROWEST, _WIDEST = 66, 100
_LONGEST_LINE = 10_000


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with the code of a failure.


class Screen:
    """Shows text and reads answers. Nothing shown is ever read as markup."""

    def __init__(self) -> None:
        self._console = _Console(file=sys.stdout, markup=False, emoji=False, highlight=False)
        # In less room a table would crumble, so the terminal is left to wrap it.
        self.width = self._console.width = max(_NARROWEST, min(self._console.width, _WIDEST))
        self.has_keyboard = sys.stdin is not None and sys.stdin.isatty()
        self.is_terminal = self._console.file.isatty()
        self.is_interactive = self.has_keyboard and self.is_terminal

    def safe(self, text: str) -> str:
        """Return text as it can be shown here, so that its width is known."""
        encoding = self._console.encoding
        return printable(text).encode(encoding, "backslashreplace").decode(encoding)

    def say(self, text: str = "", style: str = "") -> None:
        """Show a sentence, wrapped."""
        self.show(Styled(self.safe(text), style))

    def command(self, sentence: str, *arguments: str) -> None:
        """Show a sentence, and under it a command to copy."""
        self.say(sentence)
        self.line(f"  {_program()} {shlex.join(arguments)}")

    def line(self, text: str) -> None:
        """Show text to copy, which must stay on one line."""
        self._console.print(Text(self.safe(text), "bold"), soft_wrap=True)

    def show(self, *parts: object) -> None:
        """Show parts, each on lines of its own. Any other object is text with coloured cards."""
        for part in parts:
            self._print(_drawn(part))

    def show_beside(self, label: str, words: object) -> None:
        """Show text after a label, with its further lines indented as far."""
        lines = _painted(words).wrap(self._console, max(self.width - len(label), 10))
        for index, line in enumerate(lines):
            self._print(Text.assemble((" " * len(label) if index else label, "dim"), line))

    def _print(self, part: RenderableType) -> None:
        """Print with no spaces at the ends of lines."""
        for line in self._console.render_lines(part, pad=False):
            while line and not line[-1].text.strip():
                line.pop()
            if line:
                line[-1] = Segment(line[-1].text.rstrip(), line[-1].style)
            self._console.print(Segments([*line, Segment.line()]))

    def ask(self, prompt: str) -> str:
        """Return the next line of input, or raise ``EOFError``."""
        self._console.print(Text(self.safe(prompt), "bold"), end=" ", soft_wrap=True)
        if self.has_keyboard:
            # A signal that lands just before a read would go unheard until the next Enter.
            with suppress(OSError, ValueError):  # Not every keyboard can be selected.
                while not select.select([sys.stdin], [], [], 0.1)[0]:
                    pass
        if not (line := sys.stdin.readline() if sys.stdin else ""):
            raise EOFError
        answer = line[:_LONGEST_LINE].strip().removeprefix("\N{BYTE ORDER MARK}")
        if not self.is_interactive:  # No terminal has echoed it.
            self.say(answer[:60])
        return answer

    def confirms(self, question: str) -> bool:
        """Ask a question whose answer is no, unless it is yes."""
        return self.ask(question).lower() in ("y", "yes", tr("yes"), tr("yes")[0])

    def wipe(self) -> None:
        """Clear the screen, and the lines that have scrolled off it."""
        console = self._console
        if self.is_terminal and not (console.is_dumb_terminal or console.legacy_windows):
            console.file.write("\x1b[H\x1b[2J\x1b[3J")
            console.file.flush()
        else:
            console.line(max(console.height, 100))


def _program() -> str:
    """Return this command as it was run: a virtual environment's may not be on the PATH."""
    script = Path(sys.argv[0])
    if script.match("dnup/__main__.py"):
        return "python -m dnup"
    is_off_path = script.stem == "dnup" and not shutil.which("dnup")
    return shlex.quote(sys.argv[0]) if is_off_path else "dnup"


def _drawn(part: object) -> RenderableType:
    if isinstance(part, Grid):
        return _table(part)
    if isinstance(part, Choices):
        width = max(map(len, part.moves)) + 1
        items = [
            Text.assemble((f"{key:>{width}}) ", "bold"), _painted(move))
            for key, move in part.moves.items()
        ]
        return Columns(items, padding=(0, 2), column_first=True)
    return _painted(part)


def _painted(words: object) -> Text:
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
        table.add_row(*map(_painted, row), style="dim" if n in grid.dim else "")
    return table
