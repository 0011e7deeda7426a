"""A deck fitted to a number of players, and the deals that it gives."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeAlias

import attrs

from dnup._core import checks
from dnup._core.dealing import draws, listed, shuffled
from dnup._core.errors import InvalidValueError
from dnup._core.words import counted
from dnup._games.dnup.cards import Card, low_up
from dnup._games.dnup.catalog import PLACES, Place
from dnup._games.dnup.options import Rules
from dnup._games.dnup.piles import Pile, pile_of, rotated

Hands: TypeAlias = tuple[Pile, ...]


@attrs.frozen
class Setup:
    """What stays the same for a whole game."""

    rules: Rules
    players: int
    places: tuple[Place, ...] = attrs.field(eq=False)
    seats: tuple[tuple[Place, ...], ...] = attrs.field(eq=False)
    """The places by seat and zone."""
    zones: int = attrs.field(eq=False)
    deck: tuple[Card, ...] = attrs.field(eq=False)
    faces: tuple[tuple[Pile, Pile], ...] = attrs.field(eq=False)
    """Each card of the deck as a pile: with its lower value up, and rotated."""
    pile: Pile = attrs.field(eq=False)
    star: Pile = attrs.field(eq=False)

    def __reduce__(self) -> tuple[Callable[[Rules, int], "Setup"], tuple[Rules, int]]:
        return setup_for, (self.rules, self.players)

    def seeded_deal(self, seed: int, round: int) -> Hands:
        """Shuffle, let each card land either way up, and deal all of the deck (D2, D5)."""
        size = len(self.faces)
        numbers = draws("dnup", seed, round, 2 * size)
        landed = [face[number & 1] for face, number in zip(self.faces, numbers[size:], strict=True)]
        cards = shuffled(landed, numbers)
        return tuple([sum(cards[seat :: self.players]) for seat in range(self.players)])

    def checked_deal(self, hands: Iterable[Iterable[Card]], name: str) -> Hands:
        """Return a user's deal, if it is this whole deck dealt evenly."""
        dealt = [
            checks.cards(hand, Card, f"seat {seat}'s hand in {name}")
            for seat, hand in enumerate(checks.by_seat(hands, self.players, name, "hands"))
        ]
        size = len(self.deck) // self.players
        for seat, hand in enumerate(dealt):
            if len(hand) != size:
                raise InvalidValueError(
                    f"{name} gives seat {seat} {counted(len(hand), 'card')}; each seat gets {size}"
                )
        self.check_in_deck([card for hand in dealt for card in hand], name)
        return tuple(map(pile_of, dealt))

    def check_in_deck(self, cards: Iterable[Card], name: str) -> None:
        """Refuse cards that the deck lacks, or has fewer of."""
        given, deck = Counter(map(low_up, cards)), Counter(self.deck)
        if extra := given - deck:
            is_whole = given.total() == deck.total()
            raise InvalidValueError(
                f"{name} has cards that the {self.players}-player deck lacks or has fewer of: "
                + listed(extra)
                + (f"; it leaves out {listed(deck - given)}" if is_whole else "")
            )

    def star_holder(self, hands: Hands) -> int | None:
        """Return the seat that holds the start card, either way up."""
        either_way = self.star + rotated(self.star)
        for seat, hand in enumerate(hands):
            if hand & either_way:
                return seat
        return None

    def opening_place(self, starter: int) -> Place:
        """Return where a round's first turn is: with two players, the starter's zone b (D19)."""
        return self.seats[starter][-1]


@lru_cache(maxsize=64)
def setup_for(rules: Rules, players: int) -> Setup:
    """Return the setup of a game, or refuse a deck that does not fit it."""
    deck = rules.deck_for(players)
    places = PLACES[players]
    return Setup(
        rules=rules,
        players=players,
        places=places,
        seats=tuple(tuple(p for p in places if p.seat == seat) for seat in range(players)),
        zones=len(places) // players,
        deck=deck,
        faces=tuple((pile_of([card]), pile_of([card.rotated()])) for card in deck),
        pile=pile_of(deck),
        star=pile_of([rules.start_card]),
    )
