"""The three things that a file can hold, and asking for one of them."""

from enum import Enum
from typing import NamedTuple

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError, ParseError
from dnup._core.game import Game
from dnup._games.registry import GAMES
from dnup._records.course import Course


class Content(Enum):
    """Each has its ``type`` in JSON, its words in a message, its loader, and its field of Game."""

    RECORD = "record", "a record of a whole game", "load", "state"
    SEAT_RECORD = "seat_record", "one seat's record", "load_seat", "view"
    SCORE_SHEET = "score_sheet", "a score sheet", "load_sheet", "sheet"

    def __init__(self, word: str, title: str, loader: str, field: str) -> None:
        self.word, self.title, self.loader, self.field = word, title, loader, field

    @staticmethod
    def in_value(value: object) -> "Content":
        """Return what a course or a score sheet is saved as."""
        if not isinstance(value, Course):
            return Content.SCORE_SHEET
        return Content.SEAT_RECORD if value.is_followed else Content.RECORD

    def class_in(self, game: Game) -> type | None:
        """Return the class by which a caller asks for this content of one game."""
        kind: type | None = getattr(game, self.field)
        return kind

    def of(self, kind: object) -> "Wanted":
        """Return the wish for this content: of the game that a class belongs to, or of any."""
        if kind is None:
            return Wanted(self, None)
        classes = {game: cls for game in GAMES.values() if (cls := self.class_in(game))}
        for game, cls in classes.items():
            if kind is cls:
                return Wanted(self, game)
        kinds = " or ".join(f"{game.name}.{cls.__name__}" for game, cls in classes.items())
        raise InvalidTypeError(f"the kind of {self.title} is {kinds}, not {quote(kind)}")


class OtherContent(Exception):
    """A first guess at a file's content was wrong. The argument is the right one."""


class Wanted(NamedTuple):
    """What a caller has asked for."""

    content: Content
    game: Game | None
    takes_any: bool = False
    """Whether ``content`` is only a first guess."""

    def check_content(self, found: Content) -> None:
        """Refuse any other content, and name the function that reads it."""
        if found is not self.content:
            if self.takes_any:
                raise OtherContent(found)
            raise ParseError(
                f"this is {found.title}, not {self.content.title}: dnup.{found.loader} reads it"
            )

    def check_game(self, found: Game) -> None:
        """Refuse the game that was not asked for."""
        if self.game and self.game is not found:
            raise ParseError(f"this is a game of {found.name}, but {self.game.name} was asked for")
