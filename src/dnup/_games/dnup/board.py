"""How a game is stored: where sets lie, the deck and its deals, and the board that all can see."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

import attrs

from dnup._core import checks
from dnup._core.dealing import AnySetup, Holdings, called, listed, shuffled, stream
from dnup._core.errors import worded
from dnup._core.language import Translator
from dnup._core.positions import AnyStanding
from dnup._games.dnup.cards import PLAYERS, Card, low_up
from dnup._games.dnup.moves import Take
from dnup._games.dnup.options import Rules
from dnup._games.dnup.piles import Group, Pile, pile_of, rotated


class Place:
    """A seat's zone. Turns go round the places: one a seat, or with two players two (D18).

    There is one object for each, which every game of so many players shares.
    """

    __slots__ = ("index", "next", "opponents", "players", "seat", "take", "zone")
    next: "Place"
    opponents: list["Place"]

    def __init__(self, players: int, index: int, seat: int, zone: int) -> None:
        self.players = players
        self.index = index
        self.seat = seat
        self.zone = zone
        self.take = Take(seat, zone)

    def __reduce__(self) -> tuple[Callable[[int, int], "Place"], tuple[int, int]]:
        return _place_at, (self.players, self.index)


def _places_for(players: int) -> list[Place]:
    zones = 2 if players == 2 else 1
    places = [Place(players, n, n // zones, n % zones) for n in range(players * zones)]
    for place in places:
        places[place.index - 1].next = place
        place.opponents = [other for other in places if other.seat != place.seat]
    return places


PLACES = {players: _places_for(players) for players in PLAYERS}
"""By the number of players, the places in turn order."""


def _place_at(players: int, index: int) -> Place:
    return PLACES[players][index]


class Setup(AnySetup):
    """A deck fitted to the players, and the deals that it gives. It refuses one that is no fit."""

    card, stored = Card, staticmethod(pile_of)
    rules: Rules

    def __init__(self, rules: Rules, players: int) -> None:
        deck, places = rules.deck_for(players), PLACES[players]
        self.rules = rules
        self.players = players
        self.places = places
        self.seats = [[at for at in places if at.seat == seat] for seat in range(players)]
        """The places by seat and zone."""
        self.zones = len(places) // players
        self.deck = deck
        self.hand_size = len(deck) // players
        self.largest_set = max(Counter([n for c in deck for n in (c.up, c.down)]).values())
        self.faces = [[pile_of([card]), pile_of([card.rotated()])] for card in deck]
        """Each card of the deck as a pile: with its lower value up, and rotated."""
        self.pile = pile_of(deck)
        self.star = pile_of([rules.start_card])

    def __reduce__(self) -> tuple[Callable[[Rules, int], "Setup"], tuple[Rules, int]]:
        return setup_for, (self.rules, self.players)

    def seeded_deal(self, seed: int, round: int) -> Holdings:
        """Shuffle, let each card land either way up, and deal all of the deck (D2, D5)."""
        size, hands = len(self.deck), [0] * self.players
        draws = stream("dnup", seed, round, 2 * size)
        # A card lands rotated if its second number is odd, which that number's last byte tells.
        last_bytes = draws[8 * size + 7 :: 8]
        for dealt, card in enumerate(shuffled(size, draws)):
            hands[dealt % self.players] += self.faces[card][last_bytes[card] & 1]
        return tuple(hands)

    def checked_hand(self, hand: Iterable[Card], seat: int, starter: object) -> tuple[Pile, int]:
        """Return the hand that a user says a seat was dealt and the starter, if they can be so."""
        cards, star = checks.cards(hand, Card, "the hand"), self.rules.start_card
        first = checks.integer(starter, "starter", 0, self.players - 1)
        if len(cards) != self.hand_size:
            raise worded(
                lambda tr: tr.plural(
                    "the hand has {count} card; each seat gets {size}",
                    "the hand has {count} cards; each seat gets {size}",
                    len(cards),
                    size=self.hand_size,
                )
            )
        self.check_in_deck(cards, "the hand")
        if (star in map(low_up, cards)) != (first == seat):
            raise worded(lambda tr: _wrong_starter(tr, first, star, seat))
        return pile_of(cards), first

    def check_in_deck(self, cards: Iterable[Card], name: str) -> None:
        given, deck = Counter(map(low_up, cards)), Counter(self.deck)

        def cause(tr: Translator) -> str:
            extra = tr(
                "{name} has cards that the {players}-player deck lacks or has fewer of: {cards}",
                name=called(tr, name),
                players=self.players,
                cards=listed(given - deck),
            )
            lacking = tr("; it leaves out {cards}", cards=listed(deck - given))
            return extra + lacking if given.total() == deck.total() else extra

        if given - deck:
            raise worded(cause)

    def star_holder(self, hands: Holdings) -> int | None:
        """Return the seat that holds the start card, either way up."""
        either_way = self.star + rotated(self.star)
        for seat, hand in enumerate(hands):
            if hand & either_way:
                return seat
        return None

    def starter_of(self, deal: Holdings) -> int:
        """Return who starts a round: the star's holder (D6)."""
        starter = self.star_holder(deal)
        assert starter is not None
        return starter

    def opening_place(self, starter: int) -> Place:
        """Return where a round's first turn is: with two players, the starter's zone b (D19)."""
        return self.seats[starter][-1]


