"""The four actions, and the notation. Any move can be built; a state says whether it is legal."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, SupportsIndex, TypeAlias, TypeVar, final

import attrs

from dnup._core import checks
from dnup._core.errors import InvalidValueError, ParseError, check_names, worded
from dnup._core.language import Translator
from dnup._core.names import find_seat, not_a_card, not_notation, seats_named, tidied
from dnup._core.values import AnyMove
from dnup._core.words import spaced
from dnup._games.dnup.cards import MOST_COPIES, Card
from dnup._games.dnup.piles import Group, group_of, pile_of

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


def in_zone(tr: Translator, zone: int | None) -> str:
    """Return the words that add a zone to a place, or none."""
    return "" if zone is None else tr(", in zone {zone}", zone=ZONE_LETTERS[zone])


def in_zone_b(tr: Translator, zone: int) -> str:
    """The same, but zone a goes unsaid, as in the notation: it is the only one unless two play."""
    return in_zone(tr, zone or None)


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

    def _label(self, tr: Translator) -> str:
        return tr("Play {cards}", cards=spaced(self.cards))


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

    def _label(self, tr: Translator) -> str:
        place = {"owner": tr.seat(self.seat), "in_zone": in_zone_b(tr, self.zone)}
        return tr("Add {card} to {owner:*'s|your} set{in_zone}", card=self.card, **place)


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

    def _label(self, tr: Translator) -> str:
        place = {"owner": tr.seat(self.seat), "in_zone": in_zone_b(tr, self.zone)}
        return tr("Take {owner:*'s|your} set{in_zone}", **place)


@final
@attrs.frozen
class Rotate(AnyMove):
    """Turn the whole hand the other way up. It is always legal."""

    def __str__(self) -> str:
        return "rotate"

    def _label(self, tr: Translator) -> str:
        return tr("Rotate the hand")


Move: TypeAlias = Play | Add | Take | Rotate


_CARD = r"([0-9]{1,9})/([0-9]{1,9})"
_NUMBERED = r"(?:seat ?)?([0-9]{1,9}) ?([ab]?)"
_EXAMPLES = {"play": "play 5/1 5/2", "add": "add 5/1 to 2", "take": "take 2", "rotate": "rotate"}


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as ``7/1 5/2``, in the order given. Commas may part them too.

    >>> parse_cards("7/1, 5/2")
    (Card(up=7, down=1), Card(up=5, down=2))

    :raises ParseError: naming the word that is not a card.
    """
    return tuple(map(_read_card, _words(text)))


def parse_move(text: str, names: Sequence[str] = ()) -> Move:
    """Read a move as ``str`` writes it, in any case. Whether it is legal is a state's to say.

    >>> parse_move("Take 1b") == parse_move("take Bo b", ["Ada", "Bo"]) == Take(1, zone=1)
    True

    :param names: The players' names by seat, which may then stand for their numbers.
    :raises ParseError: saying how the move is written.
    """
    check_names(names)
    verb, *rest = _words(text) or [""]
    tail = " ".join(rest)
    if verb == "play" and rest:
        return Play(map(_read_card, rest))
    target = "(.+)" if any(names) else f"({_NUMBERED})"
    if verb == "add" and (found := re.fullmatch(rf"(\S+) to {target}", tail)):
        return Add(_read_card(found[1]), *read_place(found[2], names))
    if verb == "take":
        # "From" may also be how a name begins.
        is_name = any(seats_named(label, names) for label in (tail, re.sub(" [ab]$", "", tail)))
        if found := re.fullmatch(target, tail if is_name else tail.removeprefix("from ")):
            return Take(*read_place(found[1], names))
    if verb == "rotate" and not rest:
        return Rotate()
    examples = [_EXAMPLES[verb]] if verb in _EXAMPLES else _EXAMPLES.values()
    raise worded(not_notation(text, "dnup", examples), ParseError)


def read_place(label: str, names: Sequence[str]) -> tuple[int, int]:
    """Return the seat and zone of ``1``, ``1b``, ``bo`` or ``bo b``. A name wins over a number."""
    zoned = re.fullmatch("(.+) ([ab])", label) or re.fullmatch("(.*[0-9])([ab])", label)
    zone = 0
    if zoned and not seats_named(label, names):
        label, zone = zoned[1], ZONE_LETTERS.index(zoned[2])
    # Whether a number is one of the game's seats is for the rules to say.
    is_number = re.fullmatch(_NUMBERED, label) and not seats_named(label, names)
    return find_seat(label, () if is_number else names), zone


def _words(text: str) -> list[str]:
    return re.sub(r" ?/ ?", "/", tidied(text)).split()


def _read_card(word: str) -> Card:
    found = re.fullmatch(_CARD, word)
    if not found:
        raise not_a_card(word, lambda tr: tr("write its two values, like 7/1"))
    try:
        return Card(int(found[1]), int(found[2]))
    except InvalidValueError as error:
        raise not_a_card(word, error._clause) from None
