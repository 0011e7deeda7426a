"""Values as JSON data, and reading data that nobody has vouched for, with the path at hand."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Integral, Real
from types import UnionType
from typing import Any, NamedTuple, TypeAlias, TypeVar, cast, get_args, get_origin

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.game import Description
from dnup._core.names import folded
from dnup._core.values import GameEvent
from dnup._core.words import counted
from dnup._games import DESCRIPTIONS
from dnup._records.document import (
    ALWAYS_SAVED,
    LARGEST_NUMBER,
    at,
    cards_in,
    fault,
    nearest,
    saved_options,
)

T = TypeVar("T")

Data: TypeAlias = dict[str, Any]

ANY_NUMBER = (-LARGEST_NUMBER, LARGEST_NUMBER)
_ANY_COUNT = (0, checks.LARGEST)
# Some events belong to every game, so they are held to the seats of any.
PLAYERS = {players for game in DESCRIPTIONS.values() for players in game.seats}
EVENT_RANGES = {
    **dict.fromkeys(["seat", "owner", "leader", "starter", "winner"], (0, max(PLAYERS) - 1)),
    "round": (1, LARGEST_NUMBER),
    "points": ANY_NUMBER,
    "scores": ANY_NUMBER,
}


class Field(NamedTuple):
    """A part of some data. Each method returns what it asks for, or names the path and cause."""

    value: object
    path: str = ""

    def fault(self, cause: object) -> ParseError:
        """Return the error for a fault in this part."""
        return fault(self.path, cause)

    def mismatch(self, wanted: str) -> ParseError:
        """Return the error for a part that is not what it must be."""
        return self.fault(f"expected {wanted}, not {_described(self.value)}")

    def members(self) -> Mapping[object, object]:
        """Return an object."""
        if not isinstance(self.value, (dict, Mapping)):  # The first is the quicker.
            raise self.mismatch("an object")
        return self.value

    def need(self, key: str) -> "Field":
        """Return an object's member."""
        members = self.members()
        if key not in members:
            given = {str(name).lower(): name for name in islice(members, 50) if type(name) is str}
            slip = nearest(key, given)
            hint = f"; is {checks.quote(given[slip])} meant for it?" if slip else ""
            raise self.fault(f"the field {key!r} is missing{hint}")
        return Field(members[key], f"{self.path}.{key}" if self.path else key)

    def maybe(self, key: str) -> "Field | None":
        """Return an object's member, unless it is left out or null."""
        return None if self.members().get(key) is None else self.need(key)

    def only(self, keys: Collection[str]) -> "Field":
        """Return this object, if it has no members but these."""
        for key in self.members():
            if key not in keys:
                slip = nearest(key, keys) if isinstance(key, str) else None
                hint = f"; is {slip!r} meant?" if slip else ""
                raise self.fault(f"there is no field {checks.quote(key)}{hint}")
        return self

    def agree(self, written: object) -> None:
        """Refuse this part unless it is what we would write there."""
        # This recurses on what we wrote, so no input can make it go deep.
        if isinstance(written, dict):
            for key, member in written.items():
                self.only(written).need(key).agree(member)
        elif isinstance(written, list):
            items = [*islice(self.each(), len(written) + 1)]
            if len(items) != len(written):
                raise self.fault(f"the other fields make this {counted(len(written), 'item')} long")
            for item, wanted in zip(items, written, strict=True):
                item.agree(wanted)
        elif not self._is(written):
            raise self.fault(
                f"the other fields make this {_shown(written)}, not {_described(self.value)}"
            )

    def _is(self, written: object) -> bool:
        if isinstance(written, str):
            return folded(self.text()[:100]) == written.lower()
        if written is None or self.value is None:
            return written is self.value
        return written == (
            self.flag() if isinstance(written, bool) else self.integer(-LARGEST_NUMBER)
        )

    def items(self) -> Sequence[Any]:
        """Return a list."""
        if not isinstance(self.value, (list, tuple)):
            raise self.mismatch("a list")
        return self.value

    def each(self, seats: int | None = None) -> Iterator["Field"]:
        """Return a list's items: one for each seat, if a number of seats is given."""
        items = self.items()
        if seats is not None and len(items) != seats:
            raise self.fault(f"expected {seats} items, one a seat, not {len(items)}")
        return (Field(item, f"{self.path}[{index}]") for index, item in enumerate(items))

    def each_of(self, key: str) -> Iterator["Field"]:
        """Return the items of an object's list, which may be left out."""
        return (self.maybe(key) or Field([])).each()

    def integer(self, low: int = 0, high: int = LARGEST_NUMBER) -> int:
        """Return a whole number from ``low`` to ``high``. To JSON, ``4.0`` and ``4e0`` are 4."""
        value = self.value if type(self.value) is int else _whole(self.value)
        try:
            return checks.integer(value, "it", low, high)
        except InvalidValueError:
            bounds = f" from {low:,} to {high:,}" if type(value) is int else ""
            raise self.mismatch(f"a whole number{bounds}") from None

    def flag(self) -> bool:
        """Return a truth value."""
        try:
            return checks.flag(self.value, "it")
        except InvalidValueError:
            raise self.mismatch("true or false") from None

    def text(self) -> str:
        """Return a string."""
        if not isinstance(self.value, str):
            raise self.mismatch("a string")
        return self.value

    def choice(self, options: Mapping[str, T]) -> T:
        """Return what a word, in any case, stands for."""
        word = folded(self.value[:100]) if isinstance(self.value, str) else ""
        if word not in options:
            raise self.mismatch(" or ".join(map(repr, options)))
        return options[word]

    def card(self, game: Description) -> Any:
        """Return the one card that a string names."""
        if not isinstance(self.value, str) or len(self.value) > 40:
            raise self.mismatch("one card, as a string")
        with at(self.path):
            cards = cards_in(game.parse_cards, self.value)
        if len(cards) != 1:
            raise self.mismatch("one card")
        return cards[0]

    def cards(self, game: Description) -> tuple[Any, ...]:
        """Return the cards that a list names."""
        return tuple([item.card(game) for item in self.each()])


