"""Moves and events as JSON data: a ``type``, and then the value's own fields."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

import attrs

from dnup import luz
from dnup._core.checks import LARGEST
from dnup._core.events import GameEnded, GameEvent, RoundEnded, RoundStarted
from dnup._games.dnup import events, moves
from dnup._games.dnup.cards import PLAYERS, Card
from dnup._games.dnup.notation import parse_cards
from dnup._games.luz.cards import HAND_SIZE
from dnup._records.fields import Data, Field
from dnup._records.limits import LARGEST_NUMBER
from dnup._records.places import at

T = TypeVar("T")

# These words are part of the format, so they are not worked out from the names of the classes.
TYPES: dict[type, str] = {
    moves.Play: "play",
    moves.Add: "add",
    moves.Take: "take",
    moves.Rotate: "rotate",
    events.Played: "played",
    events.Added: "added",
    events.Taken: "taken",
    events.Rotated: "rotated",
    events.Returned: "returned",
    events.Discarded: "discarded",
    events.WentOut: "went_out",
    luz.Bet: "bet",
    luz.Play: "play",
    luz.BetPlaced: "bet_placed",
    luz.Played: "played",
    luz.TrickWon: "trick_won",
    luz.RoundEnded: "round_ended",
    RoundEnded: "round_ended",
    RoundStarted: "round_started",
    GameEnded: "game_ended",
}

COLORS = {str(color): color for color in luz.Color}

_SEATS = (0, PLAYERS[-1] - 1)
_POINTS = (-LARGEST_NUMBER, LARGEST_NUMBER)
_EVENT_RANGES = {
    **dict.fromkeys(["seat", "owner", "leader", "starter", "winner"], _SEATS),
    "zone": (0, 1),
    "round": (1, LARGEST_NUMBER),
    "position": (0, HAND_SIZE - 1),
    "tricks_won": (0, HAND_SIZE),
    "points": _POINTS,
    "scores": _POINTS,
}


class _Part(NamedTuple):
    name: str
    annotation: Any
    is_optional: bool


def _parts(kind: Any) -> list[_Part]:
    hints = get_type_hints(kind)
    return [
        _Part(field.name, hints[field.name], field.default is not attrs.NOTHING)
        for field in attrs.fields(kind)
    ]


PARTS = {kind: _parts(kind) for kind in TYPES}
"""The fields of each class of move and event."""


def write(value: object) -> Data:
    """Return a move or an event as data."""
    kind: type = type(value)
    data: Data = {"type": TYPES[kind]}
    for part in PARTS[kind]:
        data[part.name] = _plain(getattr(value, part.name))
    if isinstance(value, events.Taken | events.Returned):
        data["received"] = _plain(value.received)
    return data


def _plain(value: object) -> object:
    if isinstance(value, Card | luz.Card | luz.Color):
        return str(value)
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return write(value) if isinstance(value, luz.Bet) else value


def read(field: Field, kind: type[T]) -> T:
    """Return a move or an event of one class."""
    if given := field.maybe("type"):
        given.choice({TYPES[kind]: kind})
    ranges = _EVENT_RANGES if issubclass(kind, GameEvent) else {"zone": (0, 1)}
    arguments = {
        name: _reader(annotation, *ranges.get(name, (0, LARGEST)))(field.need(name))
        for name, annotation, is_optional in PARTS[kind]
        if not is_optional or name in field.members()
    }
    if issubclass(kind, GameEvent):
        _check_event(field, arguments)
    with at(field.path):
        value = kind(**arguments)
    field.confirm(write(value), derived=["received"])
    return value


def _reader(annotation: Any, low: int, high: int) -> Callable[[Field], object]:
    if get_origin(annotation) is tuple:
        item = _reader(get_args(annotation)[0], low, high)
        return lambda field: tuple(map(item, field.each()))
    readers: dict[type, Callable[[Field], object]] = {
        int: lambda field: field.integer(low, high),
        bool: Field.flag,
        Card: lambda field: field.card(parse_cards),
        luz.Card: lambda field: field.card(luz.parse_cards),
        luz.Color: lambda field: field.choice(COLORS),
        luz.Bet: lambda field: read(field, luz.Bet),
    }
    return readers[annotation]


def _check_event(field: Field, arguments: dict[str, Any]) -> None:
    """Refuse an event whose fields do not fit each other."""
    lists: dict[str, Sequence[object]] = {
        name: value for name, value in arguments.items() if isinstance(value, tuple)
    }
    if "cards" in lists and "leader" not in arguments:
        if len({card.up for card in arguments["cards"]}) != 1:
            raise field.need("cards").fault("a set is one or more cards of one active value")
    elif lists:
        # All other lists, a trick's cards too, have an item for each seat.
        players = len(next(iter(lists.values())))
        for name, items in lists.items():
            if len(items) != players or players not in PLAYERS:
                raise field.need(name).fault(f"expected one item a seat, not {len(items)} items")
        for name in sorted(arguments.keys() & {"seat", "leader", "winner"}):
            field.need(name).integer(0, players - 1)
