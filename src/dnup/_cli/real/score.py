"""``dnup score``."""

from argparse import Namespace
from collections.abc import Iterable

import dnup
from dnup._cli.games import DEFAULT_GAME, GAMES
from dnup._cli.real.desk import Desk, check_resumed
from dnup._cli.real.games import REAL_GAMES, real_game_of
from dnup._cli.real.questions import Ask
from dnup._cli.real.seating import Seating, new_seating
from dnup._cli.saving import Sheet, load_as


def run(options: Namespace) -> None:
    """Keep a new score sheet or a saved one."""
    if options.resume:
        sheet: Sheet = load_as(options.resume, Sheet, dnup.load_sheet)
        check_resumed(options, real := real_game_of(sheet))
        Scorer(real, Seating(sheet.players, sheet.names), options).run(sheet)
    else:
        real = REAL_GAMES[options.game or DEFAULT_GAME]
        Scorer(real, new_seating(GAMES[real.key], options), options).run(None)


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
        self.screen.say()
        for line in value.describe().split("\n"):
            self.screen.say(line)
        self.screen.say()
