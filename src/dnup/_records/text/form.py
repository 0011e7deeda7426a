"""A game's share of the text form, as its description gives it. A game's module may refine it."""

from collections.abc import Mapping, Sequence
from typing import Any

from dnup._core.errors import InvalidValueError
from dnup._core.game import Game
from dnup._records.limits import LARGEST_NUMBER
from dnup._records.parts import plain_options, saved_options
from dnup._records.places import at
from dnup._records.text.sheet import Block, Sheet


class Form:
    """Each option is a setting, and a start is a deal with the moves that were made in it."""

    always_saved = 0
    """How many of the plain options are written even at their defaults."""
    other_settings: Sequence[str] = ()
    placed_settings: Sequence[str] = ()
    """Those that name a seat before their value, as ``table 1:`` does."""
    aliases: Mapping[str, str] = {}
    first_turn_hint = ""
    """What to add to the error if the wrong seat makes the first move."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def settings(self) -> list[str]:
        """Return the names of this game's own settings."""
        return [*(_key(part.name) for part in plain_options(self.game)), *self.other_settings]

    def starts_with_card(self, text: str) -> bool:
        """Say whether some text is meant as a hand."""
        try:
            return bool(self.game.parse_cards(text.partition(" ")[0]))
        except InvalidValueError:
            return False

    def claims(self, text: str) -> bool:
        """Say whether the first hand or move of a text that names no game is of this one."""
        return self.starts_with_card(text) or text.partition(" ")[0] in self.game.moves

    def write_options(self, start: Any) -> list[str]:
        """Return a line for each option."""
        saved = saved_options(self.game, self.game.options_of(start), self.always_saved)
        return [
            f"{_key(name)}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
            for name, value in saved.items()
        ]

    def write_position(self, start: Any) -> list[str]:
        """Return what a start adds to its hands, if it has forgotten how it came about."""
        raise InvalidValueError(f"{self.game.title} has no text for a start in mid-round")

    def write_move(self, state: Any, move: Any) -> str:
        """Return a move's text."""
        return str(move)

    def read_options(self, sheet: Sheet, players: int, round: int) -> Any:
        """Take the options off a sheet."""
        values, place = self.take_plain_options(sheet)
        with at(place):
            return self.game.options(**values)

    def take_plain_options(self, sheet: Sheet) -> tuple[dict[str, Any], str]:
        """Return the numbers, flags and cards that are given, and the place of the last."""
        values: dict[str, Any] = {}
        place = ""
        for name, kind, _, converter in plain_options(self.game):
            if line := sheet.take(key := _key(name)):
                if kind is int:
                    values[name] = line.integer(f"the {key}", -LARGEST_NUMBER)
                elif kind is bool:
                    values[name] = line.flag(key)
                else:
                    values[name] = line.card(key, self.game.parse_cards)
                with at(place := line.place):
                    if converter:  # It checks the value while its line is at hand.
                        converter(values[name])
        return values, place

    def read_position(
        self, sheet: Sheet, block: Block, players: int, options: Any, round: int, scores: Any
    ) -> Any:
        """Return the state under a ``position`` heading. The scores may be ``None``."""
        raise block.line.fault(
            f"{self.game.title} has no positions: give the deal, the moves so far and then "
            "'start here'"
        )

    def why_unused(self, key: str, sheet: Sheet) -> str:
        """Say what is wrong with a setting that nothing took."""
        return f"{self.game.name} has no setting {key!r}"

    def moves_in(self, text: str) -> Sequence[str]:
        """Return the text of each move that one verb stands for."""
        return (text,)

    def read_move(self, state: Any, text: str, names: tuple[str, ...]) -> Any:
        """Return the move that some text stands for. ``names`` may stand for seats."""
        return self.game.parse_move(text, names)


def _key(option: str) -> str:
    return option.replace("_", " ")