class Codec:
    """What goes by the types of its attrs fields in either game: moves, events and rules."""

    move_ranges: Mapping[str, tuple[int, int]] = {}
    event_ranges: Mapping[str, tuple[int, int]]
    """The lowest and highest value of a field, by name."""
    by_seat: Collection[str] = ("scores",)
    """The lists in events that have an item for each seat."""
    properties: Mapping[type, Collection[str]] = {}
    """What is written of a class after its fields, and follows from them."""

    def __init__(self, game: Description) -> None:
        self.game = game
        kinds: list[tuple[str, type]] = [*game.moves.items(), *game.events.items()]
        self.words = {kind: word for word, kind in kinds}
        self._written = {
            kind: [*attrs.fields_dict(kind), *self.properties.get(kind, ())] for kind in self.words
        }

    def plain(self, value: Any) -> Any:
        """Return a move, an event, rules or one of their fields as data."""
        kind = type(value)
        if kind is int or kind is bool or value is None:
            return value
        if kind is self.game.card or isinstance(value, Enum):
            return str(value)
        if kind in self.words:
            return {"type": self.words[kind], **self.attributes(value, *self._written[kind])}
        if isinstance(value, tuple | list):
            return [*map(self.plain, value)]
        return self.attributes(value, *saved_options(value)) if attrs.has(kind) else value

    def attributes(self, value: object, *names: str) -> Data:
        """Return some attributes as data, each under its own name."""
        return {name: self.plain(getattr(value, name)) for name in names}

    def read(self, field: Field, kind: Any) -> Any:
        """Return a move or an event of one class."""
        if given := field.maybe("type"):
            given.choice({self.words[kind]: kind})
        is_event, members = issubclass(kind, GameEvent), field.members()
        ranges = self.event_ranges if is_event else self.move_ranges
        arguments = {
            it.name: self._read_part(field.need(it.name), it.type, ranges.get(it.name, _ANY_COUNT))
            for it in attrs.fields(kind)
            if it.default is attrs.NOTHING or it.name in members
        }
        if is_event:
            self.check_event(field, arguments)
        with at(field.path):
            value = kind(**arguments)
        self.confirm(field, value, self.plain(value), self.properties.get(kind, ()))
        return value

    def confirm(self, field: Field, value: Any, written: Data, derived: Collection[str]) -> None:
        """Hold an object to the data of the value read from it.

        It may have no other members, and those that follow from the rest must say the same.
        """
        members = field.only(written).members()
        for name in filter(members.__contains__, derived):
            try:
                field.need(name).agree(written[name])
            except ParseError:
                if not self._is_respelled(field.need(name), value, name):
                    raise

    def _is_respelled(self, field: Field, value: Any, name: str) -> bool:
        """Say whether a list whose order means nothing has the right items, however written."""
        if name == "legal_moves":
            return Counter(map(self.read_move, field.each())) == Counter(value.legal_moves())
        if name == "received":
            return Counter(field.cards(self.game)) == Counter(value.received)
        return False

    def read_move(self, field: Field) -> Any:
        """Return any move of this game."""
        return self.read(field, field.need("type").choice(self.game.moves))

    def read_fields(self, field: Field, kind: Any, **known: object) -> Any:
        """Return options of some class from an object, but for the fields that are known."""
        for name, part in attrs.fields_dict(kind).items():
            if name not in known and (name in ALWAYS_SAVED or name in field.members()):
                known[name] = self._read_part(field.need(name), part.type, ANY_NUMBER)
        with at(field.path):
            return kind(**known)

    def _read_part(self, field: Field, kind: Any, bounds: tuple[int, int]) -> Any:
        if kind is int:
            return field.integer(*bounds)
        if kind is bool:
            return field.flag()
        if kind is self.game.card:
            return field.card(self.game)
        if kind in self.words:
            return self.read(field, kind)
        if get_origin(kind) is tuple:
            inner = get_args(kind)[0]
            return tuple([self._read_part(item, inner, bounds) for item in field.each()])
        if isinstance(kind, UnionType):  # A type or None.
            inner = get_args(kind)[0]
            return None if field.value is None else self._read_part(field, inner, bounds)
        return field.choice({str(member).lower(): member for member in kind})

    def check_event(self, field: Field, arguments: Data) -> None:
        """Refuse an event whose fields do not fit each other."""
        sizes = {name: len(items) for name, items in arguments.items() if name in self.by_seat}
        if sizes:
            players = next(iter(sizes.values()))
            for name, size in sizes.items():
                if size != players or players not in PLAYERS:
                    raise field.need(name).fault(f"expected one item a seat, not {size} items")
            for name in sorted(arguments.keys() & {"seat", "leader", "winner"}):
                field.need(name).integer(0, players - 1)

    def read_hands(self, field: Field, players: int) -> list[tuple[Any, ...]]:
        """Return an object's ``hands``."""
        return [hand.cards(self.game) for hand in field.need("hands").each(players)]


def _whole(value: object) -> object:
    """Return a number with no fraction as an integer, and any other value as it is."""
    is_fractional = isinstance(value, Real | Decimal) and not isinstance(value, Integral)
    with suppress(ValueError, OverflowError):
        if is_fractional and (number := float(cast(float, value))).is_integer():
            return int(number)
    return value


def spelled(cards: Collection[object]) -> list[str]:
    """Return cards as data."""
    return [*map(str, cards)]


def _shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return checks.quote(value)


def _described(value: object) -> str:
    if isinstance(value, Mapping):
        return "an object"
    return "a list" if isinstance(value, list | tuple) else _shown(value)
