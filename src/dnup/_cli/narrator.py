"""Telling a game: its rules, its events and its positions."""

import re
from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

import dnup
from dnup import luz
from dnup._cli.cards import painted
from dnup._cli.games import DNUP, TWO_PLAYERS, Game, Position
from dnup._cli.screen import Screen
from dnup._cli.seats import YOU, Seat
from dnup._cli.tables import grid, heading, position_table

_LONGEST_NAME = 40
_EVENT_STYLES: dict[type, str] = {
    dnup.Discarded: "dim",
    dnup.WentOut: "bold",
    dnup.RoundEnded: "bold",
    dnup.GameEnded: "bold green",
    luz.TrickWon: "bold",
}


def tell_rules(screen: Screen, game: Game, players: int) -> None:
    """Show the rules in a few lines."""
    screen.show("", Text(f"How to play {game.title}", "bold"))
    for rule in *game.rules, *([TWO_PLAYERS] if game is DNUP and players == 2 else []):
        screen.show_beside("- ", painted(rule))


class Narrator:
    """Tells one game on a screen, with its players' names."""

    def __init__(self, screen: Screen, seats: Sequence[Seat]) -> None:
        self._screen = screen
        self.names = [screen.safe(seat.name[:_LONGEST_NAME]) for seat in seats]

    def position(self, position: Position) -> None:
        """Show the table, under a heading."""
        title = f"-- {heading(position)} ".ljust(min(self._screen.width, 79), "-")
        self._screen.show("", Text(title, "bold"), position_table(position, self.names), "")

    def events(self, events: Iterable[dnup.GameEvent], label: str = "") -> None:
        """Show a move's events: the move itself, and under it what followed."""
        for index, event in enumerate(events):
            margin = " " * (len(label) + 2) if index else label
            if isinstance(event, luz.RoundEnded):
                self._screen.show(
                    "", Text(f"Round {event.round} ended.", "bold"), self._sums(event), ""
                )
                continue
            line = painted(self.sentence(event), _EVENT_STYLES.get(type(event), ""))
            self._screen.show_beside(margin, line)

    def sentence(self, told: dnup.GameEvent | dnup.IllegalMoveError) -> str:
        """Return an event or a refusal in words. The name "you" has a grammar of its own."""
        words = told.describe(self.names)
        return re.sub(f"^{YOU} ", "You ", re.sub(f"^{YOU} has ", f"{YOU} have ", words))

    def _sums(self, ended: luz.RoundEnded) -> Table:
        table = grid("  seat", "bet", "won", "points", "score")
        for seat, bet in enumerate(ended.bets):
            points = ended.points[seat]
            table.add_row(
                Text(f"  {seat} {self.names[seat]}"),
                str(bet).removeprefix("bet "),
                str(ended.tricks_won[seat]),
                Text(f"{points:+}", "green" if points > 0 else "red"),
                str(ended.scores[seat]),
            )
        return table
