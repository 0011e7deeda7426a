"""Moves and events as JSON data: a ``type``, and then the value's own fields."""

from collections.abc import Collection, Mapping
from enum import Enum
from typing import Any, get_args, get_origin

import attrs

from dnup._core.checks import LARGEST
from dnup._core.game import Game
from dnup._core.values import GameEvent
from dnup._games.registry import GAMES
from dnup._records.json.fields import Data, Field
from dnup._records.limits import LARGEST_NUMBER
from dnup._records.parts import parts
from dnup._records.places import at

_POINTS = (-LARGEST_NUMBER, LARGEST_NUMBER)


class Values:
    """One game's small values, each written and read by the types of its fields."""

    move_ranges: Mapping[str, tuple[int, int]] = {}
    event_ranges: Mapping[str, tuple[int, int]] = {}
    """The lowest and highest value of the game's own fields, by name."""
    by_seat: Collection[str] = ("scores",)
    """The lists in events that have an item for each seat."""
    properties: Mapping[type, Collection[str]] = {}
    """What is written of a class after its fields, and follows from them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        kinds: list[tuple[str, type]] = [*game.moves.items(), *game.events.items()]
        self.words = {kind: word for word, kind in kinds}
        self._written = {
            kind: [*(part.name for part in parts(kind)), *self.properties.get(kind, ())]
            for kind in self.words
        }
        # Some events belong to every game, so they are held to the seats of any.
        self._players = {players for known in GAMES.values() for players in known.seats}
        seats = (0, max(self._players) - 1)
        self._ranges = {
            **dict.fromkeys(["seat", "owner", "leader", "starter", "winner"], seats),
            "round": (1, LARGEST_NUMBER),
            "points": _POINTS,
            "scores": _POINTS,
            **self.event_ranges,
        }

    def plain(self, value: Any) -> Any:
        """Return a move, an event or one of their fields as data."""
        kind = type(value)
        if kind is int:
            return value
        if kind is self.game.card:
            return str(value)
        if kind in self.words:
            return {"type": self.words[kind], **self.attributes(value, *self._written[kind])}
        if isinstance(value, tuple):
            return [*map(self.plain, value)]
        return str(value) if isinstance(value, Enum) else value

    def attributes(self, value: object, *names: str) -> Data:
        """Return some attributes as data, each under its own name."""
        return {name: self.plain(getattr(value, name)) for name in names}

    def read(self, field: Field, kind: Any) -> Any:
        """Return a move or an event of one class."""
        if given := field.maybe("type"):
            given.choice({self.words[kind]: kind})
        is_event = issubclass(kind, GameEvent)
        ranges = self._ranges if is_event else self.move_ranges
        arguments = {
            name: self.read_part(field.need(name), annotation, *ranges.get(name, (0, LARGEST)))
            for name, annotation, default, _ in parts(kind)
            if default is attrs.NOTHING or name in field.members()
        }
        if is_event:
            self.check_event(field, arguments)
        with at(field.path):
            value = kind(**arguments)
        field.confirm(self.plain(value), self.properties.get(kind, ()))
        return value

    def read_part(self, field: Field, kind: Any, low: int, high: int) -> Any:
        """Return a value of some field's type. Its numbers are from ``low`` to ``high``."""
        if kind is int:
            return field.integer(low, high)
        if kind is bool:
            return field.flag()
        if kind is self.game.card:
            return field.card(self.game.parse_cards)
        if get_origin(kind) is tuple:
            return tuple([self.read_part(x, get_args(kind)[0], low, high) for x in field.each()])
        if issubclass(kind, Enum):
            return field.choice({str(member).lower(): member for member in kind})
        return self.read(field, kind)

    def check_event(self, field: Field, arguments: Data) -> None:
        """Refuse an event whose fields do not fit each other."""
        sizes = {name: len(items) for name, items in arguments.items() if name in self.by_seat}
        if sizes:
            players = next(iter(sizes.values()))
            for name, size in sizes.items():
                if size != players or players not in self._players:
                    raise field.need(name).fault(f"expected one item a seat, not {size} items")
            for name in sorted(arguments.keys() & {"seat", "leader", "winner"}):
                field.need(name).integer(0, players - 1)
