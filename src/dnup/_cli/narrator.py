"""Telling a game: its rules, its events and its positions."""

from collections.abc import Iterable, Sequence

import dnup
from dnup._cli.games.base import AnyGame
from dnup._cli.language import tr
from dnup._cli.parts import Grid, Styled
from dnup._cli.screen import Screen
from dnup._cli.seats import YOU, Seat

_LONGEST_NAME = 40


def tell_rules(screen: Screen, game: AnyGame, players: int) -> None:
    """Show the rules in a few lines."""
    screen.show("", Styled(tr("How to play {game}", game=game.title), "bold"))
    for rule in game.rules(players):
        screen.show_beside("- ", rule)


class Narrator:
    """Tells one game on a screen, with its players' names."""

    def __init__(self, screen: Screen, game: AnyGame, seats: Sequence[Seat]) -> None:
        self._screen, self._game = screen, game
        self._styles = {dnup.GameEnded: "bold green", **game.event_styles}
        self.you = next((n for n, seat in enumerate(seats) if seat.name == YOU), None)
        """The seat that is spoken to in the second person."""
        self.names = [screen.safe(_called(seat.name, n)) for n, seat in enumerate(seats)]

    def position(self, position: dnup.GameProgress) -> None:
        """Show the table, under a heading. It shows what it is given: a view keeps its secrets."""
        game, heading = self._game, tr("Final scores")
        if not position.is_over:
            heading = game.heading(position)
        rows = []
        for seat, cells in enumerate(game.rows(position)):
            is_next = seat == position.to_move and not position.is_over
            mark, style = (">", "bold") if is_next else (" ", "")
            who = Styled(f"{mark} {seat} {self.names[seat]}", style)
            rows.append([who, position.scores[seat], *cells])
        title = Styled(f"-- {heading} ".ljust(min(self._screen.width, 79), "-"), "bold")
        table = Grid(["  " + tr("seat"), tr("score"), *game.columns()], rows, first_width=18)
        self._screen.show("", title, table, "")

    def events(self, events: Iterable[dnup.GameEvent], label: str = "") -> None:
        """Show a move's events: the move itself, and under it what followed."""
        for index, event in enumerate(events):
            if parts := self._game.tell(event, self.names):
                self._screen.show(*parts)
            else:
                style = self._styles.get(type(event), "")
                line = Styled(self.sentence(event), style, has_cards=True)
                self._screen.show_beside(" " * (len(label) + 2) if index else label, line)

    def sentence(self, told: dnup.GameEvent | dnup.IllegalMoveError) -> str:
        """Return an event or a refusal in words."""
        return told.describe(self.names, language=tr.language, you=self.you)


def _called(name: str, seat: int) -> str:
    """Return a name to show. Those that the command gives are English in a file, but not here."""
    given = {YOU: tr("you"), f"Seat {seat}": tr("Seat {number}", number=seat)}
    return given.get(name, name[:_LONGEST_NAME])
