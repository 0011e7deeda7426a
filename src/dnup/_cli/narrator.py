"""Telling a game on a screen: its rules, events, positions and notes, and a bot's advice."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import dnup
from dnup._cli.games.base import AnyGame, AnyRecord, Saved
from dnup._cli.players import LONGEST_NAME, YOU
from dnup._cli.words import Grid, Styled, tr
from dnup._core.errors import needs
from dnup._core.language import Translator
from dnup.bots import Estimate

if TYPE_CHECKING:
    from dnup._cli.screen import Screen


def open_screen() -> "Screen":
    """Return a screen on standard output. This is where a subcommand comes to need the extra."""
    with needs("cli"):
        import rich  # noqa: F401

        from dnup._cli.screen import Screen
    return Screen()


class Narrator:
    """Tells one game on a screen, with its players' names."""

    def __init__(self, game: AnyGame, names: Sequence[str]) -> None:
        self.screen, self._game = open_screen(), game
        self._styles = {dnup.GameEnded: "bold green", **game.event_styles}
        self.you = names.index(YOU) if YOU in names else None
        """The seat that is spoken to in the second person."""
        self.names = [self.screen.safe(_called(name, seat)) for seat, name in enumerate(names)]

    def rules(self, players: int, rules: object) -> None:
        """Show the rules in a few lines."""
        self.screen.show("", Styled(tr("How to play {game}", game=self._game.engine.title), "bold"))
        for rule in self._game.how_to_play(players, rules):
            self.screen.show_beside("- ", rule)

    def position(self, position: dnup.GameProgress) -> None:
        """Show the table, under a heading. It shows what it is given: a view keeps its secrets."""
        heading = tr("Final scores") if position.is_over else self._game.heading(position)
        self._table(heading, position, self._game.table(position), has_turn=not position.is_over)

    def standing(self, record: AnyRecord, position: dnup.GameProgress) -> None:
        """Show a record's last position, as some seat or all may see it, and any result."""
        unended = record.undo() if record.ending else record
        if isinstance(record, dnup.Record) and unended.awaits_deal:
            self._table(tr("Scores"), position, Grid([], [[]] * position.players), has_turn=False)
        elif record.ending:
            self._table(tr("Final scores"), position, self._game.table(position), has_turn=False)
        else:
            self.position(position)
        self.result(record)

    def _table(self, heading: str, seen: dnup.GameProgress, own: Grid, *, has_turn: bool) -> None:
        rows = []
        for seat, cells in enumerate(own.rows):
            mark, style = (">", "bold") if has_turn and seat == seen.to_move else (" ", "")
            who = Styled(f"{mark} {seat} {self.names[seat]}", style)
            rows.append([who, seen.scores[seat], *cells])
        title = Styled(f"-- {heading} ".ljust(min(self.screen.width, 79), "-"), "bold")
        table = Grid(["  " + tr("seat"), tr("score"), *own.headings], rows, first_width=18)
        self.screen.show("", title, table, "")

    def result(self, saved: Saved) -> None:
        """Show any early ending, and each player's place once the game is over."""
        if ending := getattr(saved, "ending", None):
            self.screen.say(self.sentence(ending), "bold")
        if saved.is_over:
            places = sorted(zip(saved.ranking, self.names, strict=True), key=lambda pair: pair[0])
            listed = ", ".join(f"{place}. {name}" for place, name in places)
            self.screen.say(tr("Ranking: {places}", places=listed))

    def preface(self, saved: Saved) -> None:
        """Show a game's tags, and the note on the whole of it."""
        known = {
            "title": tr("title"),
            "date": tr("date"),
            "event": tr("event"),
            "place": tr("place"),
        }
        for name, value in saved.tags.items():
            self.screen.say(f"{known.get(name, name)}: {value}")
        self.note(saved.notes.get(0))

    def note(self, note: dnup.Note[Any] | None, indent: int = 0) -> None:
        """Show what someone wrote, marked so that it cannot pass for the game itself."""
        lines = note.text.splitlines() if note else []
        for moves in note.variations if note else ():
            lines.append(tr("Instead: {moves}", moves="; ".join(map(self.move, moves))))
        for line in lines:
            self.screen.show_beside(" " * indent + "# ", Styled(self.screen.safe(line), "italic"))

    def advice(self, ranked: Sequence[Estimate[Any]]) -> Grid:
        """Return some moves, each with its chance."""
        rows = [
            [self.move(each.move), tr("about {percent:.0f}%", percent=100 * each.value)]
            for each in ranked
        ]
        return Grid([tr("the search bot likes"), tr("chance to win the game")], rows)

    def move(self, move: Any) -> str:
        """Return a move in words. Its notation is English, and so serves for that language."""
        return str(move) if tr.language == "en" else move.describe(self.names, language=tr.language)

    def events(self, events: Iterable[dnup.GameEvent], label: str = "") -> None:
        """Show a move's events: the move itself, and under it what followed."""
        for index, event in enumerate(events):
            if parts := self._game.tell(event, self.names):
                self.screen.show(*parts)
            else:
                style = self._styles.get(type(event), "")
                line = Styled(self.sentence(event), style, has_cards=True)
                self.screen.show_beside(" " * (len(label) + 2) if index else label, line)

    def sentence(self, told: dnup.GameEvent | dnup.Ending | dnup.IllegalMoveError) -> str:
        """Return an event, an ending or a refusal in words."""
        return told.describe(self.names, language=tr.language, you=self.you)

    def cause(self, error: dnup.InvalidValueError) -> str:
        """Return why something was refused, as part of a sentence."""
        return error._clause(Translator(self.names, tr.language, self.you))


def _called(name: str, seat: int) -> str:
    """Return a name to show. Those that the command gives are English in a file, but not here."""
    given = {YOU: tr("you"), f"Seat {seat}": tr("Seat {number}", number=seat)}
    return given.get(name, name[:LONGEST_NAME])