def _wrong_starter(tr: Translator, starter: int, star: Card, seat: int) -> str:
    own = tr.seat(seat)
    fact = tr("{seat} {seat:holds|hold} it", seat=own)
    return tr(
        "{starter} cannot be the starter: whoever is dealt the star, {star}, starts, and {fact}",
        starter=tr.seat(starter),
        star=star,
        fact=tr("{seat} {seat:does|do} not hold it", seat=own) if starter == seat else fact,
    )


@lru_cache(maxsize=64)
def setup_for(rules: Rules, players: int) -> Setup:
    """Return the setup that all games with these rules and so many players share."""
    return Setup(rules, players)


@attrs.frozen
class Standing(AnyStanding[Setup]):
    starter: int | None


@attrs.define(weakref_slot=False)
class Board:
    """All that every seat knows. Only the move that makes a board changes it."""

    standing: Standing
    place: Place
    """The seat and zone being played."""
    table: list[Group | None]
    """The set at each place."""
    to_beat: list[int]
    """By size, the value of the table's one set of that size, or 0 if it has none (D7)."""
    known: list[Pile]
    """By seat, the cards that all saw go into its hand."""
    sizes: list[int]
    """By seat, the number of cards in its hand."""
    discards: Pile
    is_fresh: bool
    """Whether the round has had no move yet."""

    def __hash__(self) -> int:
        return hash((self.standing, self.place, *self.table, *self.known, self.discards))

    def lift(self, place: Place) -> Group:
        """Take the set at a place off the table."""
        group = self.table[place.index]
        assert group is not None
        self.table[place.index] = None
        self.to_beat[group.size] = 0
        return group

    def place_of_size(self, size: int) -> Place:
        """Return where the set of a size lies. There must be one."""
        place = self.place.next
        while (group := self.table[place.index]) is None or group.size != size:
            place = place.next
        return place

    def out(self) -> list[int]:
        """Return the seats with no cards. The seat that acts, if it is one, went out last."""
        mover = self.place.seat
        earlier = [seat for seat, size in enumerate(self.sizes) if not size and seat != mover]
        return earlier if self.sizes[mover] else [*earlier, mover]


def opening_board(setup: Setup, round: int, scores: tuple[int, ...], starter: int) -> Board:
    """Return the board of a round just dealt, in which ``starter`` holds the star (D6)."""
    return Board(
        Standing(setup, round, scores, starter),
        setup.opening_place(starter),
        table=[None] * len(setup.places),
        to_beat=[0] * (setup.largest_set + 2),
        known=[0] * setup.players,
        sizes=[setup.hand_size] * setup.players,
        discards=0,
        is_fresh=True,
    )
