"""What a file says, in either form, and errors that say where: ``line 14: ...``, ``moves[3]: ...``.

A reader turns text or JSON into a :class:`Document`, and a writer turns one into text or JSON.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from enum import Enum
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, get_type_hints

import attrs

from dnup._core.checks import quote
from dnup._core.errors import InvalidTypeError, InvalidValueError, ParseError
from dnup._core.game import Game
from dnup._games.registry import GAMES

T = TypeVar("T")

VERSION = 2
"""The newest. What needs nothing new is still written as version 1."""
MOST_ROUNDS = 10_000
LONGEST_LINE = 10_000
MOST_DIGITS = 400
"""Enough for the largest seed."""
LARGEST_NUMBER = 10**15
"""For every number but a seed. JavaScript is exact up to nine times this."""

ALWAYS_SAVED = ("target_score", "finish_round", "start_card", "deck", "first")
"""The options that version 1 began with."""

Place: TypeAlias = str | int
"""Where something stands in a file, in words or as the number of its line."""


class Content(Enum):
    """Each has its ``type`` in JSON, its words in a message, its loader, and its field of Game."""

    RECORD = "record", "a record of a whole game", "load", "state"
    SEAT_RECORD = "seat_record", "one seat's record", "load_seat", "view"
    SCORE_SHEET = "score_sheet", "a score sheet", "load_sheet", "sheet"

    def __init__(self, word: str, title: str, loader: str, field: str) -> None:
        self.word, self.title, self.loader, self.field = word, title, loader, field


class Said(NamedTuple):
    """A move in notation. Who made it and the card that it showed are checked, if given."""

    text: str
    place: Place = ""
    seat: int | None = None
    shown: Any = None


class Heading(NamedTuple):
    """A claim, among the moves, that this round is being played there."""

    round: int
    place: Place = ""


class Row(NamedTuple):
    """A score sheet's round: the arguments of ``add_round``, and the points to check, if given."""

    arguments: Sequence[Any]
    place: str = ""
    points: Sequence[int] | None = None


class Dealt(NamedTuple):
    """A later round's cards, as the keywords of a state's or a view's ``with_deal``.

    A ``starter`` of ``None`` stands for whoever is said to make the round's first move.
    """

    round: int
    cards: Mapping[str, Any]
    place: Place = ""


class Noted(NamedTuple):
    """A note, with the moves of each variation in notation."""

    text: str
    variations: Sequence[Sequence[Said]] = ()
    place: Place = ""


class Ended(NamedTuple):
    """An early end. If it needs a seat and has none, that is the seat to move."""

    reason: str
    seat: int | None
    place: str = ""


class Result(NamedTuple):
    """What a file says of how its game stands. ``None`` says nothing."""

    place: str = ""
    is_won: bool | None = None
    winner: int | None = None
    scores: Sequence[int] | None = None
    moves: int | None = None


@attrs.frozen(kw_only=True)
class Document:
    """A record of either kind or a score sheet, of which only the start is known to be sound."""

    content: Content
    game: Game
    version: int = 1
    start: Any
    """A state, a seat's view, or a score sheet with its names and no rounds."""
    names: Sequence[str] = ()
    seed: int | None = None
    """Without one, a whole record must list the deal of each round in which it has a move."""
    deals: Sequence[Dealt] = ()
    steps: list[Said | Heading] = attrs.field(factory=list)
    """Replaying uses them up, so that a long game is not held twice."""
    lead_in: int = 0
    """How many of the steps only lead up to the record's start."""
    rows: Sequence[Row] = ()
    tags: Mapping[str, str] = attrs.field(factory=dict)
    notes: Mapping[int, Noted] = attrs.field(factory=dict)
    ending: Ended | None = None
    result: Result = attrs.field(factory=Result)
    first_turn_hint: str = ""
    """What to add to the error if the wrong seat is said to make the first move."""


class Wanted(NamedTuple):
    """What a caller has asked for. ``None`` takes any."""

    content: Content | None = None
    game: Game | None = None

    @classmethod
    def of(cls, content: Content, kind: object) -> Self:
        """Return the wish for a content: of the game that a class belongs to, or else of any."""
        if kind is None:
            return cls(content)
        classes = {game: getattr(game, content.field) for game in GAMES.values()}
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

    def check_game(self, found: Game) -> None:
        """Refuse the game that was not asked for."""
        if self.game and self.game is not found:
            raise ParseError(f"this is a game of {found.name}, but {self.game.name} was asked for")


class Part(NamedTuple):
    """One attrs field of a game's options, a move or an event, by which it is saved."""

    name: str
    annotation: Any
    default: object
    converter: Any


@cache
def parts(kind: Any) -> list[Part]:
    """Return the fields of a class, in order."""
    hints = get_type_hints(kind)
    return [Part(f.name, hints[f.name], f.default, f.converter) for f in attrs.fields(kind)]


def saved_options(options: Any) -> dict[str, Any]:
    """Return the options to write. A newer one is left out at its default, to change no file."""
    return {
        name: getattr(options, name)
        for name, _, default, _ in parts(options.__class__)
        if name in ALWAYS_SAVED or getattr(options, name) != default
    }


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
