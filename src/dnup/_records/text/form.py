"""A game's share of the text form, as its description gives it. A game's module may refine it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.game import Game
from dnup._core.words import spaced
from dnup._records.document import LARGEST_NUMBER, at, parts, saved_options
from dnup._records.text.lines import NO_CARDS, Line
from dnup._records.text.sheet import Block, Sheet


class Form:
    """Each option is a setting, and a start is a deal with the moves that were made in it."""

    example = ""
    """A card, to show how one is written."""
    example_round = ""
    """A round of a score sheet, likewise."""
    always_saved = 0
    """How many of the plain options are written even at their defaults."""
    other_settings: Sequence[str] = ()
    seat_settings: Sequence[str] = ()
    """Those of ``other_settings`` that a whole record lacks, where a player may be so named."""
    placed_settings: Sequence[str] = ()
    """Those that name a seat before their value, as ``table 1:`` does."""
    aliases: Mapping[str, str] = {}
    first_turn_hint = ""
    """What to add to the error if the wrong seat makes the first move."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def settings(self, is_whole: bool) -> list[str]:
        """Return the names of this game's own settings, in a whole record or in another text."""
        keys = [*(_key(part.name) for part in plain_options(self.game)), *self.other_settings]
        return [key for key in keys if not (is_whole and key in self.seat_settings)]

    def starts_with_card(self, text: str) -> bool:
        """Say whether some text is meant as a hand."""
        return self.is_hand(text.partition(" ")[0])

    def starts_with_back(self, text: str) -> bool:
        """Say whether some text is meant as a hand with cards that a seat cannot see."""
        return False

    def is_hand(self, text: str) -> bool:
        """Say whether some text is cards and nothing else."""
        try:
            return bool(self.game.parse_cards(text))
        except InvalidValueError:
            return False

    def claims(self, text: str) -> bool:
        """Say whether the first hand or move of a text that names no game is of this one."""
        return self.starts_with_card(text) or text.partition(" ")[0] in self.game.moves

    def write_options(self, start: Any) -> list[str]:
        """Return a line for each option."""
        saved = saved_options(self.game.options_of(start))
        return [
            f"{_key(name)}: {('yes' if value else 'no') if isinstance(value, bool) else value}"
            for name, value in saved.items()
            if name != "deck"
        ]

    def write_position(self, start: Any) -> list[str]:
        """Return the lines of a state or a view that has forgotten how it came about."""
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
        self,
        sheet: Sheet,
        block: Block,
        players: int,
        options: Any,
        round: int,
        scores: Any,
        seat: int | None = None,
    ) -> Any:
        """Return the state under a ``position`` heading, or a seat's view. Scores may be None."""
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

    # One seat's record needs a game's own module.

    def unwound_view(self, view: Any) -> tuple[Any, Sequence[Any]] | None:
        """Return a view's round as it was dealt and the turns since, if the view remembers them."""
        raise self._lack()

    def write_sight(self, view: Any) -> list[str]:
        """Return the lines for what a seat sees of a round just dealt."""
        raise self._lack()

    def read_sight(
        self, sheet: Sheet, block: Block, players: int, seat: int, options: Any, mover: int | None
    ) -> dict[str, Any]:
        """Return the keywords of a view's ``with_deal``. ``mover`` is said to move next."""
        raise self._lack()

    def new_view(self, players: int, options: Any, **keywords: Any) -> Any:
        """Call the game's ``new_view``."""
        raise self._lack()

    def read_seen_move(self, view: Any, text: str, names: tuple[str, ...]) -> tuple[Any, Any]:
        """Return the move that some text stands for, and the card that it shows, if any."""
        return self.game.parse_move(text, names), None

    # So does a score sheet.

    def new_sheet(self, players: int, options: Any, names: Sequence[str]) -> Any:
        """Return a score sheet with no rounds."""
        raise self._lack()

    def write_round(self, scores: Any, index: int) -> str:
        """Return what a score sheet was told of a round."""
        raise self._lack()

    def read_round(self, sheet: Sheet, line: Line, players: int) -> Sequence[Any]:
        """Return the arguments of a score sheet's ``add_round``."""
        raise self._lack()

    def _lack(self) -> ParseError:
        return ParseError(f"{self.game.title} has only records of whole games")


def hand_lines(hands: Iterable[tuple[int, Iterable[object]]]) -> list[str]:
    """Return a line for each seat and its cards."""
    return [f"hand {seat}: {spaced(hand) or NO_CARDS}" for seat, hand in hands]


def plain_options(game: Game) -> list[Any]:
    """Return the options that are a number, a flag or a card."""
    return [part for part in parts(game.options) if part.annotation in (int, bool, game.card)]


def _key(option: str) -> str:
    return option.replace("_", " ")
