"""Reading JSON data that nobody has vouched for, with the path to each part at hand."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError
from dnup._core.names import folded
from dnup._core.words import counted
from dnup._records.limits import LARGEST_NUMBER
from dnup._records.places import at, fault, nearest

T = TypeVar("T")

Data: TypeAlias = dict[str, Any]
CardParser: TypeAlias = Callable[[str], tuple[T, ...]]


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
        if not isinstance(self.value, Mapping):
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

    def confirm(self, written: Data, derived: Collection[str]) -> None:
        """Hold this object to the data of the value read from it.

        It may have no other members, and those that follow from the rest must be the same.
        """
        members = self.only(written).members()
        for key in derived:
            if key in members:
                self.need(key)._agree(written[key])

    def _agree(self, written: object) -> None:
        # This recurses on what we wrote, so no input can make it go deep.
        if isinstance(written, dict):
            for key, member in written.items():
                self.only(written).need(key)._agree(member)
        elif isinstance(written, list):
            items = [*islice(self.each(), len(written) + 1)]
            if len(items) != len(written):
                raise self.fault(f"the other fields make this {counted(len(written), 'item')} long")
            for item, wanted in zip(items, written, strict=True):
                item._agree(wanted)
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

    def each(self, seats: int | None = None) -> Iterator["Field"]:
        """Return a list's items: one for each seat, if a number of seats is given."""
        if not isinstance(self.value, list | tuple):
            raise self.mismatch("a list")
        if seats is not None and len(self.value) != seats:
            raise self.fault(f"expected {seats} items, one a seat, not {len(self.value)}")
        return (Field(item, f"{self.path}[{index}]") for index, item in enumerate(self.value))

    def integer(self, low: int = 0, high: int = LARGEST_NUMBER) -> int:
        """Return a whole number from ``low`` to ``high``."""
        try:
            return checks.integer(self.value, "it", low, high)
        except InvalidValueError:
            bounds = f" from {low:,} to {high:,}" if type(self.value) is int else ""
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

    def card(self, parse: CardParser[T]) -> T:
        """Return the one card that a string names."""
        if not isinstance(self.value, str) or len(self.value) > 40:
            raise self.mismatch("one card, as a string")
        try:
            cards: tuple[T, ...] = _parsed(parse, self.value)
        except InvalidValueError:
            with at(self.path):
                raise
        if len(cards) != 1:
            raise self.mismatch("one card")
        return cards[0]

    def cards(self, parse: CardParser[T]) -> tuple[T, ...]:
        """Return the cards that a list names."""
        return tuple([item.card(parse) for item in self.each()])


def spelled(cards: Collection[object]) -> list[str]:
    """Return cards as data."""
    return [*map(str, cards)]


@lru_cache(maxsize=512)
def _parsed(parse: CardParser[Any], text: str) -> tuple[Any, ...]:
    return parse(text)


def _shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return checks.quote(value)


def _described(value: object) -> str:
    if isinstance(value, Mapping):
        return "an object"
    return "a list" if isinstance(value, list | tuple) else _shown(value)
