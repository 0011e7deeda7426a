"""Telling a game on a screen: its rules, its events, its positions and a bot's advice."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING

import dnup
from dnup._cli.games.base import AnyGame, View
from dnup._cli.players import LONGEST_NAME, YOU
from dnup._cli.words import Grid, Styled, tr
from dnup._core.errors import needs
from dnup.bots import SearchBot

if TYPE_CHECKING:
    from dnup._cli.screen import Screen


def open_screen() -> "Screen":
    """Return a screen on standard output. This is where a subcommand comes to need the extra."""
    with needs("cli"):
        import rich  # noqa: F401

        from dnup._cli.screen import Screen
    return Screen()


def tell_rules(screen: "Screen", game: AnyGame, players: int, rules: object) -> None:
    """Show the rules in a few lines."""
    screen.show("", Styled(tr("How to play {game}", game=game.engine.title), "bold"))
    for rule in game.how_to_play(players, rules):
        screen.show_beside("- ", rule)


def advice(bot: SearchBot, view: View, rng: Random) -> Grid:
    """Return a bot's three best moves, each with its chance."""
    rows = [
        [best.move, tr("about {percent:.0f}%", percent=100 * best.value)]
        for best in bot.rank(view, rng)[:3]
    ]
    return Grid([tr("the search bot likes"), tr("chance to win the game")], rows)


class Narrator:
    """Tells one game on a screen, with its players' names."""

    def __init__(self, screen: "Screen", game: AnyGame, names: Sequence[str]) -> None:
        self.screen, self._game = screen, game
        self._styles = {dnup.GameEnded: "bold green", **game.event_styles}
        self.you = names.index(YOU) if YOU in names else None
        """The seat that is spoken to in the second person."""
        self.names = [screen.safe(_called(name, seat)) for seat, name in enumerate(names)]

    def position(self, position: dnup.GameProgress) -> None:
        """Show the table, under a heading. It shows what it is given: a view keeps its secrets."""
        game, heading = self._game, tr("Final scores")
        if not position.is_over:
            heading = game.heading(position)
        own, rows = game.table(position), []
        for seat, cells in enumerate(own.rows):
            is_next = seat == position.to_move and not position.is_over
            mark, style = (">", "bold") if is_next else (" ", "")
            who = Styled(f"{mark} {seat} {self.names[seat]}", style)
            rows.append([who, position.scores[seat], *cells])
        title = Styled(f"-- {heading} ".ljust(min(self.screen.width, 79), "-"), "bold")
        table = Grid(["  " + tr("seat"), tr("score"), *own.headings], rows, first_width=18)
        self.screen.show("", title, table, "")

    def events(self, events: Iterable[dnup.GameEvent], label: str = "") -> None:
        """Show a move's events: the move itself, and under it what followed."""
        for index, event in enumerate(events):
            if parts := self._game.tell(event, self.names):
                self.screen.show(*parts)
            else:
                style = self._styles.get(type(event), "")
                line = Styled(self.sentence(event), style, has_cards=True)
                self.screen.show_beside(" " * (len(label) + 2) if index else label, line)

    def sentence(self, told: dnup.GameEvent | dnup.IllegalMoveError) -> str:
        """Return an event or a refusal in words."""
        return told.describe(self.names, language=tr.language, you=self.you)


def _called(name: str, seat: int) -> str:
    """Return a name to show. Those that the command gives are English in a file, but not here."""
    given = {YOU: tr("you"), f"Seat {seat}": tr("Seat {number}", number=seat)}
    return given.get(name, name[:LONGEST_NAME])
