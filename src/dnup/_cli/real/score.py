"""``dnup score``."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

import dnup
from dnup._cli.games import DEFAULT_GAME, GAMES, game_of
from dnup._cli.games.real.questions import Ask
from dnup._cli.games.real.seating import Seating
from dnup._cli.language import tr
from dnup._cli.parts import Grid, Styled
from dnup._cli.real.desk import Desk, check_resumed, new_seating
from dnup._cli.saving import Sheet, load_as


def run(options: Namespace) -> None:
    """Keep a new score sheet or a saved one."""
    if options.resume:
        sheet: Sheet = load_as(options.resume, Sheet, dnup.load_sheet)
        check_resumed(options, game := game_of(sheet))
        Scorer(game, Seating(sheet.players, sheet.names), options).run(sheet)
    else:
        game = GAMES[options.game or DEFAULT_GAME]
        Scorer(game, new_seating(game, options), options).run(None)


class Scorer(Desk[Sheet]):
    """Takes down how each round ended."""

    command, noun = "score", "scores"

    def step(self, value: Sheet | None, ask: Ask) -> Sheet:
        real, seating = self.real, self.seating
        sheet: Sheet = (
            real.ask_round(seating, value, ask) if value else real.ask_sheet(seating, ask)
        )
        return sheet

    def retyped(self, value: Sheet) -> tuple[Sheet, Iterable[str]]:
        return self.real.blank(value), self.real.round_answers(self.seating, value)

    def is_over(self, value: Sheet) -> bool:
        return value.is_over

    def show(self, value: Sheet, *, is_asked_for: bool) -> None:
        names = [Styled(self.screen.safe(name)) for name in self.seating.names]
        rows: list[Sequence[object]] = [["", "", *names]]
        for index in range(len(value.points)):
            labels = chain([index + 1], repeat(""))
            rows += [[next(labels), *row] for row in self.real.sheet_rows(value, index)]
        rows.append([tr("total"), "", *(Styled(str(score), "bold") for score in value.scores)])
        self.screen.show("", Grid([""] * len(rows[0]), rows), "")
        if value.winner is not None:
            self.screen.say(tr("{winner} has won", winner=self.seating.names[value.winner]), "bold")
