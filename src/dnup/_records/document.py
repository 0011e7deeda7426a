"""What all forms share: kinds of file, versions, limits, words for values, and errors with a place.

An error says where its fault is: ``line 14: ...``, ``moves[3]: ...``.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from enum import Enum
from functools import lru_cache
from types import NoneType
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, get_args

import attrs

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError, InvalidValueError, ParseError
from dnup._core.game import Description
from dnup._core.notes import NO_REMARKS
from dnup._games import DESCRIPTIONS
from dnup._games.luz import LUZ
from dnup._games.luz.cards import Color
from dnup._games.luz.restore import is_composed
from dnup._records.history import History

T = TypeVar("T")

VERSION = 2
"""The newest. What needs nothing new is still written as version 1."""
LONGEST_LINE = 10_000
MOST_DIGITS = 400
"""Enough for the largest seed."""
LARGEST_NUMBER = 10**15
"""For every number but a seed. JavaScript is exact up to nine times this."""

ALWAYS_SAVED = ("target_score", "finish_round", "start_card", "deck", "first")
"""The options that version 1 began with."""

NO_CARDS = ("-", "none")
COLORS = {name: color for color in Color for name in (str(color), str(color)[0])}
_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}

Place: TypeAlias = str | int
"""Where something stands in a file, in words or as the number of its line."""


class Content(Enum):
    """Each has its ``type`` in JSON, its words in a message, its loader, and its field of Game."""

    RECORD = "record", "a record of a whole game", "load", "state"
    SEAT_RECORD = "seat_record", "one seat's record", "load_seat", "view"
    SCORE_SHEET = "score_sheet", "a score sheet", "load_sheet", "sheet"

    def __init__(self, word: str, title: str, loader: str, field: str) -> None:
        self.word, self.title, self.loader, self.field = word, title, loader, field


class Wanted(NamedTuple):
    """What a caller has asked for. ``None`` takes any."""

    content: Content | None = None
    game: Description | None = None

    @classmethod
    def of(cls, content: Content, kind: object) -> Self:
        """Return the wish for a content: of the game that a class belongs to, or else of any."""
        if kind is None:
            return cls(content)
        classes = {game: getattr(game, content.field) for game in DESCRIPTIONS.values()}
        for game, own in classes.items():
            if kind is own:
                return cls(content, game)
        kinds = " or ".join(f"{game.name}.{own.__name__}" for game, own in classes.items())
        raise InvalidTypeError(f"the kind of {content.title} is {kinds}, not {quote(kind)}")

    def check_content(self, found: Content) -> None:
        """Refuse any other content, and name the function that reads it."""
        if self.content and self.content is not found:
            raise ParseError(
                f"this is {found.title}, not {self.content.title}: dnup.{found.loader} reads it"
            )

    def check_game(self, found: Description) -> None:
        """Refuse the game that was not asked for."""
        if self.game and self.game is not found:
            raise ParseError(f"this is a game of {found.name}, but {self.game.name} was asked for")


def saved_options(rules: Any) -> dict[str, Any]:
    """Return the rules to write. A newer one is left out at its default, to change no file."""
    return attrs.asdict(
        rules, recurse=False, filter=lambda it, to: it.name in ALWAYS_SAVED or to != it.default
    )


def version_of(value: Any) -> int:
    """Return the first version that can hold a history, a score sheet, a state or a view."""
    if isinstance(value, History):
        frame = value.frame
        if frame.ending or frame.remarks != NO_REMARKS or (frame.typed and value.lacks_deal()):
            return VERSION
        value = frame.start
    is_new = (
        saved_options(value.rules).keys() - ALWAYS_SAVED
        or getattr(value, "_remarks", NO_REMARKS) != NO_REMARKS
        or (type(value) in LUZ.types and is_composed(value))
    )
    return VERSION if is_new else 1


def saved_seed(history: History[Any]) -> int | None:
    """Return the seed to write. Version 1 has one even for a game that was typed with none."""
    frame = history.frame
    is_left_out = frame.is_followed or (frame.typed and version_of(history) > 1)
    return None if is_left_out else frame.start.seed


def check_version(version: int) -> int:
    """Return a format's version, if this release knows it."""
    if not 1 <= version <= VERSION:
        advice = "a newer release of dnup wrote it" if version > VERSION else "there is none such"
        raise ParseError(
            f"this is format version {version}, and only 1 to {VERSION} can be read: {advice}"
        )
    return version


def fault(place: Place, cause: object) -> ParseError:
    """Return the error for a fault at a place."""
    place = f"line {place}" if isinstance(place, int) else place
    error = ParseError(f"{place}: {cause}" if place else str(cause))
    vars(error)["_place"] = place
    return error


class at:
    """Put a place to any of our errors in the block that does not have one yet."""

    __slots__ = ("place",)

    def __init__(self, place: Place) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error and isinstance(error, InvalidValueError) and "_place" not in vars(error):
            raise fault(self.place, error) from error


def integer_in(text: str, name: str, low: int = 0, high: int = LARGEST_NUMBER) -> int:
    """Return a whole number from ``low`` to ``high``."""
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise ParseError(f"{name} must be a whole number, not {quote(text)}")
    if len(text) > MOST_DIGITS:
        raise ParseError(f"{name} is over the limit of {MOST_DIGITS} digits")
    if not low <= int(text) <= high:
        raise ParseError(f"{name} must be from {low:,} to {high:,}, not {text[:40]}")
    return int(text)


def option_in(text: str, name: str, game: Description, annotation: object) -> Any:
    """Return the value of some type that a folded word stands for, as that of a game's rule."""
    kind, *others = get_args(annotation) or [annotation]
    if NoneType in others and text in ("no", *NO_CARDS):
        return None
    if kind is int:
        return integer_in(text, name, -LARGEST_NUMBER)
    if kind is bool or kind is Color:
        words: dict[str, Any] = _FLAGS if kind is bool else COLORS
        if text not in words:
            expected = "yes or no" if kind is bool else f"{', '.join(map(str, Color))} or none"
            raise ParseError(f"{name} must be {expected}, not {quote(text)}")
        return words[text]
    cards = game.parse_cards(text)
    if kind is game.card and len(cards) != 1:
        raise ParseError(f"{name} must be one card, not {len(cards)}")
    return cards[0] if kind is game.card else cards


def word_for(value: object) -> str:
    """Return what :func:`option_in` reads as a value. Numbers in a list are parted by commas."""
    if isinstance(value, tuple):
        return ("," if isinstance(value[0], int | str) else " ").join(map(str, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def cards_in(parse: Callable[[str], tuple[T, ...]], text: str) -> tuple[T, ...]:
    """Return what ``parse`` does, but quickly, and with one object for all equal cards."""
    with suppress(InvalidValueError):
        if len(text) < 1000:
            return tuple([card for word in text.split() for card in _remembered(parse, word)])
    return parse(text)


@lru_cache(maxsize=512)
def _remembered(parse: Callable[[str], tuple[Any, ...]], word: str) -> tuple[Any, ...]:
    return parse(word)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that this one may be a slip for."""
    close = get_close_matches(word[:40].lower(), [*known], n=1, cutoff=0.75)
    return close[0] if close else None
