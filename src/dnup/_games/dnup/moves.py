"""The four actions. Any can be built; a state says whether it is legal."""

from collections.abc import Callable, Iterable
from typing import Generic, SupportsIndex, TypeAlias, TypeVar, final

import attrs

from dnup._core import checks
from dnup._core.values import AnyMove
from dnup._core.words import spaced
from dnup._games.dnup.cards import Card
from dnup._games.dnup.piles import MOST_COPIES, Group, group_of, pile_of

GroupT = TypeVar("GroupT")

ZONE_LETTERS = "ab"


def _sorted_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(checks.cards(cards, Card, "a Play")))


def _card(card: Card) -> Card:
    return checks.instance(card, Card, "the card to add")


def _seat(seat: SupportsIndex) -> int:
    return checks.integer(seat, "seat")


def _zone(zone: SupportsIndex) -> int:
    return checks.integer(zone, "zone", 0, len(ZONE_LETTERS) - 1)


def _target(seat: int, zone: int) -> str:
    return f"{seat}{ZONE_LETTERS[zone]}" if zone else str(seat)


class _Showing(AnyMove, Generic[GroupT]):
    """Room for a move's cards as the engine holds them, outside the fields that users see."""

    __slots__ = ("_group",)
    _group: GroupT


@final
@attrs.frozen
class Play(_Showing[Group | None]):
    """Lay cards of one active value as a new set. Their order never matters.

    >>> print(Play([Card(5, 2), Card(5, 1)]))
    play 5/1 5/2
    """

    cards: tuple[Card, ...] = attrs.field(converter=_sorted_cards)

    def __attrs_post_init__(self) -> None:
        cards = self.cards
        too_many = any(a == b for a, b in zip(cards, cards[MOST_COPIES:], strict=False))
        is_group = len({card.up for card in cards}) == 1 and not too_many
        object.__setattr__(self, "_group", group_of(pile_of(cards)) if is_group else None)

    def __reduce__(self) -> tuple[Callable[[Iterable[Card]], "Play"], tuple[tuple[Card, ...]]]:
        return Play, (self.cards,)

    def __str__(self) -> str:
        return spaced(["play", *self.cards])


@final
@attrs.frozen
class Add(_Showing[Group]):
    """Add one card to the set in front of an opponent.

    >>> print(Add(Card(5, 1), seat=2), "|", Add(Card(5, 1), seat=1, zone=1))
    add 5/1 to 2 | add 5/1 to 1b
    """

    card: Card = attrs.field(converter=_card)
    seat: int = attrs.field(converter=_seat)
    zone: int = attrs.field(default=0, converter=_zone)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_group", group_of(pile_of([self.card])))

    def __reduce__(self) -> tuple[Callable[[Card, int, int], "Add"], tuple[Card, int, int]]:
        return Add, (self.card, self.seat, self.zone)

    def __str__(self) -> str:
        return f"add {self.card} to {_target(self.seat, self.zone)}"


@final
@attrs.frozen
class Take(AnyMove):
    """Take the set in front of an opponent into the hand, rotated.

    >>> print(Take(2))
    take 2
    """

    seat: int = attrs.field(converter=_seat)
    zone: int = attrs.field(default=0, converter=_zone)

    def __str__(self) -> str:
        return f"take {_target(self.seat, self.zone)}"


@final
@attrs.frozen
class Rotate(AnyMove):
    """Turn the whole hand the other way up. It is always legal."""

    def __str__(self) -> str:
        return "rotate"


Move: TypeAlias = Play | Add | Take | Rotate
